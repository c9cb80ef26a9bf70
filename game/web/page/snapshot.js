// A worker that starts Python once, out of the player's way, and stores its memory. A later visit
// loads that instead of starting Python. A snapshot cannot hold a shared library, so not pygame.
{{fetching}}
{{xz}}
{{python}}

async function store({ files, lock, cacheName, key }) {
  const parts = ["python.wasm.xz", "stdlib.xz", "game.xz"];
  const downloads = Object.fromEntries(parts.map((part) => [part, get(files[part]).then(unpacked)]));
  const [pyodide] = await Promise.all([
    startPython(files, getLoader(files), downloads, { lockFileContents: lock, _makeSnapshot: true }),
    ...Object.values(downloads),
  ]);
  await keep(cacheName, key, new Response(pyodide.makeMemorySnapshot()));
}

// It fails if the player leaves meanwhile, say. The next visit then starts Python, and tries again.
self.onmessage = ({ data }) => store(data).catch(console.info).finally(() => self.close());
