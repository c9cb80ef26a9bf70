// Fetching the site's files, for the page and its workers.
const UNPACKED = "X-Unpacked"; // the header of a bundle that the service worker has unpacked

async function get(url) {
  const response = await fetch(url).catch(() => null);
  // Some hosts answer for a missing file with a page, and call that a success.
  if (!response?.ok || response.headers.get("Content-Type")?.startsWith("text/html")) throw missing(url);
  return response;
}

function missing(url) {
  return new Error(`${url} could not be fetched.`);
}

// Makes a response all that a cache holds, in place of an earlier release's.
async function keep(cacheName, key, response) {
  await caches.delete(cacheName);
  await (await caches.open(cacheName)).put(key, response);
}

// A response with a bundle's content.
function asUnpacked(url, content) {
  const type = url.endsWith(".wasm.xz") ? "application/wasm" : "application/octet-stream";
  return new Response(content, { headers: { "Content-Type": type, [UNPACKED]: "yes" } });
}
