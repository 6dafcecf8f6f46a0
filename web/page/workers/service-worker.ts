// Keeps one whole build of the page, for play with no connection.
//
// index.html names its build's other files by their hashes, so it can never be run with another
// build's. It comes from the host whenever that answers, and a build replaces the one that is kept
// only when all of it has arrived.

declare const self: ServiceWorkerGlobalScope;
/** From scripts/build.ts: the name of the page's script, and every file but index.html. */
declare const PRECACHE: { version: string; script: string; files: [string, RequestInit][] };

/** How long to wait for the host on a connection that is up but carries nothing. */
const PATIENCE_MS = 3000;
const { scope } = self.registration;
const INDEX = `${scope}index.html`;
/** Other copies of the game on the same host have caches too. */
const CACHE_PREFIX = `halocline ${scope} `;
const CACHE = CACHE_PREFIX + PRECACHE.version;

self.addEventListener("install", (event) =>
  event.waitUntil(keepBuild().then(() => self.skipWaiting())),
);
self.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const address = url.origin + url.pathname;
  if (address === scope || address === INDEX) {
    event.respondWith(newestIndex(address));
    event.waitUntil(keepBuildIfLost().catch(() => undefined));
  } else if (PRECACHE.files.some(([name]) => address === scope + name)) {
    event.respondWith(kept(address).then((response) => response ?? fetch(request)));
  }
});

async function keepBuild(): Promise<void> {
  const index = await (await fetch(INDEX, { cache: "no-cache" })).text();
  if (!index.includes(PRECACHE.script)) throw new Error("index.html is of another build");
  const cache = await caches.open(CACHE);
  await cache.addAll(PRECACHE.files.map(([name, options]) => new Request(name, options)));
  // A new response, since one that was redirected can't answer a navigation.
  await cache.put(INDEX, new Response(index, { headers: { "Content-Type": "text/html" } }));
}

/** Another app on the same host may have deleted every cache that it does not know. */
async function keepBuildIfLost(): Promise<void> {
  if ((await kept(INDEX)) === undefined) await keepBuild();
}

async function dropOtherBuilds(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function newestIndex(address: string): Promise<Response> {
  const fromHost = fetch(address, { cache: "no-cache", redirect: "manual" });
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fromHost.catch(() => undefined), timeout]);
  if (answer?.ok || answer?.type === "opaqueredirect") return answer;
  return (await kept(INDEX)) ?? fromHost;
}

function kept(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

export {};
