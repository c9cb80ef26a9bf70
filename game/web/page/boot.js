// Shows the downloads' progress, starts Python, and hands the page over to it.
const element = (id) => document.getElementById(id);
const address = (path) => new URL(path, location).href;
const files = Object.fromEntries(Object.entries(CONFIG.files).map(([part, path]) => [part, address(path)]));
const snapshot = { cacheName: `treasure-maze-snapshot ${address(".")}`, key: address(CONFIG.snapshot) };

const PYTHON = ["python.wasm.xz", "stdlib.xz"];
const THE_REST = ["game.xz", "pygame.xz"];
const DOWNLOAD_SHARE = 0.9; // of the progress bar; the rest is the game starting
const HEAD_START = 120_000; // bytes of Python still to come when the rest is asked for
const STALL_MS = 8000; // of silence, after which the last whole release is better than waiting
let restored = false;
let stall;

function watchForStall() {
  clearTimeout(stall);
  stall = setTimeout(startKeptRelease, STALL_MS);
}

// Downloads bundles, and unpacks them in order in one worker, which runs only while it has work.
class Unpacker {
  worker = null;
  pending = 0;

  // `arrived` is told the size of each chunk.
  constructor(arrived = () => {}) {
    this.arrived = arrived;
  }

  // A response with a bundle's content.
  async download(url) {
    const response = await get(url);
    if (response.headers.has(UNPACKED)) return response;
    if (this.pending++ === 0) this.worker = new Worker(files["unpacker.js"]);
    try {
      return asUnpacked(url, await this.unpack(url, response.body));
    } finally {
      if (--this.pending === 0) this.worker.terminate();
    }
  }

  unpack(url, stream) {
    const { port1: port, port2 } = new MessageChannel();
    this.worker.postMessage(null, [port2]);
    const write = (chunk) => {
      this.arrived(chunk.length);
      port.postMessage(chunk);
    };
    return new Promise((resolve, reject) => {
      const failed = () => reject(missing(url));
      this.worker.addEventListener("error", () => reject(missing(files["unpacker.js"])));
      port.onmessage = ({ data }) => (data ? resolve(data) : failed());
      stream.pipeTo(new WritableStream({ write, close: () => port.postMessage(null) })).catch(failed);
    });
  }
}

// Python has the line and the processors to itself at first, so that it can start while the game
// and pygame arrive and are unpacked. Returns a promise for each bundle.
function downloadInTurn() {
  const sizeOf = (parts) => parts.reduce((sum, part) => sum + CONFIG.sizes[part], 0);
  let bytes = 0;
  let letTheRestGo;
  const turn = new Promise((resolve) => (letTheRestGo = resolve));
  function arrived(count) {
    watchForStall();
    bytes += count;
    element("progress").value = (DOWNLOAD_SHARE * bytes) / sizeOf([...PYTHON, ...THE_REST]);
    if (bytes > sizeOf(PYTHON) - HEAD_START) letTheRestGo();
  }
  if (navigator.serviceWorker?.controller) letTheRestGo(); // Python is most likely stored
  // The rest wait in the worker that has the largest bundle. A new worker could not start in time,
  // as that needs the page's own thread, which Python is then keeping busy.
  const unpacker = new Unpacker(arrived);
  const downloads = {
    "python.wasm.xz": unpacker.download(files["python.wasm.xz"]),
    "stdlib.xz": new Unpacker(arrived).download(files["stdlib.xz"]),
  };
  for (const part of THE_REST) downloads[part] = turn.then(() => unpacker.download(files[part]));
  return downloads;
}

