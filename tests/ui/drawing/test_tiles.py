"""What is seen, heard and said of keys, gates, ice, currents and tunnels."""

from itertools import combinations
from math import dist
from string import ascii_lowercase

import pygame
import pytest

from game.maze import Level, Run, format_level
from game.maze.tiles import GATES, KEYS, TUNNELS
from game.session.modes import Standalone
from game.session.store.settings import Setting
from game.ui import sounds
from game.ui.drawing.board.picture import picture
from game.ui.drawing.ground import pairs
from game.ui.drawing.ground.lanes import BEST, Lane, Piece, lane_cells
from game.ui.drawing.ground.terrain import MARGIN, Terrain
from game.ui.drawing.theme import BLUE, ICE_COLOURS, PALETTES, WATER_COLOURS
from tests.support.browser.browsing import served
from tests.support.desk import Desk
from tests.support.pixels import cell_pixels, pixels_of, play, raw, settle, shows
from tests.support.tour import SIZES

EVERY_TILE = Level(("@~~~.>>_#1.$", "#######a####", "#######A.1##"))
TRAP = Level(("$.@" + ">" * 12 + ".$",))
FRAME = 1 / 60


@pytest.fixture
def heard(monkeypatch):
    """The sounds that have been made. Each is played too, so its file must be there."""
    names, plain = [], sounds.play
    monkeypatch.setattr(sounds, "play", lambda name: (names.append(name), plain(name)))
    return names


def frames_of_motion(desk):
    while desk.scene.john.walking:
        yield desk.scene.john
        desk.app.frame(FRAME)


def test_pairs_of_one_colour_differ_by_their_mark_at_a_phones_size(desk, monkeypatch):
    monkeypatch.setattr(pairs, "colour", lambda _: "#ff7a70")
    kinds = (pairs.key_chest, KEYS), (pairs.sprite, GATES), (pairs.sprite, TUNNELS)
    for draw, symbols in kinds:
        assert len({raw(draw(symbol, 23)) for symbol in symbols}) == len(symbols)
    for draw in pairs.sprite, pairs.key_chest:
        draw.cache_clear()


@pytest.mark.parametrize("palette", PALETTES, ids=lambda palette: palette.name)
def test_ice_and_water_are_like_no_floor_or_wall(palette):
    for pool in ICE_COLOURS[0], WATER_COLOURS[0]:
        for ground in palette.floor, palette.floor2, palette.top:
            assert dist(pygame.Color(pool), pygame.Color(ground)) > 45


def test_each_tile_has_its_own_picture(desk):
    level = Level(("@#.#~#^#_#<#>#A#a#$#1",))
    image = picture(level, PALETTES[0])
    side = image.height // 3
    middles = [
        pygame.Rect((column + 1) * side, side, side, side).inflate(-side // 3, -side // 3)
        for column in range(0, level.width, 2)
    ]
    for one, other in combinations(middles, 2):
        assert raw(image.subsurface(one)) != raw(image.subsurface(other))


def test_the_flat_overview_has_the_tiles_and_drops_an_open_gate(desk):
    terrain, palette = Terrain(Level(("@~>Aa",))), PALETTES[0]

    def colours():
        image = terrain.overview(palette)
        return [image.get_at((MARGIN + column, MARGIN)) for column in range(4)]

    expected = [palette.floor, ICE_COLOURS[0], WATER_COLOURS[0], pairs.colour("A")]
    assert colours() == list(map(pygame.Color, expected))
    terrain.opened = frozenset("A")
    assert colours()[3] == pygame.Color(palette.floor)


def test_a_gate_opens_with_its_key_and_shuts_on_undo(desk):
    play(desk, Standalone(Level(("@a...A.B$", "b########"))))
    shut, other = cell_pixels(desk, (0, 5)), cell_pixels(desk, (0, 7))
    desk.walk("R")
    settle(desk, 1)
    assert cell_pixels(desk, (0, 5)) != shut and cell_pixels(desk, (0, 7)) == other
    desk.press("z")
    assert cell_pixels(desk, (0, 5)) == shut


def test_the_editor_draws_a_gate_with_no_key_shut(desk):
    def gate_in(row):
        desk.app.router.edit(desk.app.session.drafts.of(Level((row,))))
        settle(desk)
        board = desk.scene.board
        return board.ground.terrain.gate_or_tunnel((0, 1), 30)

    assert gate_in("@A.1$") is gate_in("@Aa.$") is pairs.sprite("A", 30)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [1, 26])
def test_a_key_in_hand_is_lit_off_the_board(size, count, tmp_path):
    keys = ascii_lowercase[:count]
    desk = play(Desk(tmp_path, size=size), Standalone(Level((f"@{keys}$", f"#{keys.upper()}#"))))
    canvas = desk.app.context.canvas

    def lit():
        off_board = canvas.surface.copy()
        off_board.fill("black", desk.scene.board.camera.view)
        return pixels_of(pairs.colour("a"), off_board)

    before = lit()
    desk.walk("R")
    settle(desk, 0.3)
    assert lit() > before and "Keys: A." in desk.status


def test_a_dense_board_shows_its_keys(desk):
    play(desk, Standalone(Level(("@" + "$" * 14 + "bB$",))))
    assert desk.scene.board.dense and shows(desk, (0, 15), pairs.colour("b"))


