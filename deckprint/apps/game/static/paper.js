// Printing a deck at its true size, on pages that fit both A4 and Letter.
deckprint.paper = (() => {
  const { html, button } = deckprint.dom;
  const { say } = deckprint.words;
  const PAGE = { width: 193, height: 262 }; // mm, inside the margins that game.css sets
  const GAP = 3;
  const paper = /** @type {HTMLElement} */ (document.getElementById("paper"));
  /** @type {Game.Deck | null} */
  let laid = null;

  /**
   * Fills the part of the page that only a printer sees.
   * @param {Game.Deck | null} deck
   */
  function lay(deck) {
    if (deck === laid) return;
    laid = deck;
    paper.replaceChildren();
    if (!deck) return;
    const { width, height } = deck.room;
    const columns = Math.max(1, Math.floor((PAGE.width + GAP) / (width + GAP)));
    const perPage = columns * Math.max(1, Math.floor((PAGE.height + GAP) / (height + GAP)));
    paper.style.cssText = `--columns: ${columns}; --width: ${width}mm; --height: ${height}mm; --gap: ${GAP}mm`;
    for (let first = 0; first < deck.cards.length; first += perPage) {
      const cards = deck.cards
        .slice(first, first + perPage)
        .map((card) => deckprint.cards.picture(deck, card));
      paper.append(html("div", { class: "sheet" }, cards));
    }
  }

  /**
   * Makes the browser's own Print command print the cards, for as long as a screen lasts.
   * @type {(current: () => Game.Deck | null, signal: AbortSignal) => void}
   */
  function offer(current, signal) {
    addEventListener("beforeprint", () => lay(current()), { signal });
    // Not on "afterprint", which phones send before they have drawn the pages.
    signal.addEventListener("abort", () => lay(null));
  }

  /** @param {Game.Deck} deck */
  async function printCards(deck) {
    lay(deck);
    const faces = deck.symbols.flatMap((symbol) => symbol.faces);
    await Promise.allSettled(faces.map(({ url }) => html("img", { src: url }).decode()));
    print();
  }

  /** @type {(deck: Game.Deck, ...others: HTMLElement[]) => HTMLElement | null} */
  function controls(deck, ...others) {
    const { width, height } = deck.room;
    if (width > PAGE.width || height > PAGE.height) return null;
    const sides = [...new Set([width, height])].map(Math.round);
    const advice = say("Print at 100% for cards of {size} mm.", { size: sides.join(" × ") });
    const start = button(say("Print"), () => printCards(deck));
    return html("div", { class: "row" }, others, start, html("small", { class: "quiet" }, advice));
  }

  return { offer, controls };
})();
