"""A pack with a workbook, in a page that has yet to fetch what reads one."""

import io
import sys
from zipfile import ZipFile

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


@pytest.fixture(params=["1.xlsx", "1.csv"])
def contents(request):
    """Excel's own workbooks start with their content types, and so are known under any name."""
    book, data = Workbook(), io.BytesIO()
    book.active.append(["@", ".", "$"])
    book.save(data)
    as_excel = io.BytesIO()
    with ZipFile(data) as source, ZipFile(as_excel, "w") as target:
        for name in sorted(source.namelist()):
            target.writestr(name, source.read(name))
    return contents_of({request.param: as_excel.getvalue()})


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
