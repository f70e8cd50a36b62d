/** The service worker: it keeps whole versions of the site, and serves them without a network. */

export {};

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. */
declare const FILES: string[], VERSION: string;

// Other sites may share the origin, as on GitHub Pages.
const PREFIX = `pushpeg ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
/** Holds the name of the cache that each open page started from, so that none mixes two versions. */
const PAGES = PREFIX + "pages";

async function keep(cache: Cache, name: string): Promise<void> {
  // The browser's own cache may hold a file of the version before.
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // Many hosts redirect index.html, and a browser opens no page from a redirected response.
  await cache.put(name, new Response(await response.blob(), { headers: response.headers }));
}

self.addEventListener("install", (event) => {
  const install = async () => {
    const cache = await caches.open(CACHE);
    await Promise.all(FILES.map((name) => keep(cache, name)));
  };
  event.waitUntil(install());
});

/** The cache that serves a page. For a page that is new, it is this version's from now on. */
async function cacheOf(page: string): Promise<string> {
  const pages = await caches.open(PAGES);
  const known = await pages.match(page);
  if (known) return known.text();
  // Full storage must not stop the page.
  await pages.put(page, new Response(CACHE)).catch(() => undefined);
  return CACHE;
}

self.addEventListener("activate", (event) => {
  const tidy = async () => {
    const open = (await self.clients.matchAll({ includeUncontrolled: true })).map(({ id }) => id);
    const pages = await caches.open(PAGES);
    const closed = (await pages.keys()).filter(({ url }) => !open.some((id) => url.endsWith(id)));
    await Promise.all(closed.map((page) => pages.delete(page)));
    const needed = [CACHE, PAGES, ...(await Promise.all(open.map(cacheOf)))];
    const old = (await caches.keys()).filter(
      (name) => name.startsWith(PREFIX) && !needed.includes(name),
    );
    await Promise.all(old.map((name) => caches.delete(name)));
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});

// A new version waits until the player asks for it.
self.addEventListener("message", () => void self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { request, clientId, resultingClientId } = event;
  const { origin, pathname } = new URL(request.url);
  const page = request.mode === "navigate" ? resultingClientId : clientId;
  const kept = async () => {
    const cacheName = page ? await cacheOf(page) : CACHE;
    return caches.match(origin + pathname.replace(/\/$/, "/index.html"), { cacheName });
  };
  const online = () => fetch(request);
  event.respondWith(kept().then((response) => response ?? online(), online));
});
