"""nerx download"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nerx.base.errors import log
from nerx.syntax.parser import download


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("language", metavar="LANGUAGE", help="Stanza's code, such as fa or en")
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, help="a folder in place of Stanza's own cache"
    )


def main(arguments: Namespace) -> None:
    download(arguments.language, arguments.output)
    folder = f", folder: {arguments.output}" if arguments.output else ""
    log.info("Done. In a graph: {use: stanza, language: %s%s}", arguments.language, folder)
