// Asks the browser to keep the photos, and warns for as long as it has not promised to.
/** @param {() => void} exportDeck */
deckprint.safekeeping = (exportDeck) => {
  const { html, button } = deckprint.dom;
  const { say } = deckprint.words;
  const notice = html(
    "div",
    { class: "notice warning stack", id: "unsafe", hidden: true },
    html(
      "p",
      {},
      say(
        "This browser may delete your photos; Safari does after seven days without a visit. Keep a copy, and import it if they are gone.",
      ),
    ),
    html("div", { class: "row" }, button(say("Save a copy"), exportDeck)),
  );
  let [hasPhotos, hasAsked] = [false, false];

  async function check() {
    const isKept = await navigator.storage?.persisted?.().catch(() => false);
    notice.hidden = !hasPhotos || Boolean(isKept);
  }

  /** @param {boolean} isAnyStored */
  function update(isAnyStored) {
    hasPhotos = isAnyStored;
    check();
    if (!hasPhotos || hasAsked) return;
    hasAsked = true;
    // Firefox asks the player, who may never answer.
    navigator.storage?.persist?.().then(check, check);
  }

  return { notice, update };
};
