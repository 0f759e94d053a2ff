// Which photo plays which symbol. A photo keeps its place whatever happens to the others.
deckprint.seating = (() => {
  const USUAL = { order: 3, seed: 1, standIns: [] };

  /** @type {(deck: { order: number }) => number} */
  const needed = ({ order }) => order * order + order + 1;

  /**
   * Gives each photo one place, and a copy of another none. A spare stands in for a photo that has gone.
   * @param {Partial<Game.Seating> | undefined} saved
   * @param {Map<string, number>} owners the first photo with each fingerprint
   * @param {number[]} ids of all the photos, in the order added
   * @returns {Game.Seating}
   */
  function settled(saved, owners, ids) {
    const deck = { ...USUAL, places: ids, ...saved };
    const usable = new Set(owners.values());
    const known = deck.places.map((id) => (id !== null && usable.has(id) ? id : null));
    const all = [...known, ...ids.filter((id) => usable.has(id) && !known.includes(id))];
    const spares = all.slice(needed(deck)).filter((id) => id !== null);
    const seats = all.slice(0, needed(deck));
    const gaps = [...seats.keys()].filter((at) => seats[at] === null).slice(0, spares.length);
    const places = [...seats.map((id) => id ?? spares.shift() ?? null), ...spares];
    while (places.at(-1) === null) places.pop();
    const standIns = [...new Set([...deck.standIns, ...gaps])].filter((at) => places[at]);
    return { ...deck, places, standIns };
  }

  /** @type {(deck: Game.Seating) => number} where a new photo goes */
  function vacancy({ places, standIns }) {
    return places.includes(null) ? places.indexOf(null) : (standIns[0] ?? places.length);
  }

  /**
   * Whoever had the place becomes the first spare.
   * @type {(deck: Game.Seating, id: number, at: number) => Game.Seating}
   */
  function seated(deck, id, at) {
    const length = Math.max(deck.places.length, needed(deck), at + 1);
    const places = Array.from({ length }, (_, place) =>
      deck.places[place] === id ? null : (deck.places[place] ?? null),
    );
    if (at >= needed(deck)) places.splice(at, 0, id);
    else places.splice(needed(deck), 0, ...places.splice(at, 1, id));
    return { ...deck, places, standIns: deck.standIns.filter((place) => place !== at) };
  }

  /** @type {(deck: Game.Seating, changes: Partial<Game.Seating>) => Game.Seating} */
  function configured(deck, changes) {
    const isResized = (changes.order ?? deck.order) !== deck.order;
    const closedUp = { places: deck.places.filter((id) => id !== null), standIns: [] };
    return { ...deck, ...changes, ...(isResized ? closedUp : {}) };
  }

  return { needed, settled, vacancy, seated, configured };
})();
