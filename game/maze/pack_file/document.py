"""A TOML document, with the place of each key and value, which tomllib does not tell."""

import re
import tomllib
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.maze.errors import Defect, LevelError
from game.maze.level import Place

Address = tuple[str | int, ...]  # the keys and indices that lead to a value

MAX_LINE = 4000  # characters
# Parts in a key, and brackets within brackets. The work of tomllib and of the scanner grows with
# the square of a value's depth.
MAX_DEPTH = 8
# A string need not be closed, so that text with defects is also passed over only once.
TOKEN = re.compile(
    r"""  "{3} (?: \\.? | [^\\] )*? (?: "{3,5} | \Z )  |  '{3} .*? (?: '{3,5} | \Z )
        | " (?: \\. | [^"\\\n] )* "?                 |  ' [^'\n]* '?
        | \# [^\n]*  |  [\w-]+  |  [^ \t]
    """,
    re.VERBOSE | re.DOTALL,
)
LINE_END = "\n"
AFTER_A_VALUE = ",", "]", "}", LINE_END
ERROR_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
PLAINER_WORDS = {
    "Invalid value": "a value is expected: text and colours go in straight double quotes",
    "Cannot overwrite a value": "this key is given twice",
    "Illegal character '\\n'": "the closing quote is missing",
    "Unescaped '\\' in a string": "a backslash is written `\\\\`; a folder's path takes `/`",
}


class Document(NamedTuple):
    root: dict[str, Any]
    key_places: dict[Address, Place]
    value_places: dict[Address, Place]


def parse_document(text: str, source: str) -> Document:
    """Raises LevelError, with the first defect of syntax."""
    lines = text.split(LINE_END)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            cause = f"a line has at most {MAX_LINE:,} characters"
            raise LevelError(source, [Defect(number, MAX_LINE + 1, cause)])
    if defect := _depth_defect(text):
        raise LevelError(source, [defect])
    try:
        root = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise LevelError(source, [_syntax_defect(str(error), lines)]) from None
    scanner = _Scanner(text)
    scanner.scan()
    return Document(root, scanner.key_places, scanner.value_places)


def _depth_defect(text: str) -> Defect | None:
    """The first place where a key or brackets go too deep. The text need not be valid."""
    brackets = dots = 0
    for token in _tokens(text):
        brackets += (token.text in ("[", "{")) - (token.text in ("]", "}"))
        dots = 0 if token.text in ("=", *AFTER_A_VALUE) else dots + (token.text == ".")
        if brackets > MAX_DEPTH:
            return Defect(*token.place, f"brackets are nested at most {MAX_DEPTH} deep")
        if dots >= MAX_DEPTH:
            return Defect(*token.place, f"a key has at most {MAX_DEPTH} dotted parts")
    return None


def _syntax_defect(message: str, lines: list[str]) -> Defect:
    line, column = len(lines), len(lines[-1]) + 1
    if (found := ERROR_PLACE.search(message)) and found[1]:
        line, column = int(found[1]), int(found[2])
    cause = ERROR_PLACE.sub("", message)
    return Defect(line, column, PLAINER_WORDS.get(cause, cause[0].lower() + cause[1:]))


class _Token(NamedTuple):
    text: str
    place: Place


def _tokens(text: str) -> Iterator[_Token]:
    """All but the comments."""
    line, line_start = 1, 0
    for found in TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield _Token(found[0], (line, found.start() - line_start + 1))
        if LINE_END in found[0]:
            line += found[0].count(LINE_END)
            line_start = found.start() + found[0].rindex(LINE_END) + 1


class _Scanner:
    """Notes where things are in text that tomllib has accepted, so it meets no errors."""

    def __init__(self, text: str) -> None:
        self.key_places: dict[Address, Place] = {}
        self.value_places: dict[Address, Place] = {}
        self._tokens = deque(_tokens(text + LINE_END))
        self._latest: dict[Address, int] = {}  # the last index in each array of tables

    def scan(self) -> None:
        table: Address = ()
        while self._tokens:
            if self._take("["):
                table = self._header()
            elif not self._take(LINE_END):
                self._pair(table)

    def _take(self, *texts: str) -> bool:
        """Passes the next token if it is one of these."""
        if self._tokens[0].text in texts:
            self._tokens.popleft()
            return True
        return False

    def _header(self) -> Address:
        is_array = self._take("[")
        place = self._tokens[0].place
        address = self._key(())
        if is_array:
            self._latest[address] = self._latest.get(address, -1) + 1
            address = (*address, self._latest[address])
            self.key_places[address] = self.value_places[address] = place
        while self._take("]"):
            pass
        return address

    def _key(self, address: Address) -> Address:
        """The address of a key, which may be dotted. A table's place is where it is first named."""
        while True:
            token = self._tokens.popleft()
            (name,) = tomllib.loads(f"{token.text} = 0")
            address = (*address, name)
            self.key_places.setdefault(address, token.place)
            self.value_places.setdefault(address, token.place)
            if not self._take("."):
                return address
            if address in self._latest:
                address = (*address, self._latest[address])

    def _pair(self, table: Address) -> None:
        address = self._key(table)
        self._take("=")
        self._value(address)

    def _value(self, address: Address) -> None:
        self.value_places[address] = self._tokens[0].place
        if self._take("["):
            index = 0
            while not self._take("]"):
                if not self._take(",", LINE_END):
                    self._value((*address, index))
                    index += 1
        elif self._take("{"):
            while not self._take("}"):
                if not self._take(",", LINE_END):
                    self._pair(address)
        else:
            while self._tokens[0].text not in AFTER_A_VALUE:
                self._tokens.popleft()
