"""Two tabs on one device and a third on another, driven at random while time passes. Nothing
that a player did may go missing, and nothing is spent or marked that they were not told of."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from functools import partial
from itertools import count
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from game.design import series
from game.maze import Level, exits
from game.session.editor.editing import Editing
from game.session.modes import Daily, Endless, PackLevel, Standalone
from game.session.modes.purse_notes import PRICES
from game.session.modes.resuming import last_visit, recent_levels
from game.session.play.cost import Cost
from game.session.play.game import Game
from game.session.play.help import Help
from game.session.store import dailies, exports
from game.session.store.draft import Draft
from game.session.store.progress import grid_key
from game.session.store.settings import Setting
from game.solver import finish
from tests.support.memory import CAMPAIGN, Memory, latest_maze, small_maze

MODES = [
    PackLevel.of(CAMPAIGN.entries[0]),
    Standalone(Level(("$.@", "..$"), title="Shared")),
]
tabs = st.sampled_from(["first", "second", "first", "second", "elsewhere"])
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def daily(day):
    return Daily(Level((".@." + "#" * day.day, "$.$" + "#" * day.day), title="Daily"), day)


class Tab:
    def __init__(self, storage):
        self.storage = storage
        self.session = storage.tab()
        place = last_visit(self.session)
        mode = MODES[0] if isinstance(place, Draft) else place
        self.game = Game(self.session, mode, resuming=True)
        self.editing = None
        self.win = None  # the last one here, which a review may retry


class Deeds:
    """What players have done, and have not themselves taken back."""

    def __init__(self):
        self.wins = {}  # the fewest steps, by level
        self.runs = set()  # (level, moves)
        self.opened = set()  # modes from outside the pack
        self.drawings = set()  # by their titles, which are all different
        self.settings = {}
        self.score = 0  # the best in Endless
        self.unaided = {}  # the fewest steps of a win without help, by level
        self.deadlines = {}  # for each daily that was opened on its day, 1 a.m. by that clock
        self.on_time = set()  # days
        self.help = set()  # the levels on which they agreed to help
        self.streak = 0  # the longest that they were shown

    def include(self, other):
        for level, steps in other.wins.items():
            self.wins[level] = min(steps, self.wins.get(level, steps))
        self.score = max(self.score, other.score)
        for level, steps in other.unaided.items():
            self.unaided[level] = min(steps, self.unaided.get(level, steps))
        for day, deadline in other.deadlines.items():
            self.deadlines[day] = max(deadline, self.deadlines.get(day, deadline))
        self.streak = max(self.streak, other.streak)
        self.on_time |= other.on_time
        self.help |= other.help
        self.runs |= other.runs
        self.opened |= other.opened
        self.drawings |= other.drawings


def within_undo(attempt):
    """The runs that undo leads back through."""
    return [attempt.moves, *(earlier.lstrip("?!") for earlier in attempt.earlier)]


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
    def __init__(self):
        super().__init__()
        self.now = datetime(2027, 1, 1, 23, 50, tzinfo=UTC)
        self.clock = patch.object(dailies, "local_time", lambda: self.now)
        self.clock.start()
        self.moved = False  # to another time zone
        self.exports = {}  # the last that each storage made
        self.storage, self.far_storage = Memory(), Memory()
        self.tabs = {"first": Tab(self.storage), "second": Tab(self.storage)}
        self.tabs["elsewhere"] = Tab(self.far_storage)
        self.deeds = {self.storage: Deeds(), self.far_storage: Deeds()}
        self.titles = (f"Drawing {number}" for number in count())

    def did(self, name):
        return self.deeds[self.tabs[name].storage]

    @contextmanager
    def playing(self, name, told=None):
        """Checks one action against the cost that was `told`. With none it is a step, which may
        cost what the prices under the board say."""
        tab, deeds = self.tabs[name], self.did(name)
        game, endless = tab.game, tab.session.endless
        game.sync()
        before, purse, note = endless.state, game.purse, game.mode.score_note(tab.session)
        yield game
        spent = endless.state.spent - before.spent if before else 0
        if told is not None:
            assert spent == told.steps
            assert told.ends_series == bool(before and endless.state.is_lost and not before.is_lost)
        elif spent:
            assert purse == before.purse and PRICES in note
        level, run = game.mode.level, game.run
        assert level.rows in deeds.help or not game.attempt.continues_helped
        if run.won:
            tab.win = game.attempt.result
            deeds.wins[level] = min(run.steps, deeds.wins.get(level, run.steps))
            if not game.attempt.helped:
                deeds.unaided[level] = min(run.steps, deeds.unaided.get(level, run.steps))
        deeds.score = max(deeds.score, endless.best)
        if isinstance(game.mode, Daily):
            self.note_daily(name)
            day = game.mode.day
            if run.won and day in deeds.deadlines and self.now < deeds.deadlines[day]:
                deeds.on_time.add(day)

    def note_daily(self, name):
        tab, deeds = self.tabs[name], self.did(name)
        day = tab.game.mode.day
        if self.now.date() == day and not tab.session.dailies.is_solved(day):
            deadline = self.now.replace(hour=1, minute=0) + DAY
            deeds.deadlines.setdefault(day, deadline)

    @rule(minutes=st.sampled_from([15, 60, 12 * 60, 24 * 60]))
    def let_time_pass(self, minutes):
        self.now += timedelta(minutes=minutes)

    @rule(hours=st.sampled_from([-11, -5, 0, 1, 13]))
    def change_time_zone(self, hours):
        """A streak that runs out only by the new clock goes on, as does one ahead of it."""
        stored = self.tabs["first"].session.dailies
        at_home = self.now.utcoffset() == timedelta(0) and not self.moved
        before = stored.streaks()
        self.now, self.moved = self.now.astimezone(timezone(hours * HOUR)), True
        assert stored.streaks().longest == before.longest
        assert stored.streaks().current >= before.current or not at_home

    @rule(name=tabs, days_ago=st.sampled_from([0, 0, 1]), win=st.booleans())
    def open_a_daily(self, name, days_ago, win):
        self.open_a_level(name, daily(self.now.date() - days_ago * DAY))
        self.note_daily(name)
        if win:
            self.walk(name, [], win)

    @rule(name=tabs, reloads=st.booleans())
    def finish_a_daily_after_midnight(self, name, reloads):
        self.open_a_daily(name, days_ago=0, win=False)
        self.now = self.now.replace(hour=0, minute=5) + DAY
        if reloads:
            self.reload(name)
        self.walk(name, [], win=True)

    @rule(name=tabs)
    def open_a_copy_of_the_endless_maze(self, name):
        if maze := latest_maze(self.tabs[name].session):
            self.open_a_level(name, Standalone(maze.level))

    @rule(name=tabs, mode=st.sampled_from(MODES))
    def open_a_level(self, name, mode):
        tab = self.tabs[name]
        before = tab.session.endless.state
        tab.game, tab.win = Game(tab.session, mode), None
        assert before is None or tab.session.endless.state.purse == before.purse
        if mode.entry_name is None:
            self.did(name).opened.add(mode)

    @rule(name=tabs, afresh=st.sampled_from([False, False, True]))
    def go_on_in_endless(self, name, afresh):
        with patch.object(series, "endless", small_maze):
            mode = finish(Endless.next_maze(self.tabs[name].session, afresh))
        self.open_a_level(name, mode)

    @rule(name=tabs, choices=st.lists(st.integers(0, 3), min_size=1, max_size=4), win=st.booleans())
    def walk(self, name, choices, win):
        with self.playing(name) as game:
            if game.run.complete:
                return
            level, solver = game.mode.level, game.coach.solver
            for choice in choices:
                if ways := list(exits(level, game.run.state)):
                    game.walk(ways[choice % len(ways)])
            if win:
                state = game.run.state
                game.walk(finish(solver.moves(state, finish(solver.plan(state)))))
        self.did(name).runs.add((level, game.run.moves))

    @rule(name=tabs)
    def restart(self, name):
        with self.playing(name, Cost()) as game:
            game.restart()

    @rule(name=tabs)
    def redo(self, name):
        with self.playing(name) as game:
            game.redo()

    @rule(name=tabs)
    def retry(self, name):
        if win := self.tabs[name].win:
            with self.playing(name) as game:
                game.retry(win.run.first(1), win)

    @rule(name=tabs, kind=st.sampled_from(["hint", "editor", "best"]))
    def ask_for_help(self, name, kind):
        game = self.tabs[name].game
        cost = game.cost_of_best() if kind == "best" else game.cost_of_help()
        if kind == "hint" and game.run.complete:
            return
        if not cost.is_free:
            self.did(name).help.add(game.mode.level.rows)
        before = game.attempt.helped, game.attempt.continues_helped
        show_hint = partial(game.show_help, Help.STEP)
        with self.playing(name, cost):
            {"hint": show_hint, "editor": game.note_help, "best": game.toggle_best}[kind]()
        assert game.attempt.helped == (before[0] or cost.marks_run)
        assert game.attempt.continues_helped == (before[1] or cost.marks_run or cost.marks_retry)

    @rule(name=tabs)
    def undo(self, name):
        deeds = self.did(name)
        with self.playing(name, self.tabs[name].game.cost_of_undo()) as game:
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

    @rule(name=tabs)
    def import_progress(self, name):
        """Imports from the other device, which keeps its export."""
        other = "first" if name == "elsewhere" else "elsewhere"
        if any(tab.session.records.unsaved() for tab in self.tabs.values()) and other == "first":
            return  # no one tab there holds all that was done
        session, source = self.tabs[name].session, self.tabs[other]
        export = self.exports[source.storage] = exports.export(source.session.records)
        before = session.endless.state
        exports.import_records(session.records, export)
        after = session.endless.state
        if before and not before.is_lost:
            assert after.number > before.number or after.score >= before.score
            assert after.seed == before.seed or not after.is_lost
        self.did(name).include(self.did(other))
        for setting in Setting:
            self.did(name).settings.pop(setting, None)

    @precondition(lambda self: not self.storage.full)
    @rule(name=tabs)
    def import_an_old_export(self, name):
        tab = self.tabs[name]
        if export := self.exports.get(tab.storage):
            before = tab.session.endless.state
            exports.import_records(tab.session.records, export)
            after = tab.session.endless.state
            assert before is None or (after.seed, after.purse) == (before.seed, before.purse)
            self.did(name).settings.clear()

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
        for storage, deeds in self.deeds.items():
            self.check(storage, deeds)

    def check(self, storage, deeds):
        session = Memory(storage.texts).tab()
        for level, steps in deeds.wins.items():
            assert session.progress.best(level).run.steps <= steps
        for level, steps in deeds.unaided.items():
            assert (
                min(map(len, session.records.read(f"best/{grid_key(level)}")["unaided"])) <= steps
            )
        for level, moves in deeds.runs:
            runs = within_undo(session.progress.under_way(level))
            assert any(run.startswith(moves) for run in runs)
        assert deeds.opened <= set(recent_levels(session))
        assert deeds.drawings <= drawings_in(storage)
        assert all(session.settings[setting] == on for setting, on in deeds.settings.items())
        assert session.endless.best >= deeds.score
        assert all(map(session.dailies.is_on_time, deeds.on_time))
        longest = session.dailies.streaks().longest
        assert longest >= deeds.streak
        deeds.streak = longest
        assert not session.records.keys("aside/")

    def teardown(self):
        self.storage.full = False
        try:
            for tab in self.tabs.values():
                tab.session.records.retry()
                assert not tab.session.records.unsaved()
            self.nothing_is_missing_once_all_is_saved()
        finally:
            self.clock.stop()


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=60, stateful_step_count=40)
