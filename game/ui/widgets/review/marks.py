"""What points out the things that a reason speaks of: rings, letters, captions and flags."""

from collections.abc import Collection

from game.maze import Cell, Level, Move, neighbour
from game.maze.tiles import GATES, TUNNELS
from game.session.play.replay import Replay
from game.solver import MistakeKind, Reason
from game.solver.review import reasons
from game.solver.review.ways import Exchange, Way
from game.ui.drawing.board.board import BOTTOM_LEFT, Board
from game.ui.drawing.board.camera import Spot
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import BLUE, GOLD, INK, ORANGE
from game.ui.widgets.review.arrows import Arrow
from game.ui.widgets.review.pins import Labels

MOST_NUMBERED = 9  # chests of a way
NUMBER_REACH = 0.5  # tiles from the middle of its chest, each way


def shaded(reason: Reason, level: Level) -> list[Cell]:
    """The motif's cells that get an outline. A gate's or a tunnel's picture would hide one."""
    return [cell for cell in reason.evidence.subject if not _is_passage(level, cell)]


def rings(replay: Replay, reason: Reason, named: Collection[Cell], dense: bool) -> dict[Cell, str]:
    """The cells to ring, with their colours: orange for the player's choice, blue for the best, and
    gold for the motif's gate or tunnel."""
    level = replay.review.run.level
    colours: dict[Cell | None, str] = {}
    for part in reason.cause, *reason.advice:
        match part:
            case reasons.WrongChest(taken=chest):
                colours[chest] = ORANGE
            case reasons.BetterChest(chest, _, last):
                colours[chest] = BLUE
                colours.setdefault(last, BLUE)
    subject = set(reason.evidence.subject).difference(level.chests)
    found = {cell: colours.get(cell, INK) for cell in named if cell not in subject}
    found |= {cell: GOLD for cell in subject if _is_passage(level, cell)}
    mistake, choice = replay.mistake, replay.choice
    if mistake and choice and mistake.kind is MistakeKind.ORDER and not dense:
        found = dict.fromkeys(choice.pickups, ORANGE) | found
    return found


def better_move(reason: Reason) -> Move | None:
    moves = (fact.move for fact in reason.advice if isinstance(fact, reasons.BetterMove))
    return next(moves, None)


def draw_order(canvas: Canvas, board: Board, ways: Exchange, way: Way, colour: str) -> list[Spot]:
    """Numbers the chests of one way of an exchange if they are few, and flags its last if the other
    ends elsewhere. Returns the spots that this covers besides the chests."""
    covered: list[Spot] = []
    if ways.finish_apart:
        board.flag(canvas.surface, way.order[-1], colour)
        covered.append(neighbour(way.order[-1], "U"))
    if 1 < len(way.order) <= MOST_NUMBERED:
        board.number(canvas, way.order, colour=colour, corner=BOTTOM_LEFT)
        covered += [(row + NUMBER_REACH, column - NUMBER_REACH) for row, column in way.order]
    return covered


def draw_labels(
    canvas: Canvas,
    board: Board,
    letters: dict[Cell, tuple[str, str]],
    arrows: list[Arrow],
    things: list[Spot],
) -> None:
    """Draws some cells' letters in their colours, and the arrows' captions, clear of `things`."""
    heads = (cell for arrow in arrows for cell in arrow.heads)
    shafts = (cell for arrow in arrows for cell in arrow.cells)
    labels = Labels(canvas, board, [*things, *heads], shafts)
    for cell, (letter, colour) in letters.items():
        labels.letter(cell, letter, colour)
    for arrow in arrows:
        if arrow.caption:
            labels.caption([arrow.stop] if arrow.stop else arrow.cells, arrow.caption, arrow.colour)


def _is_passage(level: Level, cell: Cell) -> bool:
    return level[cell] in GATES or level[cell] in TUNNELS
