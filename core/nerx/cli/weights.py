"""nerx weights"""

from argparse import ArgumentParser, Namespace

from nerx.base.errors import NerxError
from nerx.cli import options
from nerx.cli.findings import add_format_option, count, present
from nerx.models.crf import Crf
from nerx.models.heaviest import heaviest
from nerx.reports.corpus_tools import weights_report


def add_arguments(parser: ArgumentParser) -> None:
    options.add_graph_options(parser)
    options.add_labels_option(parser)
    parser.add_argument("--top", metavar="N", type=count, default=6, help="weights for each tag")
    add_format_option(parser)


def main(arguments: Namespace) -> None:
    crfs = options.chosen_recipe(arguments).load().setup.find(Crf)
    if not crfs:
        raise NerxError("this graph has no CRF, and so no weights to show. Name another.")
    options.check_labels(arguments.labels, (tag[2:] or tag for crf in crfs for tag in crf.tags))
    found = {
        crf.name: {
            tag: rows
            for tag, rows in heaviest(crf.weights, arguments.top).items()
            if not arguments.labels or (tag[2:] or tag) in arguments.labels
        }
        for crf in crfs
    }
    record = {
        node: {tag: [row._asdict() for row in rows] for tag, rows in tags.items()}
        for node, tags in found.items()
    }
    present(arguments, record, map(weights_report, found, found.values()))
