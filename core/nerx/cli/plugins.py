"""nerx plugins"""

from argparse import ArgumentParser, Namespace

from nerx.graph.host import Host
from nerx.reports.graphs import plugins_report
from nerx.reports.terminal import show


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def main(arguments: Namespace) -> None:
    show(plugins_report(Host()))
