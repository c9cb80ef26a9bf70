"""Playing in Firefox, and coming back."""

import json
import os
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from tests.support.browser.browsing import READY_FOR_NEXT_VISIT

pytestmark = pytest.mark.browser
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# A proxy that is not there keeps Firefox to loopback, which bypasses it.
PROXY = {"type": 1, "http": "127.0.0.1", "http_port": 1, "ssl": "127.0.0.1", "ssl_port": 1}
PREFERENCES = {f"network.proxy.{name}": value for name, value in PROXY.items()} | {
    # Firefox would optimise all of Python's WebAssembly in the background, at each of three starts.
    "javascript.options.wasm_optimizingjit": False,
    # These start processes and pages that the test never uses.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
}


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX and "CI" not in os.environ, reason="no Firefox")
def test_it_plays_in_firefox(campaign_url, tmp_path):
    """Over WebDriver BiDi, which Firefox speaks without a driver."""
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (tmp_path / "user.js").write_text("\n".join(lines))
    command = [
        FIREFOX,
        "--headless",
        "--no-remote",
        "--profile",
        tmp_path,
        "--remote-debugging-port",
        "0",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(
                found[0] for line in firefox.stderr if (found := re.search(r"ws://\S+", line))
            )
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                play_in_firefox(socket, campaign_url)
        finally:
            firefox.terminate()


def play_in_firefox(socket, url):
    def call(method, **params):
        socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(socket.recv(timeout=90))["result"]

    def until(condition):
        pause = "new Promise((r) => setTimeout(r, 50))"
        script = f"(async () => {{ while (!await ({condition})()) await {pause}; }})()"
        assert (
            call("script.evaluate", expression=script, target={"context": tab}, awaitPromise=True)[
                "type"
            ]
            == "success"
        )

    def sees(text):
        until(f"() => document.getElementById('status').textContent.includes({text!r})")

    call("session.new", capabilities={})
    tab = call("browsingContext.create", type="tab")["context"]
    call("browsingContext.navigate", context=tab, url=url, wait="complete")
    sees("Par 12")
    codes = {"L": "\ue012", "U": "\ue013", "R": "\ue014", "D": "\ue015"}
    keys = [
        {"type": kind, "value": codes[move]}
        for move in "DDLLUUDDLLUU"
        for kind in ("keyDown", "keyUp")
    ]
    call(
        "input.performActions",
        context=tab,
        actions=[{"type": "key", "id": "keys", "actions": keys}],
    )
    sees("3 stars")
    until(READY_FOR_NEXT_VISIT)
    call("browsingContext.reload", context=tab, wait="complete")
    sees("3 stars")
    until("() => restored")
