// Shows the downloads' progress, starts Python, and hands the page over to it.
const element = (id) => document.getElementById(id);
const address = (path) => new URL(path, location).href;
const files = Object.fromEntries(Object.entries(CONFIG.files).map(([part, path]) => [part, address(path)]));
const snapshot = { cacheName: `treasure-maze-snapshot ${address(".")}`, key: address(CONFIG.snapshot) };

const DOWNLOAD_SHARE = 0.85; // of the progress bar; the rest is Python starting
const arrived = (bytes) => void (element("progress").value += (DOWNLOAD_SHARE * bytes) / CONFIG.bytes);
let restored = false;

async function pythonOptions() {
  const options = { lockFileContents: CONFIG.lock };
  try {
    const stored = await caches.match(snapshot.key, { cacheName: snapshot.cacheName });
    if (stored) [options._loadSnapshot, restored] = [stored.arrayBuffer(), true];
  } catch {
    // There are no caches on plain http, or with storage blocked.
  }
  return options;
}

async function boot() {
  if (!window.WebAssembly || !window.DecompressionStream) throw new Error("This browser is too old.");
  if (location.protocol === "file:") throw new Error("This folder must be opened through a web server.");
  const [{ pyodide, libraries }, levels] = await Promise.all([
    startPython(files, pythonOptions(), { arrived, failed: fail }),
    get(files["levels.json"]).then((response) => response.text()),
  ]);
  element("progress").value = 0.95;
  // What loadPackage does after unzipping a wheel. Pyodide's version is pinned, so this holds.
  for (const path of libraries) await pyodide._api.loadDynlib(path);
  pyodide.canvas.setCanvas2D(element("canvas"));
  const playing = pyodide.pyimport("game.page").main(levels);
  setTimeout(() => prepareNextVisit().catch(console.info), 300);
  await playing;
}

// Fails on plain http, or with storage blocked. The game then needs the network for each visit.
async function prepareNextVisit() {
  await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  if (!restored) new Worker(files["snapshot.js"], { type: "module" }).postMessage({ files, lock: CONFIG.lock, ...snapshot });
}

function fail(error) {
  console.error(error);
  const cause = String(error.message ?? error).trim().split("\n").pop();
  const text = `Treasure Maze could not start.\n${cause}\nCheck your connection, and reload the page.`;
  element("news").textContent = element("status").textContent = text;
  document.body.dataset.state = "failed";
  // In case the snapshot is at fault. Only a start that succeeds makes one, so this cannot loop.
  if (restored) caches.delete(snapshot.cacheName).then((deleted) => deleted && location.reload());
}

element("canvas").focus();
boot().catch(fail);
