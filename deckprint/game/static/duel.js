// Two players, face to face. Each races to lay their own pile on the middle.
"use strict";
deckprint.duel = function duel(deck, leave) {
  const { dom: { html, counted }, cards, rules, screen } = deckprint;
  const PAUSE = 1500;
  const GRACE = 500; // a tap that was right until the other player moved is no mistake
  const { middle, pile } = rules.deal(deck);
  const half = Math.floor(pile.length / 2);
  const centre = middle.map(() => html("div", { class: "place" }));
  const players = [
    { name: "Blue", keys: ["KeyA", "KeyD", "KeyS"], help: "A and D move, S picks" },
    { name: "Orange", keys: ["ArrowLeft", "ArrowRight", "ArrowDown"], help: "← and → move, ↓ picks" },
  ].map((player, at) => {
    const [place, count] = [html("div", { class: "place" }), html("p", { class: "count" })];
    const side = html("section", { class: `side ${player.name.toLowerCase()}`, "aria-label": player.name }, place, count);
    return { ...player, place, count, side, pile: pile.slice(at * half, (at + 1) * half), cursor: -1, late: [] };
  });
  const table = html("div", { class: "table" }, players[0].side, centre, players[1].side);
  const hint = html("p", { class: "hint" }, `${rules.hint(deck)} Use your own card.`);
  const signal = screen.show("play duel", html("header", { class: "bar" }, screen.backButton(leave), hint), table);
  let movedAt = -Infinity;
  let isOver = false;

  function showMiddle() {
    centre.forEach((place, at) => place.replaceChildren(cards.picture(deck, middle[at])));
    for (const player of players) {
      player.late = player.matches ?? [];
      player.matches = rules.shared([player.pile[0], ...middle]);
      player.missing = new Set(player.matches);
      for (const found of player.place.querySelectorAll(".found")) found.classList.remove("found");
    }
  }

  function showCard(player) {
    const card = cards.playable(deck, player.pile[0], `${player.name}'s card`, (symbol) => choose(player, symbol));
    player.place.replaceChildren(card);
    const keys = html("span", { class: "keys" }, ` · ${player.help}`);
    player.count.replaceChildren(`${player.name}: ${counted(player.pile.length, "card")} left`, keys);
    if (player.cursor >= 0) point(player, 0);
  }

  function choose(player, symbol) {
    if (isOver || player.side.classList.contains("paused")) return;
    if (player.missing.delete(symbol)) {
      cards.mark(player.place, symbol, "found");
      if (!player.missing.size) playCard(player);
    } else if (!player.matches.includes(symbol) && !(player.late.includes(symbol) && performance.now() - movedAt < GRACE)) {
      cards.mark(player.place, symbol, "wrong", PAUSE);
      player.side.classList.add("paused");
      screen.speak(`${player.name} must wait.`);
      setTimeout(() => player.side.classList.remove("paused"), PAUSE);
    }
  }

  function playCard(player) {
    middle.push(player.pile.shift());
    middle.shift();
    movedAt = performance.now();
    isOver = !player.pile.length;
    if (isOver) {
      const other = players.find((rival) => rival !== player);
      const lines = [`${other.name} had ${counted(other.pile.length, "card")} left.`];
      return screen.showResult(`${player.name} wins!`, lines, () => duel(deck, leave), leave);
    }
    screen.speak(`${player.name} found it.`);
    showMiddle();
    showCard(player);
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
    if (!player || isOver || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const step = [-1, 1, 0][player.keys.indexOf(event.code)];
    if (step || player.cursor < 0) screen.speak(point(player, step || 1).getAttribute("aria-label"));
    else if (!event.repeat) choose(player, Number(point(player, 0).dataset.symbol));
  }, { signal, capture: true });

  showMiddle();
  players.forEach(showCard);
};
