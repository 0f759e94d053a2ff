// Each screen is a step in the browser's history, so the phone's Back leads to the screen before.
deckprint.navigation = (() => {
  /** @type {(() => void)[]} */
  const screens = [];
  let isLeaving = false;
  /** @type {(() => boolean) | null} */
  let objects = null;

  /** @type {() => number} */
  const depth = () => history.state?.depth ?? 0;

  /** @param {() => void} show */
  function go(show) {
    if (screens.length) history.pushState({ depth: screens.length }, "");
    else if (depth()) history.go(-depth()); // reloaded at a later screen
    screens.push(show);
    show();
  }

  function back() {
    // A double tap must not go back twice, and so out of the game.
    if (isLeaving || screens.length < 2) return;
    isLeaving = true;
    history.back();
  }

  /**
   * Until the signal aborts, the browser's Back is undone whenever `objection` returns true.
   * @type {(objection: () => boolean, signal: AbortSignal) => void}
   */
  function guard(objection, signal) {
    objects = objection;
    signal.addEventListener("abort", () => {
      objects = null;
    });
  }

  addEventListener("popstate", () => {
    const steps = screens.length - 1 - depth();
    const stays = steps <= 0 || (!isLeaving && objects?.());
    isLeaving = false;
    if (stays && steps) history.go(steps); // also from a step forwards, to a screen that has ended
    if (stays) return;
    screens.length -= steps;
    screens.at(-1)?.();
  });
  history.scrollRestoration = "manual";

  return { go, back, guard };
})();
