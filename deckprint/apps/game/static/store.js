// The player's own photos, in IndexedDB. docs/game.md describes the format.
"use strict";
deckprint.store = (() => {
  const { say } = deckprint.words;
  const { fingerprint, seating } = deckprint;
  const NAME = `deckprint ${new URL(".", location).pathname}`; // each deck on a host has its own
  // Step n brings a store from version n to n + 1. Released steps never change: add one instead.
  const MIGRATIONS = [
    (database) => {
      database.createObjectStore("photos", { keyPath: "id", autoIncrement: true });
      database.createObjectStore("settings");
    },
    (database, transaction) => {
      database.createObjectStore("originals");
      const photos = transaction.objectStore("photos");
      // Not unique: version 1 could hold a photo twice, and both are kept.
      photos.createIndex("fingerprint", "fingerprint");
      photos.getAll().onsuccess = ({ target }) => {
        for (const photo of target.result) photos.put({ ...photo, fingerprint: fingerprint(photo.bytes) });
      };
    },
  ];
  const STORES = ["photos", "settings", "originals"];
  const tabs = globalThis.BroadcastChannel && new BroadcastChannel(NAME);
  let opening;

  function open() {
    return (opening ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(NAME, MIGRATIONS.length);
      request.onupgradeneeded = ({ oldVersion }) =>
        MIGRATIONS.slice(oldVersion).forEach((step) => step(request.result, request.transaction));
      request.onerror = () => {
        opening = null;
        reject(request.error);
      };
      request.onsuccess = () => {
        request.result.onclose = request.result.onversionchange = () => {
          request.result.close();
          opening = null;
        };
        resolve(request.result);
      };
    }));
  }

  const answer = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  // Settles only once the transaction is on disk, or has been undone whole. Tabs take turns at it.
  async function transact(mode, work) {
    const transaction = (await open()).transaction(STORES, mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
    working.catch(() => transaction.error || transaction.abort());
    const [result] = await Promise.all([working, ended]);
    if (mode === "readwrite") tabs?.postMessage("changed");
    return result;
  }

  // From the keys alone, without reading a photo.
  async function seatingIn({ photos, settings }, saved) {
    const owners = new Map();
    const request = photos.index("fingerprint").openKeyCursor(null, "nextunique");
    for (let cursor; (cursor = await answer(request)); cursor.continue()) owners.set(cursor.key, cursor.primaryKey);
    return seating.settled(saved ?? await answer(settings.get("deck")), owners, await answer(photos.getAllKeys()));
  }

  const save = async (stores, deck) => stores.settings.put(await seatingIn(stores, deck), "deck");
  const rearrange = (change) => transact("readwrite", async (stores) => save(stores, change(await seatingIn(stores))));

  // All that `put` needs to bring a photo back.
  async function snapshot({ photos, originals }, id, deck) {
    const photo = id && await answer(photos.get(id));
    return photo && { ...photo, original: await answer(originals.get(id)), at: deck.places.indexOf(id) };
  }

  // Adds a photo, or with an id changes one, unless it has a twin. `at` is -1 for a copy from version 1.
  const put = ({ id, name, bytes, crop, original, at }) => transact("readwrite", async (stores) => {
    const photo = { ...(id && { id }), name, bytes, crop, fingerprint: fingerprint(bytes) };
    const twin = await answer(stores.photos.index("fingerprint").get(photo.fingerprint));
    if (twin && twin.id !== id && at !== -1) return { twin };
    const deck = await seatingIn(stores);
    const before = await snapshot(stores, id, deck);
    const key = await answer(id ? stores.photos.put(photo) : stores.photos.add(photo));
    if (original) stores.originals.put(original, key);
    else stores.originals.delete(key);
    await save(stores, before || at === -1 ? deck : seating.seated(deck, key, at ?? seating.vacancy(deck)));
    return { before };
  });

  const remove = (id) => transact("readwrite", async (stores) => {
    const deck = await seatingIn(stores);
    const before = await snapshot(stores, id, deck);
    stores.photos.delete(id);
    stores.originals.delete(id);
    await save(stores, deck);
    return before;
  });

  function explain(error) {
    if (error?.name === "QuotaExceededError") return say("This device's storage is full. Your other photos are safe; free some space and try again.");
    if (error?.name === "VersionError") return say("Your photos were saved by a newer version of this game. They are safe; reload while online.");
    return say("This browser will not store photos here. Leave private browsing, or allow site data, and reload.");
  }

  return {
    explain,
    put,
    remove,
    load: () => transact("readonly", async (stores) => [await answer(stores.photos.getAll()), await seatingIn(stores)]),
    original: (id) => transact("readonly", ({ originals }) => answer(originals.get(id))),
    configure: (changes) => rearrange((deck) => ({ ...deck, ...changes })),
    reset: () => transact("readwrite", async (stores) => STORES.forEach((name) => stores[name].clear())),
    watchOtherTabs: (listener, signal) => tabs?.addEventListener("message", listener, { signal }),
  };
})();
