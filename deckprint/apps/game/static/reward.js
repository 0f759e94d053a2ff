// What a find looks and sounds like.
deckprint.reward = (() => {
  const { html, svg, image } = deckprint.dom;
  const { pace, sound, speech } = deckprint;
  const MOST_FACES = 3;
  const RAYS = 10;
  const [RAY_START, RAY_END] = [0.56, 0.7]; // as shares of the symbol's size

  /** @param {Element} symbol */
  function sparkle(symbol) {
    const [x = 0, y = 0, size = 0] = (symbol.getAttribute("data-place") ?? "").split(" ").map(Number);
    const rays = Array.from({ length: RAYS }, (_, at) =>
      svg("path", {
        d: `M${RAY_START * size} 0H${RAY_END * size}`,
        transform: `rotate(${(360 * at) / RAYS})`,
      }),
    );
    const burst = svg("g", { transform: `translate(${x} ${y})`, class: "burst" }, svg("g", {}, rays));
    symbol.classList.add("found");
    symbol.parentElement?.append(burst);
    burst.addEventListener("animationend", () => burst.remove());
  }

  /**
   * The faces of a symbol side by side and upright, those on the table among them.
   * @type {(deck: Game.Deck, symbol: number, cards: Game.Card[]) => HTMLElement}
   */
  function pairing(deck, symbol, cards) {
    const onTable = cards.flatMap(({ placements }) => placements.filter((one) => one.symbol === symbol));
    const faces = deck.symbols[symbol]?.faces ?? [];
    const chosen = [...new Set([...onTable.map(({ face }) => face), ...faces.keys()])].slice(0, MOST_FACES);
    const pictures = faces
      .filter((_, at) => chosen.includes(at))
      .map(({ url, box, name }) => {
        const [left, top, right, bottom] = box;
        const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
        const picture = svg("svg", { viewBox, role: "img", "aria-label": name }, image(url, box));
        picture.style.setProperty("--shape", (right - left) / (bottom - top));
        return picture;
      });
    const element = html("div", { class: "pairing" }, pictures);
    element.style.background = deck.ground.at(-1)?.fill; // white words need their card's colour
    return element;
  }

  /** @param {Element} table */
  function clear(table) {
    for (const leftover of table.querySelectorAll(".pairing, .burst")) leftover.remove();
    for (const symbol of table.querySelectorAll(".found")) symbol.classList.remove("found");
  }

  /**
   * @param {Game.Deck} deck
   * @param {number} symbol
   * @param {{ cards: Game.Card[], places: Element[], readers: Element[], pitch?: number }} find
   *   `places` hold the cards, and each of the `readers` is shown the symbol's faces.
   * @returns {number} for how long it should be left there
   */
  function give(deck, symbol, { cards, places, readers, pitch }) {
    const { faces = [], word } = deck.symbols[symbol] ?? {};
    for (const place of places) place.querySelectorAll(`[data-symbol="${symbol}"]`).forEach(sparkle);
    for (const reader of faces.length > 1 ? readers : []) {
      reader.querySelector(".pairing")?.remove();
      const shown = reader.appendChild(pairing(deck, symbol, cards));
      setTimeout(() => shown.remove(), pace.reading); // it may cover a match that is still to be found
    }
    sound.play("right", pitch);
    return speech.speak(word) || faces.length > 1 ? pace.reading : pace.reward;
  }

  return { give, clear };
})();
