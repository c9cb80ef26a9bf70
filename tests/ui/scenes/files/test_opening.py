"""Opening a link, as it arrives in a message."""

from textwrap import fill, indent

import pytest

from game.maze import InputError, Level, LinkError, Run
from game.maze.links import from_link, has_link, link_in, to_fragment
from game.ui.host import Link
from game.ui.scenes.files.opening import open_text
from tests.support.slow import SAMPLE, SAMPLE_BEST

RUN = Run.of(SAMPLE, SAMPLE_BEST)
CODE = to_fragment(RUN)
LINK = f"https://example.org/v2.1/#{CODE}"


@pytest.mark.parametrize("link", [LINK, CODE], ids=["link", "code"])
def test_a_link_is_found_among_words_and_however_it_is_wrapped(link):
    messages = [f"@ann, try this: {link}", f"<{link}>", f"[{link}]({link})", f"{link}."]
    messages += [f"{link} {'x' * length}" for length in range(1, 5)]
    messages += [f"Look\r\n{link[:at]}\r\n{link[at:]}\r\nBye" for at in range(len(link))]
    messages.append(indent(fill(f"Can you beat it? {link} Good luck", 30), "> "))
    for message in messages:
        assert from_link(link_in(message)) == (RUN, False), message


def test_a_pasted_message_opens_its_link(desk):
    desk.click("Levels", "Open", "Paste text or a link")
    desk.type(f"Beat this!\n{LINK[:40]}\n{LINK[40:]}")
    assert desk.scene.game.mode.challenge.run == RUN


def test_a_message_with_no_one_link_names_the_cause(desk):
    other = to_fragment(Run.of(Level(("@$",))))
    for text, cause in (
        (f"See {LINK[:-9]} soon", "cut off"),
        (f"{CODE} or {other}", "more than one link"),
        ("v9.abc", "newer"),
        (f"{CODE} " * 2000, "too large"),
    ):
        pytest.raises(LinkError, open_text, desk.app.context, text).match(cause)
    assert not has_link("made with v1.2 of the game")


def test_a_link_in_a_levels_note_is_only_a_note(desk):
    open_text(desk.app.context, f"note: after {LINK}\n@.$")
    assert desk.scene.game.run.level.rows == ("@.$",)
    pytest.raises(InputError, open_text, desk.app.context, f"note: {LINK}\n@?$").match("symbol")


def test_a_link_is_played_even_from_the_editor(desk):
    desk.press("l", "e")
    desk.host.incoming.append(Link(to_fragment(Run.of(SAMPLE))))
    desk.wait()
    assert desk.status.startswith("Three Doors. Steps 0")
