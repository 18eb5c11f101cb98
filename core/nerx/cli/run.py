"""nerx run"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from nerx.base.files import suffix_of, writing
from nerx.cli import options
from nerx.cli.main import SKIPPED_RECORDS
from nerx.formats.writers import ConllWriter, JsonLinesWriter, Writer
from nerx.graph.spec import GraphSpec
from nerx.text.document import Span

FORMATS = ("jsonl", "conll", "table")


def add_arguments(parser: ArgumentParser) -> None:
    options.add_input_options(parser)
    options.add_graph_options(parser)
    options.add_labels_option(parser)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="else standard output")
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: by the file's name; a table on a terminal; else jsonl",
    )
    parser.add_argument(
        "--min-score", metavar="P", type=_probability, default=0.0, help="drop less likely spans"
    )


def main(arguments: Namespace) -> int:
    chosen = options.chosen_recipe(arguments)
    docs, tagger = options.Input(arguments, chosen), chosen.load()
    options.check_labels(arguments.labels, tagger.labels)
    writer = _writer(arguments, chosen.spec)

    def wanted(span: Span) -> bool:
        likely = span.score is None or span.score >= arguments.min_score
        return likely and (not arguments.labels or span.label in arguments.labels)

    with writing(arguments.output) as output:
        count = 0
        for count, doc in enumerate(tagger.pipe(docs), 1):
            if arguments.labels or arguments.min_score:
                doc.spans = list(filter(wanted, doc.spans))
            output.write(writer.opening * (count == 1) + writer.render(doc))
        output.write(writer.closing * bool(count))
    return SKIPPED_RECORDS if docs.skipped else 0


def _writer(arguments: Namespace, spec: GraphSpec) -> Writer:
    on_screen = arguments.output is None and sys.stdout.isatty()
    by_name = suffix_of(arguments.output)[1:] if arguments.output else ""
    chosen = arguments.format or (
        by_name if by_name in FORMATS else "table" if on_screen else "jsonl"
    )
    if chosen == "table":
        from nerx.reports.spans import TableWriter

        return TableWriter(colour=on_screen)
    return ConllWriter(spec.word_separator) if chosen == "conll" else JsonLinesWriter()


def _probability(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise ArgumentTypeError(f"{text} is no probability; give a number from 0 to 1")
    return value
