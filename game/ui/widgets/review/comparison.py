"""The review's boards: one for each route if there is room, or else one for all."""

from collections.abc import Iterable

from pygame import FRect

from game.maze import Cell, Run, neighbour
from game.session.play.differences import differences
from game.session.play.lesson import exchange_on_show, reason_on_show
from game.session.play.replay import Replay
from game.solver.review.reasons import Stretch
from game.solver.review.ways import Exchange
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.camera import LEAST_BORDER, Spot
from game.ui.drawing.board.guides import Guide
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.ground.ground import PAINTING_SECONDS
from game.ui.drawing.ground.lanes import SLIM, Lane, lane_cells
from game.ui.drawing.theme import BLUE, FAINT, ORANGE, PALE, Palette
from game.ui.widgets.buttons import grid
from game.ui.widgets.review import marks
from game.ui.widgets.review.arrows import Arrow
from game.ui.widgets.review.pins import draw_ring, draw_shade
from game.ui.widgets.review.tracks import BEST_ROUTE, LEGEND_HEIGHT, OWN_ROUTE, Track, draw_legend

# Tile sizes. More boards are worth having if their tiles are roomy, or nearly those of one board.
ROOMY_TILE, NEARLY = 30, 0.7
SMALLEST_TO_READ = 10  # a route can be read on smaller tiles than it can be played on
SMALLEST_TO_SPLIT = 12
SMALLEST_FOR_A_WAY, ROOMY_SIDE = 17, 260  # a tile, on a board with no shorter side than this
ARROW_OFFSET = 0.17  # tiles, on a board with one route
# Neither hides the other, in either direction.
EVIDENCE_OFFSETS = {ORANGE: ARROW_OFFSET, BLUE: -0.06}
WIDEST_PALE = 8  # 64ths of a tile
BORDERS = 1.4  # tiles round a level, both sides together
LEAST_HEIGHT_FOR_LEGEND = 150
DIVIDER = 4
UPRIGHT_BORDER = 1.2  # tiles, which keep a level's wall off the sides of a phone


