"""nerx train"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nerx.base.errors import log
from nerx.cli import options
from nerx.evaluation.scores import evaluate
from nerx.graph.storage import check_destination, save_model
from nerx.reports.scores import evaluation_report
from nerx.reports.terminal import progress_bars, show


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus_options(parser)
    options.add_graph_options(parser)
    parser.add_argument(
        "--dev",
        metavar="CORPUS",
        type=Path,
        action="append",
        default=[],
        help="to score the model on",
    )
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, required=True, help="the model folder to write"
    )


def main(arguments: Namespace) -> None:
    chosen = options.chosen_recipe(arguments)
    check_destination(arguments.output)
    corpora = [options.chosen_corpus(arguments, chosen, [path]) for path in arguments.corpora]
    docs = [doc for corpus in corpora for doc in corpus]
    dev = options.chosen_corpus(arguments, chosen, arguments.dev)
    options.check_labels(arguments.labels, (span.label for doc in docs for span in doc.spans))
    with progress_bars() as progress:
        tagger = chosen.train(docs, dev, progress)

    data = [
        {
            "file": path.name,
            "documents": len(corpus),
            "spans": sum(len(doc.spans) for doc in corpus),
        }
        for path, corpus in zip(arguments.corpora, corpora, strict=True)
    ]
    scores = evaluate(dev, tagger.pipe(dev), arguments.labels) if dev else None
    save_model(tagger, arguments.output, data, {"dev": scores.record()} if scores else {})
    if scores:
        show(evaluation_report(scores))
    log.info("Wrote %s, with the labels %s.", arguments.output, ", ".join(tagger.labels))
