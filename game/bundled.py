"""Where the files that ship with the game are: the same in a checkout, a wheel and the browser."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def folder(package: str) -> Path:
    """The folder of an installed package."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{package} is missing: install the game with `pip install .`")
    return Path(spec.origin).parent
