"""Publishing from a page, and comparing the result with what `site` gives."""

import io
import re
import zipfile
from base64 import b64decode

from PIL import Image, ImageChops

# The two pygames rasterise and blend with different code, so a channel may differ by this much.
MOST_COLOUR_ERROR = 16
LOADING_PICTURE = re.compile(rb'(?<=src="data:image/png;base64,)[^"]+')
FROM_PICTURES = re.compile(rb'\w+(?=-icon-)|(?<=RELEASE = ")\w+')  # digests that depend on them


def published(player):
    """The files of the archive that a page makes of its own pack."""
    player.page.evaluate("fetchPart('packs')")
    player.python("from game.ui.scenes.packs.publishing import publish_levels")
    player.python("publish_levels(app.context, app.context.host.pack)")
    player.sees("Ready to publish")
    with player.page.expect_download() as download:
        player.click("Download")
    with zipfile.ZipFile(download.value.path()) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def assert_same_site(site, expected):
    """Compares pictures by their pixels, and all else by its bytes."""
    assert _without_pictures(site) == _without_pictures(expected)
    for ours, theirs in zip(_pictures(site), _pictures(expected), strict=True):
        assert ours.size == theirs.size
        errors = ImageChops.difference(ours, theirs).getextrema()
        assert max(most for _, most in errors) <= MOST_COLOUR_ERROR


def _pictures(site):
    icons = sorted((name for name in site if name.endswith(".png")), key=lambda name: name[-7:])
    files = [b64decode(LOADING_PICTURE.search(site["index.html"])[0]), *map(site.get, icons)]
    return [Image.open(io.BytesIO(data)).convert("RGBA") for data in files]


def _without_pictures(site):
    files = {name: data for name, data in site.items() if not name.endswith(".png")}
    for name in "index.html", "manifest.webmanifest", "sw.js":
        files[name] = FROM_PICTURES.sub(b"", LOADING_PICTURE.sub(b"", files[name]))
    # The worker lists the files in the order of their digests.
    files["sw.js"] = sorted(re.split(rb"[][, ]+", files["sw.js"]))
    return files
