"""The lists and rules under study, and as little of their graph as they need."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from nerx.base.arrays import Bools
from nerx.base.errors import NerxError
from nerx.decoding.constraints import Constraint
from nerx.decoding.decoder import Decoder
from nerx.gazetteers.entries import Action, Entry
from nerx.gazetteers.hits import NO_HITS, Hits, Matcher
from nerx.gazetteers.matcher import Gazetteer
from nerx.gazetteers.phrases import Phrases
from nerx.graph.assembly import Graph
from nerx.graph.loading import Recipe
from nerx.graph.settings import make_part
from nerx.graph.spec import GraphSpec
from nerx.graph.storage import MANIFEST, read_manifest, verify
from nerx.graph.tagger import Tagger
from nerx.rules.matcher import Rules
from nerx.rules.reader import Rule
from nerx.text.batch import Batch
from nerx.text.nodes import Part, Trainable
from nerx.text.normaliser import Normaliser
from nerx.text.sentences import SentenceSplitter
from nerx.text.tokenizers import Tokenizer

_NO_LABEL = "<none>"


@dataclass
class Scope:
    tagger: Tagger
    own: Bools  # which of the tagger's entries are under study

    @classmethod
    def of(
        cls,
        recipe: Recipe,
        gazetteers: Sequence[Path] = (),
        rules: Sequence[Path] = (),
        *,
        whole: bool = False,
    ) -> "Scope":
        """Study these files, which are added to the recipe, or else all its lists and rules.

        With `whole`, all the graph runs, its model too. Else they run alone.
        """
        places = _add_files(recipe, gazetteers, rules)
        graph = _assembled(recipe, places) if places and not whole else recipe.assemble()

        def studied(path: Path | str) -> bool:
            return not places or Path(path).resolve() in places

        matchers = [part for part in graph.parts if isinstance(part, Matcher)]
        paths = set(filter(studied, {e.path for part in matchers for e in part.entries}))
        if whole and not paths:  # constraints act on the graph's own hits
            paths = {e.path for part in matchers for e in part.entries}
        if not whole:
            constraints = [
                part
                for part in graph.parts
                if isinstance(part, Constraint) and part.origin and studied(part.origin.path)
            ]
            graph = _alone(graph, paths, constraints)
        tagger = _loaded(graph, partial=bool(places) and not whole)
        return cls(tagger, np.array([e.path in paths for e in tagger.entries], bool))

    @cached_property
    def entries(self) -> list[Entry]:
        return [self.tagger.entries[number] for number in self.own.nonzero()[0].tolist()]

    @cached_property
    def terms(self) -> dict[str, list[int]]:
        """The numbers of the gazetteer entries under study, by the letters that they match."""
        terms: dict[str, list[int]] = {}
        own = self.own.tolist()
        for part in self.tagger.setup.find(Gazetteer):
            first = self.tagger.entries.first_of(part.entries)
            for number, key in enumerate(part.phrases.keys, first):
                if own[number]:
                    terms.setdefault(key, []).append(number)
        return terms

    @cached_property
    def disabled(self) -> set[int]:
        """The numbers of the entries and rules that are switched off."""
        names, entries = self.tagger.graph.spec.disable, self.tagger.entries
        numbers = {number for _, rule, number in self.rules() if rule.entry.term in names}
        for part in self.tagger.setup.find(Gazetteer):
            numbers.update(((~part.enabled).nonzero()[0] + entries.first_of(part.entries)).tolist())
        return numbers

    def rules(self) -> Iterator[tuple[Rules, Rule, int]]:
        """Each rule under study, with its node and the number of its entry."""
        for part in self.tagger.setup.find(Rules):
            for number, rule in enumerate(part.rules, self.tagger.entries.first_of(part.entries)):
                if self.own[number]:
                    yield part, rule, number

    def keys(self, phrases: list[str]) -> list[str]:
        """The letters that each phrase would match, were it listed."""
        return Phrases(phrases, [False] * len(phrases), self.tagger.analyse).keys

    def hits(self, batch: Batch) -> Hits:
        return batch.hits[self.own[batch.hits.entries]]


def tokenizer_of(recipe: Recipe) -> Tagger:
    """A tagger that only finds tokens and sentences."""
    return _loaded(_alone(_assembled(recipe, set()), set(), []), partial=True)


def trained_model(spec: GraphSpec) -> Path | None:
    return spec.model if spec.model and (spec.model / MANIFEST).is_file() else None


def model_labels(spec: GraphSpec) -> set[str]:
    return set(read_manifest(model).labels) if (model := trained_model(spec)) else set()


def graph_files(recipe: Recipe) -> set[Path]:
    """The lists and rule files that a graph names. They are not read, so they may be broken."""
    return {path for part in _unread_parts(recipe) for path in _files_of(part)}


def other_files(recipe: Recipe) -> set[Path]:
    """The files that its other nodes read, such as a glossary. They give no hits."""
    settings = (value for part in _unread_parts(recipe) for value in vars(part).values())
    values = (
        item for value in settings for item in (value if isinstance(value, list) else [value])
    )
    return {value.resolve() for value in values if isinstance(value, Path)} - graph_files(recipe)


def _unread_parts(recipe: Recipe) -> Iterator[Part]:
    for name, section in recipe.spec.nodes.items():
        with suppress(NerxError):  # assembling the graph reports it
            yield make_part(recipe.host.part(section.read("use", str)), name, section)


def _files_of(part: Part) -> set[Path]:
    files = getattr(part, "files", ()) if isinstance(part, Matcher) else ()
    return {path.resolve() for path in files}


def _assembled(recipe: Recipe, files: set[Path]) -> Graph:
    """Most files need only tokens. Then the rest of the graph is not read, and may be broken."""
    basic = (Tokenizer, Normaliser, SentenceSplitter, Decoder)
    parts = [p for p in _unread_parts(recipe) if isinstance(p, basic) or _files_of(p) & files]
    spec = replace(recipe.spec, nodes={part.name: recipe.spec.nodes[part.name] for part in parts})
    enough = files <= {path for part in parts for path in _files_of(part)}
    with suppress(NerxError):
        graph = Recipe(spec, recipe.host).assemble()
        needs = {layer for part in graph.parts if isinstance(part, Rules) for layer in part.needs()}
        constrained = any(isinstance(part, Constraint) for part in graph.parts)
        if enough and not constrained and needs <= {"words", "sentences"}:
            return graph
    return recipe.assemble()


def _add_files(recipe: Recipe, gazetteers: Sequence[Path], rules: Sequence[Path]) -> set[Path]:
    """A file that the graph has already stays where it is, with the settings of its node."""
    if not gazetteers and not rules:
        return set()
    known = graph_files(recipe)
    new = ([path for path in paths if path.resolve() not in known] for paths in (gazetteers, rules))
    recipe.spec.add_files(*new)
    return (graph_files(recipe) - known) | {path.resolve() for path in (*gazetteers, *rules)}


def _loaded(graph: Graph, *, partial: bool) -> Tagger:
    model, tagger = graph.spec.model, Tagger(graph)
    if model and any(isinstance(part, Trainable) for part in graph.parts):
        verify(model)
    if partial:  # what is disabled may be in a list that was left out
        tagger.setup.found_disabled.update(graph.spec.disable)
    return tagger.load(model)


class _Labels(Matcher):
    """Stands for the lists and the model that were left out, whose labels a constraint may name."""

    def __init__(self, labels: Collection[str]) -> None:
        self.entries = [Entry("", label, Action.feature, path=Path("-")) for label in labels]

    def match(self, batch: Batch) -> Hits:
        return NO_HITS


def _alone(graph: Graph, paths: set[Path], constraints: list[Constraint]) -> Graph:
    """Other lists and rules stay only where these refer to them, and then decide nothing."""
    matchers = [part for part in graph.parts if isinstance(part, Matcher)]
    wanted: list[Part] = [
        *(part for part in matchers if any(entry.path in paths for entry in part.entries)),
        *(part for part in graph.parts if "sentences" in part.gives()),
        *constraints,
    ]
    names = graph.with_needs(part.name for part in wanted)
    parts = [part for part in graph.parts if part.name in names]
    for part in matchers:
        for entry in part.entries if part.name in names else ():
            if entry.path not in paths and entry.action == Action.ban:
                entry.label = _NO_LABEL  # as a feature, it would make its words members
            elif entry.path not in paths:
                entry.action = Action.feature
    if named := {label for constraint in constraints for label in constraint.named_labels()}:
        parts.append(_Labels(sorted(_known_labels(graph, named))))
    return replace(graph, parts=[*parts, Decoder()])


def _known_labels(graph: Graph, named: set[str]) -> set[str]:
    labels = {e.label for part in graph.parts if isinstance(part, Matcher) for e in part.entries}
    if modelled := model_labels(graph.spec):
        return labels | modelled
    untrained = any("scores" in part.gives() for part in graph.parts)
    return labels | named if untrained else labels
