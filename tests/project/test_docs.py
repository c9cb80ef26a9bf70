"""The examples in the README and the docs do what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.version import Version

from game.maze import parse_level
from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = re.compile(r"(?ms)^```(maze|toml|xml|console|pycon) ?(\S*)\n(.*?)^```")
COMMANDS = re.compile(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)")
PAGES_WITH_EXAMPLES = [page for page in PAGES if EXAMPLES.search(page.read_text())]


def test_the_examples_are_found():
    """Were their fences to change, `test_examples` would pass by running nothing."""
    assert {"README.md", "commands.md", "library.md"} <= {page.name for page in PAGES_WITH_EXAMPLES}


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, tmp_path):
    shutil.copytree(ROOT / "levels", tmp_path / "levels")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for kind, name, text in EXAMPLES.findall(page.read_text()):
        if kind == "maze":
            assert parse_level(text).chests
            (tmp_path / (name or "example.maze")).write_text(text)
        elif kind in ("toml", "xml"):
            (tmp_path / (name or f"example.{kind}")).write_text(text)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
            result = doctest.DocTestRunner().run(example)
            assert result.attempted > 0 and result.failed == 0
        else:
            commands = COMMANDS.findall(text)
            assert commands, "a console example has no line that starts with $"
            for command, shown in commands:
                output = subprocess.check_output(
                    command, shell=True, cwd=tmp_path, env=os.environ | path, text=True
                )
                assert output == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links(page):
    targets = re.findall(r"\]\(([\w./-]+)[)#]", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_packages_version_is_in_step_with_the_changelog():
    """It is that of the top entry, or while that is unreleased, a later one that ends in .dev0."""
    top, *older = re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    version = Version(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"])
    if top == "Unreleased":
        assert version.is_devrelease and version > Version(older[0])
    else:
        assert version == Version(top)


def test_each_path_in_the_glossary_exists():
    glossary = (ROOT / "docs/architecture.md").read_text().partition("are under `game/`")[2]
    paths = re.findall(r"`([a-z_]+/[a-z_/.]*)`", glossary.partition("\n## ")[0])
    assert paths and [path for path in paths if not (ROOT / "game" / path).exists()] == []
