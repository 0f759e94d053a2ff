// Each screen is a step in the browser's history, so the phone's Back leads to the screen before.
deckprint.navigation = (() => {
  /** @type {(() => void)[]} */
  const screens = [];
  let isLeaving = false;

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

  addEventListener("popstate", () => {
    const steps = screens.length - 1 - depth();
    isLeaving = false;
    if (steps < 0) history.go(steps); // forwards, to a screen that has ended
    if (steps <= 0) return;
    screens.length -= steps;
    screens.at(-1)?.();
  });
  history.scrollRestoration = "manual";

  return { go, back };
})();
