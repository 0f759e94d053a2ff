// Reads a zip archive, as the game writes it or as a computer packs it again. Rejects a damaged one.
/** @type {(archive: Blob) => Promise<Map<string, () => Promise<ArrayBuffer>>>} a reader for each path */
deckprint.unzip = async (archive) => {
  const END = { signature: 0x06054b50, count: 10, start: 16, length: 22 };
  const ENTRY = {
    method: 10,
    crc: 16,
    size: 20,
    nameSize: 28,
    extraSize: 30,
    commentSize: 32,
    start: 42,
    length: 46,
  };
  const HEADER = { nameSize: 26, extraSize: 28, length: 30 };
  const STORED = 0;
  const content = await archive.arrayBuffer();
  const view = new DataView(content); // it throws when it is read past an end
  /** @type {(at: number) => number} */
  const short = (at) => view.getUint16(at, true);
  /** @type {(at: number) => number} */
  const long = (at) => view.getUint32(at, true);

  /** @param {number} entry */
  async function read(entry) {
    const header = long(entry + ENTRY.start);
    const start = header + HEADER.length + short(header + HEADER.nameSize) + short(header + HEADER.extraSize);
    let bytes = content.slice(start, start + long(entry + ENTRY.size));
    if (short(entry + ENTRY.method) !== STORED) {
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
      bytes = await new Response(stream).arrayBuffer();
    }
    if (deckprint.zip.crc32(new Uint8Array(bytes)) >>> 0 !== long(entry + ENTRY.crc))
      throw new Error("damaged");
    return bytes;
  }

  let end = content.byteLength - END.length;
  while (long(end) !== END.signature) end -= 1;
  const files = new Map();
  let next = long(end + END.start);
  for (let left = short(end + END.count); left > 0; left--) {
    const entry = next;
    const name = new Uint8Array(content, entry + ENTRY.length, short(entry + ENTRY.nameSize));
    files.set(new TextDecoder().decode(name).normalize(), () => read(entry));
    next += ENTRY.length + name.length + short(entry + ENTRY.extraSize) + short(entry + ENTRY.commentSize);
  }
  return files;
};
