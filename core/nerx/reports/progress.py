"""Counting documents on standard error as they are read. A pipe does not pay for loading rich."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from nerx.text.document import Doc


@contextmanager
def counted(docs: Iterable[Doc], *, silent: bool = False) -> Iterator[Iterator[Doc]]:
    if silent or not sys.stderr.isatty():
        yield iter(docs)
        return
    from nerx.reports.terminal import progress_bars

    def counting() -> Iterator[Doc]:
        for count, doc in enumerate(docs, 1):
            if count < 100 or count % 100 == 0:
                progress("Documents", count, None)
            yield doc

    with progress_bars() as progress:
        yield counting()
