"""The review as it is drawn: the lesson, then why, then how."""

from random import Random

import pygame
import pytest

from benchmarks.mazes import maze
from game.maze import Level, Run
from game.session.modes import Standalone
from game.session.play.replay import Replay
from game.solver import Motif, Solver, finish, score, solve
from game.ui.drawing import art
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import BLUE, FAINT, GOLD, ORANGE, PURPLE
from game.ui.scenes.play.review import ReviewScene
from game.ui.widgets.review.lesson_text import LEAST_IN_FULL, LessonText, picture_of
from tests.support.desk import Desk
from tests.support.memory import FIRST
from tests.support.slow import SAMPLE, SAMPLE_WORSE

SIDEWAYS = 780, 300


def reviewing(tmp_path, level=SAMPLE, moves=SAMPLE_WORSE, size=(1280, 720)):
    desk = Desk(tmp_path, size=size)
    desk.app.router.play(Standalone(level))
    desk.game = desk.scene.game
    desk.game.walk(moves)
    desk.scene.john.jump(desk.game.run.state)
    desk.wait()
    if not desk.scene.is_card:
        desk.click("Result")
    desk.click("Review")
    return desk


def at_random(level):
    """The moves that take the chests in a random order."""
    run, solver, random = Run.of(level), Solver(level), Random(3)
    while not run.complete:
        run = run.then(finish(solver.path(run.state, random.choice(sorted(run.state.chests)))))
    return run.moves


def count(desk, colour, area=None):
    """How many pixels of the boards have a colour."""
    while desk.scene._comparison.unfinished:
        desk.wait()
    canvas = desk.app.context.canvas
    picture = canvas.surface.subsurface(canvas.pixels(area or desk.scene.middle))
    return pygame.mask.from_threshold(picture, colour, (2, 2, 2)).count()


def round_cell(desk, cell, tiles):
    board = desk.scene.board
    return board.box(cell).scale_by(tiles).clip(board.rect)


def test_it_opens_on_the_lesson_and_shows_more_only_when_asked(tmp_path):
    desk = reviewing(tmp_path)
    motif = score(SAMPLE, SAMPLE_WORSE).mistakes[0].reason.motif
    assert f"The lesson. {motif.title}. {motif.sentence} Step 5: " in desk.status
    assert "A is at row 1, column 1. B is at row 1, column 3." in desk.status
    assert "you can finish" not in desk.status and count(desk, ORANGE)
    desk.press("n", "v")
    assert not count(desk, PURPLE)
    desk.click("Why?")
    assert "you can finish in 12 steps" in desk.status
    assert "Only the bold parts differ: 4 steps in orange, 2 steps in blue." in desk.status
    assert count(desk, BLUE) > 500 and not count(desk, BLUE, round_cell(desk, (2, 2), 1))
    assert count(desk, ORANGE, round_cell(desk, (0, 0), 1.3))
    desk.click("Why?", "Show the best route", "Nearest")
    assert count(desk, BLUE) > 500 and count(desk, PURPLE) > 500
    assert "Always taking the nearest chest can take 12 steps." in desk.status


def test_the_first_screen_marks_the_dead_end_that_it_speaks_of(tmp_path):
    desk = reviewing(tmp_path)
    assert count(desk, GOLD, round_cell(desk, (2, 1), 1.1))
    assert not count(desk, GOLD, round_cell(desk, (2, 3), 1.1))


def test_why_draws_the_ride_that_was_missed(tmp_path):
    desk = reviewing(tmp_path, Level(("@....$", ">>>>>.")), "RRRRR")
    assert not count(desk, BLUE)
    desk.press("y")
    board, _ = desk.scene._comparison._shown[1]
    assert count(desk, BLUE, board.box((1, 3)))


def test_on_a_phone_the_two_ways_take_turns_on_one_board(tmp_path):
    level = Level(("$#######", ".######$", *[".######."] * 3, "....@..."))
    desk = reviewing(tmp_path, level, "LLLLUUUUUDDDDDRRRRRRRUUUU", size=(390, 844))
    desk.press("y")
    corridor = round_cell(desk, (5, 2), 0.9)
    assert desk.scene.board.rect.width == 390
    assert count(desk, BLUE, corridor) and not count(desk, ORANGE, corridor)
    desk.click("Your way")
    assert count(desk, ORANGE, corridor) and not count(desk, BLUE, corridor)
    desk.press("v")
    assert desk.scene.button("way 1").action.on and count(desk, BLUE, corridor)


@pytest.mark.parametrize(("size", "has_tabs"), [((1280, 720), False), ((390, 844), True)])
def test_the_ways_across_a_large_level_are_side_by_side_only_on_a_large_screen(
    tmp_path, size, has_tabs
):
    level = maze("braided", 15, 8, 2)
    desk = reviewing(tmp_path, level, at_random(level), size)
    desk.press("y")
    assert desk.scene._ways and bool(desk.scene.button("way 0")) == has_tabs


