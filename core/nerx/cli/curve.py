"""nerx curve"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from nerx.cli.findings import add_experiment_options, run_experiment
from nerx.evaluation.experiments import SHARES


def add_arguments(parser: ArgumentParser) -> None:
    add_experiment_options(parser)
    parser.add_argument(
        "--shares",
        metavar="25,50,100",
        type=_shares,
        default=SHARES,
        help="per cent of the training documents",
    )


def main(arguments: Namespace) -> None:
    run_experiment(arguments, "Learning curve", lambda e: e.learning_curve(arguments.shares))


def _shares(text: str) -> list[float]:
    with suppress(ValueError):
        shares = [float(part.strip(" %")) / 100 for part in text.split(",")]
        if all(0 < share <= 1 for share in shares):
            return shares
    raise ArgumentTypeError(f"write '{text}' as numbers above 0 and up to 100, such as 25,50,100")
