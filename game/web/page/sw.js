// Keeps one whole release for offline play. The page comes from the network whenever it can, and
// every other file has its hash in its name, so a cached one is never out of date.
const FILES = {{files}};
const RELEASE = "{{release}}";
const PATIENCE_MS = 3000;

const scope = self.registration.scope;
const prefix = `treasure-maze ${scope} `; // other sites on this origin have caches of their own
const cacheName = prefix + RELEASE;
const page = `${scope}index.html`;

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(
    FILES.map(async (name) => {
      const hashed = name.startsWith("files/");
      const response = (hashed && (await caches.match(name))) || (await fetch(name, { cache: hashed ? "default" : "no-cache" }));
      if (!response.ok) throw new Error(`${name} is missing`);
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

async function freshPage(request) {
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = fetch(request, { cache: "no-cache" });
  const response = await Promise.race([fresh.catch(() => null), slow]);
  return (response && response.status < 500 && response) || (await caches.match(page, { cacheName })) || fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (url === scope || url === page) {
    event.respondWith(freshPage(event.request));
  } else if (FILES.includes(url.slice(scope.length))) {
    event.respondWith(caches.match(url, { cacheName }).then((cached) => cached ?? fetch(event.request)));
  }
});
