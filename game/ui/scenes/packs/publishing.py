"""Publishing a pack: its check, the wait for its archive, and what to do with that."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from game.maze import FlawedLevel, InputError, Level, counted
from game.maze.file_names import safe_name
from game.maze.formats import Rewritten
from game.maze.pack_file.writing import title_from
from game.maze.packs import Pack
from game.session.files import File, Origin
from game.session.packs.pack_draft import PackDraft
from game.session.worlds import world_title
from game.solver import DEFAULT_TIME_LIMIT, Deadline, Job, Solver, Undecided
from game.ui.drawing.canvas import Canvas
from game.ui.host import Publishing, Transfers
from game.ui.scenes.base.card import Card, opener
from game.ui.scenes.base.dialogs import Message
from game.ui.scenes.base.par_notes import NO_CHEST, warning
from game.ui.scenes.base.scene import Context
from game.ui.scenes.files.saving import save_file
from game.ui.scenes.packs.cards import LevelCard, open_card
from game.ui.scenes.packs.flags import Flags
from game.ui.widgets.actions import ACCEPT_KEYS, Action
from game.ui.widgets.error_text import error_text

REFUSAL = "Not ready to publish"
MOST_FAILURES_NAMED = 5
BAR_HEIGHT, UNDER_BAR = 10, 16
BYTES_A_MEGABYTE = 1_000_000
INSTRUCTIONS = (
    "On itch.io, make a project of the kind HTML, upload this file as it is, and mark it to be "
    "played in the browser.\n\n"
    "For any other web host, unpack it, and upload all that is in it."
)


def publish(context: Context, pack: PackDraft) -> None:
    """Publishes all of a pack that is being designed, or says what stands in the way."""
    try:
        contents, playable = pack.contents(), pack.pack()
    except InputError as error:
        Message(context, REFUSAL, error_text(error)).open()
        return
    # What a playtest leaves out must fail the check, and not go missing from the game.
    is_whole = len(playable.entries) == len(contents.entries)
    entries = playable.entries if is_whole else contents.entries
    publish_levels(context, replace(playable, entries=entries, broken=contents.broken), pack)


def publish_levels(context: Context, pack: Pack, draft: PackDraft | None = None) -> None:
    """Checks a pack, makes the archive of its site, and offers to save that. With the draft
    that it is from, a refusal leads to what is wrong."""
    if pack.entries or pack.broken:
        _Progress(context, replace(pack, live=False), draft).open()
    else:
        Message(context, REFUSAL, "This pack has no levels yet.").open()


def _failure_of(level: Level) -> Job[str]:
    """Why a level would fail `check`, or nothing if it would pass. One route is enough for that."""
    if not level.chests:
        return NO_CHEST
    try:
        solver = Solver(level)
        try:
            yield from solver.search(Deadline(0))
        except Undecided:
            yield from solver.search(Deadline(DEFAULT_TIME_LIMIT))
    except InputError as error:
        return warning(error) if isinstance(error, FlawedLevel) else f"{error_text(error)}."
    return ""


class _Progress(Card):
    """Checks the levels, and then waits for the host. Closing the card cancels it."""

    only_waits = True

    def __init__(self, context: Context, pack: Pack, draft: PackDraft | None) -> None:
        super().__init__(context, "Publishing", f"Checking {counted(len(pack.entries), 'level')}.")
        self._pack, self._draft = pack, draft
        self._share: float | None = 0
        self._steps: Publishing | None = None
        self.jobs.start("check", self._check())

    def update(self, seconds: float) -> None:
        if self._steps is None:
            return
        try:
            self._show(*next(self._steps))
        except StopIteration as stop:
            self.close()
            _Ready(self.context, self._pack, stop.value, _flags_left(self._draft)).open()
        except InputError as error:
            self.close()
            again = partial(publish_levels, self.context, self._pack, self._draft)
            choices = [Action("retry", "Try again", again, keys=ACCEPT_KEYS, primary=True)]
            Card(self.context, "Not published", error_text(error), choices).open()

    def closed(self) -> None:
        if self._steps:
            self._steps.close()

    def content_height(self, screen: FRect) -> float:
        return 0 if self._share is None else BAR_HEIGHT + UNDER_BAR

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self._share is not None:
            bar = FRect(self.content.topleft, (self.content.width, BAR_HEIGHT))
            canvas.panel(bar, self.palette.button, BAR_HEIGHT / 2)
            bar.width = max(bar.width * self._share, BAR_HEIGHT)
            canvas.panel(bar, self.palette.accent, BAR_HEIGHT / 2)

    def _check(self) -> Job[None]:
        pack = self._pack
        failures = [error_text(error).partition("\n")[0] for error in pack.errors]
        names = self._draft.outline.levels if self._draft else []  # in the order of the entries
        failed: list[str] = []
        for index, entry in enumerate(pack.entries):
            if failure := (yield from _failure_of(entry.level)):
                where = f" in {world_title(pack, entry.world)}" if entry.world else ""
                failures.append(f"{entry.level.title or title_from(entry.name)}{where}: {failure}")
                failed += names[index : index + 1]
            self._show(self.body, (index + 1) / len(pack.entries))
            yield
        if failures:
            self.close()
            Message(self.context, REFUSAL, _listed(failures), self._ways_to(failed)).open()
        else:
            self._steps = self.context.host.publish(pack)

    def _ways_to(self, failed: list[str]) -> list[Action]:
        """The way to the first of the levels that failed, or with none to the flags."""
        context, draft = self.context, self._draft
        if draft is None:
            return []
        if failed:
            label = "Go to the first" if failed[1:] else "Go to the level"
            return [Action("level", label, opener(LevelCard, context, draft, failed[0]))]
        show = partial(open_card, context, draft)
        return [Action("flags", "Flags", opener(Flags, context, draft, show))]

    def _show(self, doing: str, share: float | None) -> None:
        if (doing, share) != (self.body, self._share):
            self.body, self._share = doing, share
            self.refresh()


def _listed(failures: list[str]) -> str:
    lines = failures[:MOST_FAILURES_NAMED]
    if len(failures) > len(lines):
        lines.append(f"And {len(failures) - len(lines)} more.")
    return "\n\n".join(lines)


def _flags_left(draft: PackDraft | None) -> str:
    """A sentence on the flags that a pack still has, if it has any."""
    if draft is None or not (count := len(draft.report.flags())):
        return ""
    so_far = "" if draft.report.done else " so far"
    return f"The pack still has {counted(count, 'flag')}{so_far}. You can publish it as it is."


class _Ready(Card):
    """Offers the archive. It waits for a press, since WebKit may allow a download only in one."""

    def __init__(self, context: Context, pack: Pack, archive: bytes, flags: str) -> None:
        size = f"{len(archive) / BYTES_A_MEGABYTE:.1f} MB"
        levels = counted(len(pack.entries), "level")
        summary = f"The whole game, with {levels}, is one file of {size}. {flags}".rstrip()
        super().__init__(context, "Ready to publish", f"{summary}\n\n{INSTRUCTIONS}")
        self._name = f"{safe_name(pack.info.title or pack.name, 'game')}-site.zip"
        self._archive = archive
        self._downloads = isinstance(context.host.files, Transfers)

    def actions(self) -> list[Action]:
        label = "Download" if self._downloads else "Save"
        return [Action("save", label, self._save, keys=ACCEPT_KEYS, primary=True)]

    def _save(self) -> None:
        whole = Rewritten(self._archive, lost=())
        save_file(self.context, Origin(self._name), lambda *_: whole, self._saved)

    def _saved(self, file: File) -> None:
        self.close()
        where = f"It is in {file.name}."
        if self._downloads:
            where = f"Look for {file.name} in your downloads."
        Message(self.context, "Now upload your game", f"{where}\n\n{INSTRUCTIONS}").open()
