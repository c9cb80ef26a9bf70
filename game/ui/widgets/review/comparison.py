"""The review's boards: one for each route if there is room, or else one for all."""

from heapq import nlargest

from pygame import FRect

from game.maze import Cell, Level, neighbour
from game.session.play.replay import Replay
from game.solver import Reason
from game.solver.review import reasons
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.guides import Guide
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground.ground import PAINTING_SECONDS
from game.ui.drawing.ground.lanes import Lane
from game.ui.drawing.theme import BLUE, FAINT, INK, ORANGE, RED, Palette
from game.ui.widgets.buttons import grid
from game.ui.widgets.review.pins import draw_pin
from game.ui.widgets.review.tracks import BEST_ROUTE, LEGEND_HEIGHT, OWN_ROUTE, Track, draw_legend

# Tile sizes. More boards are worth having if their tiles are roomy, or nearly those of one board.
ROOMY_TILE, NEARLY = 30, 0.7
SMALLEST_TO_READ = 10  # a route can be read on smaller tiles than it can be played on
SMALLEST_TO_SPLIT = 12
SMALLEST_CROSS = 20  # on a smaller tile, each mistake has a dot as well
MOST_DOTS, DOT_SIZE = 60, 8
BORDERS = 1.4  # tiles round a level, both sides together
LEAST_HEIGHT_FOR_LEGEND = 150
DIVIDER = 4