@pytest.mark.parametrize("calm", [False, True])
def test_each_tile_is_heard_and_named(desk, heard, calm):
    if calm:
        desk.app.session.settings.toggle(Setting.LESS_MOTION)
    play(desk, Standalone(EVERY_TILE))
    assert "Keys: none. Open: right (ice, to row 1, column 5)." in desk.status
    for moves, noises, words in [
        ("R", {"slide"}, "Went by ice. Row 1, column 5."),
        ("R", {"current", "key", "gate"}, "down (open gate A). A current flows against John, up."),
        ("DR", {"step"}, "right (tunnel 1, to row 1, column 10)"),
        ("R", {"tunnel"}, "Went by tunnel 1. Row 1, column 10, on tunnel 1. Keys: A."),
    ]:
        heard.clear()
        desk.walk(moves)
        assert desk.scene.john.busy is not calm
        settle(desk, 1.5)
        assert set(heard) == noises and words in desk.status


def test_a_shut_gate_rattles(desk, heard):
    play(desk, Standalone(Level(("a@A$",)))).walk("R")
    assert heard == ["locked"] and "Open: left (key A). Gate A is shut, right." in desk.status


def test_a_slide_is_quicker_than_a_walk(desk):
    def frames(row):
        play(desk, Standalone(Level((row,)))).walk("R")
        return len(list(frames_of_motion(desk)))

    assert frames("@~~~~~~~.$") < 8 * frames("@.$") * 0.75


def test_john_does_not_cross_the_board_by_tunnel_and_the_view_follows(desk):
    play(desk, Standalone(Level(("@1" + "#" * 200 + "1.$",)))).walk("R")
    columns = {john.spot[1] for john in frames_of_motion(desk)}
    assert 202 in columns and not any(1 < column < 202 for column in columns)
    settle(desk, 2)
    board = desk.scene.board
    assert board.camera.view.collidepoint(board.centre((0, 202)))


def test_a_still_screen_draws_nothing(desk, monkeypatch):
    play(desk, Standalone(EVERY_TILE)).walk("RR")
    settle(desk, 2)
    monkeypatch.setattr(desk.host, "present", lambda: pytest.fail("a frame was drawn"))
    desk.wait(1)


def test_a_lane_breaks_between_twins_that_are_side_by_side():
    lane = Lane(BEST, lane_cells(Run.of(Level(("@11$",)), "RR")))
    lane.advance()
    assert list(lane.pieces[0, 1]) == [Piece("R", None)]
    assert list(lane.pieces[0, 2]) == [Piece(None, "R")]


def test_the_route_follows_a_ride_and_the_hint_shows_its_end(desk):
    play(desk, Standalone(EVERY_TILE))
    bare = cell_pixels(desk, (0, 4))
    desk.press(*"hhhh")
    settle(desk)
    assert shows(desk, (0, 1), BLUE) and cell_pixels(desk, (0, 4)) != bare
    desk.press("b")
    settle(desk)
    assert all(shows(desk, (0, column), BLUE) for column in range(1, 8))


def test_walk_waits_for_a_ride(desk):
    play(desk, Standalone(Level(("@" + "~" * 15 + "....$",)))).press("g")
    desk.wait(0.6)
    assert desk.scene.john.riding and desk.scene.game.run.steps == 1
    desk.wait(2)
    assert "Solved" in desk.status


@pytest.mark.parametrize(
    ("row", "column", "ends"),
    [("@..1#.1.$", 3, 6), ("@..1#.1.$", 6, 6), ("@..>>>..$", 3, 6), ("@..~~~..$", 3, 6)],
)
def test_a_tap_on_a_far_tunnel_or_ride_takes_it(desk, row, column, ends):
    play(desk, Standalone(Level((row,)))).stroke((0, column))
    run = desk.scene.game.run
    assert (run.moves, run.state.cell) == ("RRR", (0, ends))


@pytest.mark.parametrize("size", SIZES)
def test_stuck_is_shown_as_john_lands_and_the_board_keeps_its_place(size, tmp_path, heard):
    desk = play(Desk(tmp_path, size=size), Standalone(TRAP))
    board = desk.scene.board.rect.copy()
    desk.walk("R")
    assert desk.scene.game.coach.stuck
    assert not any("Stuck!" in desk.status for _ in frames_of_motion(desk))
    assert "Stuck!" in desk.status and heard[-1] == "stuck"
    assert desk.scene.board.rect == board
    desk.click("Go back")
    assert "Steps 0" in desk.status and "Stuck!" not in desk.status


def test_how_to_play_explains_only_the_tiles_in_play(desk):
    play(desk, Standalone(TRAP)).press("escape")
    desk.click("How to play")
    assert "A current carries" in desk.status and "On ice" not in desk.status


@pytest.mark.browser
def test_each_tile_played_in_chromium_with_a_way_back_from_being_stuck(visit, tmp_path):
    path = tmp_path / "tiles.txt"
    path.write_text(format_level(Level(("$@~~.>>_#1.$", "#######a####", "#######A.1##"))))
    with served(path) as url:
        player = visit(url)
        player.sees("Par 9", "right (ice, to row 1, column 5)")
        player.walk("R")
        player.sees("Went by ice")
        player.walk("R")
        player.sees("Went by current", "Keys: A.", "Stuck!")
        player.click("Go back")
        player.sees("Steps 1.", "Keys: none.")
        x, y = player.cell(0, 2)
        ice = player.picture().crop((x - 20, y - 20, x + 20, y + 20))
        assert max(ice.getcolors(40 * 40))[1] == pygame.Color(ICE_COLOURS[0])[:3]
        player.press("r")
        player.walk("LRRRD")
        player.sees("on open gate A")
        player.walk("RR")
        player.sees("Went by tunnel 1")
        player.walk("RR")
        player.sees("Solved")
