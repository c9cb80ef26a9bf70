// A worker that starts Python once, out of the player's way, and stores its memory. A later visit
// loads that instead of starting Python. A snapshot cannot hold a shared library, so not pygame.
{{python}}

self.onmessage = async ({ data: { files, lock, cacheName, key } }) => {
  const { pyodide } = await startPython(files, { lockFileContents: lock, _makeSnapshot: true });
  pyodide.runPython(`
import difflib, importlib.resources, platform, sys, sysconfig  # for pygame
import game.maze.links, game.session.exports, game.session.game, game.session.replay
import game.session.resuming, game.session.standings, game.ui.drawing.svg, game.ui.drawing.theme
game.ui.drawing.svg.layers()
sys.path_importer_cache.clear()  # the files are written afresh at each visit
`);
  const memory = new Response(pyodide.makeMemorySnapshot());
  await caches.delete(cacheName); // an earlier release's
  await (await caches.open(cacheName)).put(key, memory);
  self.close();
};
