// Tells photos with the same bytes. Stores hold its results, so it never changes.
// It is not the browser's SHA-256, which a database transaction cannot wait for.
/** @param {ArrayBuffer} content */
deckprint.fingerprint = (content) => {
  const bytes = new Uint8Array(content);
  const hashes = [0x01000193, 0x5bd1e995].map((factor) => {
    let hash = 0x811c9dc5;
    for (const byte of bytes) {
      hash = Math.imul(hash ^ byte, factor);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16);
  });
  return [bytes.length, ...hashes].join("-");
};
