"""The analysis in words: the editor's one line, and what is said of a route or a cell."""

from collections import Counter

from game.design.analysis import wording
from game.design.analysis.findings import Piece
from game.design.analysis.pinning import PinStatus
from game.maze import FLOOR, Cell, counted, place
from game.maze.tiles import TileKind, tile_name
from game.session.editor.analysis import Analysis, Route, RouteKind
from game.session.editor.editing import Editing
from game.session.editor.inspection import Inspection
from game.ui.drawing.theme import BAD, FAINT, GOLD, GOOD, TEXT
from game.ui.scenes.base import par_notes
from game.ui.widgets.editor.strip import Line
from game.ui.widgets.figures import par_so_far

NO_CHESTS = "Paint some walls, then place a few chests."
WORKING = "Working it out..."


def line(editing: Editing, inspection: Inspection) -> Line:
    analysis = inspection.summarised
    has_par = analysis.coach.par and analysis.level.chests
    par = str(par_so_far(analysis.coach)) if has_par else ""
    if suggestion := inspection.suggestion:
        return Line("Preview", f"{suggestion.change}.", GOLD, "")
    if frame := editing.frame:
        return Line(f"{frame.width}x{frame.height}", "Let go to resize.", FAINT, "")
    return Line(par, *_verdict(editing, analysis), grade(inspection.settled))


def _verdict(editing: Editing, analysis: Analysis) -> tuple[str, str]:
    """What most needs saying of the level, and its colour."""
    if missing_half := editing.missing_half:
        twin = "the twin of " if editing.brush is TileKind.TUNNEL else ""
        return f"Now place {twin}{tile_name(missing_half)}.", GOLD
    if analysis.coach.error:
        return par_notes.warning(analysis.coach.error), BAD
    if not analysis.level.chests:
        return NO_CHESTS, FAINT
    pin, orders = analysis.pin_verdict, analysis.findings.orders
    if pin and not pin.holds:
        hides_tie = orders and orders.best_orders > 1 and pin.status is not PinStatus.TIED
        tie = f" {wording.summary(orders)}." if orders and hides_tie else ""
        return f"{wording.pin_sentence(pin)}.{tie}", BAD
    if orders is None:
        return par_notes.unproven_gap(analysis.coach) or WORKING, FAINT
    parts = f"{wording.summary(orders)}.", par_notes.unproven_gap(analysis.coach)
    text = " ".join(filter(None, ["Your route holds." if pin else "", *parts]))
    return text, GOOD if orders.best_orders == 1 and orders.exact else TEXT


def grade(analysis: Analysis) -> str:
    rated = analysis.difficulty
    return f"{rated.grade.title()} {rated.score}{'' if rated.proven else '+'}" if rated else ""


def route_name(route: Route, analysis: Analysis) -> str:
    orders = analysis.findings.orders
    match route.kind:
        case RouteKind.BEST:
            name = (
                "Best route" if analysis.coach.par and analysis.coach.par.proven else "Best known"
            )
            if orders and orders.best_orders > 1:
                return f"{name} {route.number} of {orders.best_orders:,}"
            return name
        case RouteKind.RUNNER_UP:
            return "Runner-up"
        case RouteKind.TRAP:
            return f"Trap {route.number}"
        case RouteKind.PINNED:
            return "Your route"


def route_length(route: Route) -> str:
    if route.run.won:
        return counted(route.run.steps, "step")
    return "stuck" if route.trap else "broken"


def route_figures(route: Route, analysis: Analysis) -> str:
    """What a list says of a route: its length, or what a trap costs and how many it fools."""
    trap, orders = route.trap, analysis.findings.orders
    if trap is None or orders is None:
        return route_length(route)
    cost = "stuck" if trap.steps is None else f"+{counted(trap.steps - orders.par, 'step')}"
    return f"{cost}, {counted(trap.players, 'player')}"


def route_sentence(route: Route, analysis: Analysis) -> str:
    orders, rated = analysis.findings.orders, analysis.difficulty
    if route.kind is RouteKind.PINNED and (verdict := analysis.pin_verdict):
        return f"{wording.pin_sentence(verdict)}."
    if orders is None:
        return ""
    if route.trap:
        panel = len(rated.runs) if rated else None
        return f"{wording.trap_sentence(route.trap, orders.par, panel)}."
    if route.kind is RouteKind.RUNNER_UP:
        loss = counted(route.run.steps - orders.par, "step")
        return f"The next best order of the chests{'' if orders.exact else ' found'} loses {loss}."
    return f"{rated.reasons.capitalize()}." if rated else ""


def idle_sentence(analysis: Analysis) -> str:
    """How many pieces have each mark."""
    counts = Counter(_idle_word(analysis, piece) for piece in analysis.findings.idle or ())
    phrases = {
        "on the way": f"{counted(counts['on the way'], 'chest')} on the way",
        "idle": counted(counts["idle"], "idle piece"),
        "decoy": counted(counts["decoy"], "decoy"),
    }
    words = ", ".join(phrase for word, phrase in phrases.items() if counts[word])
    return f"{words}." if words else ""


def _idle_word(analysis: Analysis, piece: Piece) -> str:
    if piece.kind is TileKind.CHEST:
        return "on the way"
    return "decoy" if piece in (analysis.findings.decoys or ()) else "idle"


def cell_marks(editing: Editing, analysis: Analysis, cell: Cell) -> list[str]:
    """A word for each mark on a cell."""
    findings = analysis.findings
    marks = {
        _idle_word(analysis, piece): True for piece in findings.idle or () if cell in piece.cells
    }
    marks["unused"] = cell in (findings.unused_floor or ())
    marks["locked"] = cell in editing.draft.locks
    return [word for word, applies in marks.items() if applies]


def outcome_sentence(inspection: Inspection, cell: Cell) -> str:
    """What switching a cell between wall and floor would do, if that is known."""
    what_if, base = inspection.what_if, inspection.what_if_base
    if what_if is None or (outcome := what_if.outcomes.get(cell)) is None:
        return ""
    lead = f"With {'wall' if base.level[cell] == FLOOR else 'floor'} at {place(cell)}"
    if outcome.par is None:
        return f"{lead}, the level cannot be won."
    if what_if.done and not what_if.exact:
        return f"{lead}, the best route found takes {counted(outcome.par, 'step')}."
    orders = "one best order" if outcome.has_one_best_order else "several best orders"
    return f"{lead}, par is {outcome.par}" + (f", with {orders}." if base.findings.exact else ".")
