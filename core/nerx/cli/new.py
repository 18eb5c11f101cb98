"""nerx new"""

import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nerx.base.errors import log
from nerx.graph.host import Host
from nerx.kit.scaffold import write_plugin


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="NAME", type=Path, help="of the plugin and its folder; it may be a path"
    )


def main(arguments: Namespace) -> None:
    name = write_plugin(arguments.folder, Host())
    path = os.path.join(os.curdir, arguments.folder)  # noqa: PTH118 (pip seeks a bare name on PyPI)
    log.info(
        "Wrote %s. Next:\n  pip install -e %s\n  nerx run --plugin %s --text %s",
        arguments.folder,
        shlex.quote(path),
        name,
        '"We sailed from Port Meridian."',
    )
