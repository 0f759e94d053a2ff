// A clock that can be stopped, and its timers with it.
/** @returns {Game.Clock} */
deckprint.clock = () => {
  /** @type {Set<{ due: number, task: () => void, timer?: number }>} */
  const timers = new Set();
  let counted = 0;
  /** @type {number | null} */
  let since = null;

  const now = () => counted + (since === null ? 0 : performance.now() - since);

  /** @param {{ due: number, task: () => void, timer?: number }} entry */
  function arm(entry) {
    entry.timer = setTimeout(() => timers.delete(entry) && entry.task(), entry.due - now());
  }

  return {
    now,
    start() {
      if (since !== null) return;
      since = performance.now();
      timers.forEach(arm);
    },
    stop() {
      counted = now();
      since = null;
      for (const { timer } of timers) clearTimeout(timer);
    },
    after(milliseconds, task) {
      const entry = { due: now() + milliseconds, task };
      timers.add(entry);
      if (since !== null) arm(entry);
      return () => timers.delete(entry);
    },
  };
};
