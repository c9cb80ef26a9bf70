"""The lists of what goes in each bundle, which a moved or renamed module would silently outdate."""

import ast
import re
from importlib.machinery import FrozenImporter
from importlib.util import find_spec

import pytest

from game.web import bundles, runtime, site
from game.web.packs.release import LAZY


def unmatched(prefixes, files):
    return [prefix for prefix in prefixes if not any(name.startswith(prefix) for name in files)]


def test_each_listed_path_matches_a_file_of_the_game():
    assert not unmatched(bundles.NOT_FOR_THE_BROWSER, bundles._installed(bundles.GAME_FILES))
    assert not unmatched(bundles.ONLY_FOR_IMPORTING + bundles.ONLY_FOR_PACKS, bundles._game())


def test_each_pattern_of_the_games_files_matches_one():
    for package, patterns in bundles.GAME_FILES.items():
        for pattern in patterns:
            assert bundles._installed({package: [pattern]}), (package, pattern)


@pytest.mark.parametrize("listing", ["stdlib.txt", "stdlib-importers.txt", "stdlib-packs.txt"])
def test_each_listed_standard_module_is_in_the_runtime(listing):
    paths = bundles._unzip((runtime.ensure() / "python_stdlib.zip").read_bytes())
    wanted, unwanted = bundles._listed_modules(listing)
    for module in wanted + unwanted:
        assert any(bundles._is_in_any(path, [module]) for path in paths), module


def test_each_module_that_the_page_imports_is_in_the_games_bundle():
    scripts = "".join(script.read_text("utf-8") for script in site.PAGE.glob("*.js"))
    lines = re.findall(r"\bimport (game\.[\w., ]+)", scripts)
    modules = [module for line in lines for module in line.split(", ")]
    assert modules
    for module in modules:
        assert find_spec(module), module
        path = f"{module.replace('.', '/')}.py"
        assert not path.startswith(bundles.NOT_FOR_THE_BROWSER)
        assert bundles._bundle_of(path) == bundles.GAME


def files_imported_by(source):
    """The files that a module's top-level imports may stand for. A frozen module has none."""
    modules = []
    for statement in ast.parse(source).body:
        match statement:
            case ast.Import(names):
                modules += [alias.name for alias in names]
            case ast.ImportFrom(module, names):
                modules += [module, *(f"{module}.{alias.name}" for alias in names)]
    paths = [name.replace(".", "/") for name in modules if not FrozenImporter.find_spec(name)]
    return {path + ending for path in paths for ending in (".py", "/__init__.py")}


def test_a_module_imports_only_what_is_there_once_its_own_bundle_is():
    contents = bundles._contents(runtime.ensure())
    stdlib = bundles._unzip((runtime.ensure() / "python_stdlib.zip").read_bytes())
    known = set(stdlib).union(bundles._installed(bundles.GAME_FILES), *contents.values())
    at_start = set().union(*(files for name, files in contents.items() if name not in LAZY))
    for files in contents.values():
        absent = known - at_start - files.keys()
        for name, source in files.items():
            if name.startswith("game/") and name.endswith(".py"):
                assert not files_imported_by(source) & absent, name
