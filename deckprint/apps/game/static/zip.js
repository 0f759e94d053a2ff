// A zip archive without compression, which JPEGs would not gain from.
"use strict";
deckprint.zip = (() => {
  const UTF8_NAMES = 0x800;
  const FIRST_DATE = 0x21; // 1 January 1980
  const MADE_ON_UNIX = 0x314; // unzip takes names from DOS to be in a code page, whatever the flag says
  const PLAIN_FILE = 0o100644 << 16;

  function crc32(bytes) {
    let crc = -1;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
  }

  const short = (value) => [value & 255, (value >>> 8) & 255];
  const long = (value) => [...short(value), ...short(value >>> 16)];

  const zip = (files) => {
    const [entries, directory] = [[], []];
    let offset = 0;
    for (const [path, content] of files) {
      const [name, bytes] = [new TextEncoder().encode(path), new Uint8Array(content)];
      const facts = [
        ...[20, UTF8_NAMES, 0, 0, FIRST_DATE].flatMap(short),
        ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
        ...[name.length, 0].flatMap(short),
      ];
      const header = Uint8Array.from([...long(0x04034b50), ...facts, ...name]);
      directory.push(...long(0x02014b50), ...short(MADE_ON_UNIX), ...facts, ...Array(6).fill(0), ...long(PLAIN_FILE), ...long(offset), ...name);
      entries.push(header, bytes);
      offset += header.length + bytes.length;
    }
    const end = [...long(0x06054b50), ...[0, 0, files.length, files.length].flatMap(short), ...long(directory.length), ...long(offset), 0, 0];
    return new Blob([...entries, Uint8Array.from(directory), Uint8Array.from(end)], { type: "application/zip" });
  };
  return Object.assign(zip, { crc32 });
})();
