// Icons, and the switches for sound, hints and the length of a game.
deckprint.controls = (() => {
  const { html, svg, button } = deckprint.dom;
  const { say } = deckprint.words;
  const { memory, sound } = deckprint;
  const SHORT_GAME = 12; // cards, shared among the players
  /** @type {Record<string, string>} */
  const ICONS = {
    back: "M15 5l-7 7 7 7",
    close: "M6 6l12 12M18 6L6 18",
    pause: "M9 6v12M15 6v12",
    sound: "M3 10v4h3l5 4V6l-5 4zM15 9q2 3 0 6M18 6q5 6 0 12",
    silent: "M3 10v4h3l5 4V6l-5 4zM16 9l5 6M21 9l-5 6",
    hint: "M9 16c0-3-3-3-3-7a6 6 0 0 1 12 0c0 4-3 4-3 7zM10 20h4",
    cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
    star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  };

  /** @type {(name: string) => SVGElement} */
  const icon = (name) =>
    svg(
      "svg",
      { viewBox: "0 0 24 24", class: `icon ${name}-icon`, "aria-hidden": "true" },
      svg("path", { d: ICONS[name] }),
    );

  /** @type {(name: string, label: string, action: () => void) => HTMLElement} */
  const iconButton = (name, label, action) =>
    button(icon(name), action, { class: "round", "aria-label": label, title: label });

  /** @type {(content: unknown[], isOn: boolean, change: (isOn: boolean) => void, attributes?: object) => HTMLElement} */
  function toggle(content, isOn, change, attributes = {}) {
    const flip = () => {
      const isNowOn = element.getAttribute("aria-pressed") !== "true";
      element.setAttribute("aria-pressed", isNowOn);
      change(isNowOn);
    };
    const element = button(content, flip, { class: "toggle", "aria-pressed": String(isOn), ...attributes });
    return element;
  }

  function soundSwitch() {
    return toggle([icon("sound"), icon("silent"), say("Sound")], sound.isOn(), (isOn) => {
      memory.turn("sound", isOn);
      sound.wake();
      sound.play("right");
    });
  }

  /** @type {(deck: Game.Deck) => number} */
  const wholePile = (deck) => deckprint.rules.deal(deck).pile.length;

  /**
   * Short, unless the player chose otherwise or has a best time for the whole deck to beat.
   * @type {(deck: Game.Deck) => boolean}
   */
  const isShort = (deck) => wholePile(deck) > SHORT_GAME && memory.isOn("short", !memory.best(deck, false));

  /** @param {Game.Deck} deck */
  function lengthChoice(deck) {
    if (wholePile(deck) <= SHORT_GAME) return null;
    /** @type {(label: string, short: boolean) => HTMLElement} */
    const choice = (label, short) => {
      const onchange = () => memory.turn("short", short);
      const input = html("input", {
        type: "radio",
        name: "length",
        checked: short === isShort(deck),
        onchange,
      });
      return html("label", {}, input, label);
    };
    const choices = [choice(say("Short game"), true), choice(say("Whole deck"), false)];
    return html(
      "div",
      { class: "choice", role: "radiogroup", "aria-label": say("Length of a game") },
      choices,
    );
  }

  /** @type {(deck: Game.Deck) => HTMLElement} */
  const options = (deck) => html("div", { class: "row options" }, lengthChoice(deck), soundSwitch());

  return { SHORT_GAME, icon, iconButton, toggle, soundSwitch, isShort, options };
})();
