"""The running game in Chromium. A frame's work is one call of `App.frame`."""

import json
import textwrap
from contextlib import contextmanager
from functools import partial
from random import Random
from statistics import median

from benchmarks.mazes import maze
from benchmarks.starting import baseline
from game.maze import MOVE_NAMES, OPPOSITE, Run, counted, exits, format_level
from game.maze.level import MAX_CHESTS
from game.session.play.help import HINTS
from game.solver import Solver, finish, solve
from tests.support.browser.browsing import Player, chromium, pressing, served, static_host
from tests.support.widths import width_of

THINKING = [
    ("scatter", 30, 12),
    ("braided", 100, 12),
    ("perfect", 256, 12),
    ("braided", 41, 50),
    ("open", 256, 255),
    ("perfect", 256, 255),
]
DENSE = [("braided", 21, 4), ("braided", 41, 4), ("perfect", 255, 1)]  # each with its width
RUN_STEPS, SLIP_CHANCE, SEEDS = 400, 0.25, 1000
REVIEW = """
from game.maze import Run
from game.session.play.replay import Replay
from game.ui.scenes.play.review import ReviewScene
def go_over(game, moves):
    global review
    review = yield from game.review(Run.of(game.mode.level, moves))
"""
FULL_HD = {"viewport": {"width": 1920, "height": 1080}}
# Each frame: when it began, its work, whether it drew, and whether it left the solver busy.
MAP_WAIT_MS = 1500  # the map is painted as frames are drawn, with no job to wait for
RECORD = """
import json, time
log, plain_frame, plain_present = [], app.frame, app.host.present
def frame(seconds):
    global drew
    drew, began = False, time.perf_counter()
    plain_frame(seconds)
    log.append([began * 1000, (time.perf_counter() - began) * 1000, drew, bool(app.scene.jobs)])
def present():
    global drew
    drew = True
    plain_present()
app.frame, app.host.present = frame, present
"""


@contextmanager
def playing(browser, scratch, level):
    (scratch / "level.maze").write_text(format_level(level))
    with served(scratch / "level.maze") as url, browser.new_context(**FULL_HD) as context:
        player = Player(context, url)
        player.page.wait_for_timeout(3000)  # a first visit is still storing the site
        player.python(RECORD)
        yield player
        assert not player.errors, player.errors


def record(player, action, wait=0):
    """The frames that drew or thought, from an action until the solver rests or `wait` ms pass."""
    player.python("log.clear()")
    action()
    player.page.wait_for_timeout(wait or 100)
    while not wait and player.python("bool(app.scene.jobs)"):
        player.page.wait_for_timeout(100)
    return [frame for frame in json.loads(player.python("json.dumps(log)")) if frame[2] or frame[3]]


def span(frames):
    """Milliseconds from the start of the first frame to the end of the solver's last."""
    last = frames[min(sum(frame[3] for frame in frames), len(frames) - 1)]
    return last[0] + last[1] - frames[0][0]


def take_every_hint(player):
    """Leaves Hint at its last step, which needs the whole route. Gives the frames of the first."""
    idea = record(player, lambda: player.press("h"))
    record(player, lambda: player.press(*"h" * (len(HINTS) - 1)))
    return idea


