"""Waiting for files to be saved, and what an edit changed."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from nerx.text.document import Doc
from nerx.workbench.verdicts import Hit, Report

POLL_SECONDS = 0.15


class Watcher:
    """Goes by name, so a file that an editor replaces, or removes for a moment, stays watched."""

    def __init__(self) -> None:
        self._seen: dict[Path, object] = {}

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._seen.setdefault(path, _state(path))

    def wait(self) -> None:
        """Return once a file has changed, and then stayed the same for a moment."""
        last = self._seen
        while True:
            time.sleep(POLL_SECONDS)
            now = {path: _state(path) for path in self._seen}
            if now == last != self._seen:
                self._seen = now
                return
            last = now


def _state(path: Path) -> object:
    with suppress(OSError):
        files = [path, *sorted(path.rglob("*"))] if path.is_dir() else [path]
        return [(s.st_mtime_ns, s.st_size, s.st_ino) for s in map(Path.stat, files)]
    return None


class Change(NamedTuple):
    doc: Doc
    hit: Hit

    def record(self) -> dict[str, Any]:
        return {"id": self.doc.id} | self.hit.record()


def changes(before: Sequence[Report], after: Sequence[Report]) -> tuple[list[Change], list[Change]]:
    """The hits that were gained, and those that are gone."""
    unedited = {r.doc.text for r in before} & {r.doc.text for r in after}

    def keyed(reports: Sequence[Report]) -> Iterator[tuple[object, Change]]:
        for report in reports:
            text = report.doc.text
            for hit in (*report.standing, *report.bans):
                # In a text that was edited, a hit may only have moved.
                where = (text, hit.span.start) if text in unedited else None
                yield (
                    (where, hit.span.text, hit.span.label, hit.entry.action),
                    Change(report.doc, hit),
                )

    def only_in(reports: Sequence[Report], others: Sequence[Report]) -> Iterator[Change]:
        spare = Counter(key for key, _ in keyed(others))
        for key, change in keyed(reports):
            spare[key] -= 1
            if spare[key] < 0:
                yield change

    return list(only_in(after, before)), list(only_in(before, after))
