"""nerx eval"""

import json
from argparse import ArgumentParser, Namespace

from nerx.cli import options
from nerx.evaluation.folds import cross_predict
from nerx.evaluation.scores import evaluate
from nerx.reports.scores import evaluation_report
from nerx.reports.terminal import progress_bars, show


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus_options(parser)
    options.add_graph_options(parser)
    options.add_fold_options(parser)
    parser.add_argument("--format", choices=("table", "json"), default="table")


def main(arguments: Namespace) -> None:
    chosen = options.chosen_recipe(arguments)
    gold = options.chosen_corpus(arguments, chosen, arguments.corpora)
    labels = {span.label for doc in gold for span in doc.spans}
    if arguments.folds is None:
        tagger = chosen.load()
        options.check_labels(arguments.labels, {*labels, *tagger.labels})
        predicted = list(tagger.pipe(gold))
    else:
        options.check_labels(arguments.labels, labels)
        with progress_bars() as progress:
            predicted = cross_predict(chosen, gold, options.chosen_folds(arguments, gold), progress)
    evaluation = evaluate(gold, predicted, arguments.labels)
    if arguments.format == "json":
        print(json.dumps(evaluation.record(), ensure_ascii=False, indent=2))
    else:
        show(evaluation_report(evaluation))
