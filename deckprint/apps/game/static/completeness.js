// Browsers show as much of a picture as there is, without a word. So the file itself must say whether it was cut short.
/** @type {(content: ArrayBuffer) => boolean} */
deckprint.isCutShort = (content) => {
  const view = new DataView(content); // it throws when it is read past the end
  /** @type {(text: string, at?: number) => boolean} */
  const reads = (text, at = 0) => [...text].every((one, i) => view.getUint8(at + i) === one.charCodeAt(0));

  // Segment by segment, since a thumbnail has an end mark of its own, and a video may follow the real one.
  function walkJpeg() {
    for (let at = 2, mark = 0; mark !== 0xffd9; ) {
      mark = view.getUint16(at);
      const hasLength = mark >= 0xffc0 && mark < 0xffff && (mark < 0xffd0 || mark > 0xffd9);
      at += hasLength ? 2 + view.getUint16(at + 2) : 1;
    }
  }

  try {
    if (view.byteLength < 4) return false; // no picture at all
    if (reads("\xff\xd8")) walkJpeg();
    if (reads("\x89PNG")) for (let at = 8; !reads("IEND", at + 4); ) at += 12 + view.getUint32(at);
    return reads("RIFF") && view.getUint32(4, true) + 8 > view.byteLength; // WebP
  } catch {
    return true;
  }
};
