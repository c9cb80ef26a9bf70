// Starts Pyodide with the game's files in place. The page and the snapshot worker share this.
// `files` holds each part's address; a `watcher` is told of bytes that arrive, or fail to.

const PACKED = ["stdlib.bin", "pygame.bin", "game.bin"];

async function get(url, watcher) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new Error(`${url} could not be fetched.`);
  // Counted on a copy: only an untouched response lets the browser cache compiled WebAssembly.
  const write = (chunk) => watcher.arrived(chunk.length);
  if (watcher) response.clone().body.pipeTo(new WritableStream({ write })).catch(watcher.failed);
  return response;
}

async function gunzip(download) {
  const stream = (await download).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Some hosts do not know the type that compiling while downloading insists on.
function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  const right = response.headers.get("Content-Type") === headers["Content-Type"];
  return right ? response : new Response(response.body, { headers });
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

// In a page, as a classic script, which starts sooner on a return visit than a module does.
function run(src) {
  if (!self.document) return import(src);
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} could not be fetched.`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

async function startPython(files, options, watcher) {
  const wasm = get(files["python.wasm"], watcher).then(asWasm);
  const [stdlib, ...bundles] = PACKED.map((part) => gunzip(get(files[part], watcher)));
  const scripts = [import(files["loader.js"]), options, run(files["python.js"])];
  const loading = Promise.all(scripts).then(([loader, extra]) => {
    // Pyodide asks for two files by fixed names. They are already on their way.
    const zip = stdlib.then((bytes) => new Response(bytes));
    const started = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": zip };
    const realFetch = fetch;
    self.fetch = (url, how) => started[String(url).split("/").pop()] ?? realFetch(url, how);
    const env = { SDL_EMSCRIPTEN_KEYBOARD_ELEMENT: "#canvas", PYGAME_HIDE_SUPPORT_PROMPT: "1" };
    const indexURL = new URL(".", files["loader.js"]).href;
    return loader.loadPyodide({ indexURL, env, ...extra }).finally(() => (self.fetch = realFetch));
  });
  // Pyodide only logs a download that fails, and waits for ever; so the downloads are awaited too.
  const [pyodide, packed] = await Promise.all([loading, Promise.all(bundles), stdlib, wasm]);
  const paths = packed.flatMap((bundle) => unpack(pyodide.FS, pyodide._api.sitePackages, bundle));
  return { pyodide, libraries: paths.filter((path) => path.endsWith(".so")) };
}
