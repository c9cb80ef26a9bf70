"""A designer's pack, for tests to vary."""

MOON = """\
title = "Moon Base"
author = "Ada"
description = "Gather the supplies before the air runs out."
ending = "The rocket is loaded.\\nTime to go home."
modes = ["daily"]

[[world]]
folder = "dock"
title = "Docking Bay"
look = { wall = "#8792a6", floor = "#232838" }

[[world]]
folder = "core"
look = "glacier"
"""
LEVELS = {"annex/a": "@...$", "core/a": "@..$", "dock/a": "@.$"}


def write_pack(folder, toml=MOON, levels=LEVELS):
    for name, grid in levels.items():
        file = folder / f"{name}.maze"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(grid)
    (folder / "pack.toml").write_bytes(toml if isinstance(toml, bytes) else toml.encode())
    return folder