def frames(scratch):
    """Frame work at 1920x1080 while John walks the route shown, for 12 s."""
    baseline(scratch / "baseline")
    with chromium() as browser:
        with static_host(scratch / "baseline") as url, browser.new_context(**FULL_HD) as context:
            (page := context.new_page()).goto(url)
            floor = page.wait_for_function("window.medianFrameMs", polling=500).json_value()
        yield "page", "median", "against baseline", "99th percentile", "frames drawn in 1 s at rest"
        yield "baseline", f"{floor:.1f} ms", "1.0", "", "60"
        for size in 100, 256:
            with playing(browser, scratch, maze("braided", size, 5, 41)) as player:
                record(player, lambda: player.press("b"))
                costs = sorted(
                    frame[1] for frame in record(player, lambda: player.press("g"), 12_000)
                )
                record(player, lambda: player.press("g"), 2000)
                resting = len(record(player, lambda: None, 1000))
                middle, high = median(costs), costs[len(costs) * 99 // 100]
                yield (
                    f"{size}x{size}",
                    f"{middle:.1f} ms",
                    f"{middle / floor:.1f}",
                    f"{high:.1f} ms",
                    str(resting),
                )


def thinking(scratch):
    """The solver in play at 1920x1080: opening a level, wording its idea, and then the slowest
    of 8 random positions."""
    yield "level", "until at rest", "idea", "later hints, route and waste", "longest frame"
    with chromium() as browser:
        for kind, size, chests in THINKING:
            level = maze(kind, size, chests, 63)
            with playing(browser, scratch, level) as player:
                opening = record(player, lambda: player.python("app.router.start()"))
                player.press("p")
                idea = take_every_hint(player)
                hints, run, random = [], Run.of(level), Random(1)
                for _ in range(8):
                    run = run.then(move := random.choice(list(exits(level, run.state))))
                    # Both keys arrive in one frame, so the meter has no head start on the hint.
                    keys = pressing(MOVE_NAMES[move], "h")
                    hints.append(record(player, lambda keys=keys: player.python(keys)))
                longest = max(frame[1] for frames in [opening, idea, *hints] for frame in frames)
                name = f"{kind} {size}x{size}, {chests} chests"
                waits = in_frames(idea), in_frames(max(hints, key=span))
                yield name, f"{span(opening) / 1000:.2f} s", *waits, f"{longest:.0f} ms"


def dense(scratch):
    """255 chests in mazes of width up to 4, at 1920x1080. Each time has its longest frame."""
    yield "level", "width", "par", "hint", "review", "proven", "next mistake"
    with chromium() as browser:
        for kind, size, width in DENSE:
            level = narrow_maze(kind, size, width)
            with playing(browser, scratch, level) as player:
                moves = careless_moves(level)
                player.press("h", "r")  # a visit's first sound opens the audio device
                opening = record(player, lambda: player.python("app.router.start()"))
                hints = []
                for walk in textwrap.wrap(moves, RUN_STEPS // 8)[:-1]:
                    jump = "app.scene.john.jump(app.scene.game.run.state)"
                    record(player, partial(player.python, f"app.scene._walk({walk!r}); {jump}"))
                    hints.append(record(player, lambda: player.press("c")))  # a hint's search
                    player.press("c")
                # A new game, whose solver has not seen the run.
                player.press("r")
                record(player, lambda: player.python("app.router.start()"))
                player.python(REVIEW)
                begin = f"app.scene.jobs.start('review', go_over(app.scene.game, {moves!r}))"
                review = record(player, partial(player.python, begin))
                proven = player.python("review.proven and app.scene.game.coach.par.proven")
                show = "app.router.open(ReviewScene(app.context, Replay(review, print), print))"
                mistakes = [record(player, partial(player.python, show))]
                mistakes += [record(player, lambda: player.press("ArrowDown")) for _ in range(4)]
                yield (
                    f"{kind} {size}x{size}",
                    str(width),
                    slowest([opening]),
                    slowest(hints),
                    slowest([review]),
                    "yes" if proven else "no",
                    slowest(mistakes),
                )


def narrow_maze(kind, size, width):
    """The first maze of a kind that has room for 255 chests, and this width."""
    for seed in range(SEEDS):
        try:
            level = maze(kind, size, MAX_CHESTS, seed)
        except ValueError:  # too little floor
            continue
        if width_of(level) == width:
            return level
    raise ValueError(f"no {kind} {size}x{size} maze has width {width}")


def careless_moves(level):
    """The best route, but for a random step now and then, until there are RUN_STEPS."""
    solver, run, random = Solver(level), Run.of(level), Random(1)
    while run.steps < RUN_STEPS and not run.complete:
        if random.random() < SLIP_CHANCE:
            run = run.then(random.choice(list(exits(level, run.state))))
        else:
            plan = finish(solver.plan(run.state))
            run = run.then(finish(solver.moves(run.state, plan, limit=1)))
    return run.moves


def slowest(waits):
    longest = max(frame[1] for frames in waits for frame in frames)
    return f"{max(map(span, waits)):,.0f} ms ({longest:.0f})"


def in_frames(frames):
    return f"{span(frames):.0f} ms, {counted(1 + sum(frame[3] for frame in frames), 'frame')}"


def screens(scratch):
    """Each screen at 1920x1080, from the input to the end of its work (and its longest frame)."""
    columns = {}
    with chromium() as browser:
        for size, chests in (30, 8), (100, 8), (256, 30):
            level, times = maze("braided", size, chests, 29), {}
            with playing(browser, scratch, level) as player:

                def time(name, action, wait=0, times=times):
                    frames = record(player, action, wait)
                    times[name] = f"{span(frames):.0f} ms ({max(frame[1] for frame in frames):.0f})"

                best = solve(level).moves
                record(player, lambda: player.press("ArrowUp", "r"))
                player.python(f"app.scene.game.walk({best[0] + OPPOSITE[best[0]] + best!r})")
                time("result", lambda: player.press("Enter"))
                player.page.wait_for_timeout(1000)
                time("review", lambda: player.press("v"))
                player.press("Escape", "Escape")
                time("menu", lambda: player.press("Escape"))
                player.click("Edit a copy")
                time("editor", lambda: player.click("Go ahead"))
                middle = range(size // 2, size // 2 + 9)
                cells = [player.cell(r, c) for r in middle for c in middle if level[r, c] == "#"][
                    :9
                ]
                edits = [record(player, lambda at=at: player.point(*at)) for at in cells]
                times["analysis after an edit, slowest of 9"] = (
                    f"{max(map(span, edits)):.0f} ms ({max(f[1] for e in edits for f in e):.0f})"
                )
                time("level select", lambda: player.click("Levels"))
                time("map", lambda: player.press("t"), wait=MAP_WAIT_MS)
            columns[f"{size}x{size}, {chests} chests"] = times
    yield "screen", *columns
    for name in times:
        yield name, *(column[name] for column in columns.values())
