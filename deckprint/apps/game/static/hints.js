// Help for one player who is stuck: first half of the wrong symbols fade, and then the match wiggles.
/**
 * @param {string} player under whose name the switch is remembered
 * @param {HTMLElement} area holds that player's cards
 * @param {Game.Clock} clock
 * @param {{ missing: Set<number>, isMatch: (symbol: number) => boolean }} referee
 */
deckprint.hints = (player, area, clock, referee) => {
  const { cards, controls, memory, pace, rules, words } = deckprint;
  const choice = `hints ${player}`;
  let cancel = () => {};
  let wasUsed = false;

  function fade() {
    if (!referee.missing.size) return;
    wasUsed = true;
    for (const card of area.querySelectorAll(".card")) {
      const wrong = [...card.querySelectorAll(".symbol")].filter(
        (symbol) => !referee.isMatch(Number(symbol.getAttribute("data-symbol"))),
      );
      for (const symbol of rules.shuffled(wrong).slice(wrong.length / 2)) symbol.classList.add("faded");
    }
    cancel = clock.after(pace.wiggle, () => {
      for (const symbol of referee.missing) cards.mark(area, symbol, "hinted");
    });
  }

  function clear() {
    cancel();
    for (const symbol of area.querySelectorAll(".symbol")) symbol.classList.remove("faded", "hinted");
  }

  function restart() {
    clear();
    if (memory.isOn(choice)) cancel = clock.after(pace.fade, fade);
  }

  /** @param {boolean} isOn */
  function turn(isOn) {
    memory.turn(choice, isOn);
    clear();
    if (isOn) fade();
  }

  const label = [controls.icon("hint"), deckprint.dom.html("span", {}, words.say("Hints"))];
  const button = controls.toggle(label, memory.isOn(choice), turn, { class: "toggle hints" });
  return { button, restart, wasUsed: () => wasUsed };
};
