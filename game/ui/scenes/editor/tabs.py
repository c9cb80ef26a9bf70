"""What the editor's panel holds under each of its tabs."""

from functools import partial

from pygame import FRect

from game.design.analysis.findings import Outcome, Suggestion
from game.maze import FLOOR, counted
from game.session.editor.analysis import Route, RouteKind
from game.session.editor.editing import Editing
from game.session.editor.inspection import Inspection, Tab
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import BLUE, GOLD, ORANGE, TEXT, Palette
from game.ui.scenes.base import par_notes
from game.ui.scenes.base.scene import Context
from game.ui.scenes.editor import report
from game.ui.scenes.editor.toolbar import Toolbar
from game.ui.widgets.actions import Action
from game.ui.widgets.buttons import Button, ButtonStyle
from game.ui.widgets.editor import marks
from game.ui.widgets.editor.panel import Buttons, Panel, Row, Words
from game.ui.widgets.scroller import Scroller

TABS = {Tab.ROUTES: ("route", "i"), Tab.WHAT_IF: ("help", "o"), Tab.SUGGESTIONS: ("bulb", "g")}
TAKE_KEY = "n"  # pins the route, or applies the suggestion, that is shown
SAMPLE_PAR = 10
OUTCOME_LEGEND = {
    Outcome(SAMPLE_PAR + 4, True): "Par changes, with one best order",
    Outcome(SAMPLE_PAR, True): "Par stays, with one best order",
    Outcome(SAMPLE_PAR - 2, False): "Par changes, and best orders tie",
    Outcome(SAMPLE_PAR, False): "Par stays, and best orders tie",
    Outcome(None, False): "The level cannot be won",
}
INEXACT_LEGEND = {
    Outcome(SAMPLE_PAR - 2, False): "The change to the best route found",
    Outcome(None, False): "The level cannot be won",
}
IDLE_LEGEND = {
    marks.ON_THE_WAY: "On the way: this chest adds no step, which is fine",
    marks.IDLE: "Idle: par is the same without it, and no trap uses it",
    marks.DECOY: "Decoy: par is the same without it, but a trap uses it",
}
UNUSED_LEGEND = "No best route goes here, nor any trap as it is drawn"


