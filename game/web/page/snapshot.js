// A worker that starts Python and imports the game, out of the player's way, and stores its memory.
// A later visit loads that snapshot instead of doing the same again.
{{fetching}}
{{xz}}
{{python}}

async function store({ files, lock, device, cacheName, key }) {
  // Pyodide sets Python up differently on iOS, and a snapshot fits only the same set-up. It tells an
  // iPad by `maxTouchPoints`, which a worker lacks, so it is shown the page's values.
  for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
  const bundles = ["python.wasm.xz", "stdlib.xz", "game.xz", "pygame.xz"];
  const downloads = Object.fromEntries(bundles.map((part) => [part, get(files[part]).then(unpacked)]));
  downloads.loader = getLoader(files);
  const [pyodide] = await Promise.all([
    startForSnapshot(files, downloads, { lockFileContents: lock, _makeSnapshot: true }),
    ...Object.values(downloads),
  ]);
  pyodide.runPython(IMPORTS);
  pyodide.runPython("import game.page");
  await keep(cacheName, key, new Response(pyodide.makeMemorySnapshot()));
}

// It fails if the player leaves meanwhile, say. The next visit then starts Python, and tries again.
self.onmessage = ({ data }) => store(data).catch(console.info).finally(() => self.close());
