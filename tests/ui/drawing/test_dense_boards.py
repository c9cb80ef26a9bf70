"""Boards full of treasure can be read."""

import pygame
import pytest

from benchmarks.mazes import maze
from game.maze import OPPOSITE, Level, Run, neighbour
from game.session.modes import PackLevel, Standalone
from game.session.play.replay import Replay
from game.solver import finish, score, solve
from game.ui.drawing.board.board import Board
from game.ui.drawing.board.guides import NUMBERS_AHEAD, STEPS_AHEAD
from game.ui.drawing.board.john import STEP_SECONDS, John
from game.ui.drawing.board.picture import LARGEST_TILE, picture
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.ground.thumbnails import thumbnail
from game.ui.drawing.ground.treasure import is_dense
from game.ui.drawing.theme import BLUE, GOLD, ORANGE, PALE, PALETTES, palette_for
from tests.support.desk import Desk
from tests.support.levels import DRAGON, WORLD
from tests.support.pixels import pixels_of, play, settle, shows
from tests.support.slow import sweep

CORRIDOR = Level(("@" + "$" * 20,))
SIZES = (390, 844), (780, 300), (1280, 720)


def in_view(desk, cells):
    board = desk.scene.board
    view = board.camera.view.inflate(-board.camera.tile, -board.camera.tile)
    minimap = desk.app.context.canvas.pixels(board.minimap.rect(board.rect).inflate(40, 40))
    return [
        cell
        for cell in cells
        if view.collidepoint(board.centre(cell)) and not minimap.collidepoint(board.centre(cell))
    ]


@pytest.fixture
def badges(monkeypatch):
    """The texts of the badges that have been drawn."""
    drawn, plain = set(), Board.badge

    def note(board, canvas, text, *rest, **options):
        drawn.add(text)
        plain(board, canvas, text, *rest, **options)

    monkeypatch.setattr(Board, "badge", note)
    return drawn


def test_only_the_bonus_world_has_its_palette():
    assert palette_for(WORLD).name == "hoard"
    texts = "", "a", "b", "c", "d", "e", "My Hoard", "hoard", "Palace hoard"
    names = "garden crypt lagoon mine glacier palace glacier glacier palace"
    assert [palette_for(text).name for text in texts] == names.split()


@pytest.mark.parametrize("size", SIZES)
def test_a_route_and_the_coins_do_not_hide_each_other(size, tmp_path, badges):
    desk = play(Desk(tmp_path, size=size), PackLevel.of(DRAGON))
    desk.press("b")
    settle(desk, 1)
    route = desk.scene.game.coach.shown()
    ahead = in_view(desk, route.cells[2:STEPS_AHEAD])
    later = in_view(desk, set(route.cells) - set(route.cells[: STEPS_AHEAD + 1]))
    assert len(ahead) > 3 and len(later) > 20 and not badges
    assert all(shows(desk, cell, BLUE) for cell in ahead)
    assert all(shows(desk, cell, PALE[BLUE]) for cell in later)
    clear_of_the_flag = {route.state.cell, neighbour(route.state.cell, "U")}
    assert all(shows(desk, cell, GOLD) for cell in {*ahead, *later} - clear_of_the_flag)


def test_a_coin_leaves_nothing_behind(desk):
    def start_of_the_corridor(level):
        play(desk, Standalone(level)).walk("R" * 6)
        settle(desk, 2)
        area = pygame.Rect(desk.scene.board.centre((-1, 0)), (200, 120))
        return pygame.image.tobytes(desk.app.context.canvas.surface.subsurface(area), "RGB")

    bare = Level(("@....." + "$" * 15,))
    assert start_of_the_corridor(CORRIDOR) == start_of_the_corridor(bare)


def test_coins_are_celebrated_one_at_a_time(desk, monkeypatch):
    run = Run.of(CORRIDOR, "R" * 8)
    john, sounds = John(CORRIDOR, run.states[0]), set()
    john.walk(run)
    while john.walking:
        sounds |= john.update(STEP_SECONDS / 2)
    board, stamps = Board(CORRIDOR, PALETTES[0]), []
    monkeypatch.setattr(board, "stamp", lambda _, name, spots, size: stamps.append(name))
    john.draw(desk.app.context.canvas.surface, board)
    assert sounds == {"coin"} and stamps == ["coin", "sparkle"]


