// Fetches the game's files, all at once, starts Python, and hands the page over to it.
const element = (id) => document.getElementById(id);
const address = (part) => new URL(CONFIG.files[part], location).href;

const DOWNLOAD_SHARE = 0.85; // of the progress bar; the rest is Python starting
const DOWNLOADS = ["python.wasm", "stdlib.bin", "pygame.bin", "game.bin"];
const totalBytes = DOWNLOADS.reduce((sum, part) => sum + CONFIG.sizes[part], 0);
const advance = (share) => (element("progress").value += share);

async function get(part) {
  const response = await fetch(address(part)).catch(() => null);
  if (!response?.ok) throw new Error(`${CONFIG.files[part]} could not be fetched.`);
  return response;
}

// Counts bytes on a copy: only an untouched response lets the browser cache compiled WebAssembly.
async function download(part) {
  const response = await get(part);
  const write = (chunk) => void advance((DOWNLOAD_SHARE * chunk.length) / totalBytes);
  response.clone().body.pipeTo(new WritableStream({ write })).catch(fail);
  return response;
}

async function gunzip(part) {
  const stream = (await download(part)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Writes out a bundle (see bundles.py), and returns the paths of its files.
function unpack(FS, folder, bundle) {
  let at = bundle.indexOf(10) + 1;
  return JSON.parse(new TextDecoder().decode(bundle.subarray(0, at))).map(([name, size]) => {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bundle.subarray(at, (at += size)), { canOwn: true });
    return path;
  });
}

async function boot() {
  if (!window.WebAssembly || !window.DecompressionStream) throw new Error("This browser is too old.");
  if (location.protocol === "file:") throw new Error("This folder must be opened through a web server.");
  const wasm = download("python.wasm").then((response) =>
    // Some hosts do not know the type that compiling while downloading insists on.
    response.headers.get("Content-Type") === "application/wasm"
      ? response
      : new Response(response.body, { headers: { "Content-Type": "application/wasm" } }),
  );
  const stdlib = gunzip("stdlib.bin").then((zip) => new Response(zip));
  const rest = Promise.all([gunzip("pygame.bin"), gunzip("game.bin"), get("levels.json").then((r) => r.text())]);
  // Pyodide only logs its own failures to fetch, and would wait for ever.
  for (const promise of [wasm, stdlib, rest]) promise.catch(fail);
  const [{ loadPyodide }] = await Promise.all([import(address("loader.js")), import(address("python.js"))]);

  // Pyodide asks for two files by fixed names. They are already on their way.
  const realFetch = window.fetch;
  const started = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib };
  window.fetch = (url, options) => started[String(url).split("/").pop()] ?? realFetch(url, options);
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location).href,
    lockFileContents: CONFIG.lock,
    env: { SDL_EMSCRIPTEN_KEYBOARD_ELEMENT: "#canvas", PYGAME_HIDE_SUPPORT_PROMPT: "1" },
  });
  window.fetch = realFetch;
  advance(0.1);

  const [pygame, game, levels] = await rest;
  const paths = [pygame, game].flatMap((bundle) => unpack(pyodide.FS, pyodide._api.sitePackages, bundle));
  // What loadPackage does after unzipping a wheel. Pyodide's version is pinned, so this holds.
  for (const path of paths) if (path.endsWith(".so")) await pyodide._api.loadDynlib(path);
  pyodide.canvas.setCanvas2D(element("canvas"));
  const playing = pyodide.pyimport("game.hosts.browser").main(levels);
  setTimeout(keepOffline, 500);
  await playing;
}

async function keepOffline() {
  try {
    await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  } catch {
    // Not allowed on plain http, or with storage blocked. The game then needs the network.
  }
}

function fail(error) {
  console.error(error);
  const cause = String(error.message ?? error).trim().split("\n").pop();
  const text = `Treasure Maze could not start.\n${cause}\nCheck your connection, and reload the page.`;
  element("news").textContent = element("status").textContent = text;
  document.body.dataset.state = "failed";
}

element("canvas").focus();
boot().catch(fail);
