// Alone: match the top of your pile with the middle, until the pile is gone.
"use strict";
deckprint.tower = function tower(deck, leave) {
  const { dom: { html }, words: { say, count }, cards, controls, memory, pace, reward, rules, screen, sound } = deckprint;
  const HIGHEST_STREAK = 7; // each find in a row sounds a semitone higher, up to this
  const { middle, pile, lay } = rules.deal(deck);
  const isShort = controls.isShort(deck);
  if (isShort) pile.length = controls.SHORT_GAME;
  const dealt = pile.length;
  const score = { correct: 0, mistakes: 0 };
  let streak = 0;

  const clock = (milliseconds) => {
    const seconds = Math.floor(milliseconds / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  };
  const exactly = (milliseconds) => `${clock(milliseconds)}.${Math.floor(milliseconds / 100) % 10}`;
  const labels = { left: say("left"), time: say("time"), best: say("best") };
  const figures = Object.fromEntries(Object.keys(labels).map((id) => [id, html("dd", { id })]));
  const tally = html("dl", {}, Object.entries(figures).map(([name, figure]) => html("div", {}, html("dt", {}, labels[name]), figure)));
  const table = html("div", { class: "table" });
  const flow = deckprint.flow(deck, table, leave, () => pile.length < dealt);
  const referee = deckprint.referee(flow.clock);
  const hints = deckprint.hints("tower", table, flow.clock, referee);
  const header = html("header", { class: "bar" }, flow.backButton, tally, flow.pauseButton);
  const signal = screen.show("play tower", header, table, html("footer", {}, html("p", { class: "hint" }, rules.hint(deck)), hints.button));
  const timer = setInterval(update, 250);
  signal.addEventListener("abort", () => clearInterval(timer));

  const timeTaken = () => Math.round(flow.time() + score.mistakes * pace.penalty);

  function update() {
    const best = memory.best(deck, isShort);
    const values = { left: pile.length, time: clock(timeTaken()), best: best ? clock(best) : "–" };
    for (const [name, value] of Object.entries(values)) figures[name].textContent = value;
  }

  function nextRound() {
    referee.deal([pile[0], ...middle]);
    const own = cards.playable(deck, pile[0], say("Your card"), choose);
    const others = middle.map((card) => html("div", { class: "place" }, cards.playable(deck, card, say("Middle card"), choose)));
    table.replaceChildren(html("div", { class: "middle" }, others), html("div", { class: `place dealt ${pile.length > 1 ? "pile" : ""}` }, own));
    own.querySelector(".symbol").focus({ preventScroll: true });
    hints.restart();
    update();
  }

  function choose(symbol) {
    const verdict = flow.isOpen() && referee.judge(symbol);
    const name = deck.symbols[symbol].name;
    if (verdict === "right") {
      score.correct += 1;
      const pitch = Math.min(streak++, HIGHEST_STREAK);
      const wait = reward.give(deck, symbol, { cards: [pile[0], ...middle], places: [table], readers: [table], pitch });
      screen.speak(say("Yes, {name}.", { name }));
      if (!referee.missing.size) flow.linger(wait, playCard);
    } else if (verdict === "wrong") {
      score.mistakes += 1;
      streak = 0;
      cards.mark(table, symbol, "wrong", 450);
      const cost = html("b", { class: "cost" }, `+${clock(pace.penalty)}`);
      figures.time.after(cost);
      setTimeout(() => cost.remove(), 900);
      sound.play("wrong");
      screen.speak(say("No, not {name}.", { name }));
    }
    update();
  }

  function playCard() {
    lay(pile.shift());
    if (pile.length) nextRound();
    else finish();
    return pile.length > 0;
  }

  function finish() {
    const [time, best] = [timeTaken(), memory.best(deck, isShort)];
    const isRecord = !hints.wasUsed() && (!best || time < best);
    if (isRecord) memory.setBest(deck, isShort, time);
    clearInterval(timer);
    update();
    const taps = count("{count} correct tap", "{count} correct taps", score.correct);
    const mistakes = count("{count} mistake", "{count} mistakes", score.mistakes);
    const lines = [
      say("{taps} and {mistakes}.", { taps, mistakes }),
      score.mistakes > 0 && say("Mistakes added {time}.", { time: clock(score.mistakes * pace.penalty) }),
      hints.wasUsed() ? say("A game with hints sets no best time.")
        : isRecord ? say("That is your best time.") : say("Your best time is {time}.", { time: exactly(best) }),
    ];
    const verdict = { title: say("Deck cleared!"), figure: exactly(time), lines: lines.filter(Boolean), isWinner: isRecord || hints.wasUsed() };
    deckprint.result([verdict], () => tower(deck, leave), leave);
  }

  nextRound();
  flow.start(signal);
};
