// What counts as a match in this deck, and which modes can play it.
"use strict";
deckprint.rules = (() => {
  const { say, count } = deckprint.words;
  const MOST_SYMBOLS = { tower: 60, duel: 32 };

  function shuffled(items, random = Math.random) {
    return items.map((item) => [random(), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
  }

  function shared([first, ...others]) {
    const symbols = first.placements.map(({ symbol }) => symbol);
    return symbols.filter((symbol) => others.every((card) => card.placements.some((own) => own.symbol === symbol)));
  }

  // With split faces, the plain cards and the dotted ones.
  function piles({ cards, design }) {
    return design.first_pile ? [cards.slice(0, design.first_pile), cards.slice(design.first_pile)] : [cards];
  }

  const examples = (deck) => (deck.design.first_pile ? piles(deck).map(([first]) => first) : deck.cards.slice(0, deck.design.group));

  // With triples, two cards lie in the middle. With split faces, a player's card and the middle are never of one pile.
  function deal(deck, players = 1) {
    const [plain, dotted] = piles(deck).map((cards) => shuffled(cards));
    if (dotted && players > 1) {
      const middle = plain.splice(0, 1);
      const lay = () => {
        plain.push(middle.shift());
        middle.push(plain.shift());
      };
      return { middle, pile: dotted, lay };
    }
    const pile = dotted ? plain.flatMap((card, at) => [card, ...dotted.slice(at, at + 1)]) : plain;
    const middle = pile.splice(0, deck.design.group - 1);
    const lay = (card) => {
      middle.push(card);
      middle.shift();
    };
    return { middle, pile, lay };
  }

  function task({ design: { group, matches, colourings }, depth }) {
    if (colourings > 1) return say("Tap the picture that has the same colour on both cards.");
    if (group === 3) return depth > 1 ? say("Tap the small card that is on all three cards.") : say("Tap the symbol that is on all three cards.");
    if (depth > 1) return count("Tap the small card that is on both cards.", "Tap all {count} small cards that are on both cards.", matches);
    return count("Tap the symbol that is on both cards.", "Tap all {count} symbols that are on both cards.", matches);
  }

  function hint(deck) {
    const hasFaces = deck.symbols.some(({ faces }) => faces.length > 1);
    return hasFaces ? `${task(deck)} ${say("It may look different on each.")}` : task(deck);
  }

  function whyNot(mode, { cards, design }) {
    const perCard = Math.max(...cards.map(({ placements }) => placements.length));
    const needed = design.first_pile ? 4 : design.group + 1;
    if (perCard > MOST_SYMBOLS[mode]) return say("{count} symbols a card are too small to tap in this mode.", { count: perCard });
    if (mode === "duel" && cards.length < needed) return say("Two players need at least {count} cards.", { count: needed });
    return null;
  }

  return { shuffled, shared, examples, deal, hint, whyNot };
})();
