// When a game takes taps and its time runs: not in the countdown, in a pause, or while a find is shown.
/** @type {(deck: Game.Deck, table: HTMLElement, leave: () => void, hasStakes?: () => boolean) => object} */
deckprint.flow = (deck, table, leave, hasStakes = () => true) => {
  const { html, button, showDialog } = deckprint.dom;
  const { say } = deckprint.words;
  const { controls, pace, screen, sound, speech } = deckprint;
  const BEATS = 3;
  /** @type {Game.Clock} runs while the symbols can be seen */
  const clock = deckprint.clock();
  /** @type {"counting" | "paused" | null} why the symbols are hidden */
  let cover = "counting";
  /** @type {"open" | "showing" | "settling" | "over"} */
  let phase = "open";
  let [played, playingSince, beatTimer] = [0, 0, 0];

  function show() {
    table.dataset.state = cover ?? phase;
  }

  const time = () => played + (phase === "showing" || phase === "over" ? 0 : clock.now() - playingSince);

  /** @param {number} beats */
  function countDown(beats) {
    cover = beats ? "counting" : null;
    show();
    table.style.setProperty("--beat", `"${beats}"`);
    screen.speak(beats ? String(beats) : say("Go!"));
    sound.play(beats ? "beat" : "go");
    if (beats) beatTimer = setTimeout(countDown, pace.beat, beats - 1);
    else clock.start();
  }

  function halt() {
    clearTimeout(beatTimer);
    clock.stop();
  }

  /**
   * Leaves a find on the table for a while. `next` deals, and says whether the game goes on.
   * @type {(milliseconds: number, next: () => boolean) => void}
   */
  function linger(milliseconds, next) {
    played = time();
    phase = "showing";
    show();
    clock.after(milliseconds, () => {
      phase = next() ? "settling" : "over";
      playingSince = clock.now();
      show();
      if (phase === "over") return halt();
      clock.after(pace.settle, () => {
        phase = "open";
        show();
      });
    });
  }

  /** @type {AbortSignal} */
  let lifetime;

  function pause(title = say("Paused")) {
    if (cover === "paused" || phase === "over") return;
    halt();
    cover = "paused";
    show();
    const dialog = showDialog(
      title,
      html("h2", {}, title),
      html("p", {}, deckprint.rules.hint(deck)),
      button(say("Go on"), () => dialog.close(), { class: "primary" }),
      html("div", { class: "row spread" }, button(say("End the game"), leave), controls.soundSwitch()),
    );
    dialog.addEventListener("close", () => lifetime.aborted || countDown(BEATS));
  }

  /** Returns false if leaving loses nothing, and so needs no question. */
  function askToEnd() {
    if (phase === "over" || !hasStakes()) return false;
    pause(say("End the game?"));
    return true;
  }

  /** @param {KeyboardEvent} event */
  function pauseByKey(event) {
    if (event.code !== "KeyP" || event.ctrlKey || event.metaKey || event.altKey) return;
    pause();
  }

  /** @param {AbortSignal} signal ends with the game's screen */
  function start(signal) {
    lifetime = signal;
    signal.addEventListener("abort", halt);
    deckprint.navigation.guard(askToEnd, signal);
    document.addEventListener("visibilitychange", () => document.hidden && pause(), { signal });
    document.addEventListener("keydown", pauseByKey, { signal });
    document.addEventListener("click", sound.wake, { signal });
    sound.wake();
    speech.wake(deck);
    countDown(BEATS);
  }

  return {
    clock,
    time,
    start,
    linger,
    isOpen: () => !cover && phase === "open",
    backButton: controls.iconButton("back", say("Back"), () => askToEnd() || leave()),
    pauseButton: controls.iconButton("pause", say("Pause"), () => pause()),
  };
};
