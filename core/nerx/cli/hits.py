"""nerx hits"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from nerx.base.errors import NerxError, log
from nerx.base.files import STANDARD_INPUT, writing
from nerx.cli import options
from nerx.cli.main import SKIPPED_RECORDS
from nerx.graph.loading import Recipe, recipe
from nerx.reports import hits as blocks
from nerx.reports import html
from nerx.reports.blocks import Block
from nerx.reports.screen import drawn
from nerx.reports.terminal import console
from nerx.text.document import Doc
from nerx.workbench.gold import measure
from nerx.workbench.scope import Scope, graph_files, other_files, trained_model
from nerx.workbench.verdicts import Report, find_hits
from nerx.workbench.watch import Watcher, changes
from nerx.workbench.why import explain

FORMATS = ("jsonl", "html", "table")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_input_options(parser)
    options.add_graph_options(parser)
    options.add_map_options(parser)
    add = parser.add_argument
    add("--why", metavar="PHRASE", help="explain why this is, or is not, a hit")
    add("--gold", metavar="CORPUS", type=Path, action="append", default=[], help="score on this")
    add("--watch", action="store_true", help="draw again whenever a file is saved")
    add("--in-graph", action="store_true", help="run your files in the whole graph, not alone")
    options.add_output_options(parser, FORMATS)


def main(arguments: Namespace) -> int:
    if arguments.gold and (arguments.files or arguments.text):
        raise NerxError("--gold brings its own texts. Name further corpora with --gold each.")
    if (arguments.map or arguments.labels) and not arguments.gold:
        raise NerxError("--map and --labels choose a corpus's labels. Name it with --gold.")
    session = _Session(arguments)
    if arguments.watch:
        with suppress(KeyboardInterrupt):  # the usual way to stop
            session.watch()
    else:
        session.draw()
    return SKIPPED_RECORDS if session.skipped else 0


class _Item(NamedTuple):
    """A part of the output. Only the form that is asked for gets made."""

    record: Callable[[], dict[str, Any]]
    blocks: Callable[[], Iterable[Block]]


class _Session:
    def __init__(self, arguments: Namespace) -> None:
        self.arguments, self.skipped = arguments, 0
        self.on_screen = options.on_screen(arguments)
        self.format = options.output_format(arguments, FORMATS)
        self.earlier: list[Report] | None = None  # what --watch drew last
        self._piped: list[Doc] | None = None

    def watch(self) -> None:
        arguments, watcher = self.arguments, Watcher()
        named = (*arguments.gazetteer, *arguments.rules, *arguments.files, *arguments.gold)
        watcher.add(filter(None, (*named, arguments.graph, arguments.model)))
        if not arguments.graph:
            self._recipe()  # no edit can mend a wrong name
        while True:
            try:
                chosen = self._recipe()
                watcher.add(graph_files(chosen) | other_files(chosen))
                self.draw()
                log.info("Watching for changes. Ctrl-C stops.")
            except NerxError as error:
                log.error("%s\nWaiting for the next change.", error)
            watcher.wait()

    def draw(self) -> None:
        items: Iterable[_Item] = self._items(self._recipe())
        if self.arguments.watch:
            items = list(items)  # so that a broken file leaves the last drawing in place
            if self.on_screen:
                console().clear()
        with writing(self.arguments.output) as output:
            parts, page = map(self._rendered, items), self.format == "html"
            output.write(html.OPENING * page + next(parts, ""))
            output.writelines(parts)
            output.write(html.CLOSING * page)
            output.flush()

    def _rendered(self, item: _Item) -> str:
        if self.format == "jsonl":
            return msgspec.json.encode(item.record()).decode() + "\n"
        if self.format == "html":
            return html.section(item.blocks())
        return drawn(item.blocks(), colour=self.on_screen)

    def _recipe(self) -> Recipe:
        choice = options.graph_choice(self.arguments)
        choice.update(gazetteers=[], rules=[])  # the scope adds them
        return recipe(**choice)

    def _items(self, chosen: Recipe) -> Iterator[_Item]:
        arguments, docs = self.arguments, self._docs(chosen)
        own_files = bool(arguments.gazetteer or arguments.rules)
        scoring = arguments.gold and arguments.why is None
        trained = bool(trained_model(chosen.spec))
        whole = not scoring and (arguments.in_graph or (trained and not own_files))
        scope = Scope.of(chosen, arguments.gazetteer, arguments.rules, whole=whole)
        if arguments.why is not None:
            for found in explain(scope, docs, arguments.why):
                yield _Item(found.record, partial(blocks.explanation_blocks, found))
        elif scoring:
            gold = list(docs)
            scores = measure(scope, gold)
            yield _Item(scores.record, partial(blocks.gold_blocks, scores))
            if arguments.watch:
                yield from self._changes(list(find_hits(scope, gold)))
        else:
            reports = list(find_hits(scope, docs)) if arguments.watch else find_hits(scope, docs)
            for report in reports:
                yield _Item(report.record, partial(blocks.report_blocks, report))
            if isinstance(reports, list):
                yield from self._changes(reports)

    def _changes(self, reports: list[Report]) -> Iterator[_Item]:
        earlier, self.earlier = self.earlier, reports
        if earlier is not None:
            gained, gone = changes(earlier, reports)
            record = {"gained": [h.record() for h in gained], "gone": [h.record() for h in gone]}
            yield _Item(record.copy, partial(blocks.change_blocks, gained, gone, len(reports) > 1))

    def _docs(self, chosen: Recipe) -> Iterable[Doc]:
        arguments = self.arguments
        if arguments.gold:
            return options.chosen_corpus(arguments, chosen, arguments.gold)
        source = options.Input(arguments, chosen)
        if source.paths != [STANDARD_INPUT]:
            return self._read(source)
        if arguments.why is not None and sys.stdin.isatty():
            return []  # the phrase stands alone
        if arguments.watch and self._piped is None:  # a pipe can be read only once
            self._piped = list(self._read(source))
        return self._read(source) if self._piped is None else self._piped

    def _read(self, source: options.Input) -> Iterator[Doc]:
        yield from source
        self.skipped = source.skipped
