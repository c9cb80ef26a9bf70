"""The packages have no cycle, and are all installed."""

import re
import tomllib
from collections import Counter
from graphlib import TopologicalSorter

import grimp

from tests.support.paths import ROOT

FROM_TESTS = re.compile(r"^(?:from|import) tests\.(\w+)", re.MULTILINE)


def test_no_module_imports_itself_by_any_chain():
    """import-linter checks this among siblings; this also covers a package and its modules."""
    graph = grimp.build_graph("game", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert (
        "game.ui.scenes.editor.editor" in imports["game.ui.router"]
    )  # an import inside a function
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_every_package_is_installed():
    root = ROOT
    listed = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = [file.parent.relative_to(root) for file in root.glob("game/**/__init__.py")]
    assert {".".join(folder.parts) for folder in folders} <= set(listed)


def test_no_folder_has_over_20_modules_and_no_test_imports_another():
    modules = [*ROOT.glob("game/**/*.py"), *ROOT.glob("tests/**/*.py")]
    sizes = Counter(module.parent for module in modules if module.name != "__init__.py")
    assert [folder for folder, size in sizes.items() if size > 20] == []
    imported = {name for module in modules for name in FROM_TESTS.findall(module.read_text())}
    assert imported == {"support"}
