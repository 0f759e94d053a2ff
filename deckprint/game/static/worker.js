// Keeps the whole site for offline play. The build puts VERSION and FILES above this line.
const PREFIX = `deckprint ${registration.scope} `; // other decks on this host have caches of their own
const CACHE = PREFIX + VERSION;
const OURS = new Set(FILES.map((file) => new URL(file, registration.scope).href));

async function keepEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all([...OURS].map(async (url) => {
    const response = await fetch(url, { cache: "reload" });
    if (!response.ok) throw new Error(`${url} is missing`);
    // Copied, since some hosts redirect index.html, and a page may not be served from a redirect.
    await cache.put(url, new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") } }));
  }));
  await skipWaiting();
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  if (!OURS.has(url)) return;
  event.respondWith(caches.match(url, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
