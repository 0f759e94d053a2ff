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
  skipWaiting(); // not awaited: it may settle only after the installation has
}

// A page that was loaded before an update still needs its pictures, so they stay until the only page is a new one.
async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  if ((await clients.matchAll()).length > 1 || registration.installing || registration.waiting) return;
  await Promise.all(older.map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(keepEverything()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  if (event.data.takeOver) return event.waitUntil(skipWaiting());
  event.source.postMessage({ version: VERSION });
  if (event.data.version === VERSION) event.waitUntil(dropOlderVersions());
});
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/$/, "/index.html");
  if (!OURS.has(url) && !url.startsWith(`${registration.scope}art/`)) return;
  event.respondWith(caches.match(url, OURS.has(url) ? { cacheName: CACHE } : {}).then((kept) => kept ?? fetch(event.request)));
});
