// Which photo plays which symbol. The number of photos chooses the deck, and fillers take the places that are left.
deckprint.seating = (() => {
  /** A deck that was saved with an `order` may have been printed, so it keeps that size. @type {(photos: number, order?: number) => Game.Size} */
  function sizeFor(photos, order) {
    const wanted = order ? Math.min(photos, order * order + order + 1) : photos;
    /** @type {Game.Size[]} */
    const sizes = deckprint.stock.sizes;
    return sizes.find(({ most }) => most >= wanted) ?? sizes[sizes.length - 1];
  }

  /**
   * Gives each photo one place, and a copy of another none. A photo keeps its place for as long as the deck has it.
   * @param {Partial<Game.Seating> | undefined} saved
   * @param {Map<string, number>} owners the first photo with each fingerprint
   * @param {number[]} ids of all the photos, in the order added
   * @returns {Game.Seating}
   */
  function settled(saved, owners, ids) {
    const usable = new Set(owners.values());
    const known = (saved?.places ?? ids).map((id) => (id !== null && usable.has(id) ? id : null));
    const all = [...known, ...ids.filter((id) => usable.has(id) && !known.includes(id))];
    const { symbols } = sizeFor(usable.size, saved?.order);
    const waiting = all.slice(symbols).filter((id) => id !== null);
    const places = [...all.slice(0, symbols).map((id) => id ?? waiting.shift() ?? null), ...waiting];
    while (places.at(-1) === null) places.pop();
    return { seed: saved?.seed ?? 1, places, ...(usable.size > symbols && { order: saved?.order }) };
  }

  /** @type {(deck: Game.Seating) => number} where a new photo goes */
  const vacancy = ({ places }) => (places.includes(null) ? places.indexOf(null) : places.length);

  /**
   * Whoever had the place goes to the end.
   * @type {(deck: Game.Seating, id: number, at: number) => Game.Seating}
   */
  function seated(deck, id, at) {
    const length = Math.max(deck.places.length, at + 1);
    const places = Array.from({ length }, (_, place) => (place === at ? id : (deck.places[place] ?? null)));
    return { seed: deck.seed, places: [...places, deck.places[at] ?? null] };
  }

  return { sizeFor, settled, vacancy, seated };
})();
