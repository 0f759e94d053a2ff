// One screen at a time. Whatever a screen listens to or times ends with it.
"use strict";
deckprint.screen = (() => {
  const { html, button } = deckprint.dom;
  const { say, count } = deckprint.words;
  const { cards, controls, navigation, rules } = deckprint;
  const main = document.getElementById("screen");
  let lifetime = new AbortController();

  // A ring around a symbol would look like a hint to someone who plays by touch.
  addEventListener("keydown", () => document.body.classList.add("keyboard"), { capture: true });
  addEventListener("pointerdown", () => document.body.classList.remove("keyboard"), { capture: true });

  function show(name, ...children) {
    lifetime.abort();
    lifetime = new AbortController();
    document.querySelector("dialog")?.close();
    main.className = name;
    main.replaceChildren(...children.flat().filter(Boolean));
    scrollTo(0, 0);
    return lifetime.signal;
  }

  const speak = (text) => (document.getElementById("spoken").textContent = text);
  const backButton = (leave) => button(`‹ ${say("Back")}`, leave);
  const bar = (leave, title, ...rest) => html("header", { class: "bar" }, backButton(leave), html("h1", {}, title), ...rest);

  function modeButtons(deck) {
    const modes = [
      ["tower", say("Tower"), say("Alone, against the clock")],
      ["duel", say("Two players"), say("Face to face at one screen")],
      ["browse", say("Browse the deck"), count("The card", "All {count} cards", deck.cards.length)],
    ];
    return html("div", { class: "modes" }, modes.map(([mode, title, about], at) => {
      const reason = deckprint.rules.whyNot(mode, deck);
      const label = [html("strong", {}, title), html("small", {}, reason ?? about)];
      return button(label, () => navigation.go(() => deckprint[mode](deck, navigation.back)), { disabled: Boolean(reason), class: !at && "primary" });
    }));
  }

  // A deck and the ways to play it, whose buttons it returns. The first screen has no way to leave.
  function showDeck(deck, leave) {
    const modes = modeButtons(deck);
    show(leave ? "home" : "home first",
      html("div", { class: "fan" }, rules.examples(deck).map((card) => cards.picture(deck, card))),
      html("div", { class: "stack" },
        leave ? bar(leave, deck.name) : html("h1", {}, deck.name),
        html("p", { class: "quiet" }, rules.hint(deck)),
        modes,
        controls.options(deck),
        deck.credits && html("small", { class: "quiet" }, deck.credits)));
    modes.querySelector(":enabled").focus({ preventScroll: true, focusVisible: false });
    return modes;
  }

  return { show, speak, bar, showDeck, modeButtons, isAt: (name) => main.className === name };
})();
