"""nerx run"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from nerx.base.files import writing
from nerx.cli import options
from nerx.cli.main import SKIPPED_RECORDS
from nerx.formats.writers import ConllWriter, CsvWriter, JsonLinesWriter, Writer
from nerx.graph import workers
from nerx.graph.spec import GraphSpec
from nerx.reports.progress import counted
from nerx.text.document import Doc, Span

FORMATS = ("jsonl", "conll", "csv", "html", "table", "resolved")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_input_options(parser)
    options.add_graph_options(parser)
    options.add_labels_option(parser)
    options.add_output_options(parser, FORMATS)
    add = parser.add_argument
    add("--min-score", metavar="P", type=_probability, default=0.0, help="drop less likely spans")
    add("--jobs", metavar="N", type=options.positive, default=1, help="processes to tag in")
    add("--scheduler", metavar="ADDRESS", help="of a Dask cluster to tag on")


@dataclass
class Job:
    """From documents to output. It travels to the workers."""

    graph: dict[str, Any]  # the arguments of `load`
    labels: list[str] | None
    min_score: float
    writer: Writer

    def __call__(self, docs: list[Doc]) -> bytes:
        return b"".join(self.stream(docs))

    def stream(self, docs: Iterable[Doc]) -> Iterator[bytes]:
        for doc in workers.shared_tagger(self.graph).pipe(docs):
            if self.labels or self.min_score:
                doc.spans = list(filter(self._wanted, doc.spans))
            yield self.writer.encode(doc)

    def _wanted(self, span: Span) -> bool:
        likely = span.score is None or span.score >= self.min_score
        return likely and (not self.labels or span.label in self.labels)


def main(arguments: Namespace) -> int:
    chosen, graph = options.chosen_recipe(arguments), options.graph_choice(arguments)
    source = options.Input(arguments, chosen)
    options.check_labels(arguments.labels, workers.shared_tagger(graph, chosen.load()).labels)
    on_screen = options.on_screen(arguments)
    with writing(arguments.output) as output, counted(source, silent=on_screen) as docs:
        if first := next(docs, None):
            writer = _writer(arguments, chosen.spec, first, on_screen)
            job = Job(graph, arguments.labels, arguments.min_score, writer)
            output.buffer.write(writer.opening.encode())
            output.buffer.writelines(_results(job, chain([first], docs), arguments))
            output.buffer.write(writer.closing.encode())
    return SKIPPED_RECORDS if source.skipped else 0


def _results(job: Job, docs: Iterable[Doc], arguments: Namespace) -> Iterator[bytes]:
    if not arguments.scheduler and arguments.jobs == 1:
        yield from job.stream(docs)
        return
    pool = (
        workers.cluster(arguments.scheduler)
        if arguments.scheduler
        else workers.processes(arguments.jobs)
    )
    with pool as (executor, width):
        yield from workers.in_order(executor, job, workers.parcels(docs), 3 * width)


def _writer(arguments: Namespace, spec: GraphSpec, first: Doc, on_screen: bool) -> Writer:
    match options.output_format(arguments, FORMATS):
        case "conll":
            return ConllWriter(spec.word_separator)
        case "csv":
            return CsvWriter([name for name in first.fields if name != "spans"])
        case "html":
            from nerx.reports.html import HtmlWriter

            return HtmlWriter()
        case "resolved":
            from nerx.reports.resolved import ResolvedWriter

            return ResolvedWriter()
        case "table":
            from nerx.reports.spans import TableWriter

            return TableWriter(colour=on_screen)
    return JsonLinesWriter()


def _probability(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise ArgumentTypeError(f"{text} is no probability; give a number from 0 to 1")
    return value
