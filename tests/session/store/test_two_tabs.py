"""Two games on one storage, driven at random. Nothing that a player did may go missing."""

from dataclasses import replace
from datetime import date
from itertools import count
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from game.design import series
from game.maze import Level, exits
from game.session.editor.editing import Editing
from game.session.modes import Daily, Endless, PackLevel, Standalone
from game.session.modes.resuming import last_visit, recent_levels
from game.session.play.coach import Help
from game.session.play.game import Game
from game.session.store import exports
from game.session.store.draft import Draft
from game.session.store.settings import Setting
from game.solver import finish
from tests.support.memory import CAMPAIGN, Memory, small_maze

MODES = [
    PackLevel.of(CAMPAIGN.entries[0]),
    Standalone(Level(("$.@", "..$"), title="Shared")),
    Daily(Level((".@.", "$.$"), title="Daily"), date(2027, 1, 1)),
]
tabs = st.sampled_from(["first", "second", "first", "second", "elsewhere"])


class Tab:
    def __init__(self, storage):
        self.storage = storage
        self.session = storage.tab()
        place = last_visit(self.session)
        mode = MODES[0] if isinstance(place, Draft) else place
        self.game = Game(self.session, mode, resuming=True)
        self.editing = None


class Deeds:
    """What players have done, and have not themselves taken back."""

    def __init__(self):
        self.wins = {}  # the fewest steps, by level
        self.runs = set()  # (level, moves)
        self.opened = set()  # modes from outside the pack
        self.drawings = set()  # by their titles, which are all different
        self.settings = {}
        self.score = 0  # the best in Endless

    def include(self, other):
        for level, steps in other.wins.items():
            self.wins[level] = min(steps, self.wins.get(level, steps))
        self.score = max(self.score, other.score)
        self.runs |= other.runs
        self.opened |= other.opened
        self.drawings |= other.drawings


def within_undo(attempt):
    """The runs that undo leads back through."""
    return [attempt.moves, *(earlier.lstrip("?") for earlier in attempt.earlier)]


def drawings_in(storage):
    """Every title that some draft has, or that undo brings back."""
    titles, drafts = set(), Memory(storage.texts).tab().drafts
    for listing in drafts.listed():
        draft = drafts.open(listing.name)
        titles.add(draft.level.title)
        while draft.past:
            draft.undo()
            titles.add(draft.level.title)
    return titles


class TwoTabs(RuleBasedStateMachine):
    """A third tab, on another machine, makes the exports that are imported."""

    def __init__(self):
        super().__init__()
        self.storage, self.far_storage = Memory(), Memory()
        self.tabs = {"first": Tab(self.storage), "second": Tab(self.storage)}
        self.tabs["elsewhere"] = Tab(self.far_storage)
        self.deeds = {self.storage: Deeds(), self.far_storage: Deeds()}
        self.titles = (f"Drawing {number}" for number in count())

    def did(self, name):
        return self.deeds[self.tabs[name].storage]

    @rule(name=tabs, mode=st.sampled_from(MODES))
    def open_a_level(self, name, mode):
        self.tabs[name].game = Game(self.tabs[name].session, mode)
        if mode.entry_name is None:
            self.did(name).opened.add(mode)

    @rule(name=tabs, afresh=st.sampled_from([False, False, True]))
    def go_on_in_endless(self, name, afresh):
        with patch.object(series, "endless", small_maze):
            mode = finish(Endless.next_maze(self.tabs[name].session, afresh))
        self.open_a_level(name, mode)

    @rule(name=tabs, choices=st.lists(st.integers(0, 3), min_size=1, max_size=4), win=st.booleans())
    def walk(self, name, choices, win):
        game, deeds = self.tabs[name].game, self.did(name)
        level, solver = game.mode.level, game.coach.solver
        if game.run.complete:  # it takes no step, so it would not hear of an undo in the other tab
            game.sync()
        for choice in choices:
            if ways := list(exits(level, game.run.state)):
                game.walk(ways[choice % len(ways)])
        if win:
            game.walk(finish(solver.moves(game.run.state, finish(solver.plan(game.run.state)))))
        deeds.runs.add((level, game.run.moves))
        if game.run.won:
            deeds.wins[level] = min(game.run.steps, deeds.wins.get(level, game.run.steps))
        deeds.score = max(deeds.score, game.session.endless.best)

    @rule(name=tabs)
    def restart(self, name):
        self.tabs[name].game.restart()

    @rule(name=tabs)
    def ask_for_a_hint(self, name):
        self.tabs[name].game.toggle_help(Help.STEP)

    @rule(name=tabs)
    def undo(self, name):
        game, deeds = self.tabs[name].game, self.did(name)
        game.sync()
        level, taken_back = game.mode.level, game.run.moves
        game.undo()
        deeds.runs = {
            (at, moves)
            for at, moves in deeds.runs
            if at != level or not taken_back.startswith(moves)
        }

    @rule(name=tabs, fresh=st.booleans())
    def draw(self, name, fresh):
        tab = self.tabs[name]
        if tab.editing is None or fresh:
            drafts = tab.session.drafts
            tab.editing = Editing(
                tab.session, drafts.of(drafts.open().level) if fresh else drafts.open()
            )
        tab.editing.change(replace(tab.editing.level, title=next(self.titles)))
        self.did(name).drawings.add(tab.editing.level.title)

    @precondition(lambda self: not self.storage.full)
    @rule(name=tabs, setting=st.sampled_from(Setting))
    def switch(self, name, setting):
        switches = self.tabs[name].session.settings
        switches.toggle(setting)
        self.did(name).settings[setting] = switches[setting]

    @rule(name=tabs)
    def hear_of_changes(self, name):
        tab = self.tabs[name]
        tab.session.settings.sync()
        tab.game.sync()
        if tab.editing:
            tab.editing.sync()

    @rule(name=st.sampled_from(["first", "second"]))
    def import_progress(self, name):
        export = exports.export(self.tabs["elsewhere"].session.records)
        exports.import_records(self.tabs[name].session.records, export)
        self.did(name).include(self.did("elsewhere"))
        for setting in self.did("elsewhere").settings:
            self.did(name).settings.pop(setting, None)

    @rule(name=tabs)
    def reload(self, name):
        tab = self.tabs[name]
        tab.session.records.retry()
        if not tab.session.records.unsaved():  # or else the game has said that it cannot save
            self.tabs[name] = Tab(tab.storage)

    @rule(full=st.booleans())
    def fill_or_clear_the_disk(self, full):
        self.storage.full = full

    @invariant()
    def nothing_is_missing_once_all_is_saved(self):
        if any(tab.session.records.unsaved() for tab in self.tabs.values()):
            return
        session, deeds = Memory(self.storage.texts).tab(), self.deeds[self.storage]
        for level, steps in deeds.wins.items():
            assert session.progress.best(level).run.steps <= steps
        for level, moves in deeds.runs:
            runs = within_undo(session.progress.under_way(level))
            assert any(run.startswith(moves) for run in runs)
        assert deeds.opened <= set(recent_levels(session))
        assert deeds.drawings <= drawings_in(self.storage)
        assert all(session.settings[setting] == on for setting, on in deeds.settings.items())
        assert session.endless.best >= deeds.score
        assert session.dailies.is_solved(MODES[-1].day) == (MODES[-1].level in deeds.wins)
        assert not session.records.keys("aside/")

    def teardown(self):
        self.storage.full = False
        for tab in self.tabs.values():
            tab.session.records.retry()
            assert not tab.session.records.unsaved()
        self.nothing_is_missing_once_all_is_saved()


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=80, stateful_step_count=40)