class Comparison:
    """The boards of a review. The player moves the first one's camera, and the others copy it."""

    def __init__(self, replay: Replay, palette: Palette) -> None:
        self._replay, self._palette = replay, palette
        self._level = replay.review.run.level
        self.board = self._new_board()
        self._boards = [self.board]
        self._shown: list[tuple[Board, list[Track]]] = []
        self._area, self._has_legend = FRect(0, 0, 0, 0), False
        self._guides: dict[Track, Guide] = {}
        self._decorated: object = None
        self._costliest = nlargest(MOST_DOTS, replay.review.mistakes, lambda each: each.cost or 0)

    @property
    def unfinished(self) -> bool:
        return any(board.ground.unfinished for board, _ in self._shown)

    def place(self, canvas: Canvas, area: FRect, tracks: list[Track]) -> None:
        self._area, places = area, self._places(area, len(tracks))
        while len(self._boards) < len(places):
            self._boards.append(self._new_board())
        groups = [[track] for track in tracks] if len(places) > 1 else [tracks]
        self._shown = list(zip(self._boards, groups, strict=False))
        needs_legend = self._replay.shows_best and area.height >= LEAST_HEIGHT_FOR_LEGEND
        self._has_legend = len(places) > 1 or needs_legend
        for board, place in zip(self._boards, places, strict=False):
            if self._has_legend:
                place.top += LEGEND_HEIGHT
                place.height -= LEGEND_HEIGHT
            board.ground.seconds_a_frame = PAINTING_SECONDS / len(places)
            board.place(canvas, place)

    def shift_to_first(self, at: Point) -> Point:
        """What to add to a point on any board, to get the same point on the first."""
        first = self.board.rect
        for board, _ in self._shown:
            if board.rect.collidepoint(at):
                return first.left - board.rect.left, first.top - board.rect.top
        return 0, 0

    def pins(self) -> dict[Cell, str]:
        """The label of each cell that the reason on show speaks of."""
        mistake, reason = self._replay.mistake, self._replay.reason
        return mistake.words(reason).labels if mistake and reason else {}

    def draw(self, canvas: Canvas) -> None:
        replay = self._replay
        wanted = self._shown, replay.shows_why, replay.best_index, self.board.dense and replay.index
        if wanted != self._decorated:
            self._decorated = wanted
            self._guides = {}
            for board, tracks in self._shown:
                self._decorate(board, tracks)
        if len(self._shown) > 2:  # a grid may have a place to spare
            canvas.fill(self._area, self._palette.void)
        for board, tracks in self._shown:
            board.camera.copy(self.board.camera)
            for track in tracks:
                self._show_route(track, is_alone=len(tracks) == 1)
            self._draw_board(canvas, board, tracks)
        self._draw_dividers(canvas)

    @property
    def _highlights_mistake(self) -> bool:
        """Whether only the steps from the selected mistake to the next chest are drawn bold."""
        return self._replay.shows_why and not self._replay.shows_best

    def _new_board(self) -> Board:
        board = Board(self._level, self._palette)
        board.camera.smallest = SMALLEST_TO_READ
        return board

    def _places(self, area: FRect, count: int) -> list[FRect]:
        grids = [grid(count, area, columns, gap=0) for columns in range(1, count + 1)]
        places = max(grids, key=lambda places: _tile_size(self._level, places[0]))
        least = min(ROOMY_TILE, max(_tile_size(self._level, area) * NEARLY, SMALLEST_TO_SPLIT))
        return places if _tile_size(self._level, places[0]) >= least else [area.copy()]

    def _decorate(self, board: Board, tracks: list[Track]) -> None:
        replay, is_alone = self._replay, len(tracks) == 1
        # Several whole routes would fill every corridor of a dense board with lanes.
        only_ahead = board.dense and not is_alone
        lanes: list[Lane] = []
        for track in tracks:
            style = track.role.alone if is_alone else track.role.with_others
            faded = track.role is OWN_ROUTE and self._highlights_mistake
            guide = self._guides[track] = Guide(style, board.dense, faded)
            lanes += [guide.ahead] if only_ahead and track.role is not BEST_ROUTE else guide.lanes
        wasted = replay.mistaken_cells if only_ahead else replay.wasted_cells
        board.ground.set_lanes(lanes, wasted if tracks[0].role is OWN_ROUTE else ())

    def _show_route(self, track: Track, is_alone: bool) -> None:
        replay, guide = self._replay, self._guides[track]
        if track.role is BEST_ROUTE and not is_alone:
            guide.show(track.run.since(replay.parting))
        elif self._highlights_mistake and track.role is OWN_ROUTE and not self.board.dense:
            guide.show(track.run, replay.fork, replay.steps_to_chest)
        else:
            guide.show(track.run, replay.step)

    def _draw_board(self, canvas: Canvas, board: Board, tracks: list[Track]) -> None:
        john, pins = tracks[0].john, self.pins()
        board.minimap.hidden = bool(pins)  # it could cover one
        has_room = board.camera.tile >= SMALLEST_TO_READ * canvas.scale
        with board.drawing(canvas, john.spot, john.state.chests):
            john.draw(canvas.surface, board)
            if not john.walking:
                board.label_tunnel(canvas, john.state.cell)
            if reason := self._replay.reason:
                self._draw_pins(canvas, board, reason, john.state.cell)
            if has_room and (self._replay.shows_best or not pins):
                for track in tracks:
                    track.number(canvas, board)
            if tracks[0].role is OWN_ROUTE:
                self._mark_mistakes(canvas, board)
        if self._has_legend:
            draw_legend(canvas, board.rect, tracks, self._palette)

    def _draw_dividers(self, canvas: Canvas) -> None:
        """Draws a line between boards side by side. One above another has its legend between."""
        for board, _ in self._shown:
            left, top, height = board.rect.left, board.rect.top, board.rect.height
            if left > self.board.rect.left:
                line = FRect(left - DIVIDER / 2, top, DIVIDER, height)
                canvas.fill(line.union(line.move(0, -LEGEND_HEIGHT)), FAINT)

    def _draw_pins(self, canvas: Canvas, board: Board, reason: Reason, john: Cell) -> None:
        """Pins the cells that a reason names: orange for the player's choice, blue for the best."""
        colours: dict[Cell | None, str] = {}
        for part in reason.cause, *reason.why, *reason.advice:
            match part:
                case reasons.WrongChest(taken=chest):
                    colours[chest] = ORANGE
                case reasons.BetterChest(chest, _, last):
                    colours[chest] = BLUE
                    colours.setdefault(last, BLUE)
                case reasons.BetterMove(move):
                    fork = self._replay.review.run.states[self._replay.fork].cell
                    board.draw_arrow(canvas.surface, neighbour(fork, move), move)
        for cell, label in self.pins().items():
            draw_pin(canvas, board, cell, label, colours.get(cell, INK), john)

    def _mark_mistakes(self, canvas: Canvas, board: Board) -> None:
        states, in_view = self._replay.review.run.states, self._replay.mistake
        if board.camera.tile < SMALLEST_CROSS * canvas.scale and not board.dense:
            for mistake in self._costliest:
                if mistake is not in_view:
                    centre = board.box(states[mistake.step].cell).center
                    canvas.pill(FRect(0, 0, DOT_SIZE, DOT_SIZE).move_to(center=centre), RED)
        if in_view and not self._highlights_mistake:
            cost = "stuck" if in_view.cost is None else f"+{in_view.cost}"
            board.badge(canvas, cost, states[in_view.step].cell, RED)


def _tile_size(level: Level, area: FRect) -> float:
    """The tile that fits a level, under its legend, in an area."""
    across = area.width / (level.width + BORDERS)
    down = (area.height - LEGEND_HEIGHT) / (level.height + BORDERS)
    return min(across, down)
