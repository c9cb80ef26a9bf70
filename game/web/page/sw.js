// Keeps one whole release for offline play. The page comes from the network whenever it can, and
// every other file has its hash in its name, so a cached one is never out of date.
{{fetching}}
{{xz}}

const FILES = {{files}};
const RELEASE = "{{release}}";
const PATIENCE_MS = 3000;

const scope = self.registration.scope;
const prefix = `treasure-maze ${scope} `; // other sites on this origin have caches of their own
const cacheName = prefix + RELEASE;
const page = `${scope}index.html`;
let newReleaseFailed = false; // so the next page is the one that is kept

// What to store for a file. Bundles are stored unpacked, which a return visit then need not do.
async function copyOf(name) {
  if (name.startsWith("files/")) {
    const response = (await caches.match(name)) ?? (await get(name));
    return name.endsWith(".xz") ? unpacked(response) : response;
  }
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw missing(name);
  return response;
}

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(
    FILES.map(async (name) => {
      const response = await copyOf(name);
      // A copy, because a page that a host redirected to cannot answer a navigation.
      await cache.put(name, response.redirected ? new Response(response.body, response) : response);
    }),
  );
  // A host may add to the page, but it must still name this release's files.
  const text = await (await cache.match(page)).text();
  if (FILES.some((name) => name !== "index.html" && !text.includes(name))) throw new Error("The page is of another release");
  await self.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// The host's page, if all of it comes in time; otherwise the one that is kept.
async function bestPage(request) {
  const kept = await caches.match(page, { cacheName });
  if (!kept) return fetch(request, { cache: "no-cache" });
  if (newReleaseFailed) {
    newReleaseFailed = false;
    return kept;
  }
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const fresh = await fetch(request, { cache: "no-cache", signal: patience.signal });
    await fresh.clone().arrayBuffer();
    return fresh.status < 400 ? fresh : kept;
  } catch {
    return kept;
  } finally {
    clearTimeout(timer);
  }
}

// A page that cannot start sends its files' names, and is answered if it is of another release.
self.addEventListener("message", ({ data: names, ports: [port] }) => {
  if (names.some((name) => name.startsWith("files/") && !FILES.includes(name))) {
    newReleaseFailed = true;
    port.postMessage("reload");
  }
});
self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const wantsPacked = event.request.headers.get("Accept")?.includes("x-xz"); // as Publish does
  if (url === scope || url === page) {
    event.respondWith(bestPage(event.request));
  } else if (FILES.includes(url.slice(scope.length)) && !wantsPacked) {
    event.respondWith(caches.match(url, { cacheName }).then((cached) => cached ?? fetch(event.request)));
  }
});
