"""nerx eval"""

from argparse import ArgumentParser, Namespace

from nerx.cli import findings, options
from nerx.evaluation.folds import cross_predict
from nerx.evaluation.scores import evaluate
from nerx.reports.scores import evaluation_report
from nerx.reports.terminal import progress_bars


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus_options(parser)
    options.add_graph_options(parser)
    options.add_fold_options(parser)
    findings.add_format_option(parser)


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
    findings.present(arguments, evaluation.record(), evaluation_report(evaluation))
