// The second tap of a double tap must not act on whatever the first one has put under the finger.
deckprint.taps = (() => {
  const { pace } = deckprint;
  let [until, timer] = [0, 0];

  /** Ignores fingers and the mouse for a moment. Keys still work. */
  function hold() {
    until = performance.now() + pace.doubleTap;
    document.body.classList.add("settling");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove("settling"), pace.doubleTap);
  }

  /** A busy phone handles a tap late, so the tap's own time counts. @param {MouseEvent} click */
  function dropIfEarly(click) {
    if (!click.detail || click.timeStamp >= until) return;
    click.preventDefault();
    click.stopPropagation();
  }

  /** From now on, holds whenever the screen changes or a dialog opens or closes. */
  function watch() {
    const observer = new MutationObserver(hold);
    observer.observe(/** @type {HTMLElement} */ (document.getElementById("screen")), { childList: true });
    observer.observe(document.body, { subtree: true, attributeFilter: ["open"] });
    addEventListener("click", dropIfEarly, { capture: true });
  }

  return { hold, watch };
})();
