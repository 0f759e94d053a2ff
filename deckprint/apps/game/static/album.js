// What the store holds, ready to show: the photos in their places, and their deck once there are enough.
deckprint.album = (() => {
  const { html, button } = deckprint.dom;
  const { say, count } = deckprint.words;
  const { navigation, ownDeck, screen, seating, stock, store } = deckprint;
  const THUMBNAILS = 4;
  /** @type {Map<string, string>} */
  const urls = new Map();

  /** @type {{ placed: Game.ShownPhoto[], deck: Game.Deck | null } | undefined} */
  let latest;

  /** @type {(photo: Game.Photo) => Game.ShownPhoto} */
  function withUrl(photo) {
    const url =
      urls.get(photo.fingerprint) ?? URL.createObjectURL(new Blob([photo.bytes], { type: "image/jpeg" }));
    urls.set(photo.fingerprint, url);
    return { ...photo, url };
  }

  async function load() {
    /** @type {[Game.Photo[], Game.Seating]} */
    const [stored, settings] = await store.load();
    const photos = stored.map(withUrl);
    const places = settings.places.map((id) => photos.find((photo) => photo.id === id));
    const placed = places.filter((photo) => photo !== undefined);
    const copies = photos.filter((photo) => !placed.includes(photo));
    const size = seating.sizeFor(placed.length, settings.order);
    const deck = placed.length < stock.fewest ? null : ownDeck.make(size, places, settings.seed);
    latest = { placed, deck };
    return { photos, places, placed, copies, settings, size, deck };
  }

  /** @param {HTMLElement} maker */
  function describe(maker) {
    if (!maker.isConnected) return;
    for (const old of document.querySelectorAll(".own, .modes small + small")) old.remove();
    if (!latest?.placed.length) return;
    const { placed, deck } = latest;
    const progress = say("{have} of {needed} photos", { have: placed.length, needed: stock.fewest });
    maker.append(html("small", {}, deck ? say("Change your photos") : progress));
    if (!deck) return;
    const faces = placed.slice(0, THUMBNAILS).map(({ url }) => html("img", { src: url, alt: "" }));
    const label = [
      html("strong", {}, deck.name),
      html("small", {}, count("{count} card", "{count} cards", deck.cards.length)),
      html("span", { class: "faces" }, faces),
    ];
    const open = () => navigation.go(() => screen.showDeck(deck, navigation.back));
    document.querySelector(".fan")?.append(button(label, open, { class: "own" }));
  }

  /**
   * Shows on the first screen that there is a deck, or the start of one.
   * The store may answer late, so this takes no room, and moves no button under a finger.
   * @param {HTMLElement} maker the button that leads to "Make your own"
   */
  async function announce(maker) {
    describe(maker); // at once, from what is known
    await load().catch(() => {}); // "Make your own" says what is wrong
    describe(maker);
  }

  return { load, announce };
})();
