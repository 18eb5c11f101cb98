"""What eval, agree, curve, ablate and weights share."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable

from rich.console import RenderableType

from nerx.cli import options
from nerx.evaluation.experiments import Experiment, Trial
from nerx.reports.corpus_tools import trials_report
from nerx.reports.terminal import progress_bars, show


def add_format_option(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("table", "json"), default="table")


def present(arguments: Namespace, record: object, report: Iterable[RenderableType]) -> None:
    if arguments.format == "json":
        print(json.dumps(record, ensure_ascii=False, indent=2))
    else:
        show(report)


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"'{text}' is no count. Write a whole number, 0 or more")
    return int(text)


def add_experiment_options(parser: ArgumentParser) -> None:
    options.add_corpus_options(parser)
    options.add_graph_options(parser)
    options.add_fold_options(parser, default=5)
    parser.add_argument(
        "--word-tags", action="store_true", help="draw the F1 of the tags B, I and O, not of spans"
    )
    add_format_option(parser)


def run_experiment(
    arguments: Namespace, title: str, trials_of: Callable[[Experiment], list[Trial]]
) -> None:
    chosen = options.chosen_recipe(arguments)
    docs = options.chosen_corpus(arguments, chosen, arguments.corpora)
    options.check_labels(arguments.labels, (span.label for doc in docs for span in doc.spans))
    with progress_bars() as progress:
        trials = trials_of(
            Experiment(chosen, docs, options.chosen_folds(arguments, docs), progress)
        )
    report = trials_report(trials, title, arguments.word_tags)
    present(arguments, [trial.record() for trial in trials], [report])
