"""Another tool's maze while its legend is being set: the token in hand, and the choices so far."""

from typing import NamedTuple

from game.design.legend import Legend, Source, completed, sketch
from game.design.pairs import TUNNELS_IN_TURN
from game.maze import JOHN, Cell, Level
from game.maze.tiles import GATE_OF, KEYS


class Choices(NamedTuple):
    named: Legend  # only what the designer has set, which outlasts a change of layer
    scatter: int | None = None  # chests
    throw: int = 0  # the seed of the scattering


class ImportSession:
    """A token has a tile only if the designer or its format names one. Nothing is guessed."""

    def __init__(self, source: Source) -> None:
        self.choices = Choices({})
        self.past: list[tuple[Choices, str]] = []  # each with the token that was in hand
        self.change_source(source)

    @property
    def unset(self) -> list[str]:
        return [token for token in self.tokens if token not in self.legend]

    @property
    def lacks_john(self) -> bool:
        return JOHN not in self.legend.values() and self.choices.scatter is None

    @property
    def level(self) -> Level | None:
        """The result, once there is no error. Its tiles may have flaws, as any draft's may."""
        if self.sketch.errors:
            return None
        return Level(self.sketch.rows, **{**self.source.fields, "title": self.source.title})

    def change_source(self, source: Source) -> None:
        """Goes on with another layer."""
        self.source, self.tokens = source, list(source.counts)
        self._apply(self.choices)
        self.token = (self.unset or self.tokens)[0]

    def pick(self, cell: Cell) -> None:
        """Takes the token in a cell in hand."""
        row, column = cell
        self.token = self.source.tokens[row][column]

    def pick_next(self, step: int) -> None:
        """Takes the token that is so far down the list, which is a ring."""
        self.token = self.tokens[(self.tokens.index(self.token) + step) % len(self.tokens)]

    def set(self, symbol: str) -> None:
        """Gives the token in hand a tile. If it had none, goes on to the next that has none."""
        was_unset = self.token not in self.legend
        self._name({self.token: symbol})
        if was_unset and self.unset:
            while self.token in self.legend:
                self.pick_next(1)

    def set_rest(self, symbol: str) -> None:
        self._name(dict.fromkeys(self.unset, symbol))

    def scatter(self, chests: int | None) -> None:
        """Scatters so many chests, and John if there is none, anew each time; or else nothing."""
        self._choose(self.choices._replace(scatter=chests, throw=self.choices.throw + 1))

    def undo(self) -> None:
        choices, token = self.past.pop()
        self._apply(choices)
        if token in self.source.counts:
            self.token = token

    def keys_on_offer(self) -> list[str]:
        """Those whose key or gate another token is, and one new one."""
        used = self._used_by_others()
        return _and_one_more([key for key in KEYS if key in used or GATE_OF[key] in used], KEYS)

    def tunnels_on_offer(self) -> list[str]:
        """Those that another token is, and one new one."""
        used = self._used_by_others()
        return _and_one_more([each for each in TUNNELS_IN_TURN if each in used], TUNNELS_IN_TURN)

    def _used_by_others(self) -> frozenset[str]:
        return frozenset(symbol for token, symbol in self.legend.items() if token != self.token)

    def _name(self, tiles: Legend) -> None:
        self._choose(self.choices._replace(named={**self.choices.named, **tiles}))

    def _choose(self, choices: Choices) -> None:
        if choices != self.choices:
            self.past.append((self.choices, self.token))
            self._apply(choices)

    def _apply(self, choices: Choices) -> None:
        self.choices = choices
        self.legend = completed(self.source, choices.named)
        self.sketch = sketch(self.source, self.legend, choices.scatter, str(choices.throw))


def _and_one_more(used: list[str], symbols: tuple[str, ...]) -> list[str]:
    free = [symbol for symbol in symbols if symbol not in used]
    return used + free[:1]
