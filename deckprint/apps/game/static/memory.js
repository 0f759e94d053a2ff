// Preferences and best times. Where a browser refuses to store them, they last until the page is closed.
deckprint.memory = (() => {
  const folder = new URL(".", location.href).pathname; // each deck on a host has its own
  /** @type {Map<string, string>} */
  const unsaved = new Map();

  /** @param {string} key */
  function read(key) {
    try {
      return unsaved.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /** @type {(key: string, value: unknown) => void} */
  function write(key, value) {
    try {
      localStorage.setItem(key, String(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, String(value));
    }
  }

  /** @param {string} start */
  function forgetAll(start) {
    for (const key of unsaved.keys()) if (key.startsWith(start)) unsaved.delete(key);
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(start)) localStorage.removeItem(key);
    } catch {
      // Then nothing was stored.
    }
  }

  /** @type {(name: string) => string} */
  const choiceKey = (name) => `deckprint choice ${folder} ${name}`;
  /** @type {(id: string, isShort?: boolean) => string} */
  const bestKey = (id, isShort) => `deckprint best ${folder} ${id}${isShort ? " short" : ""}`;

  return {
    /** @type {(name: string, usually?: boolean) => boolean} */
    isOn: (name, usually = false) => (read(choiceKey(name)) ?? String(usually)) === "true",
    /** @type {(name: string, isOn: boolean) => void} */
    turn: (name, isOn) => write(choiceKey(name), isOn),
    /** @type {(deck: Game.Deck, isShort: boolean) => number} */
    best: (deck, isShort) => Number(read(bestKey(deck.id, isShort))) || 0,
    /** @type {(deck: Game.Deck, isShort: boolean, time: number) => void} */
    setBest: (deck, isShort, time) => write(bestKey(deck.id, isShort), time),
    forgetOwnBests: () => forgetAll(bestKey("own ")),
  };
})();
