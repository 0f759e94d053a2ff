// Finds photos that players could take for each other: one that was saved twice, or two of a burst.
deckprint.likeness = (() => {
  const CELLS = 8; // across a thumbnail
  const SAMPLES = 12; // across a cell; browsers skip pixels when they shrink a picture by much
  const SAME_PATTERN = 0.93; // the least correlation between two thumbnails
  const SAME_COLOUR = 40; // the most by which their mean red, green or blue differs
  const GRAIN = 4; // a thumbnail that varies by less than this is plain, and has no pattern to compare
  /** @typedef {{ means: number[], pattern: number[] }} Look */
  /** @type {Map<string, Look | null>} */
  const looks = new Map();

  /** @type {(values: number[]) => number} */
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  /** @type {(one: number[], other: number[]) => number} */
  const covariance = (one, other) => mean(one.map((value, at) => value * (other[at] ?? 0))) + GRAIN ** 2;

  /** @type {(picture: HTMLImageElement) => Look} */
  function lookOf(picture) {
    const size = CELLS * SAMPLES;
    const context = deckprint.photo.blank(size, size);
    context.drawImage(picture, 0, 0, size, size);
    const { data } = context.getImageData(0, 0, size, size);
    const channels = [0, 1, 2].map((channel) => {
      const cells = Array(CELLS * CELLS).fill(0);
      for (let at = 0; at < size * size; at++) {
        const cell = Math.floor(at / size / SAMPLES) * CELLS + Math.floor((at % size) / SAMPLES);
        cells[cell] += data[4 * at + channel] / SAMPLES ** 2;
      }
      const centre = (CELLS - 1) / 2;
      return cells.filter(
        (_, at) => Math.hypot((at % CELLS) - centre, Math.floor(at / CELLS) - centre) < CELLS / 2,
      );
    });
    const means = channels.map(mean);
    return {
      means,
      pattern: channels.flatMap((cells, at) => cells.map((value) => value - (means[at] ?? 0))),
    };
  }

  /** @type {(one?: Look | null, other?: Look | null) => boolean} */
  function areAlike(one, other) {
    if (!one || !other) return false;
    if (one.means.some((value, at) => Math.abs(value - (other.means[at] ?? 0)) > SAME_COLOUR)) return false;
    const spread = Math.sqrt(covariance(one.pattern, one.pattern) * covariance(other.pattern, other.pattern));
    return covariance(one.pattern, other.pattern) > SAME_PATTERN * spread;
  }

  /** @type {(photos: Game.Photo[]) => Promise<Game.Photo[][]>} each photo that looks like an earlier one, and that one */
  async function pairs(photos) {
    for (const { fingerprint, bytes } of photos) {
      if (!looks.has(fingerprint))
        looks.set(fingerprint, await deckprint.photo.opened(bytes, lookOf).catch(() => null));
    }
    return photos.flatMap((photo, at) => {
      const twin = photos
        .slice(0, at)
        .find((other) => areAlike(looks.get(photo.fingerprint), looks.get(other.fingerprint)));
      return twin ? [[photo, twin]] : [];
    });
  }

  return { pairs };
})();
