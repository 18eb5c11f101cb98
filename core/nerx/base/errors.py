"""Mistakes that a user can mend, each with its place, cause and remedy."""

import difflib
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

log = logging.getLogger("nerx")


class Origin(NamedTuple):
    """A place in a user's file. Line 0 stands for the whole file."""

    path: Path | str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else str(self.path)


class NerxError(Exception):
    """A fault in the input or the set-up. Its message is all that a user needs to see."""

    def __init__(self, cause: str, origin: Origin | Path | str | None = None) -> None:
        super().__init__(f"{origin}: {cause}" if origin else cause)
        self.origin = origin


class MissingExtraError(NerxError):
    """An optional library is not installed."""


# Given a bad record's error. If it returns, reading goes on.
OnError = Callable[[NerxError], None]


def stop(error: NerxError) -> None:
    raise error


class Faults:
    """Collects errors, so that one run reports all of them."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def add(self, cause: str, origin: Origin | None = None) -> None:
        self.messages.append(str(NerxError(cause, origin)))

    @contextmanager
    def caught(self, origin: Origin | None = None) -> Iterator[None]:
        """Record an error from the block, at `origin` unless it has a place of its own."""
        try:
            yield
        except NerxError as error:
            self.add(str(error), None if error.origin else origin)

    def raise_any(self) -> None:
        if self.messages:
            error = NerxError("\n".join(dict.fromkeys(self.messages)))
            error.origin = "several places"
            raise error


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Word a wrong name, with the nearest valid one and all the choices."""
    valid = sorted(set(choices))
    nearest = difflib.get_close_matches(str(name), valid, n=1)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    listing = f"Choose from: {', '.join(valid)}." if valid else "There is none to choose from."
    return f"unknown {what} '{name}'.{hint} {listing}"


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional library, to say how it is installed."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {error.name}, which is not installed. "
            f'In the nerx folder, run: pip install ".[{extra}]"'
        ) from error
