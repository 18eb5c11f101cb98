"""Options that several commands share, and what they choose."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

from nerx.base.errors import NerxError, log, unknown
from nerx.base.files import STANDARD_INPUT, suffix_of
from nerx.evaluation.folds import FoldOrder, assign_folds
from nerx.formats.corpora import read_corpus
from nerx.formats.texts import TextReader
from nerx.graph.loading import Recipe, recipe
from nerx.text.document import Doc


def add_graph_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the graph")
    group.add_argument("--plugin", metavar="NAME", help="as `nerx plugins` lists it")
    choice = group.add_mutually_exclusive_group()
    choice.add_argument("--profile", metavar="NAME", help="one of the plugin's graphs")
    choice.add_argument("--graph", metavar="FILE", type=Path, help="a graph file")
    group.add_argument("--model", metavar="DIR", type=Path, help="a folder from `nerx train`")
    for option, meaning in [
        ("--gazetteer", "a word list of your own"),
        ("--rules", "a rule file of your own"),
    ]:
        group.add_argument(
            option, metavar="FILE", type=Path, action="append", default=[], help=meaning
        )
    group.add_argument(
        "--disable",
        metavar="NAME",
        action="append",
        default=[],
        help="switch off a listed term, a rule or a constraint",
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="of the texts or corpora, if it is not detected"
    )


def graph_choice(arguments: Namespace) -> dict[str, Any]:
    """The arguments of `recipe` and `load`. Paths are absolute where workers need them to be."""
    place = Path.absolute if getattr(arguments, "scheduler", None) else Path
    return {
        "plugin": arguments.plugin,
        "profile": arguments.profile,
        "graph": arguments.graph and place(arguments.graph),
        "model": arguments.model and place(arguments.model),
        "gazetteers": list(map(place, arguments.gazetteer)),
        "rules": list(map(place, arguments.rules)),
        "disable": arguments.disable,
    }


def chosen_recipe(arguments: Namespace) -> Recipe:
    return recipe(**graph_choice(arguments))


def on_screen(arguments: Namespace) -> bool:
    return arguments.output is None and sys.stdout.isatty()


def output_format(arguments: Namespace, formats: Sequence[str]) -> str:
    """The one asked for, else the output file's, else a table on a terminal, else JSON Lines."""
    by_name = suffix_of(arguments.output)[1:] if arguments.output else ""
    usual = "table" if on_screen(arguments) else "jsonl"
    return arguments.format or (by_name if by_name in formats else usual)


def add_output_options(parser: ArgumentParser, formats: Sequence[str]) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="else standard output")
    parser.add_argument(
        "--format",
        choices=formats,
        help="else by the file's name, or table on a terminal, or jsonl",
    )


def add_labels_option(parser: ArgumentParser) -> None:
    parser.add_argument("--labels", metavar="A,B", type=_names, help="keep only these labels")


def check_labels(wanted: Iterable[str] | None, known: Iterable[str]) -> None:
    known = set(known)
    for label in wanted or ():
        if label not in known:
            raise NerxError(unknown("label", label, known))


def add_corpus_options(parser: ArgumentParser, *, optional: bool = False) -> None:
    count = "*" if optional else "+"
    parser.add_argument("corpora", metavar="CORPUS", type=Path, nargs=count, help="labelled files")
    add_map_options(parser)


def add_map_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--map",
        metavar="OLD=NEW",
        type=_renaming,
        action="extend",
        default=[],
        help="rename a label; OLD= drops it",
    )
    add_labels_option(parser)


def chosen_corpus(arguments: Namespace, chosen: Recipe, paths: Sequence[Path]) -> list[Doc]:
    options = {
        "encoding": arguments.encoding,
        "rename": dict(arguments.map),
        "labels": arguments.labels,
    }
    return [doc for path in paths for doc in read_corpus(path, chosen.spec, **options)]


def add_fold_options(parser: ArgumentParser, default: int | None = None) -> None:
    parser.add_argument(
        "--folds", metavar="K", type=int, default=default, help="train and test on K folds"
    )
    parser.add_argument("--fold-order", choices=get_args(FoldOrder), default="contiguous")
    parser.add_argument(
        "--group", metavar="FIELD", help="keep records with the same value in one fold"
    )


def chosen_folds(arguments: Namespace, docs: Sequence[Doc]) -> list[int]:
    return assign_folds(docs, arguments.folds, arguments.fold_order, arguments.group)


def add_input_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", type=Path, nargs="*", help="files or folders; else standard input"
    )
    parser.add_argument("--text", action="append", help="a text to take in place of files")
    parser.add_argument(
        "--column", metavar="NAME", default="text", help="the field or column with the text"
    )
    parser.add_argument(
        "--lines", action="store_true", help="each line of a text file is a document"
    )


class Input:
    """The documents that the options name. Bad records are reported, counted and skipped."""

    def __init__(self, arguments: Namespace, chosen: Recipe) -> None:
        self.skipped = 0
        self.output: Path | None = getattr(arguments, "output", None)
        self.texts: list[str] = arguments.text or []
        self.paths: list[Path] = arguments.files or ([] if self.texts else [STANDARD_INPUT])
        for path in self.paths:
            if path != STANDARD_INPUT and not path.exists():
                raise NerxError(
                    "there is no such file or folder. To tag a text itself, use --text.", path
                )
        readers = chosen.host.plugin(chosen.spec.plugin).readers
        self.reader = TextReader(
            chosen.spec, readers, arguments.encoding, arguments.column, arguments.lines, self._skip
        )

    def __iter__(self) -> Iterator[Doc]:
        for text in self.texts:
            if text != text.encode(errors="replace").decode():
                raise NerxError("--text is not valid UTF-8. Save it in a file, and name that.")
            parts = text.splitlines() if self.reader.lines else [text] * bool(text)
            yield from (Doc(part, id="<text>") for part in parts)
        yield from self.reader.read(self.paths, self.output)

    def _skip(self, error: NerxError) -> None:
        self.skipped += 1
        log.error("%s Skipped.", error)


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ArgumentTypeError(f"{text} is too few; give 1 or more")
    return number


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _renaming(text: str) -> list[tuple[str, str]]:
    pairs = [pair.partition("=") for pair in _names(text)]
    if not all(old and sign for old, sign, _ in pairs):
        raise ArgumentTypeError(f"write '{text}' as OLD=NEW, or as OLD= to drop the label")
    return [(old.strip(), new.strip()) for old, _, new in pairs]
