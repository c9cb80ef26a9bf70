"""A site's files, from a release and a pack.

All files but the page, its manifest, the service worker and the notices have their content's hash
in their name. The page names exactly one release's files, so a browser can never run a mix of two.
"""

import json
import re

from game.maze.packs import Pack
from game.web.packs import branding
from game.web.packs.release import KIT, LAZY, Files, Kit, digest, paths_of

LIVE_LEVELS = "levels.json"
TEMPLATES = PAGE, MANIFEST, WORKER = "index.html", "manifest.webmanifest", "sw.js"


def assemble(release: Files, pack: Pack) -> Files:
    """The site's files. A live pack's levels are left out, for the server to answer afresh."""
    kit = Kit.decode(release[KIT])
    parts = dict(sorted(release.items())) | branding.icons(pack)
    if not pack.live:
        parts[LIVE_LEVELS] = pack.to_json().encode()
    paths = paths_of(parts)
    page = branding.page_values(pack) | {"config": json.dumps(_config(kit, parts, paths))}

    site = {paths[part]: data for part, data in parts.items()}
    site[MANIFEST] = fill(kit.templates[MANIFEST], paths | branding.manifest_values(pack))
    site[PAGE] = fill(kit.templates[PAGE], paths | kit.scripts | page)
    precached = sorted(site.keys() - {paths[part] for part in LAZY})
    worker = {"files": json.dumps(precached), "release": digest(site[PAGE])}
    site[WORKER] = fill(kit.templates[WORKER], worker | kit.scripts)
    return site | {name: text.encode() for name, text in kit.notices.items()}


def fill(template: str, values: dict[str, str]) -> bytes:
    """A template with each {{name}} replaced. The caller escapes the values. A {{name}} inside a
    value is left as it is."""
    return re.sub(r"\{\{([\w.-]+)\}\}", lambda name: values[name[1]], template).encode()


def _config(kit: Kit, parts: Files, paths: dict[str, str]) -> dict[str, object]:
    """What the page's scripts need to know of this site."""
    at_start = {part: path for part, path in paths.items() if part not in LAZY}
    program = [path for part, path in at_start.items() if part in kit.paths]
    return {
        "files": {LIVE_LEVELS: LIVE_LEVELS} | at_start,  # live levels are under their plain name
        "lazy": {part: paths[part] for part in LAZY},
        "sizes": {part: len(parts[part]) for part in at_start if part.endswith(".xz")},
        "snapshot": digest(" ".join(program).encode()),  # a new pack needs no new snapshot
        "lock": kit.lock,
    }