def test_a_dash_runs_over_coins_to_the_next_junction(desk):
    play(desk, Standalone(Level(("@" + "$" * 15, "#####$" + "#" * 10)))).press("shift+right")
    assert desk.scene.game.run.moves == "RRRRR"


def test_of_many_chests_only_the_next_are_numbered(desk, badges):
    level = maze("perfect", 41, 60, 1)
    play(desk, Standalone(level)).press("b")
    assert not is_dense(level) and badges == {str(n + 1) for n in range(NUMBERS_AHEAD)}


def test_the_editor_changes_to_coins_and_back(desk, badges):
    desk.app.router.edit(desk.app.session.drafts.of(Level(("@" + "$" * 12 + "..",))))
    settle(desk)
    assert len(badges - {"idle"}) == 12
    desk.press("3")
    desk.stroke((0, 13))
    badges.clear()
    desk.scene.refresh()
    settle(desk)
    assert not badges and all(shows(desk, (0, column), BLUE) for column in range(1, 13))
    desk.press("z")
    settle(desk)
    assert len(badges - {"idle"}) == 12


def test_a_picture_numbers_every_tenth_coin_and_flags_the_last(desk, badges):
    image = picture(CORRIDOR, PALETTES[0], "R" * 20)
    over_the_last = pygame.Rect(21 * LARGEST_TILE, 0, LARGEST_TILE, LARGEST_TILE)
    assert badges == {"10"} and pixels_of(BLUE, image, over_the_last)


def test_a_thumbnail_and_the_minimap_keep_their_walls(desk):
    level, palette = maze("perfect", 21, 240, 1), PALETTES[0]
    empty = Level(tuple(row.replace("$", ".") for row in level.rows))

    def walls(shown):
        canvas = Canvas(pygame.Surface((400, 300)), 1)
        board = Board(shown, palette)
        board.place(canvas, canvas.rect)
        board.minimap.draw(canvas, canvas.rect, shown.john, shown.chests)
        images = canvas.surface, thumbnail(shown, palette, 110, 110)
        return [pixels_of(palette.top, image) for image in images]

    for full, bare in zip(walls(level), walls(empty), strict=True):
        assert full > 0.9 * bare > 0


@pytest.mark.parametrize("size", SIZES)
def test_a_review_shows_both_ways_on_from_a_mistake(size, tmp_path, badges):
    desk = play(Desk(tmp_path, size=size), PackLevel.of(DRAGON))
    run = sweep(DRAGON.level)
    desk.scene.game.walk(run.moves)
    desk.wait(6)
    desk.press("v", "b", "down")
    settle(desk, 1)
    review, surface = score(run.level, run.moves), desk.app.context.canvas.surface
    mistake = review.by_cost[1]
    assert f"At step {mistake.step - 1} " in desk.status
    assert not badges
    onward = in_view(desk, run.cells[mistake.step - 1 : mistake.step + 1])
    assert onward and any(shows(desk, cell, ORANGE) for cell in onward)
    assert pixels_of(BLUE, surface, desk.scene.middle.inflate(0, -80)) > 100
    timeline = desk.scene._panel.timeline
    gold = pixels_of(GOLD, surface, timeline) / timeline.width
    assert 0.5 < gold < 4  # a thin band, with gaps


def test_the_route_from_a_mistake_is_worked_out_in_slices():
    level = maze("perfect", 61, 30, 1)
    moves = solve(level).moves[:4]
    review = score(level, "".join(move + OPPOSITE[move] + move for move in moves))
    replay = Replay(review, on_help=print)
    replay.seek(review.mistakes[-1].step - 1)
    assert replay.fork > replay.first_fork and replay.best is None
    job = replay.find_best()
    next(job)
    finish(job)
    assert replay.best.moves == review.run.moves[: replay.fork] + replay.mistake.better
