"""Checking files of any kind, or all that a plugin has."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal

from nerx.base.errors import MissingExtraError, NerxError
from nerx.base.files import Encodings, read_lines, suffix_of
from nerx.base.tables import read_table
from nerx.base.yamlfile import read_yaml
from nerx.formats.columns import parse_tag
from nerx.formats.corpora import RECORD_SUFFIXES
from nerx.graph.loading import Recipe
from nerx.graph.storage import MANIFEST, verify
from nerx.models.tags import OUTSIDE
from nerx.workbench.check_corpora import check_corpora, read_all
from nerx.workbench.check_lists import check_lists, check_names
from nerx.workbench.check_rules import check_rules
from nerx.workbench.findings import Problem, errors_in
from nerx.workbench.scope import Scope, graph_files, other_files, tokenizer_of, trained_model

Kind = Literal["gazetteer", "rules", "graph", "model", "corpus"]
_CORPUS_SUFFIXES = (*RECORD_SUFFIXES, ".conll", ".conllu")
_YAML_SUFFIXES = (".yaml", ".yml")
_SUFFIXES = (*_CORPUS_SUFFIXES, *_YAML_SUFFIXES, ".tsv", ".csv", ".txt")
_CELLS = re.compile(r'[^\s,;"]+')
_GAP = re.compile(r"[\t,;]")


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for what can be checked in it, unless it is a model."""
    for path in paths:
        if not path.is_dir() or (path / MANIFEST).is_file():
            yield path
        else:
            inside = (p for p in sorted(path.iterdir()) if not p.name.startswith("."))
            yield from files_in(p for p in inside if p.is_dir() or suffix_of(p) in _SUFFIXES)


def kind_of(path: Path, encodings: Encodings) -> Kind:
    if path.is_dir():
        return "model"
    if suffix_of(path) in _YAML_SUFFIXES:
        return "graph" if {"nodes", "extends"} & set(read_yaml(path, encodings)) else "rules"
    if suffix_of(path) in _CORPUS_SUFFIXES:
        return "corpus"
    table = read_table(read_lines(path, encodings), "term", multiline=False)
    return "corpus" if not table.header and _tagged(islice(table.above, 200)) else "gazetteer"


def _tagged(lines: Iterable[str]) -> bool:
    """Whether most rows have a tag. Between columns O may be blank; "Plan B" is a listed term."""
    rows = [(_CELLS.findall(line), bool(_GAP.search(line))) for line in lines]
    tags = [cells if gap else cells[1:][-1:] for cells, gap in rows if len(cells) > gap]
    tagged = sum(any(parse_tag(cell, "X") for cell in cells) for cells in tags)
    return 2 * tagged > len(tags) and ([OUTSIDE] in tags or any(gap for _, gap in rows))


@dataclass
class Checker:
    problems: list[Problem] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # of the things checked, by kind
    _done: set[Path] = field(default_factory=set)  # profiles share their files

    @contextmanager
    def caught(self) -> Iterator[None]:
        try:
            yield
        except NerxError as error:
            self.problems += errors_in(error)

    def files(self, recipe: Callable[[], Recipe], *kinds: Sequence[Path]) -> None:
        """Gazetteers and rule files, together. A broken one does not keep the rest unchecked."""

        def study(skipped: set[Path]) -> None:
            kept = [[path for path in paths if path.resolve() not in skipped] for paths in kinds]
            if any(kept):
                self._study(Scope.of(recipe(), *kept))

        foreign = other_files(recipe()) & {path.resolve() for paths in kinds for path in paths}
        with self.caught():
            if foreign:  # their own nodes read them
                recipe().assemble()
                self.counts["other file"] += len(foreign)
        try:
            study(foreign)
        except NerxError as error:
            self.problems += (errors := list(errors_in(error)))
            if broken := {Path(e.origin.path).resolve() for e in errors if e.origin}:
                with suppress(NerxError):  # the rest may need what is broken
                    study(foreign | broken)

    def graph(self, recipe: Recipe, *, load: bool = True) -> None:
        """A graph with its lists, its rules and, if it has one, its model."""
        self.counts["graph"] += 1
        with self.caught():
            model, files = trained_model(recipe.spec), graph_files(recipe)
            if recipe.spec.model and not model:
                folder = recipe.spec.model.resolve()
                cause = f"there is no model in {folder} yet. Make it with `nerx train`."
                self.problems.append(Problem("warning", "untrained", recipe.spec.origin, cause))
            if model:
                verify(model)
            if files <= self._done and not (load and model):
                recipe.assemble()
                return
            try:
                scope = Scope.of(recipe, whole=load and model is not None)
            except MissingExtraError as error:
                if load:
                    raise
                cause = f"its lists and rules are not checked, as {error}"
                self.problems.append(Problem("warning", "unchecked", recipe.spec.origin, cause))
                return
            self._study(scope, files - self._done)
            self._done |= files

    def corpora(self, recipe: Recipe, paths: Sequence[Path], encoding: str | None) -> None:
        corpora = {}
        for path in paths:
            with self.caught():
                corpora[path], problems = read_all(path, recipe.spec, encoding)
                self.problems += problems
                self.counts["document"] += len(corpora[path])
        with self.caught():
            self.problems += check_corpora(tokenizer_of(recipe), corpora)

    def _study(self, scope: Scope, new: set[Path] | None = None) -> None:
        self.problems += [*check_lists(scope), *check_names(scope), *check_rules(scope)]
        paths = {entry.path for entry in scope.entries}
        paths = {path for path in paths if new is None or path.resolve() in new}
        rules = [rule for _, rule, _ in scope.rules() if rule.entry.path in paths]
        rows = {entry.origin for entry in scope.entries if not entry.is_rule}
        self.counts["entry"] += sum(row.path in paths for row in rows)
        self.counts["rule"] += len(rules)
        self.counts["example"] += sum(len(rule.examples) for rule in rules)
