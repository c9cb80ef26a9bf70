"""A folder of levels: which files are in it, and which of them are broken."""

from game.maze.packs import Pack, PackSource


def test_a_broken_file_does_not_hide_the_error_of_the_one_being_played(tmp_path):
    (tmp_path / "world").mkdir()
    files = {"a.maze": "@$", "good.maze": "@$", "world/b.txt": "1 2 2 1\n1 2 1 2\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    source = PackSource(tmp_path, live=True)
    assert source.read().error_for("a.maze") is None

    (tmp_path / "world/b.txt").write_text("1 2 2 1\n1 2 7 2\n")
    alone = source.read().error_for("good.maze")
    assert alone.startswith("world/b.txt:2:") and "other" not in alone

    (tmp_path / "a.maze").write_text("@$@")
    pack = Pack.from_json(source.read().to_json())
    assert pack == source.read() and list(pack.broken) == ["a.maze", "world/b.txt"]
    assert pack.entries[-1].name == "world/b.txt 2"
    assert pack.error_for("world/b.txt 2") == f"{alone} (and 1 other broken file)"
    for name in "a.maze", "good.maze", None:
        assert pack.error_for(name).startswith("a.maze:1:3: ")
