"""Seeded small levels with every tile, and runs on them by players with different faults."""

from math import inf

from game.maze import Level, Run, flaws
from tests.support.review.searches import Searches

GROUNDS = ["...#", "....#", "....#~~~", ".......##^_<>", ".......##~~~^_<>", "~~~~#.."]
PILLARS = (  # a run on Hall of Pillars with three mistakes of order
    "UURRDRRRRDDLLDDRRLLLDLLLLLLULUULLUURRUULLRRRURRRUU"
    "RRRDDDRRRLLDDDDDDLDDDLLLLLLUUULUURRDUUULLUURUUU"
)


def any_level(random):
    """The searches of a level with no flaw, which may have no way to finish."""
    while True:
        height, width = random.randint(3, 6), random.randint(4, 7)
        cells = random.choices(random.choice(GROUNDS), k=height * width)
        things = "@" + random.choice(["$$", "$$$$", "$$$$$", "$$aA", "$$$aAA", "$aAAbB", "aAbBcC"])
        things += random.choice(["", "", "11", "1122"])
        for index, thing in zip(random.sample(range(len(cells)), len(things)), things, strict=True):
            cells[index] = thing
        level = Level(tuple("".join(cells[i : i + width]) for i in range(0, len(cells), width)))
        if not flaws(level):
            return Searches(level)


def small_level(random, has_trap=False):
    """The searches of a level that can be won; if asked, of one where John can get stuck."""
    while True:
        searches = any_level(random)
        if searches.left(searches.start) == inf:
            continue
        if not has_trap or inf in map(searches.left, searches.reach(searches.start)):
            return searches


def played(searches, random):
    """A run that may slip, dither, take a wrong order, get stuck or be left unfinished."""
    slips, dithers = random.choice([(0, 0), (0, 0), (0.1, 0), (0.3, 0), (0, 0.15), (0.1, 0.1)])
    whims = random.choice([0, 0.3, 1])
    is_careful = random.random() < 0.5  # never to get stuck
    limit = random.choice([70, 70, 70, 70, random.randint(1, 20)])
    run, target = Run.of(searches.level), None
    while not run.complete and run.steps < limit:
        state = run.state
        ways = {move: step.state for move, step in searches.exits(state).items()}
        if is_careful:
            ways = {move: at for move, at in ways.items() if searches.left(at) < inf}
        if not ways or (searches.left(state) == inf and random.random() < 0.3):
            break
        if not run.steps or run.states[-2].chests != state.chests:
            target = random.choice(sorted(state.chests)) if random.random() < whims else None
        back = [move for move, at in ways.items() if run.steps and at == run.states[-2]]
        if back and random.random() < dithers:
            moves = back
        elif random.random() < slips:
            moves = list(ways)
        else:
            far = {
                move: searches.distance(at, target) if target else searches.left(at)
                for move, at in ways.items()
            }
            moves = [move for move in far if far[move] == min(far.values())]
        run = run.then(random.choice(moves))
    return run
