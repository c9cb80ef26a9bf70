"""What the designer sees of a draft's analysis: its line, marks, routes, what-if and suggestions.

Each stays as it was until the next is ready, or has been waited for too long, so that nothing
flickers during a stroke.
"""

from contextlib import suppress
from enum import Enum

from game.design.analysis.findings import Suggestion
from game.design.analysis.pinning import Breakage
from game.design.analysis.suggestions import Suggestions
from game.design.analysis.variants import Toggle
from game.design.analysis.what_if import WhatIf
from game.maze import Cell, Run
from game.session.editor.analysis import Analysis, Route, RouteKind
from game.session.editor.editing import Editing
from game.solver import Job, Undecided

# How long what is out of date may stay, and how often what is filling in is shown, in seconds.
PATIENCE, WHAT_IF_PATIENCE, FILLING_IN = 0.5, 1.2, 0.3


class Tab(Enum):
    ROUTES = "Routes"
    WHAT_IF = "What if"
    SUGGESTIONS = "Suggestions"


class Inspection:
    def __init__(self, editing: Editing) -> None:
        self._editing = editing
        self.tab: Tab | None = None  # None while the panel is shut
        self._last_tab = Tab.ROUTES
        self._latest = editing.analysis
        self.summarised = editing.analysis  # what the line speaks of
        self.settled = editing.analysis  # what the marks and the list of routes are from
        self._best: Run | None = None
        self._chosen = RouteKind.BEST, 1
        self.what_if: WhatIf | None = None
        self.what_if_base = editing.analysis  # of the level that `what_if` changes
        self._next_what_if: WhatIf | None = None
        self.suggestions: Suggestions | None = None
        self._suggested_for: object = None
        self.suggestion: Suggestion | None = None  # the one being previewed
        self.preview: Analysis | None = None  # of its level
        self._waited = 0.0  # seconds since the level changed
        self._seen: object = None

    def update(self, seconds: float) -> bool:
        """Follows the draft and the work on it, and returns whether there is more to show."""
        latest = self._editing.analysis
        self._waited += seconds
        if latest is not self._latest:
            self._latest, self._waited, self._next_what_if = latest, 0, None
            self._editing.jobs.drop("what if")
        self._best = latest.route or self._best
        if latest.done or self._waited > PATIENCE:
            self.summarised = self.settled = latest
        elif latest.findings.orders:
            self.summarised = latest
        self._follow_what_if()
        self._follow_suggestions()
        seen, self._seen = self._seen, self._progress()
        return seen != self._seen

    def open(self, tab: Tab | None) -> None:
        """Shows a tab, or with None shuts the panel."""
        self.tab, self._last_tab = tab, tab or self._last_tab
        self._chosen = RouteKind.BEST, 1
        self.show_suggestion(None)

    def toggle(self) -> None:
        self.open(None if self.tab else self._last_tab)

    # Routes.

    @property
    def routes(self) -> list[Route]:
        return self.settled.routes

    @property
    def route(self) -> Route | None:
        """The chosen route; or the first, if an edit has left none such."""
        routes = self.routes
        chosen = [route for route in routes if (route.kind, route.number) == self._chosen]
        return next(iter(chosen or routes), None)

    @property
    def on_board(self) -> Route | None:
        """The route to draw."""
        if self.preview:
            return self._as_best(self.preview.route or self._best)
        if self.tab is Tab.ROUTES and self._chosen != (RouteKind.BEST, 1):
            return self.route
        is_shown = self.tab is Tab.ROUTES or (
            self._editing.shows_route and self.tab is not Tab.WHAT_IF
        )
        return self._as_best(self._best) if is_shown else None

    @property
    def previewed_trap(self) -> Route | None:
        """Trap 1 of the suggestion that is shown, which is drawn beside its best route."""
        routes = self.preview.routes if self.preview else []
        return next((route for route in routes if route.trap), None)

    @property
    def crossed_out(self) -> list[Cell]:
        """The cells to blame for an error or a broken pin. A pair that is being placed has none."""
        editing, analysis = self._editing, self.summarised
        if analysis.flaws:
            now = editing.analysis.flaws
            return [
                flaw.cell
                for flaw in analysis.flaws
                if flaw in now and not editing.is_placing(flaw.symbol)
            ]
        pin = analysis.pin_verdict
        blamed = [pin.cell] if pin and pin.cell and pin.breakage is Breakage.OUT_OF_REACH else []
        return [*analysis.coach.crossed_out, *blamed]

    def show_route(self, route: Route) -> None:
        self._chosen = route.kind, route.number

    def flip(self, by: int) -> None:
        """Shows the next or the previous suggestion, if those are open, and otherwise route."""
        if self.tab is Tab.SUGGESTIONS:
            choices = [None, *(self.suggestions.found if self.suggestions else ())]
            now = choices.index(self.suggestion) if self.suggestion in choices else 0
            self.show_suggestion(choices[(now + by) % len(choices)])
            return
        if self.tab is not Tab.ROUTES:
            self.open(Tab.ROUTES)
        routes = self.routes
        if route := self.route:
            self.show_route(routes[(routes.index(route) + by) % len(routes)])

    @staticmethod
    def _as_best(run: Run | None) -> Route | None:
        return Route(RouteKind.BEST, 1, run) if run else None

    # Suggestions.

    def show_suggestion(self, suggestion: Suggestion | None) -> None:
        self.suggestion = suggestion
        self.preview = Analysis(suggestion.level) if suggestion else None
        if self.preview:
            self._editing.jobs.start("preview", self.preview.work_out())
        else:
            self._editing.jobs.drop("preview")

    def apply_suggestion(self) -> None:
        if suggestion := self.suggestion:
            self.show_suggestion(None)
            self._editing.change(suggestion.level)

    def _follow_suggestions(self) -> None:
        latest, draft, jobs = self._latest, self._editing.draft, self._editing.jobs
        subject = (latest, draft.locks) if self.tab is Tab.SUGGESTIONS else None
        if subject != self._suggested_for:
            self.suggestions, self._suggested_for = None, subject
            self.show_suggestion(None)
            jobs.drop("suggestions")
        can_improve = latest.level.chests and latest.route and not latest.flaws
        if subject and self.suggestions is None and can_improve and self._is_time_for_more:
            self.suggestions = Suggestions(latest.coach.solver, draft.locks, latest.pin)
            jobs.start("suggestions", _as_far_as_decided(self.suggestions))

    # What if.

    @property
    def has_one_best_order(self) -> bool:
        """Whether the level that `what_if` changes is proven to have one best order."""
        orders = self.what_if_base.findings.orders
        return bool(orders and orders.exact and orders.best_orders == 1)

    def toggle_cell(self) -> None:
        """Makes the change that `what_if` tells of for the cursor's cell."""
        editing = self._editing
        editing.change(Toggle(editing.cursor).applied_to(editing.draft.level))

    def _follow_what_if(self) -> None:
        latest, jobs = self._latest, self._editing.jobs
        if self.tab is not Tab.WHAT_IF or latest.flaws or not latest.level.chests:
            self.what_if = self._next_what_if = None
            jobs.drop("what if")
            return
        if self._next_what_if is None and latest.route and self._is_time_for_more:
            self._next_what_if = WhatIf(latest.coach.solver)
            jobs.start("what if", self._next_what_if.work_out())
        coming = self._next_what_if
        if self.what_if is None or self._waited > WHAT_IF_PATIENCE or (coming and coming.done):
            self.what_if, self.what_if_base = coming, latest

    @property
    def _is_time_for_more(self) -> bool:
        """Whether longer work may begin, now that it would not hold up the line."""
        return self.settled is self._latest

    def _progress(self) -> object:
        """A value that changes whenever what is to be shown does."""
        summarised, settled = self.summarised, self.settled
        is_filling_in = self.what_if and not self.what_if.done
        return (
            (summarised, summarised.coach.par, summarised.coach.is_par_overdue),
            (summarised.findings.orders, summarised.difficulty, settled, settled.done),
            (id(self._best), self.preview and (id(self.preview.route), self.preview.done)),
            (self.what_if, self._waited // FILLING_IN if is_filling_in else None),
            self.suggestions and (self.suggestions.done, *self.suggestions.found),
        )


def _as_far_as_decided(suggestions: Suggestions) -> Job[None]:
    """Finds suggestions; or none, if the solver cannot tell whether the level can be won."""
    with suppress(Undecided):
        yield from suggestions.work_out()
    suggestions.done = True
