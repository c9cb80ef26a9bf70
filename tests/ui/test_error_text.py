"""Errors as screens show them."""

import pytest

from game.session.files import File
from game.ui.widgets.error_text import error_text


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("key `a` has no gate `A`", 'key "a" has no gate "A"'),
        ("no tile is chosen for ```, `x`", 'no tile is chosen for "`", "x"'),
        ("it`s`.maze:1:2: unknown symbol '`'", "it`s`.maze:1:2: unknown symbol '`'"),
    ],
)
def test_our_backticks_become_quotation_marks_and_the_users_stay(message, shown):
    assert error_text(message) == shown


def test_a_refused_file_and_refused_text_are_quoted_as_they_are_written(desk):
    desk.drop(File("one.maze", b"@a$"))
    assert 'key "a" has no gate "A"' in desk.status
    desk.press("escape", "l", "o")
    desk.click("Paste text or a link")
    desk.type("@b$")
    assert 'key "b" has no gate "B"' in desk.status
