"""Where John is and what lies round him, in words, for a screen reader."""

from game.maze import MOVE_NAMES, MOVES, Level, Run, exits, neighbour, place
from game.maze.rules import Barrier, Step
from game.maze.tiles import FLOWS, GATES, KEYS, PLAIN_SYMBOLS, tile_name
from game.ui.drawing.ground.treasure import keys_held


def position(run: Run) -> list[str]:
    """The facts about the end of a run, each without its full stop."""
    level, state = run.level, run.state
    facts = []
    if run.steps and len(run.passed[-1]) > 1:
        facts.append(f"Went by {_ride(level, Step(state, run.passed[-1]))}")
    where = place(state.cell).capitalize()
    if level[state.cell] not in KEYS and (tile := _name(level[state.cell])):
        where += f", on {tile}"
    facts.append(where)
    if level.keys:
        held = ", ".join(keys_held(level, state.chests)).upper()
        facts.append(f"Keys: {held or 'none'}")
    steps = exits(level, state)
    ways = [MOVE_NAMES[move] + _describe_step(run, step) for move, step in steps.items()]
    facts.append(f"Open: {', '.join(ways) or 'none'}")
    for move in MOVES:
        if run.barrier(move) is Barrier.SHUT_GATE:
            ahead = level[neighbour(state.cell, move)]
            facts.append(f"Gate {ahead} is shut, {MOVE_NAMES[move]}")
        elif run.barrier(move) is Barrier.CURRENT:
            facts.append(f"A current flows against John, {MOVE_NAMES[move]}")
    return facts


def _describe_step(run: Run, step: Step) -> str:
    """In brackets, any tile that a step meets, and where a ride ends."""
    end = step.state.cell
    if len(step.cells) > 1:
        return f" ({_ride(run.level, step)}, to {place(end)})"
    key_is_gone = run.level[end] in KEYS and end not in run.state.chests
    name = _name(run.level[end])
    return f" ({name})" if name and not key_is_gone else ""


def _ride(level: Level, step: Step) -> str:
    """The kinds of tile that carry John in a step, each named once."""
    tiles = [level[cell] for cell in step.cells[:-1]]
    names = ["current" if tile in FLOWS else _name(tile) for tile in tiles]
    return " and ".join(dict.fromkeys(names))


def _name(tile: str) -> str:
    """A tile that John can stand on; nothing for a plain one."""
    if tile in FLOWS:
        return f"a current that flows {MOVE_NAMES[FLOWS[tile]]}"
    if tile in GATES:
        return f"open {tile_name(tile)}"
    return "" if tile in PLAIN_SYMBOLS else tile_name(tile)
