"""Short names for places and characters, which must fit beside a text."""

import difflib
import unicodedata
from pathlib import Path

from nerx.base.errors import Origin
from nerx.gazetteers.entries import Entry


def place(origin: Origin | None) -> str:
    return str(Origin(Path(origin.path).name, origin.line)) if origin else "the graph"


def cite(entry: Entry) -> str:
    return f"rule '{entry.term}', {place(entry.origin)}" if entry.is_rule else place(entry.origin)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def spelt(characters: str) -> str:
    """By code point and name, as they may be invisible or look like others."""
    names = (f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in characters)
    return " + ".join(names) or "nothing"


def differences(written: str, listed: str) -> list[tuple[str, str]]:
    edits = difflib.SequenceMatcher(None, written, listed, autojunk=False).get_opcodes()
    return [(written[a:b], listed[c:d]) for edit, a, b, c, d in edits if edit != "equal"]