def test_dots_join_the_ends_of_a_tunnel(tmp_path):
    desk = reviewing(tmp_path, Level(("1@...$1", ".......")), "RRRR")
    desk.press("y")
    board, _ = desk.scene._comparison._shown[1]
    assert count(desk, BLUE, board.box((0, 3)))


def test_the_result_card_names_the_lesson(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    assert "You lost 2 steps. The lesson: End in the longest dead end." in desk.status


def test_with_no_room_for_the_whole_lesson_why_still_changes_what_is_shown(tmp_path):
    desk = reviewing(tmp_path, size=(320, 280))
    canvas, shown = desk.app.context.canvas, []
    for _ in range(2):
        words = canvas.surface.subsurface(canvas.pixels(desk.scene._panel.words))
        shown.append(pygame.image.tobytes(words, "RGB"))
        assert desk.scene.button("about")
        desk.press("y")
    assert shown[0] != shown[1]


def test_each_motif_has_a_picture_of_its_own(desk):
    pictures = {pygame.image.tobytes(art.sprite(picture_of(motif), 64), "RGB") for motif in Motif}
    assert len(pictures) == len(Motif)


def test_try_one_like_this_practises_the_motif_and_leads_back(tmp_path):
    desk = reviewing(tmp_path)
    review, motif = desk.scene, desk.scene._replay.reason.motif
    desk.click("Try one like this")
    desk.wait(0.1)
    assert desk.scene.game.mode.level.title == motif.title
    desk.click("Back to the review")
    assert desk.scene is review and not desk.game.attempt.result.helped


def test_try_again_goes_back_to_where_par_can_be_reached(tmp_path):
    desk = reviewing(tmp_path, Level(("..@....$",)), "RLRRLLLLRRRRRRR")
    desk.press("end")
    assert "Par was lost at step 2, so a retry goes back there." in desk.status
    desk.click("Try again from step 2")
    assert desk.game.run.moves == "R"


def test_after_par_it_shows_the_trap_and_then_the_players_own_run(tmp_path):
    desk = reviewing(tmp_path, moves=solve(SAMPLE).moves)
    assert "The trap that you avoided." in desk.status and "of 14." in desk.status
    assert "model players fell for it, and took 2 steps more than you." in desk.status
    desk.click("Why?")
    assert "the model player could have finished in 12" in desk.status
    desk.click("Show the best route", "Your run")
    assert "At step 0 of 12. Not a step wasted" in desk.status
    assert not desk.game.attempt.result.helped


def test_after_par_it_says_if_the_model_found_no_trap(tmp_path):
    desk = reviewing(tmp_path, Level(("@.$",)), "RR")
    assert desk.status.endswith("2 steps. The model found no trap on this level.")


@pytest.mark.parametrize(("keys", "helped"), [("", False), ("y", True), ("b", True), ("bb", True)])
def test_only_seeing_a_way_to_finish_makes_a_retry_helped(tmp_path, keys, helped):
    desk = reviewing(tmp_path)
    desk.press(*keys, "r")
    assert desk.game.attempt.result == (Run.of(SAMPLE, "DDLL"), helped)


def test_the_route_drawn_is_the_one_that_the_words_speak_of(tmp_path):
    level = maze("braided", 15, 8, 2)
    desk = reviewing(tmp_path, level, at_random(level))
    desk.press("y", "b")
    for mistake in desk.scene._review.by_cost:
        drawn = desk.scene._best.run
        assert drawn.moves[mistake.step - 1 :] == mistake.better
        assert f"you can finish in {drawn.steps} steps in all." in desk.status
        desk.press("down")


def test_the_arrows_are_bold_on_a_large_level_seen_whole(tmp_path):
    level = maze("perfect", 100, 6, 1)
    desk = reviewing(tmp_path, level, at_random(level))
    desk.press("b")
    desk.scene.board.camera.show_whole()
    desk.press("right")
    assert count(desk, ORANGE) > 500 and count(desk, BLUE) > 500


def test_why_brings_the_chests_that_it_names_into_view(tmp_path):
    level = maze("braided", 100, 6, 1)
    desk = reviewing(tmp_path, level, at_random(level), SIDEWAYS)
    desk.press("y")
    board, pins = desk.scene.board, desk.scene._lesson().labels
    john = desk.scene._replay.choice.states[0].cell
    assert pins and all(board.rect.contains(board.box(cell)) for cell in (john, *pins))


@pytest.mark.parametrize("keys", ["", "y", "yb"])
def test_a_phone_held_sideways_shows_all_13_rows_and_all_the_words(tmp_path, keys):
    level = maze("braided", 13, 8, 1)
    desk = reviewing(tmp_path, level, at_random(level), SIDEWAYS)
    desk.press(*keys)
    board = desk.scene.board
    assert all(board.rect.contains(board.box((row, 0))) for row in range(13))
    assert desk.scene.button("about") is None


@pytest.mark.parametrize("size", [(390, 844), SIDEWAYS], ids=str)
def test_chests_are_numbered_only_on_a_route_alone_and_stay_in_sight(tmp_path, size, monkeypatch):
    level, numbers, plain = maze("braided", 19, 20, 1), [], Canvas.text
    desk = reviewing(tmp_path, level, at_random(level), size)

    def note(canvas, text, *details):
        box = plain(canvas, text, *details)
        if text.isdigit() and desk.scene.board.rect.contains(box):
            numbers.append(box)
        return box

    desk.press("b")
    monkeypatch.setattr(Canvas, "text", lambda *given, **_: note(*given))
    desk.scene.paint(desk.app.context.canvas)
    assert not numbers
    monkeypatch.undo()
    desk.press("v")
    monkeypatch.setattr(Canvas, "text", lambda *given, **_: note(*given))
    desk.scene.paint(desk.app.context.canvas)
    middles = [desk.scene.board.box(chest).center for chest in level.chests]
    covered = [middle for middle in middles if any(box.collidepoint(middle) for box in numbers)]
    assert 0 < len(numbers) <= 6 and len(covered) <= 1


def test_a_run_is_gone_over_while_it_is_played(tmp_path):
    level = maze("braided", 15, 14, 1)
    moves, desk = at_random(level), Desk(tmp_path)
    desk.app.router.play(Standalone(level))
    desk.wait()
    game = desk.scene.game
    for walk in moves[:20], moves[20:-1]:
        game.walk(walk)
        desk.wait()
    assert all(game.coach.solver.known(state).proven for state in game.run.states[:-1])


def test_a_better_move_has_an_arrow(tmp_path):
    desk = reviewing(tmp_path, Level(("..@.$",)), "LLRRRR")
    desk.press("y")
    assert "Go right here" in desk.status
    assert count(desk, BLUE) == count(desk, BLUE, round_cell(desk, (0, 3), 1)) > 0


def test_the_review_scrubs_plays_and_tries_again(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.press("v")
    assert "At step 4 of 14. The lesson." in desk.status
    desk.press("space")
    desk.wait(3)
    assert "At step 14" in desk.status
    desk.press("up", "right", "left", "r")
    assert desk.scene.game.attempt.result == (Run.of(FIRST.level, "DDLL"), False)


def test_the_reviews_right_board_zooms_and_steers_like_the_left(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.press("v", "b")
    board = desk.scene.board
    x, y = board.centre((2, 0))
    desk.send(pygame.MOUSEMOTION, pos=(x + board.rect.width, y), rel=(0, 0), buttons=(0, 0, 0))
    desk.send(pygame.MOUSEWHEEL, precise_y=3)
    desk.wait()
    assert board.cell_at((x, y)) == (2, 0) and board.camera.zoomed
    before, minimap = board.camera.origin, board.minimap.rect(board.rect)
    desk.drag((minimap.right + board.rect.width - 1, minimap.top + 1))
    assert board.camera.origin != before


def test_a_friends_run_is_spoken_of_as_the_friends(desk):
    replay, context = Replay(score(SAMPLE, SAMPLE_WORSE), on_help=print), desk.app.context
    context.go.open(ReviewScene(context, replay, retry=None))
    desk.wait()
    assert "At step 0 of 14. The lesson." in desk.status
    desk.wait(4)
    assert "At step 14" in desk.status
    desk.press("y")
    said = desk.scene._lesson()
    assert "your friend" in said.advice and "you " not in f"{said.why} {said.advice}".lower()


def test_zoomed_in_the_two_boards_have_a_divider(tmp_path):
    desk = reviewing(tmp_path)
    desk.press("b")
    desk.send(pygame.MOUSEWHEEL, precise_y=5)
    desk.wait()
    board = desk.scene.board
    seam = pygame.FRect(board.rect.right - 1, board.rect.top, 2, board.rect.height)
    assert board.camera.zoomed and count(desk, FAINT, seam) >= board.rect.height


def test_both_mistakes_of_one_step_can_be_seen(tmp_path):
    desk = reviewing(tmp_path, Level(("$@.", "$~~")), "RDLU")
    seen = [desk.scene._lesson().heading]
    desk.press("down")
    seen.append(desk.scene._lesson().heading)
    assert seen[0] != seen[1] and all(heading.startswith("Step 1: ") for heading in seen)
    desk.press("up")
    assert desk.scene._lesson().heading == seen[0]


def test_the_room_that_the_motifs_sentence_leaves_goes_to_larger_text(tmp_path):
    desk = reviewing(tmp_path, size=(880, 560))
    desk.press("y")
    canvas, lesson, box = desk.app.context.canvas, desk.scene._lesson(), desk.scene._panel.words
    while LessonText(canvas, lesson, box, LEAST_IN_FULL, is_brief=False).fits:
        box.height -= 1
    assert LessonText.fitted(canvas, lesson, box)._size >= LEAST_IN_FULL
