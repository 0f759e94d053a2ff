// Keeps the whole site for offline play. The build puts VERSION and FILES above this line.
const PREFIX = `deckprint ${registration.scope} `; // other decks on this host have caches of their own
const CACHE = PREFIX + VERSION;
const OURS = new Set(Object.keys(FILES).map((file) => new URL(file, registration.scope).href));

async function isAsBuilt(file, blob) {
  // Some hosts add to every page.
  if (file === "index.html") return new RegExp(`${VERSION}[^]*</html>`).test(await blob.text());
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(FILES[file]);
}

// During an upload a host may answer with part of a file, an old one or a fallback page. Then nothing is kept.
async function keepEverything() {
  const checked = await Promise.all(Object.keys(FILES).map(async (file) => {
    const response = await fetch(file, { cache: "reload" });
    const blob = await response.blob();
    if (!response.ok || !(await isAsBuilt(file, blob))) throw new Error(`${file} is not as it was built`);
    // Copied, since some hosts redirect index.html, and a page may not be served from a redirect.
    return [file, new Response(blob, { headers: { "Content-Type": response.headers.get("Content-Type") } })];
  }));
  const cache = await caches.open(CACHE);
  await Promise.all(checked.map(([file, response]) => cache.put(file, response)));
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
