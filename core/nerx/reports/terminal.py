"""The common ground of terminal reports. Users' text must reach rich only through `plain`."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from nerx.text.nodes import Progress

# Controls could drive the terminal, and direction overrides could reorder the rest of a line.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_ENDS = re.compile(r"\r\n?|[\u2028\u2029]")


def printable(text: object) -> str:
    """The text with its control characters spelt out."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], _LINE_ENDS.sub("\n", str(text)))


def plain(text: object, style: str = "") -> Text:
    return Text(printable(text), style)


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(things: Iterable[RenderableType]) -> None:
    console().print(Group(*things))


def table(*headers: str, title: str | None = None) -> Table:
    """A table in the house style. A header that starts with ">" is aligned to the right."""
    result = Table(
        title=title and plain(title, "bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        show_edge=False,
    )
    for header in headers:
        right = header.startswith(">")
        result.add_column(
            plain(header.removeprefix(">")), justify="right" if right else "left", overflow="fold"
        )
    return result


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar on standard error for each thing reported, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress

    columns = (
        *progress.Progress.get_default_columns()[:2],
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(
        *columns, console=console(stderr=True), transient=True, redirect_stdout=False
    ) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def report(what: str, done: int, total: int | None) -> None:
            if what not in tasks:
                tasks[what] = bars.add_task(what, total=total)
            bars.update(tasks[what], completed=done, total=total)

        yield report
