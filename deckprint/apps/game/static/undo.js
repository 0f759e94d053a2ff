// A bar that offers to take back the changes to photos, the latest first.
/** @param {(before: object) => void} restore */
deckprint.undo = (restore) => {
  const { html, button } = deckprint.dom;
  const { say } = deckprint.words;
  /** @type {{ text: string, before: object }[]} */
  const changes = [];
  const latest = html("span", { role: "status" });
  const close = deckprint.controls.iconButton("close", say("Close"), clear);
  const bar = html("div", { class: "undo", hidden: true }, latest, button(say("Undo"), takeBack), close);

  function show() {
    latest.textContent = changes.at(-1)?.text;
    bar.hidden = !changes.length;
    if (bar.isConnected) deckprint.taps.hold();
  }

  function takeBack() {
    const change = changes.pop();
    if (change) restore(change.before);
    show();
  }

  /** @type {(text: string, before?: object) => void} without `before`, nothing has changed */
  function offer(text, before) {
    if (before) changes.push({ text, before });
    show();
  }

  function clear() {
    changes.length = 0;
    show();
  }

  return { bar, offer, clear };
};
