"""What `nerx check` finds."""

from typing import Literal, NamedTuple

from nerx.base.errors import Origin

# An error keeps a file from being read. A fault is read, but cannot be meant. A warning may be.
Severity = Literal["error", "fault", "warning"]


class Problem(NamedTuple):
    severity: Severity
    kind: str
    origin: Origin | None  # None where the cause names its own place
    cause: str
