"""A host that treats files, text and the clipboard as the browser's does, with no browser."""

from game.hosts.desktop.host import Desktop
from game.ui.host import Fetch, Part, Transfers


class FakeTransfers(Transfers):
    def __init__(self):
        self.picking = False  # whether the file dialog is open
        self.downloads = []

    def pick(self):
        self.picking = True

    def download(self, file):
        self.downloads.append(file)


class QuickToPublish(Desktop):
    """Gives an empty archive after a step, and so builds no site."""

    def publish(self, pack):
        yield "Packing.", 0.5
        return b""


class FakeBrowser(QuickToPublish):
    """For a `Desk`. Its window, its keys and its storage are the desktop's."""

    site = "https://maze.example/play/"
    address = "/play/"

    def __init__(self, source, size):
        super().__init__(source, size)
        self.files = FakeTransfers()
        self.parts = dict.fromkeys(Part, Fetch.NOT_BEGUN)
        self.field = None  # the text in the native text field, while that shows
        self.allows_copying = True
        self.clipboard = ""

    def choose_file(self, file):
        """Answers the file dialog."""
        assert self.files.picking
        self.files.picking = False
        self.incoming.append(file)

    def fetch(self, part):
        if self.parts[part] is not Fetch.DONE:
            self.parts[part] = Fetch.UNDER_WAY

    def end_fetch(self, succeeds=True):
        coming = [part for part, state in self.parts.items() if state is Fetch.UNDER_WAY]
        assert coming
        self.parts |= dict.fromkeys(coming, Fetch.DONE if succeeds else Fetch.FAILED)

    def show_text_field(self, box, text, lines):
        if self.field is None:
            self.field = text
        return True

    def hide_text_field(self):
        self.field = None

    def copy(self, text):
        if self.allows_copying:
            self.clipboard = text
        return self.allows_copying

    def paste(self):
        return ""
