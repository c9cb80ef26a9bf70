"""Naming a file or a folder after a title."""

import re
from unicodedata import category, normalize

LONGEST_NAME = 40  # characters; even at four bytes each, any file system takes it
APOSTROPHES = re.compile("['\u2019]")
IN_WORDS = "LMN"  # Unicode's letters, marks and numbers
# Windows keeps these for devices, with any extension.
DEVICE_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def safe_name(title: str, default: str) -> str:
    """A title as a file's or a folder's name on any system: its words, joined by hyphens."""
    text = normalize("NFC", APOSTROPHES.sub("", title.lower()))
    words = "".join(char if category(char)[0] in IN_WORDS else " " for char in text).split()
    name = "-".join(words)[:LONGEST_NAME].rstrip("-") or default
    return f"{name}-{default}" if DEVICE_NAME.fullmatch(name) else name
