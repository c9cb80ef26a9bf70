// Starts Pyodide with the game's files in place. The page and the snapshot worker share this.

// Where it can, Pyodide runs Python on a stack of its own, which the game has no use for. Chromium
// now and then records a stack trace, and on such a stack may read past the end and crash the tab.
delete self.WebAssembly?.Suspending;

// All that can be imported without pygame: into the snapshot, or while pygame is downloading.
const IMPORTS = `
import __future__, difflib, importlib.readers, importlib.resources, platform, sysconfig  # for pygame
import game.maze.links, game.session.play.game, game.session.play.replay
import game.session.modes.resuming, game.session.star_totals, game.session.store.exports
import game.ui.drawing.svg, game.ui.drawing.theme, game.ui.drawing.wrapping
game.ui.drawing.svg.layers()
`;

// Writes out a bundle (see bundles.py), and returns the paths of its files.
async function install(pyodide, download) {
  const bundle = new Uint8Array(await (await download).arrayBuffer());
  let at = bundle.indexOf(10) + 1;
  const paths = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at))).map(([name, size]) => {
    const path = `${pyodide._api.sitePackages}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bundle.subarray(at, (at += size)), { canOwn: true });
    return path;
  });
  pyodide.runPython("__import__('sys').path_importer_cache.clear()"); // which lists what was there
  return paths;
}

// In a page, as a classic script, which starts sooner on a return visit than a module does.
function run(src) {
  if (!self.document) return import(src);
  return new Promise((onload, reject) => {
    const onerror = () => reject(missing(src));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

// Fetches and runs Pyodide's two scripts, and returns the module that loads it. `files` holds each
// part's address.
async function getLoader(files) {
  const [loader] = await Promise.all([import(files["loader.js"]), run(files["python.js"])]);
  return loader;
}

// `loading` is the promise of that module, and `downloads` the promise of each packed part, unpacked.
async function startPython(files, loading, downloads, options) {
  const [loader, extra] = await Promise.all([loading, options]);
  // Pyodide asks for two files by fixed names. They are already on their way.
  const started = { "pyodide.asm.wasm": downloads["python.wasm.xz"], "python_stdlib.zip": downloads["stdlib.xz"] };
  const realFetch = fetch;
  self.fetch = (url, how) => started[String(url).split("/").pop()] ?? realFetch(url, how);
  const env = { SDL_EMSCRIPTEN_KEYBOARD_ELEMENT: "#canvas", PYGAME_HIDE_SUPPORT_PROMPT: "1" };
  const indexURL = new URL(".", files["loader.js"]).href;
  const pyodide = await loader.loadPyodide({ indexURL, env, ...extra }).finally(() => (self.fetch = realFetch));
  await install(pyodide, downloads["game.xz"]);
  if (!extra._loadSnapshot) pyodide.runPython(IMPORTS);
  return pyodide;
}
