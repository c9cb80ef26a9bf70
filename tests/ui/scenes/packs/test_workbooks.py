"""A pack with a workbook, in a page that has yet to fetch what reads one."""

import io
import sys

import pytest
from openpyxl import Workbook

from game.maze.pack_file.archive import write_zip
from game.maze.pack_file.linking import pack_to_fragment
from game.session.files import File
from game.ui.host import Fetch, Link, Part
from game.ui.scenes.packs.pack_list import pack_drafts
from tests.support.desk import Desk
from tests.support.fake_browser import FakeBrowser
from tests.support.packs.stored import contents_of


@pytest.fixture
def contents():
    book, data = Workbook(), io.BytesIO()
    book.active.append(["@", ".", "$"])
    book.save(data)
    return contents_of({"1.xlsx": data.getvalue()})


@pytest.fixture
def page(tmp_path):
    desk = Desk(tmp_path, host=FakeBrowser)
    desk.host.parts[Part.PACKS] = Fetch.DONE
    return desk


def before_the_importers_arrive(page, act):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "game.maze.formats.workbook", None)
        act()
        page.wait(0.1)
        assert "Fetching the part" in page.status
    page.host.end_fetch()
    page.wait(0.1)


@pytest.mark.parametrize("as_link", [False, True])
def test_opening_waits_for_the_importers(page, contents, as_link):
    item = Link(pack_to_fragment(contents)) if as_link else File("a.zip", write_zip(contents))
    before_the_importers_arrive(page, lambda: page.host.incoming.append(item))
    assert "1 level." in page.status


@pytest.mark.parametrize("button", ["Save", "Share"])
def test_after_a_restart_it_is_tested_at_once_and_saved_once_they_arrive(page, contents, button):
    page.app.router.edit_pack(pack_drafts(page.app.context).of(contents).name)
    page.wait()
    before_the_importers_arrive(page, lambda: page.click("Test", "End test", button))
    assert page.host.files.downloads if button == "Save" else "Share this pack" in page.status
