"""The help on show, in words and on the board."""

from game.maze import MOVE_NAMES, Cell, Run, counted, place
from game.session.play.coach import Coach
from game.session.play.help import Help
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.guides import Footprints, mark_order
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.lanes import BEST

# The Hint button says what it gives next.
LABELS = {
    Help.IDEA: "Hint",
    Help.FINISH: "Last chest",
    Help.CHEST: "Next chest",
    Help.STEP: "Next step",
}
FINISH, CHEST = "Hint: finish at the chest with the flag", "Hint: take the ringed chest next"
THINKING = "Thinking."
UNPROVEN = "That is by the shortest route found so far."


def under_the_board(coach: Coach) -> str:
    """The latest hint and then the idea, if any hint has been given."""
    if coach.help.hint is None:
        return ""
    latest = "" if coach.help.way else _latest_hint(coach, with_places=False)
    return " ".join(filter(None, [latest, _idea(coach)]))


def longest_under_the_board(coach: Coach) -> list[str]:
    """The longest text that further hints may bring, once one has been given."""
    if coach.help.hint is None:
        return []
    caveat = "" if coach.par and coach.par.proven else UNPROVEN
    return [f"{FINISH}. {caveat} {_idea(coach)}"]


def in_words(coach: Coach) -> str:
    """All the help that is showing, for a screen reader."""
    if coach.help.kind is None or coach.stuck:
        return ""
    latest = _way(coach) if coach.help.way else _latest_hint(coach, with_places=True)
    return " ".join(filter(None, [latest, _idea(coach) if coach.help.hint else ""]))


def _idea(coach: Coach) -> str:
    return f"Idea: {coach.idea}" if coach.idea else THINKING


def _latest_hint(coach: Coach, with_places: bool) -> str:
    """Any hint that came after the idea."""
    if coach.help.hint is Help.IDEA:
        return ""
    if coach.advice is None or (chest := chest_in_question(coach)) is None:
        return THINKING if coach.idea else ""
    where = f", at {place(chest)}" if with_places else ""
    if coach.help.hint is Help.FINISH:
        hint = f"{FINISH}{where}."
    elif coach.help.hint is Help.CHEST:
        hint = f"{CHEST}{where}."
    else:
        hint = _go(coach.advice.route)
    return hint if coach.advice.plan.proven else f"{hint} {UNPROVEN}"


def _way(coach: Coach) -> str:
    route = coach.shown()
    if route is None or coach.advice is None:
        return THINKING
    best = "Best route" if coach.advice.plan.proven else "Best known route"
    name = "Next chest" if coach.help.way is Help.LEG else best
    return f"{_go(route)} {name}: {counted(route.steps, 'step')}."


def _go(route: Run) -> str:
    return f"Hint: go {MOVE_NAMES[route.moves[0]]}."


def chest_in_question(coach: Coach) -> Cell | None:
    """The next chest if a hint marks it, or else the last if one marks that."""
    return coach.next_chest or coach.last_chest


def paint(canvas: Canvas, board: Board, coach: Coach, route: Run | None) -> None:
    """A flag on the last chest, a ring round the next, and the marks of `route`, which is as much
    of the best route as is shown. A step that takes John further than its arrow has footprints."""
    if coach.next_chest:
        board.ring(canvas.surface, coach.next_chest, BEST.colour)
    if coach.last_chest:
        board.flag(canvas.surface, coach.last_chest, BEST.colour, alone=True)
    if route and coach.help.way:
        mark_order(canvas, board, route, BEST)
    elif route:
        _, beside, *further = route.cells
        if further:
            Footprints(route).draw(canvas.surface, board)
        board.draw_arrow(canvas.surface, beside, route.moves)
