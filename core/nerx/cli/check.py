"""nerx check"""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec

from nerx.base.errors import NerxError
from nerx.base.files import Encodings
from nerx.cli import options
from nerx.cli.main import MISTAKE
from nerx.graph.host import HOST
from nerx.graph.loading import Recipe, recipe
from nerx.reports.problems import problem_lines
from nerx.reports.terminal import console
from nerx.workbench.check import Checker, files_in, kind_of

FAULTS = 1


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="*",
        help="gazetteers, rules, graphs, corpora, models or folders; else all that the plugin has",
    )
    options.add_graph_options(parser)
    parser.add_argument("--format", choices=("text", "jsonl"), default="text")


def main(arguments: Namespace) -> int:
    checker = _check(arguments)
    problems = list(dict.fromkeys(checker.problems))
    paths = {path: n for n, path in enumerate({p.origin and p.origin.path: 0 for p in problems})}
    problems.sort(
        key=lambda p: (paths[p.origin and p.origin.path], p.origin.line if p.origin else 0)
    )
    if arguments.format == "jsonl":
        for severity, kind, origin, cause in problems:
            place = {"file": str(origin.path), "line": origin.line} if origin else {}
            record = {"severity": severity, "kind": kind, **place, "cause": cause}
            print(msgspec.json.encode(record).decode())
    else:
        console().print(*problem_lines(problems, checker.counts), sep="\n", soft_wrap=True)
    severities = {problem.severity for problem in problems}
    return MISTAKE if "error" in severities else FAULTS if "fault" in severities else 0


def _check(arguments: Namespace) -> Checker:
    choice = options.graph_choice(arguments)
    kinds = defaultdict[str, list[Path]](list)
    kinds |= {"gazetteer": choice.pop("gazetteers"), "rules": choice.pop("rules")}
    any_files = bool(arguments.files or kinds["gazetteer"] or kinds["rules"])
    if not (arguments.plugin or arguments.graph or arguments.model):
        if not any_files:
            raise NerxError(
                "there is nothing to check. Name some files, or a plugin with --plugin."
            )
        choice["plugin"] = HOST

    def chosen(**changes: Any) -> Recipe:
        return recipe(**choice | changes)

    checker, base = Checker(), chosen()
    for path in dict.fromkeys(files_in(arguments.files)):
        with checker.caught():
            kinds[kind_of(path, Encodings(base.spec.encodings, arguments.encoding))].append(path)
    if not any_files:
        checker.graph(base)
        if not (arguments.profile or arguments.graph or arguments.model):
            for profile in sorted(base.host.plugin(arguments.plugin).graphs.keys() - {"default"}):
                with checker.caught():  # its model may need an extra, so it is only verified
                    checker.graph(chosen(profile=profile), load=False)
    for kind in ("graph", "model"):
        for path in kinds[kind]:
            with checker.caught():
                checker.graph(chosen(**{"profile": None, "graph": None, kind: path}))
    if kinds["gazetteer"] or kinds["rules"]:
        checker.files(chosen, kinds["gazetteer"], kinds["rules"])
    if kinds["corpus"]:
        checker.corpora(base, kinds["corpus"], arguments.encoding)
    return checker
