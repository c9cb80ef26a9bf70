// Starts Pyodide with the game's files in place. The page and the snapshot worker share this.
// `files` holds each part's address, and `downloads` the promise of each bundle, unpacked.

// Where it can, Pyodide runs Python on a stack of its own, which the game has no use for. Chromium
// now and then records a stack trace, and on such a stack may read past the end and crash the tab.
delete self.WebAssembly?.Suspending;

// All that can be imported without pygame, and so while pygame is downloading. Starting makes
// almost no garbage, so the collector is off until game/page.py turns it on.
const IMPORTS = `
import gc; gc.disable()
import __future__, difflib, importlib.resources, platform, sysconfig  # for pygame
import game.maze.links, game.session.play.game, game.session.play.replay
import game.session.modes.resuming, game.session.star_totals, game.session.store.exports
import game.ui.drawing.svg, game.ui.drawing.theme, game.ui.drawing.wrapping
importlib.resources.files("game")  # imports what pygame needs to look for its font
game.ui.drawing.svg.layers()
`;

// Starts Python as soon as its own two bundles are there, and adds the others as they arrive.
async function startAfresh(files, downloads, options) {
  const pyodide = await loadPython(files, downloads, options);
  await install(pyodide, downloads["game.xz"]);
  pyodide.runPython(IMPORTS);
  // What loadPackage does after unzipping a wheel.
  for (const path of await install(pyodide, downloads["pygame.xz"])) {
    if (isLibrary(path)) await pyodide._api.loadDynlib(path);
  }
  return pyodide;
}

// Starts Python to make a snapshot, or from one. A snapshot holds only memory, which points into
// pygame's library. Loaded before Python runs, that library is at the same addresses every time.
function startForSnapshot(files, downloads, options) {
  const bundles = Promise.all([downloads["game.xz"], downloads["pygame.xz"]].map(filesOf));
  return new Promise((resolve, reject) => {
    async function preload(FS, { sitePackages }) {
      for (const [path, content] of writeFiles(FS, sitePackages, (await bundles).flat())) {
        if (!isLibrary(path)) continue;
        const [readable, writable, alreadyWritten] = [true, false, true];
        const failed = () => reject(new Error(`${path} could not be loaded.`));
        FS.createPreloadedFile(path, "", content, readable, writable, null, failed, alreadyWritten);
      }
    }
    const fsInit = (FS, folders) => preload(FS, folders).catch(reject); // Pyodide ignores its errors
    loadPython(files, downloads, { ...options, fsInit }).then(resolve, reject);
  });
}

async function loadPython(files, downloads, options) {
  // Pyodide would begin to compile only after its scripts have run and a snapshot has been read.
  const compiling = WebAssembly.compileStreaming(downloads["python.wasm.xz"]);
  async function instantiateStreaming(_, imports) {
    const module = await compiling;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  }
  // Pyodide asks for two files by fixed names. They are already on their way.
  const started = { "pyodide.asm.wasm": compiling, "python_stdlib.zip": downloads["stdlib.xz"] };
  const real = { fetch, instantiateStreaming: WebAssembly.instantiateStreaming };
  const loader = await downloads.loader;
  self.fetch = (url, how) => started[String(url).split("/").pop()] ?? real.fetch.call(self, url, how);
  WebAssembly.instantiateStreaming = instantiateStreaming;
  const env = { SDL_EMSCRIPTEN_KEYBOARD_ELEMENT: "#canvas", PYGAME_HIDE_SUPPORT_PROMPT: "1" };
  const indexURL = new URL(".", files["loader.js"]).href;
  try {
    const [pyodide] = await Promise.all([loader.loadPyodide({ indexURL, env, ...options }), compiling]);
    return pyodide;
  } finally {
    self.fetch = real.fetch;
    WebAssembly.instantiateStreaming = real.instantiateStreaming;
  }
}

// Fetches and runs Pyodide's two scripts, and returns the module that loads it.
async function getLoader(files) {
  const [loader] = await Promise.all([import(files["loader.js"]), runScript(files["python.js"])]);
  return loader;
}

// In a page, as a classic script, which starts sooner on a return visit than a module does.
function runScript(src) {
  if (!self.document) return import(src);
  return new Promise((onload, reject) => {
    const onerror = () => reject(missing(src));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

// Adds a bundle to a Python that is running, and returns the paths of its files.
async function install(pyodide, download) {
  const written = writeFiles(pyodide.FS, pyodide._api.sitePackages, await filesOf(download));
  pyodide.runPython("__import__('sys').path_importer_cache.clear()"); // which lists what was there
  return written.map(([path]) => path);
}

// The name and content of each file in a bundle (see bundles.py).
async function filesOf(download) {
  const bundle = new Uint8Array(await (await download).arrayBuffer());
  let at = bundle.indexOf("\n".charCodeAt()) + 1;
  const index = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  return index.map(([name, size]) => [name, bundle.subarray(at, (at += size))]);
}

// Writes files under a folder, and returns the path and content of each.
function writeFiles(FS, root, named) {
  const placed = named.map(([name, content]) => [`${root}/${name}`, content]);
  const folders = new Set(placed.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, content] of placed) FS.writeFile(path, content, { canOwn: true });
  return placed;
}

function isLibrary(path) {
  return path.endsWith(".so");
}
