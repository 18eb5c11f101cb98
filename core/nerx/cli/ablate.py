"""nerx ablate"""

from argparse import ArgumentParser, Namespace

from nerx.cli.findings import add_experiment_options, run_experiment


def add_arguments(parser: ArgumentParser) -> None:
    add_experiment_options(parser)
    parser.add_argument(
        "--features",
        metavar="[NAME=]COLUMN,...",
        action="append",
        default=[],
        help="a group of the templates' columns, with * as a wildcard; else each is a group",
    )
    parser.add_argument("--combine", action="store_true", help="try every set of the groups")


def main(arguments: Namespace) -> None:
    groups: dict[str, list[str]] = {}
    for group in arguments.features:
        name, _, columns = group.rpartition("=")
        groups.setdefault(name or columns, []).extend(map(str.strip, columns.split(",")))
    run_experiment(arguments, "Feature ablation", lambda e: e.ablation(groups, arguments.combine))