// Keeps the keys that are pressed while the game loads, and presses them again once it listens.
function holdKeys() {
  const held = [];
  function hold({ key, code, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
    const isForTheBrowser = ctrlKey || metaKey || altKey || key === "Tab";
    if (!isForTheBrowser && !repeat) held.push({ key, code, shiftKey, bubbles: true, cancelable: true });
  }
  addEventListener("keydown", hold);
  new MutationObserver((_, observer) => {
    observer.disconnect();
    removeEventListener("keydown", hold);
    for (const press of held) {
      for (const kind of ["keydown", "keyup"]) element("board").dispatchEvent(new KeyboardEvent(kind, press));
    }
  }).observe(document.body, { attributeFilter: ["data-state"] });
}

// Starts Python from the snapshot, if an earlier visit has left one.
async function startPython(downloads) {
  const options = { lockFileContents: CONFIG.lock };
  let stored;
  try {
    stored = await caches.match(snapshot.key, { cacheName: snapshot.cacheName });
  } catch {
    // There are no caches on plain http, or with storage blocked.
  }
  if (!stored) return startAfresh(files, downloads, options);
  restored = true;
  return startForSnapshot(files, downloads, { ...options, _loadSnapshot: stored.arrayBuffer() });
}

// Adds a lazy bundle to Python. It is fetched when the game first asks for it, and
// kept by the page: the service worker may not be running yet, and must not fetch it unasked.
async function installPart(pyodide, part) {
  const cacheName = `treasure-maze-${part} ${address(".")}`;
  const url = address(CONFIG.lazy[`${part}.xz`]);
  // There are no caches on plain http, or with storage blocked.
  let bundle = await self.caches?.match(url, { cacheName }).catch(console.info);
  if (!bundle) {
    bundle = await new Unpacker().download(url);
    keep(cacheName, url, bundle.clone()).catch(console.info);
  }
  await install(pyodide, bundle);
}

async function boot() {
  if (!window.WebAssembly) throw new Error("This browser is too old.");
  if (location.protocol === "file:") throw new Error("This folder must be opened through a web server.");
  watchForStall();
  const downloads = { ...downloadInTurn(), loader: getLoader(files) };
  const levelsComing = get(files["levels.json"]).then((response) => response.text());
  const allCome = Promise.all([levelsComing, ...Object.values(downloads)]);
  const [pyodide, levels] = await Promise.all([
    startPython(downloads),
    levelsComing,
    // Pyodide only logs a download that fails, and waits for ever. A slow start is not a stall.
    allCome.then(() => clearTimeout(stall)),
  ]);
  element("progress").value = 1;
  pyodide.canvas.setCanvas2D(element("canvas"));
  self.fetchPart = (part) => installPart(pyodide, part);
  self.kitPath = CONFIG.lazy["kit.json"];
  self.audioContext = () => pyodide._module.SDL2?.audioContext; // SDL makes it for the first sound
  const playing = pyodide.pyimport("game.page").main(levels);
  setTimeout(() => prepareNextVisit().catch(console.info), 300);
  await playing;
}

// Fails on plain http, or with storage blocked. The game then needs the network for each visit.
async function prepareNextVisit() {
  await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  if (restored) return;
  const { userAgent, platform, maxTouchPoints } = navigator;
  const device = { userAgent, platform, maxTouchPoints };
  new Worker(files["snapshot.js"]).postMessage({ files, lock: CONFIG.lock, device, ...snapshot });
}

// Asks the service worker whether it keeps another release than this, and if so starts that.
function startKeptRelease() {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => location.reload();
  navigator.serviceWorker?.controller?.postMessage(Object.values(CONFIG.files), [port2]);
}

function fail(error) {
  console.error(error);
  clearTimeout(stall);
  startKeptRelease();
  const cause = String(error.message ?? error).trim().split("\n").pop();
  const text = `${document.title} could not start.\n${cause}\nCheck your connection, and reload the page.`;
  element("news").textContent = element("status").textContent = text;
  document.body.dataset.state = "failed";
  // In case the snapshot is at fault. Only a start that succeeds makes one, so this cannot loop.
  if (restored) caches.delete(snapshot.cacheName).then((deleted) => deleted && location.reload());
}

element("board").focus();
holdKeys();
boot().catch(fail);
