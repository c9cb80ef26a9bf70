"""A WebKitGTK window on an address. Runs under Debian's own Python, which has the bindings.

Each line of input is a JavaScript expression, or `clipboard`, and gets a line of JSON in reply.
A file picker, if WebKit agrees to open one, picks the file named after the address.
The last argument is a script to run ahead of each page's own.
"""

import json
import sys

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gdk, GLib, Gtk, WebKit2  # noqa: E402

address, file, width, height, script = sys.argv[1:]


def reply(text):
    print(text or "null", flush=True)


def evaluated(view, result):
    try:
        reply(view.evaluate_javascript_finish(result).to_json(0))
    except GLib.Error:  # as while the page is loading
        reply("null")


def answer(*_):
    line = sys.stdin.readline().strip()
    if not line:
        Gtk.main_quit()
    elif line == "clipboard":
        reply(json.dumps(Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).wait_for_text()))
    else:
        view.evaluate_javascript(line, -1, None, None, None, evaluated)
    return True


def pick(_, request):
    request.select_files([file])
    return True


view = WebKit2.WebView()  # which stores the site under HOME
frames, when = WebKit2.UserContentInjectedFrames.TOP_FRAME, WebKit2.UserScriptInjectionTime.START
view.get_user_content_manager().add_script(WebKit2.UserScript(script, frames, when, None, None))
view.connect("run-file-chooser", pick)
view.load_uri(address)
window = Gtk.Window(default_width=int(width), default_height=int(height))
window.add(view)
window.show_all()
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, answer)
Gtk.main()