class Tabs:
    def __init__(
        self, context: Context, editing: Editing, inspection: Inspection, toolbar: Toolbar
    ) -> None:
        self._context = context
        self._editing, self._inspection, self._toolbar = editing, inspection, toolbar
        self._arranged: tuple[Tab | None, str | None] = None, None  # the tab, and its chosen item

    def arrange(self, canvas: Canvas, area: FRect, palette: Palette, scroller: Scroller) -> Panel:
        """Lays the panel out. A new tab starts at its top, and a new choice comes into view."""
        lay_out = partial(Panel, canvas, area, self.actions(), self._rows(palette), scroller)
        panel = lay_out()
        items = [button for button in panel.buttons if button.window]
        chosen = [b for b in items if b.style is ButtonStyle.ITEM and b.action.on]
        was, self._arranged = (
            self._arranged,
            (self._inspection.tab, chosen[0].action.id if chosen else None),
        )
        if was == self._arranged:
            return panel
        if was[0] is not self._inspection.tab:
            scroller.scroll_to_top()
        elif chosen:
            scroller.reveal(_with_details(chosen[0], items))
        return lay_out()

    def actions(self) -> list[Action]:
        """A button for each tab. That of the open one shuts the panel."""
        actions = []
        for tab, (icon, key) in TABS.items():
            is_open = tab is self._inspection.tab
            run = partial(self._inspection.open, None if is_open else tab)
            actions.append(Action(f"tab {tab.name}", tab.value, run, icon, (key,), is_open))
        return actions

    def _rows(self, palette: Palette) -> list[Row]:
        match self._inspection.tab:
            case Tab.ROUTES:
                return [*self._routes(), *self._marks_legend(palette)]
            case Tab.WHAT_IF:
                return self._what_if(palette)
            case Tab.SUGGESTIONS:
                return self._suggestions()
        return []

    def status(self) -> str:
        """The open tab in words."""
        inspection = self._inspection
        match inspection.tab:
            case Tab.ROUTES if route := inspection.route:
                name = report.route_name(route, inspection.settled)
                return f"Routes. {name}: {report.route_length(route)}. {self._about(route)}"
            case Tab.ROUTES:
                return f"Routes. {self._why_empty()}"
            case Tab.WHAT_IF:
                return f"What if. {self._at_cursor()}"
            case Tab.SUGGESTIONS if chosen := inspection.suggestion:
                return f"Suggestions. {chosen.change}: {chosen.effect}."
            case Tab.SUGGESTIONS:
                return f"Suggestions. {self._search_sentence()}"
        return ""

    def _why_empty(self) -> str:
        analysis = self._inspection.settled
        if analysis.coach.error:
            return par_notes.warning(analysis.coach.error)
        return report.WORKING if analysis.level.chests else report.NO_CHESTS

    # Routes.

    def _routes(self) -> list[Row]:
        """A button for each route, but one for all the best; and under the chosen, its details."""
        inspection = self._inspection
        routes, chosen = inspection.routes, inspection.route
        if chosen is None:
            return [Words(self._why_empty())]
        best = [route for route in routes if route.kind is RouteKind.BEST]
        listed = [chosen] if chosen in best else best[:1]
        rows: list[Row] = []
        for route in [*listed, *routes[len(best) :]]:
            name, show = report.route_name(route, inspection.settled), inspection.show_route
            key = f"route {route.kind.name} {route.number if route.trap else ''}"
            on, steps = route == chosen, report.route_figures(route, inspection.settled)
            item = Action(key, name, partial(show, route), on=on, value=steps)
            rows.append(Buttons([item], ButtonStyle.ITEM))
            if on:
                rows += self._details(route, best)
        if inspection.settled.findings.traps == []:
            rows.append(Words("No trap: no model player misses par."))
        return rows

    def _details(self, route: Route, best: list[Route]) -> list[Row]:
        actions, set_pin = [], self._editing.set_pin
        if route in best and len(best) > 1:
            show = partial(self._inspection.show_route, best[route.number % len(best)])
            actions.append(Action("next best", "Next order", show, "right"))
        if route.kind is RouteKind.PINNED or tuple(route.run.pickups) == self._editing.draft.pin:
            actions.append(Action("pin", "Unpin", partial(set_pin, None), "pin", (TAKE_KEY,)))
        elif route.run.won:
            pin = partial(set_pin, route.run.moves)
            is_current = route.run.level == self._editing.level
            actions.append(Action("pin", "Pin", pin, "pin", (TAKE_KEY,), enabled=is_current))
        return [Words(self._about(route), TEXT), *([Buttons(actions)] if actions else [])]

    def _about(self, route: Route) -> str:
        return report.route_sentence(route, self._inspection.settled)

    def _marks_legend(self, palette: Palette) -> list[Row]:
        return [
            Words("On the board", GOLD),
            *(
                Words(text, sample=partial(marks.idle_sample, mark, palette))
                for mark, text in IDLE_LEGEND.items()
            ),
            Words(UNUSED_LEGEND, sample=partial(marks.unused_sample, palette)),
        ]

    # What if.

    def _what_if(self, palette: Palette) -> list[Row]:
        base = self._inspection.what_if_base
        if base.coach.error:
            rows: list[Row] = [
                Words("A number is the par that changing its cell would give.", TEXT)
            ]
        else:
            rows = [Words("If one wall became floor, or one floor wall:", TEXT)]
            now = Outcome(SAMPLE_PAR, self._inspection.has_one_best_order)
            for outcome, text in (
                OUTCOME_LEGEND if base.findings.exact else INEXACT_LEGEND
            ).items():
                sample = partial(marks.outcome_sample, outcome, now, palette)
                rows.append(Words("Nothing changes" if outcome == now else text, sample=sample))
        at_cursor = Words(self._at_cursor(), GOLD)
        return [at_cursor, *self._offer(), *rows] if self._context.touch else [*rows, at_cursor]

    def _offer(self) -> list[Row]:
        """A button that makes the change that is told of, since a first tap does not."""
        editing, inspection = self._editing, self._inspection
        is_current = inspection.what_if_base.level == editing.level
        if not (is_current and report.outcome_sentence(inspection, editing.cursor)):
            return []
        label = "Make it a wall" if editing.level[editing.cursor] == FLOOR else "Make it floor"
        return [Buttons([Action("toggle cell", label, inspection.toggle_cell, primary=True)])]

    def _at_cursor(self) -> str:
        what_if = self._inspection.what_if
        if what_if is None:
            return self._why_empty()
        about = report.outcome_sentence(self._inspection, self._editing.cursor)
        verb = "Tap" if self._context.touch else "Point at"
        return about or (f"{verb} a wall or a floor." if what_if.done else report.WORKING)

    # Suggestions.

    def _suggestions(self) -> list[Row]:
        inspection = self._inspection
        found = inspection.suggestions.found if inspection.suggestions else []
        rows: list[Row] = [Words(self._search_sentence(), TEXT)]
        for number, suggestion in enumerate(found, 1):
            rows += self._suggestion(number, suggestion)
        locks = Words("No suggestion changes a cell that you have locked.")
        actions = [self._toolbar.lock()]
        if self._editing.draft.locks:
            actions.append(Action("unlock", "Unlock all", self._editing.unlock_all))
        return [*rows, Buttons(actions), locks]

    def _suggestion(self, number: int, suggestion: Suggestion) -> list[Row]:
        inspection = self._inspection
        on = suggestion == inspection.suggestion
        show = partial(inspection.show_suggestion, None if on else suggestion)
        item = Action(
            f"suggestion {number}", suggestion.change, show, on=on, value=suggestion.effect
        )
        rows: list[Row] = [Buttons([item], ButtonStyle.ITEM)]
        if on:
            run = inspection.apply_suggestion
            rows.append(
                Buttons([Action("apply", "Apply", run, "check", (TAKE_KEY,), primary=True)])
            )
            rows.append(Words("Best route", sample=partial(marks.route_sample, BLUE)))
            if inspection.previewed_trap:
                rows.append(Words("Trap 1", sample=partial(marks.route_sample, ORANGE)))
        return rows

    def _search_sentence(self) -> str:
        search = self._inspection.suggestions
        if search is None:
            return self._why_empty()
        if not search.done:
            return report.WORKING
        if search.found:
            return f"{counted(len(search.found), 'change')} to try. Choose one to preview it."
        return "No single change that was tried does better. More chests or loops give more to try."


def _with_details(item: Button, buttons: list[Button]) -> Button:
    """An item of a list, stretched down over the button that follows it."""
    following = buttons[buttons.index(item) + 1 :][:1]
    return item._replace(place=item.place.unionall([button.place for button in following]))
