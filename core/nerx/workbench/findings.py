"""One reason in an explanation."""

from typing import NamedTuple


class Finding(NamedTuple):
    kind: str  # such as "not listed" or "lost"; the manual lists them
    cause: str  # users' words stand at its end, where their direction disturbs nothing
