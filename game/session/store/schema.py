"""What each kind of stored record holds: see docs/formats.md."""

import json
from hashlib import sha256
from time import time_ns
from typing import Any

VERSION = 1
DIGEST_LENGTH = 24
Record = dict[str, Any]

_PLACE: Record = {"kind": "", "name": "", "level": "", "rival": "", "rival_helped": False}

# Each kind's fields, with the value that one has in a record stored before it existed. A key is
# the kind, then "/" and a name if there are several. Lists hold only strings.
DEFAULTS: dict[str, Record] = {
    "best": {"unaided": [], "helped": []},
    "run": {
        "moves": "",
        "helped": False,
        "reviewed": False,
        "earlier": [],
        "first_state": "",
        "first_moves": "",
        "first_began": 0,
        "first_ended": 0,
    },
    "daily": {"moves": "", "level": "", "late": False, "solved": 0, "day_end": 0},
    "opened": {"day_end": 0},
    "endless": {
        "seed": "",
        "number": 0,
        "level": "",
        "chests": 0,
        "par": 0,
        "purse_before": 0,
        "score_before": 0,
        "moves": "",
        "spent": 0,
        "helped": False,
        "finished": False,
        "free": False,
        "best": 0,
        "ended": [],
        "inherited": 0,
    },
    "learnt": {"tiles": []},
    "custom": {"style": "", "grade": "", "size": "", "chests": 0, "tiles": []},
    "import": {
        "file": "",
        "data": "",
        "digest": "",
        "layer": "",
        "size": "",
        "crop": "",
        "tokens": [],
        "symbols": [],
        "scatter": -1,
        "seed": 0,
        "open": False,
    },
    "intros": {"worlds": []},
    "milestone": {"world": ""},
    "draft": {
        "level": "",
        "saved": 0,
        "untouched": False,
        "past": [],
        "future": [],
        "file": "",
        "seen": "",
        "filed": "",
        "original": "",
        "unnamed": False,
        "pin": "",
        "locks": "",
        "look": "",
    },
    "pack": {
        "title": "",
        "saved": 0,
        "outline": "",
        "drafts": [],
        "folders": [],
        "info": "",
        "past": [],
        "future": [],
        "name": "",
        "source": "",
        "kept": "",
        "originals": [],
        "deleted": [],
    },
    "clipboard": {"text": ""},
    "place": _PLACE | {"entry": ""},
    "recent": _PLACE | {"opened": 0},
    "shelf": {"pack": "", "saved": 0},
    "playing": {"key": ""},
    "settings": {"sound": True, "meter": False, "trail": True, "calm": False},
    "aside": {"key": "", "text": ""},
}


def kind_of(key: str) -> str:
    return key.partition("/")[0]


def blank(key: str) -> Record:
    return {"version": VERSION, **DEFAULTS[kind_of(key)]}


def parse(key: str, text: str) -> Record | None:
    """The record in some text, unless it is damaged or of another version. Missing fields get
    their defaults, and unknown ones are kept."""
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError):
        return None
    fields = DEFAULTS.get(kind_of(key))
    if not fields or not isinstance(stored, dict) or stored.get("version") != VERSION:
        return None
    record = blank(key) | stored
    if not all(_is_like(record[name], default) for name, default in fields.items()):
        return None
    return record


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:DIGEST_LENGTH]


def now() -> int:
    """The time as records hold it: microseconds since 1970."""
    return time_ns() // 1000


def _is_like(value: object, default: object) -> bool:
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return False
    return isinstance(value, type(default))
