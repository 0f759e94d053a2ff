// What counts as a match in this deck, and which modes can play it.
"use strict";
deckprint.rules = (() => {
  const MOST_SYMBOLS = { tower: 60, duel: 32 };

  function shuffled(items, random = Math.random) {
    return items.map((item) => [random(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
  }

  function shared([first, ...others]) {
    const symbols = first.placements.map(({ symbol }) => symbol);
    return symbols.filter((symbol) => others.every((card) => card.placements.some((own) => own.symbol === symbol)));
  }

  // With triples, two cards lie in the middle.
  function deal(deck) {
    const pile = shuffled(deck.cards);
    return { middle: pile.splice(0, deck.design.group - 1), pile };
  }

  function hint({ design, symbols, depth }) {
    const where = design.group === 3 ? "on all three cards" : "on both cards";
    if (design.colourings > 1) return `Tap the picture that has the same colour ${where}.`;
    const thing = depth > 1 ? "small card" : "symbol";
    const task = design.matches > 1 ? `Tap all ${design.matches} ${thing}s that are ${where}.` : `Tap the ${thing} that is ${where}.`;
    return symbols.some(({ faces }) => faces.length > 1) ? `${task} It may look different on each.` : task;
  }

  function whyNot(mode, { cards, design }) {
    const perCard = Math.max(...cards.map(({ placements }) => placements.length));
    if (perCard > MOST_SYMBOLS[mode]) return `${perCard} symbols a card are too small to tap in this mode.`;
    if (mode === "duel" && cards.length <= design.group) return `Two players need at least ${design.group + 1} cards.`;
    return null;
  }

  return { shuffled, shared, deal, hint, whyNot };
})();
