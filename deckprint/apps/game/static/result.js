// The end of a game: one panel for each player, which faces them.
/**
 * @typedef {{ title: string, figure: unknown, lines: string[], isWinner: boolean, colour?: string }} Verdict
 * @type {(verdicts: Verdict[], again: () => void, leave: () => void) => void}
 */
deckprint.result = (verdicts, again, leave) => {
  const { html, button, showDialog } = deckprint.dom;
  const { say } = deckprint.words;
  const { controls, pace, sound } = deckprint;
  const CONFETTI = 28;

  function confetti() {
    const pieces = Array.from({ length: CONFETTI }, () => html("i"));
    for (const [at, piece] of pieces.entries()) {
      piece.style.setProperty("--across", at / CONFETTI);
      piece.style.setProperty("--chance", Math.random());
    }
    return html("div", { class: "confetti" }, pieces);
  }

  /** @param {Verdict} verdict */
  function panel({ title, figure, lines, isWinner, colour = "" }) {
    const actions = [button(say("Play again"), again, { class: "primary" }), button(say("Back"), leave)];
    return html(
      "section",
      { class: `verdict ${colour}` },
      isWinner && confetti(),
      html("h2", {}, controls.icon(isWinner ? "cup" : "star"), title),
      html("p", { class: "figure" }, figure),
      lines.map((line) => html("p", {}, line)),
      html("div", { class: "row" }, actions),
    );
  }

  const dialog = showDialog(
    verdicts.find(({ isWinner }) => isWinner)?.title ?? verdicts[0]?.title,
    verdicts.map(panel),
  );
  dialog.className = `result settling ${verdicts.length > 1 ? "facing" : ""}`;
  dialog.addEventListener("cancel", leave);
  dialog.querySelector("button").focus({ preventScroll: true, focusVisible: false });
  /** @type {(event: Event) => unknown} */
  const holdKeys = (event) => dialog.classList.contains("settling") && event.preventDefault();
  dialog.addEventListener("keydown", holdKeys);
  setTimeout(() => dialog.classList.remove("settling"), pace.result);
  sound.play("win");
};
