// Starts Pyodide with the game's files in place. The page and the snapshot worker share this.
// `files` holds each part's address. `downloads` holds the promise of each bundle, unpacked, and
// that of Pyodide's `loader`.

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

// Every bundle's files go in the standard library's folder. Python imports from there sooner than
// from the archive that Pyodide expects, so that is given as an empty one.
const MODULES = "/lib/python3.13";
const EMPTY_ZIP = "PK\x05\x06".padEnd(22, "\0");

// Starts Python as soon as its own two bundles are there, and adds the others as they arrive.
async function startAfresh(files, downloads, options) {
  const pyodide = await loadPython(files, downloads, ["stdlib.xz"], options);
  await install(pyodide, downloads["game.xz"]);
  pyodide.runPython(IMPORTS);
  // What loadPackage does after unzipping a wheel.
  for (const [path] of await install(pyodide, downloads["pygame.xz"])) {
    if (isLibrary(path)) await pyodide._api.loadDynlib(path);
  }
  return pyodide;
}

// Starts Python to make a snapshot, or from one. A snapshot holds only memory, which points into
// pygame's library. Loaded before Python runs, that library is at the same addresses every time.
function startForSnapshot(files, downloads, options) {
  return loadPython(files, downloads, ["stdlib.xz", "game.xz", "pygame.xz"], options);
}

// Loads Pyodide, with some bundles in place before Python runs.
async function loadPython(files, downloads, bundles, options) {
  // Pyodide would begin to compile only after its scripts have run and a snapshot has been read.
  const compiling = WebAssembly.compileStreaming(downloads["python.wasm.xz"]);
  const reading = Promise.all(bundles.map((part) => filesOf(downloads[part])));
  let fsInit;
  // Pyodide does not pass on a failure of any of these.
  const preparing = new Promise((resolve, reject) => {
    fsInit = (FS) => reading.then((each) => preload(FS, each.flat())).then(resolve, reject);
  });
  const env = { SDL_EMSCRIPTEN_KEYBOARD_ELEMENT: "#canvas", PYGAME_HIDE_SUPPORT_PROMPT: "1" };
  const indexURL = new URL(".", files["loader.js"]).href;
  const restore = standIn(compiling);
  const loading = downloads.loader.then((loader) => loader.loadPyodide({ indexURL, env, fsInit, ...options }));
  const [pyodide] = await Promise.all([loading, compiling, reading, preparing]).finally(restore);
  return pyodide;
}

// Pyodide fetches two files by fixed names, and has no option to be given them. This answers for
// both, until the function that it returns is called.
function standIn(compiling) {
  const [realFetch, realInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  const answers = { "pyodide.asm.wasm": compiling, "python_stdlib.zip": Promise.resolve(new Response(EMPTY_ZIP)) };
  self.fetch = (url, how) => answers[String(url).split("/").pop()] ?? realFetch(url, how);
  WebAssembly.instantiateStreaming = async (source, imports) => {
    if (source !== compiling) return realInstantiate(source, imports);
    const module = await compiling;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  return () => ([self.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate]);
}

// Writes files before Python runs, and has Emscripten load the shared libraries among them.
async function preload(FS, placed) {
  writeFiles(FS, placed);
  const [readable, writable, alreadyWritten] = [true, false, true];
  for (const [path, content] of placed.filter(([path]) => isLibrary(path))) {
    await new Promise((loaded, reject) => {
      const failed = () => reject(new Error(`${path} could not be loaded.`));
      FS.createPreloadedFile(path, "", content, readable, writable, loaded, failed, alreadyWritten);
    });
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

// Adds a bundle to a Python that is running, and returns its files.
async function install(pyodide, download) {
  const placed = await filesOf(download);
  writeFiles(pyodide.FS, placed);
  pyodide._api.sys.path_importer_cache.clear(); // which lists what was there
  return placed;
}

// The path and content of each file in a bundle. `_archive` in bundles.py gives the format.
async function filesOf(download) {
  const bundle = new Uint8Array(await (await download).arrayBuffer());
  let at = bundle.indexOf("\n".charCodeAt()) + 1;
  const index = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  return index.map(([name, size]) => [`${MODULES}/${name}`, bundle.subarray(at, (at += size))]);
}

function writeFiles(FS, placed) {
  const folders = new Set(placed.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, content] of placed) FS.writeFile(path, content, { canOwn: true });
}

function isLibrary(path) {
  return path.endsWith(".so");
}
