"""nerx graph"""

from argparse import ArgumentParser, Namespace

from nerx.cli import options
from nerx.reports.graphs import graph_report
from nerx.reports.terminal import show


def add_arguments(parser: ArgumentParser) -> None:
    options.add_graph_options(parser)


def main(arguments: Namespace) -> None:
    show(graph_report(options.chosen_recipe(arguments).assemble()))
