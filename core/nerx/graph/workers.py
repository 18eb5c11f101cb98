"""Spreading documents over processes or machines, each of which loads the tagger once."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from nerx.base.errors import NerxError, Origin, needs_extra
from nerx.graph.batching import BATCH_CHARACTERS
from nerx.graph.loading import load
from nerx.graph.tagger import Tagger
from nerx.text.document import Doc

T = TypeVar("T")
R = TypeVar("R")

_taggers: dict[str, Tagger] = {}
_loading = threading.Lock()


def shared_tagger(options: Mapping[str, Any], loaded: Tagger | None = None) -> Tagger:
    """This process's tagger for these arguments of `load`. Forked workers inherit `loaded`."""
    key = repr(sorted(options.items()))
    with _loading:
        if loaded or key not in _taggers:
            _taggers[key] = loaded or load(**options)
        return _taggers[key]


class Parcel(list[Doc]):
    """Untagged documents. They travel as plain columns, which pickle several times as fast."""

    def __reduce__(self) -> tuple[Callable[..., list[Doc]], tuple[Any, ...]]:
        rows = [(d.text, d.id, d.fields, d.words, *(d.origin or ("", 0))) for d in self]
        return _unpacked, tuple(zip(*rows, strict=True))


def _unpacked(*columns: Iterable[Any]) -> list[Doc]:
    return [
        Doc(text, [], name, fields, words, Origin(path, line) if path else None)
        for text, name, fields, words, path, line in zip(*columns, strict=True)
    ]


def parcels(docs: Iterable[Doc]) -> Iterator[list[Doc]]:
    """Runs of documents that are large enough to be worth sending."""
    parcel, size = Parcel(), 0
    for doc in docs:
        parcel.append(doc)
        size += len(doc.text) + 20
        if size >= 2.8 * BATCH_CHARACTERS:
            yield parcel
            parcel, size = Parcel(), 0
    if parcel:
        yield parcel


def in_order(
    executor: Executor, work: Callable[[T], R], items: Iterable[T], ahead: int
) -> Iterator[R]:
    """Like `executor.map`, but it reads only `ahead` items beyond what it has yielded."""
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(work, item))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise NerxError("a worker died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def processes(count: int) -> Iterator[tuple[Executor, int]]:
    """An executor on this machine, and how many tasks it runs at once."""
    import multiprocessing
    import sys

    # A fork starts at once, with the tagger loaded, but torch's threads do not survive one.
    forks = sys.platform == "linux" and "torch" not in sys.modules
    context = multiprocessing.get_context("fork" if forks else "spawn")
    with ProcessPoolExecutor(count, context, _follow_parent) as pool:
        yield pool, count


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    import multiprocessing
    import os
    import signal

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on a Dask cluster, which runs a lost worker's tasks again elsewhere."""
    with needs_extra("dask"):
        from distributed import Client
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NerxError(f"{error}. Check that a Dask scheduler runs at that address.") from None
    with client:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 2)
