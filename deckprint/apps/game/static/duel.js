// Two players, face to face. Each races to lay their own pile on the middle.
"use strict";
deckprint.duel = function duel(deck, leave, wins = [0, 0]) {
  const { dom: { html }, words, cards, controls, pace, reward, rules, screen, sound } = deckprint;
  const { say } = words;
  const { middle, pile, lay } = rules.deal(deck, 2);
  const half = Math.floor(Math.min(pile.length, controls.isShort(deck) ? controls.SHORT_GAME : Infinity) / 2);
  const table = html("div", { class: `table ${deck.room.name === "circle" && middle.length === 1 ? "staggered" : ""}` });
  const flow = deckprint.flow(deck, table, leave);
  const centre = middle.map(() => html("div", { class: "place" }));
  const players = [
    { colour: "blue", name: say("Blue"), keys: ["KeyA", "KeyD", "KeyS"], help: say("A and D move, S picks") },
    { colour: "orange", name: say("Orange"), keys: ["ArrowLeft", "ArrowRight", "ArrowDown"], help: say("← and → move, ↓ picks") },
  ].map((player, at) => {
    const [place, count] = [html("div", { class: "place" }), html("p", { class: "count" })];
    const referee = deckprint.referee(flow.clock);
    const hints = deckprint.hints(player.colour, place, flow.clock, referee);
    const task = html("p", { class: "task" }, `${rules.hint(deck)} ${say("Use your own card.")}`);
    const keys = html("p", { class: "keys" }, player.help);
    const side = html("section", { class: `side ${player.colour}`, "aria-label": player.name, "data-waiting": say("Wait…") }, count, place, hints.button, task, keys);
    return { ...player, place, count, side, referee, hints, pile: pile.slice(at * half, (at + 1) * half), cursor: -1 };
  });
  const between = html("div", { class: "between" }, flow.backButton, html("div", { class: "middle" }, centre), flow.pauseButton);
  table.append(players[0].side, between, players[1].side);
  const signal = screen.show("play duel", table);

  function showMiddle() {
    centre.forEach((place, at) => place.replaceChildren(cards.picture(deck, middle[at], cards.markable)));
    reward.clear(table);
    for (const player of players) {
      player.referee.deal([player.pile[0], ...middle]);
      player.hints.restart();
    }
  }

  function showCount({ name, pile, count }) {
    const text = words.count("{player}: {count} card left", "{player}: {count} cards left", pile.length, { player: name });
    const short = html("span", { "aria-hidden": "true" }, html("b", {}, String(pile.length)), html("small", {}, name));
    count.replaceChildren(html("span", { class: "unseen" }, text), short);
  }

  function showCard(player) {
    const card = cards.playable(deck, player.pile[0], say("{player}'s card", { player: player.name }), (symbol) => choose(player, symbol));
    player.place.replaceChildren(card);
    showCount(player);
    if (player.cursor >= 0) point(player, 0);
  }

  function choose(player, symbol) {
    const verdict = flow.isOpen() && !player.side.classList.contains("paused") && player.referee.judge(symbol);
    if (verdict === "right") {
      const isDone = !player.referee.missing.size;
      // Until a player has found every match, the middle gives none of them away.
      const [places, readers] = isDone ? [[player.place, ...centre], players.map(({ side }) => side)] : [[player.place], [player.side]];
      const wait = reward.give(deck, symbol, { cards: [player.pile[0], ...middle], places, readers, pitch: 5 * players.indexOf(player) });
      if (!isDone) return;
      player.side.classList.add("scored");
      screen.speak(say("{player} found it.", { player: player.name }));
      flow.linger(wait, () => playCard(player));
    } else if (verdict === "wrong") {
      cards.mark(player.place, symbol, "wrong", pace.wait);
      player.side.classList.add("paused");
      sound.play("wrong");
      screen.speak(say("{player} must wait.", { player: player.name }));
      flow.clock.after(pace.wait, () => player.side.classList.remove("paused"));
    }
  }

  function playCard(player) {
    lay(player.pile.shift());
    player.side.classList.remove("scored");
    if (!player.pile.length) {
      finish(player);
      return false;
    }
    showCard(player);
    showMiddle();
    return true;
  }

  function finish(winner) {
    const tally = wins.map((won, at) => won + (players[at] === winner));
    const other = players.find((rival) => rival !== winner);
    const lines = [words.count("{player} had {count} card left.", "{player} had {count} cards left.", other.pile.length, { player: other.name })];
    const score = (at) => html("span", { class: `score ${players[at].colour}` }, html("b", {}, String(tally[at])), html("small", {}, players[at].name));
    winner.place.replaceChildren();
    showCount(winner);
    deckprint.result(players.map((player, at) => ({
      title: player === winner ? say("{player} wins!", { player: player.name }) : say("Well played!"),
      figure: [score(at), ":", score(1 - at)],
      lines,
      isWinner: player === winner,
      colour: player.colour,
    })), () => duel(deck, leave, tally), leave);
  }

  // The page has one focus, so each player gets a cursor of their own.
  function point(player, step) {
    const buttons = [...player.place.querySelectorAll(".symbol")];
    player.cursor = (player.cursor + step + buttons.length) % buttons.length;
    buttons.forEach((button, at) => button.classList.toggle("pointed", at === player.cursor));
    return buttons[player.cursor];
  }

  document.addEventListener("keydown", (event) => {
    const player = players.find(({ keys }) => keys.includes(event.code));
    if (!player || document.querySelector("dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const step = [-1, 1, 0][player.keys.indexOf(event.code)];
    if (step || player.cursor < 0) screen.speak(point(player, step || 1).getAttribute("aria-label"));
    else if (!event.repeat) choose(player, Number(point(player, 0).dataset.symbol));
  }, { signal, capture: true });

  showMiddle();
  players.forEach(showCard);
  flow.start(signal);
};
