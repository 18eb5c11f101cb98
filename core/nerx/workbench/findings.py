"""What `--why` and `nerx check` find."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from nerx.base.errors import NerxError, Origin

_PLACED = re.compile(r"(.+?):(\d+): (.*)")


class Finding(NamedTuple):
    """One reason in an explanation."""

    kind: str  # such as "not listed" or "lost"; the manual lists them
    cause: str


class Problem(NamedTuple):
    """An error keeps a file from being read. A fault is read, but cannot be meant."""

    severity: Literal["error", "fault", "warning"]
    kind: str
    origin: Origin | None  # None where the cause names its own place
    cause: str


def errors_in(error: NerxError) -> Iterator[Problem]:
    """One error may tell of several, a line each."""
    for line in str(error).split("\n"):
        match = _PLACED.fullmatch(line)
        origin = Origin(Path(match[1]), int(match[2])) if match else None
        yield Problem("error", "", origin, match[3] if match else line)
