"""nerx agree"""

from argparse import ArgumentParser, Namespace

from nerx.base.errors import NerxError
from nerx.cli import options
from nerx.cli.findings import add_format_option, count, present
from nerx.evaluation.agreement import agreement
from nerx.graph.host import HOST
from nerx.graph.loading import recipe
from nerx.reports.corpus_tools import agreement_report


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus_options(parser)
    parser.add_argument("--plugin", metavar="NAME", default=HOST, help="whose encodings to try")
    parser.add_argument("--encoding", metavar="NAME", help="of the files, if it is not detected")
    parser.add_argument("--top", metavar="N", type=count, default=10, help="differences to show")
    add_format_option(parser)


def main(arguments: Namespace) -> None:
    if len(arguments.corpora) != 2:
        raise NerxError(f"agree compares two files, not {len(arguments.corpora)}. Name two.")
    chosen = recipe(arguments.plugin)
    sides = [options.chosen_corpus(arguments, chosen, [path]) for path in arguments.corpora]
    options.check_labels(
        arguments.labels, (s.label for docs in sides for d in docs for s in d.spans)
    )
    result = agreement(*sides)
    present(arguments, result.record(), agreement_report(result, arguments.top))
