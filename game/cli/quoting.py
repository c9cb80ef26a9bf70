"""The words of a command, written so that PowerShell, cmd and a POSIX shell read them alike."""

import os
import re
import shlex

# PowerShell takes a word such as 1e5 for a number, and splits one that has a dash and a dot.
BARE = re.compile(r"[A-Za-z_./][\w./+-]*|\d+|--[a-z]+(=-?\w*)?", re.ASCII)
# What one of the shells acts on even between double quotes. PowerShell takes curly quotes too.
ACTIVE = re.compile('["$`\\\\%!\u201c-\u201e]')
CODE_POINT = r"U\+(10[0-9A-F]{4}|[0-9A-F]{4,5})"


def quoted(word: str) -> str:
    """A word as it is typed. One that no quoting suits in every shell is quoted for this
    system's own."""
    if BARE.fullmatch(word):
        return word
    return shlex.quote(word) if ACTIVE.search(word) and os.name != "nt" else f'"{word}"'


def spelled(text: str) -> str:
    """Text as it is, or as code points, such as U+0024, if quotes cannot carry it."""
    is_safe = text.isprintable() and not ACTIVE.search(text)
    if is_safe and text != "--" and unspelled(text) == text:  # argparse drops a value of --
        return text
    return "".join(f"U+{ord(character):04X}" for character in text)


def unspelled(typed: str) -> str:
    """The text that some code points spell. Anything else stands for itself."""
    if not re.fullmatch(f"(?:{CODE_POINT})+", typed):
        return typed
    return "".join(chr(int(digits, 16)) for digits in re.findall(CODE_POINT, typed))
