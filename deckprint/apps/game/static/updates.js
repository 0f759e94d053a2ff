// Keeps the offline copy up to date. A rebuilt deck takes over at the first screen, never in a game.
deckprint.updates = (() => {
  const version = document.body.dataset.version;
  const address = new URL("worker.js", location.href).href;
  let newer = "";
  let unfinished = 0;

  function reloadIfOutdated() {
    if (!newer || unfinished || !deckprint.screen.isAt("home first")) return;
    try {
      // Once for each version, since a host may hand out a page and a worker of different builds.
      if (sessionStorage.getItem(address) === newer) return;
      sessionStorage.setItem(address, newer);
    } catch {
      return;
    }
    location.reload();
  }

  /** @param {Promise<unknown>} work which a reload would cut short */
  async function waitFor(work) {
    unfinished += 1;
    await Promise.allSettled([work]);
    unfinished -= 1;
    reloadIfOutdated();
  }

  /** @param {ServiceWorkerContainer} workers */
  async function watch(workers) {
    // The worker of a deck in a folder above may be in charge at first.
    const greet = () =>
      workers.controller?.scriptURL === address && workers.controller.postMessage({ version });
    workers.addEventListener("controllerchange", greet);
    workers.addEventListener("message", ({ data }) => {
      newer = data.version === version ? "" : data.version;
      reloadIfOutdated();
    });
    workers.startMessages();
    greet();

    const registration = await workers.register(address, { updateViaCache: "none" });
    const wake = () => registration.waiting?.postMessage({ takeOver: true });
    const follow = () => registration.installing?.addEventListener("statechange", wake);
    const check = () => {
      wake();
      follow();
      registration.update().catch(() => {}); // offline
    };
    registration.addEventListener("updatefound", follow);
    // An installed game is rarely loaded anew; it only comes back to the front.
    document.addEventListener("visibilitychange", () => document.hidden || check());
    check();
  }

  function start() {
    if (location.protocol === "file:" || !navigator.serviceWorker) return;
    watch(navigator.serviceWorker).catch(() => {}); // not allowed: the game plays all the same
  }

  return { start, reloadIfOutdated, waitFor };
})();