class Comparison:
    """The boards of a review. The player moves the first one's camera, and the others copy it.

    At a mistake the routes are pale, under bold arrows: the player's choice and the steps that it
    wasted, or, beside the best route, a few for where the two differ. Why? shows an exchange, each
    of whose ways is an unbroken line from John, on a board of its own.
    """

    def __init__(self, replay: Replay, palette: Palette) -> None:
        self._replay, self._palette = replay, palette
        self._level = replay.review.run.level
        self.board = self._new_board()
        self._boards = [self.board]
        self._shown: list[tuple[Board, list[Track]]] = []
        self._area, self._has_legend = FRect(0, 0, 0, 0), False
        self._guides: dict[Track, Guide] = {}
        self._arrows: dict[Track, list[Arrow]] = {}
        self._decorated: object = None
        self._in_full = False

    @property
    def unfinished(self) -> bool:
        return any(board.ground.unfinished for board, _ in self._shown)

    @property
    def _shows_exchange(self) -> bool:
        return exchange_on_show(self._replay) is not None

    def holds_both_ways(self, area: FRect) -> bool:
        """Whether the ways of the exchange on show can be read on two boards in an area."""
        return len(self._places(area, 2)) == 2

    def place(self, canvas: Canvas, area: FRect, tracks: list[Track], in_full: bool) -> None:
        """`in_full` draws each route whole and bold, with its chests numbered."""
        self._in_full = in_full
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
            is_upright = canvas.rect.height > canvas.rect.width
            board.camera.least_border = UPRIGHT_BORDER if is_upright else LEAST_BORDER
            board.place(canvas, place)

    def shift_to_first(self, at: Point) -> Point:
        """What to add to a point on any board, to get the same point on the first."""
        first = self.board.rect
        for board, _ in self._shown:
            if board.rect.collidepoint(at):
                return first.left - board.rect.left, first.top - board.rect.top
        return 0, 0

    def arrow_cells(self) -> list[Cell]:
        """The cells under the first arrow of each route, those with a caption, and an exchange."""
        self._decorate()
        return [
            cell
            for arrows in self._arrows.values()
            for arrow in arrows
            if arrow is arrows[0] or arrow.caption or self._shows_exchange
            for cell in arrow.cells
        ]

    def draw(self, canvas: Canvas, pins: dict[Cell, str]) -> None:
        """`pins` has the label of each cell that the words on show speak of."""
        self._decorate()
        if len(self._shown) > 2:  # a grid may have a place to spare
            canvas.fill(self._area, self._palette.void)
        for board, tracks in self._shown:
            board.camera.copy(self.board.camera)
            self._draw_board(canvas, board, tracks, pins)
        self._draw_dividers(canvas)

    def _new_board(self) -> Board:
        board = Board(self._level, self._palette)
        board.camera.smallest = SMALLEST_TO_READ
        return board

    def _places(self, area: FRect, count: int) -> list[FRect]:
        grids = [grid(count, area, columns, gap=0) for columns in range(1, count + 1)]
        ways = exchange_on_show(self._replay)
        size = _extent(ways) if ways else (self._level.width, self._level.height)
        places = max(grids, key=lambda places: _tile_size(size, places[0]))
        least = min(ROOMY_TILE, max(_tile_size(size, area) * NEARLY, SMALLEST_TO_SPLIT))
        if ways:  # whose captions are as large on any board
            least = SMALLEST_FOR_A_WAY if min(places[0].size) >= ROOMY_SIDE else ROOMY_TILE
        return places if _tile_size(size, places[0]) >= least else [area.copy()]

    def _decorate(self) -> None:
        """Sets each board's lanes and arrows, if what is to be shown has changed."""
        replay = self._replay
        explained = replay.reason is not None, replay.shows_why
        wanted = self._shown, self._in_full, replay.index, replay.step < replay.fork, explained
        if wanted == self._decorated:
            return
        self._decorated, self._guides, self._arrows = wanted, {}, {}
        if self._shows_exchange:
            self._set_lines()
            return
        stretches, evidence = self._stretches(), self._evidence_arrows()
        for board, tracks in self._shown:
            lanes, is_alone = [], len(tracks) == 1
            for track in tracks:
                lanes += self._lanes(track, is_alone, is_pale=track in stretches)
                offset = ARROW_OFFSET if is_alone else track.role.arrow_offset
                self._arrows[track] = [
                    Arrow(Stretch(run), track.colour, offset) for run in stretches.get(track, [])
                ]
            if tracks[0].role is OWN_ROUTE:
                self._arrows[tracks[0]] += evidence
            crossed = replay.missteps if tracks[0].role is OWN_ROUTE else ()
            board.ground.set_lanes(lanes, crossed)

    def _set_lines(self) -> None:
        """Gives each track of an exchange its own line, and nothing else."""
        reason = self._replay.reason
        assert reason is not None
        for board, (track,) in self._shown:
            board.ground.set_lanes([], ())
            line = reason.evidence.own if track.role is OWN_ROUTE else reason.evidence.better
            self._arrows[track] = [Arrow(each, track.colour, ARROW_OFFSET) for each in line]

    def _evidence_arrows(self) -> list[Arrow]:
        """None beside the best route, whose own arrows take their place."""
        reason = reason_on_show(self._replay)
        if reason is None or self._replay.shows_best or self._in_full:
            return []
        stretches = (reason.evidence.own, ORANGE), (reason.evidence.better, BLUE)
        return [
            Arrow(stretch, colour, EVIDENCE_OFFSETS[colour])
            for group, colour in stretches
            for stretch in group
            if stretch.run.steps
        ]

    def _stretches(self) -> dict[Track, list[Run]]:
        """The stretches to draw as arrows, for each track that is otherwise pale."""
        choice, fork = self._replay.choice, self._replay.fork
        if choice is None or self._in_full:
            return {}
        by_role = {track.role: track for _, tracks in self._shown for track in tracks}
        own, best = by_role[OWN_ROUTE], by_role.get(BEST_ROUTE)
        if best is None:
            return {own: [choice]}
        differing = differences(own.run.since(fork), best.run.since(fork), self.board.dense)
        return dict(zip((own, best), differing, strict=True))

    def _lanes(self, track: Track, is_alone: bool, is_pale: bool) -> list[Lane]:
        style, dense = track.role.alone if is_alone else track.role.with_others, self.board.dense
        if not is_pale:
            guide = self._guides[track] = Guide(style, dense)
            return guide.lanes
        if dense and not is_alone and track.role is OWN_ROUTE:
            return []  # two whole routes would fill every corridor
        style = SLIM[style] if dense else style
        pale = style._replace(colour=PALE[style.colour], width=min(style.width, WIDEST_PALE))
        step, fork = self._replay.step, self._replay.fork
        return [Lane(pale, lane_cells(track.run if step < fork else track.run.since(fork)))]

    def _draw_board(
        self, canvas: Canvas, board: Board, tracks: list[Track], pins: dict[Cell, str]
    ) -> None:
        john = tracks[0].john
        arrows = [arrow for track in tracks for arrow in self._arrows[track]]
        for track in tracks:
            if guide := self._guides.get(track):
                guide.show(track.run, self._replay.step)
        replay, reason = self._replay, reason_on_show(self._replay)
        rings = marks.rings(replay, reason, pins, board.dense) if reason else {}
        with board.drawing(canvas, john.spot, john.state.chests):
            self._keep_minimap_off(board, [*pins, *(arrow.cells[-1] for arrow in arrows)])
            draw_shade(canvas, board, marks.shaded(reason, self._level) if reason else [])
            for arrow in arrows:
                arrow.draw_shaft(canvas, board)
            move = marks.better_move(reason) if reason else None
            if move and not replay.shows_best and not self._shows_exchange:
                fork = replay.review.run.states[replay.fork].cell
                board.draw_arrow(canvas.surface, neighbour(fork, move), move)
            for cell, colour in rings.items():
                draw_ring(canvas, board, cell, colour)
            for arrow in arrows:
                if arrow.stop:
                    draw_ring(canvas, board, arrow.stop, arrow.colour)
                arrow.draw_heads(canvas, board)
            john.draw(canvas.surface, board)
            if not john.walking:
                board.label_tunnel(canvas, john.state.cell)
            things: list[Spot] = [
                john.state.cell,
                *pins,
                *(() if board.dense else john.state.chests),
            ]
            if ways := exchange_on_show(replay):
                way = ways.own if tracks[0].role is OWN_ROUTE else ways.shorter
                things += marks.draw_order(canvas, board, ways, way, tracks[0].colour)
            letters = {cell: (letter, rings[cell]) for cell, letter in pins.items() if letter}
            marks.draw_labels(canvas, board, letters, arrows, things)
            if self._in_full and board.camera.tile >= SMALLEST_TO_READ * canvas.scale:
                tracks[0].number(canvas, board)
        if self._has_legend:
            draw_legend(canvas, board.rect, tracks, self._palette)

    def _draw_dividers(self, canvas: Canvas) -> None:
        """Draws a line between boards side by side. One above another has its legend between."""
        for board, _ in self._shown:
            left, top, height = board.rect.left, board.rect.top, board.rect.height
            if left > self.board.rect.left:
                line = FRect(left - DIVIDER / 2, top, DIVIDER, height)
                canvas.fill(line.union(line.move(0, -LEGEND_HEIGHT)), FAINT)

    def _keep_minimap_off(self, board: Board, cells: Iterable[Cell]) -> None:
        """Hides the minimap beside an exchange, and while it would cover one of some cells, unless
        the player set the view."""
        board.minimap.hidden = False
        if not board.camera.dragged:
            covered = board.minimap.rect(board.rect)
            covers_cell = any(covered.colliderect(board.box(cell)) for cell in cells)
            board.minimap.hidden = self._shows_exchange or covers_cell


def _extent(ways: Exchange) -> tuple[int, int]:
    """The columns and rows that an exchange spans, with a wall on each side."""
    rows, columns = zip(*ways.own.run.cells, *ways.shorter.run.cells, strict=True)
    return max(columns) - min(columns) + 3, max(rows) - min(rows) + 3


def _tile_size(size: tuple[int, int], area: FRect) -> float:
    """The tile that fits so many columns and rows, under their legend, in an area."""
    across = area.width / (size[0] + BORDERS)
    down = (area.height - LEGEND_HEIGHT) / (size[1] + BORDERS)
    return min(across, down)
