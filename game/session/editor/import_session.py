"""Another tool's maze while its legend is being set: the selected token, and the choices so far."""

from collections.abc import Callable

from game.design.legend import GridNotFound, Legend, Source, colour_of, completed, sketch
from game.design.pairs import TUNNELS_IN_TURN
from game.maze import JOHN, Cell, InputError, Level, flaws
from game.maze.tiles import GATE_OF, KEYS
from game.session.store.last_import import Choices, Reading

NO_GRID = Source("", (("",),))  # stands in for the source while there is a `failure`


class ImportSession:
    """A token has a tile only if the designer or its format names one. Nothing is guessed."""

    def __init__(self, read: Callable[[Reading], Source], choices: Choices) -> None:
        """One undo takes back all of the `choices` that it starts with. Raises InputError if the
        file cannot be read for a cause that no size or crop could settle."""
        self._read = read
        self._outcomes: dict[Reading, Source | str] = {}  # so that an undo reads nothing again
        self.on_choice: Callable[[], None] = lambda: None  # called after each, and after an undo
        self.past: list[tuple[Choices, str]] = []  # for undo, each with its selected token
        self.source, self.token = NO_GRID, ""
        self._apply(Choices({}))
        try:
            self._choose(choices)
        except InputError:  # an earlier release may have stored a reading that this one refuses
            self._choose(choices._replace(reading=Reading()))
        self.token = (self.unset or self.tokens)[0]

    @property
    def unset(self) -> list[str]:
        return [token for token in self.tokens if token not in self.legend]

    @property
    def lacks_john(self) -> bool:
        return JOHN not in self.legend.values() and self.choices.scatter is None

    @property
    def level(self) -> Level | None:
        """The result, once there is no error. Its tiles may have flaws, as any draft's may."""
        if self.failure or self.sketch.errors:
            return None
        return Level(self.sketch.rows, **{**self.source.fields, "title": self.source.title})

    def read_again(self, reading: Reading) -> None:
        """Reads the file another way, and keeps the legend. If that finds no grid, `failure` says
        why. Any other InputError is raised, and changes nothing."""
        self._choose(self.choices._replace(reading=reading))

    def pick(self, cell: Cell) -> None:
        """Selects the token in a cell, if the source has that cell."""
        row, column = cell
        if 0 <= row < self.source.height and 0 <= column < self.source.width:
            self.token = self.source.tokens[row][column]

    def pick_next(self, step: int) -> None:
        """Selects the token `step` places down the list, wrapping round at its ends."""
        self.token = self.tokens[(self.tokens.index(self.token) + step) % len(self.tokens)]

    def set(self, symbol: str) -> None:
        """Gives the selected token a tile. If it had none, selects the next that has none."""
        was_unset = self.token not in self.legend
        self._assign({self.token: symbol})
        if was_unset and self.unset:
            while self.token in self.legend:
                self.pick_next(1)

    def set_rest(self, symbol: str) -> None:
        self._assign(dict.fromkeys(self.unset, symbol))

    def scatter(self, chests: int | None) -> None:
        """Places chests, and John if there is none, with a new seed. None takes them away."""
        seed = self.choices.scatter_seed + 1
        self._choose(self.choices._replace(scatter=chests, scatter_seed=seed))

    def undo(self) -> None:
        choices, token = self.past.pop()
        self._apply(choices)
        if token in self.source.counts:
            self.token = token
        self.on_choice()

    def key_choices(self) -> list[str]:
        """The keys that other tokens use, as a key or a gate, and the next unused key."""
        used = self._used_by_others()
        return _and_one_more([key for key in KEYS if key in used or GATE_OF[key] in used], KEYS)

    def tunnel_choices(self) -> list[str]:
        """The tunnels that other tokens use, and the next unused tunnel."""
        used = self._used_by_others()
        return _and_one_more([each for each in TUNNELS_IN_TURN if each in used], TUNNELS_IN_TURN)

    def _used_by_others(self) -> frozenset[str]:
        return frozenset(symbol for token, symbol in self.legend.items() if token != self.token)

    def _assign(self, tiles: Legend) -> None:
        self._choose(self.choices._replace(named={**self.choices.named, **tiles}))

    def _choose(self, choices: Choices) -> None:
        if choices != self.choices:
            before = self.choices, self.token
            self._apply(choices)
            self.past.append(before)
            self.on_choice()

    def _outcome(self, reading: Reading) -> Source | str:
        """The source, or why no grid was found. Raises any other InputError."""
        if reading not in self._outcomes:
            try:
                self._outcomes[reading] = self._read(reading)
            except GridNotFound as error:
                self._outcomes[reading] = str(error)
        return self._outcomes[reading]

    def _apply(self, choices: Choices) -> None:
        outcome, before = self._outcome(choices.reading), self.source
        self.choices: Choices = choices
        self.source, self.failure = (
            (NO_GRID, outcome) if isinstance(outcome, str) else (outcome, "")
        )
        self.tokens: list[str] = list(self.source.counts)
        self.legend: Legend = completed(self.source, _carried_over(choices.named, self.source))
        if self.source is not before:
            self.token = (self.unset or self.tokens)[0]
        self.sketch = sketch(self.source, self.legend, choices.scatter, str(choices.scatter_seed))
        self.flaws = flaws(level) if (level := self.level) else []


def _carried_over(named: Legend, source: Source) -> Legend:
    """A legend in which a colour also names the token nearest to it, as it does in the command.
    Another size or crop samples other pixels, so a token's colour may shift a little."""
    near = {source.token_for(token): named[token] for token in named if colour_of(token)}
    return {**{token: symbol for token, symbol in near.items() if token}, **named}


def _and_one_more(used: list[str], symbols: tuple[str, ...]) -> list[str]:
    free = [symbol for symbol in symbols if symbol not in used]
    return used + free[:1]
