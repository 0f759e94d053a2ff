// Brings the files that a player hands over into the store: photos, and decks that the game exported.
deckprint.intake = (() => {
  const { say } = deckprint.words;
  const { photo, store } = deckprint;
  const CONFIG = "deck.yaml";
  const LISTED = /^ {2}- \{picture: ("(?:[^"\\]|\\.)*"), name: ("(?:[^"\\]|\\.)*")\}/gm;
  /**
   * @typedef {(bytes: ArrayBuffer) => Promise<object>} Make
   * @typedef {{ label: string, name: string, read: () => Promise<ArrayBuffer>, make: Make, place?: number }} Arrival
   * @typedef {(text: string) => void} Tell
   */

  /** @type {(file: File) => Arrival} */
  const picked = (file) => ({
    label: file.name,
    name: file.name.replace(/\.\w+$/, "") || "photo",
    read: () => file.arrayBuffer(),
    make: () => photo.prepare(file),
  });

  /** @type {(file: File) => Promise<{ arrivals: Arrival[], settings: Partial<Game.Seating> }>} rejects whatever is no export */
  async function unpacked(file) {
    const files = await deckprint.unzip(file);
    const path = [...files.keys()].find((one) => one.split("/").at(-1) === CONFIG) ?? CONFIG;
    const config = new TextDecoder().decode(await files.get(path)());
    const arrivals = [...config.matchAll(LISTED)].map(([, picture = "", quoted = ""]) => {
      const name = JSON.parse(quoted);
      const read = files.get((path.slice(0, -CONFIG.length) + JSON.parse(picture)).normalize());
      const place = Number(picture.match(/\/(\d{1,3})-/)?.[1]) - 1;
      return { label: name, name, place, read: async () => read(), make: photo.restore };
    });
    if (!arrivals.length) throw new Error("no photos");
    const seed = Number(config.match(/^# shuffle: (\d{1,9})/m)?.[1] ?? 1);
    return {
      arrivals,
      settings: { seed, order: Number(config.match(/^order: (\d\d?)$/m)?.[1]) || undefined },
    };
  }

  /** @type {(file: File, complain: Tell) => Promise<{ arrivals: Arrival[], settings?: object }>} */
  async function arrivalsIn(file, complain) {
    if (!/\.zip$/i.test(file.name)) return { arrivals: [picked(file)] };
    const deck = await unpacked(file).catch(() => null);
    if (!deck)
      complain(say("{file} is damaged, or is not a deck that this game exported.", { file: file.name }));
    return deck ?? { arrivals: [] };
  }

  /** Puts an imported deck's photos in their old places, if it is all that the store holds. @type {(arrivals: Arrival[], settings: object) => Promise<void>} */
  async function rearrange(arrivals, settings) {
    /** @type {[Game.Photo[]]} */
    const [photos] = await store.load();
    const ids = new Map(arrivals.map(({ place }, at) => [place, photos[at]?.id]));
    const length = Math.max(...arrivals.map(({ place }) => (place || 0) + 1));
    const places = Array.from({ length }, (_, place) => ids.get(place) ?? null);
    await store.configure(photos.length === arrivals.length ? { ...settings, places } : settings);
  }

  /** @type {(arrival: Arrival, complain: Tell, id?: number) => Promise<object | undefined>} what it replaced */
  async function admit({ label, name, read, make }, complain, id) {
    const bytes = await read().catch(() => null);
    if (!bytes || deckprint.isCutShort(bytes)) {
      complain(say("{file} is damaged or incomplete, so it was left out.", { file: label }));
      return undefined;
    }
    const made = await make(bytes).catch(() => null);
    const { twin, before } = made
      ? await store.put({ ...made, id, name })
      : { twin: null, before: undefined };
    if (!made)
      complain(
        say("{file} is not a picture that this browser can read. Save it as a JPEG and try again.", {
          file: label,
        }),
      );
    if (twin)
      complain(say("{file} is the same as {other}, so it was left out.", { file: label, other: twin.name }));
    return before;
  }

  /** @type {(files: File[], complain: Tell, report: Tell) => Promise<void>} */
  async function addAll(files, complain, report) {
    const given = [];
    for (const file of files) given.push(await arrivalsIn(file, complain));
    const arrivals = given.flatMap((one) => one.arrivals);
    const settings = !(await store.load())[0].length && given.find((one) => one.settings)?.settings;
    for (const [at, arrival] of arrivals.entries()) {
      report(say("Adding photo {number} of {total}…", { number: at + 1, total: arrivals.length }));
      await admit(arrival, complain);
    }
    if (settings) await rearrange(arrivals, settings);
  }

  /** @type {(id: number, file: File, complain: Tell) => Promise<object | undefined>} */
  const replace = (id, file, complain) => admit(picked(file), complain, id);

  return { addAll, replace };
})();
