// Judges one player's taps. A tap that is only late, or repeated, is neither right nor wrong.
/** @param {Game.Clock} clock */
deckprint.referee = (clock) => {
  const { pace, rules } = deckprint;
  /** @type {number[]} */
  let matches = [];
  /** @type {number[]} */
  let earlier = [];
  /** @type {Set<number>} */
  const missing = new Set();
  let dealtAt = 0;
  let mistake = { symbol: -1, at: 0 };

  /** @param {Game.Card[]} cards */
  function deal(cards) {
    [earlier, matches, dealtAt] = [matches, rules.shared(cards), clock.now()];
    missing.clear();
    for (const symbol of matches) missing.add(symbol);
  }

  /** @type {(symbol: number) => "right" | "wrong" | null} */
  function judge(symbol) {
    if (missing.delete(symbol)) return "right";
    const isLate = earlier.includes(symbol) && clock.now() - dealtAt < pace.late;
    const isRepeated = symbol === mistake.symbol && clock.now() - mistake.at < pace.doubleTap;
    if (matches.includes(symbol) || isLate || isRepeated) return null;
    mistake = { symbol, at: clock.now() };
    return "wrong";
  }

  /** @type {(symbol: number) => boolean} */
  const isMatch = (symbol) => matches.includes(symbol);

  return { deal, judge, missing, isMatch };
};
