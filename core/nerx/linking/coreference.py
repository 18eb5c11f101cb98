"""The node that joins mentions of one thing into chains."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from nerx.base.arrays import Bools, Floats, Ints
from nerx.base.errors import log
from nerx.linking.candidates import Candidates, name_candidates
from nerx.linking.chains import Chains
from nerx.linking.language import Language
from nerx.linking.mentions import Kind, Mentions
from nerx.linking.nouns import name_evidence, repeat_evidence, sure_names, sure_repeats
from nerx.linking.pronouns import antecedents, pronoun_evidence
from nerx.linking.ranker import VALUES, Examples, Ranker
from nerx.linking.relations import Relation
from nerx.text.document import Doc
from nerx.text.nodes import DocumentNode, Setup, Trainable, Training

_TASKS = ("names", "repeats", "pronouns")
_SURE = 100.0
_LEAST_HEAD_COUNT = 8


@dataclass
class Coreference(DocumentNode, Trainable):
    """Ranks each mention's candidates, and gives the spans of a chain its number and its name."""

    threshold: float = -0.5  # the least score of a link between noun phrases; higher links fewer
    penalty: Annotated[float, Meta(gt=0)] = 10.0  # L2, in training
    headed: list[str] = field(default_factory=list)  # labels whose kind a heading always decides

    def needs(self) -> Iterable[str]:
        return ("spans", "language")

    def gives(self) -> Iterable[str]:
        return ("chains",)

    def prepare(self, setup: Setup) -> None:
        self.language = setup.find(Language)[0]

    def annotate(self, doc: Doc) -> None:
        m = Mentions(doc, self.language, self.number)
        if len(m) < 2:
            return
        chains, (others, repeats) = Chains(m), _noun_candidates(m)
        if len(others.mentions):
            evidence = name_evidence(m, others, repeats, self.language.word_vectors)
            scores = self.rankers["names"].score(evidence)
            scores += _SURE * sure_names(m, others, self._labelled(m, self.headed))
            chains.rename(
                _above(scores, self.threshold, others[:2], (-scores).argsort(kind="stable"))
            )
        if len((repeats := _select(repeats, repeats.earlier > 0)).mentions):
            scores = self.rankers["repeats"].score(repeat_evidence(m, repeats))
            scores += _SURE * sure_repeats(m, repeats)
            chains.repeat(_above(scores, self.threshold, repeats[:2], np.arange(len(scores))))
        if len((pairs := antecedents(m, self._labelled(m, self.language.people))).mentions):
            scores = self.rankers["pronouns"].score(pronoun_evidence(m, pairs))
            chains.refer(_above(scores, -np.inf, pairs, np.lexsort((-scores, pairs.mentions))))
        chains.write()

    def _labelled(self, m: Mentions, labels: list[str]) -> Bools:
        return np.array([span.label in labels for span in m.spans])

    def number(self, value: str) -> int:
        return self.numbers.get(value, 0)

    def fit(self, training: Training) -> None:
        if not any(
            span.chain is not None or span.identifier for d in training.docs for span in d.spans
        ):
            log.warning(
                "The corpus has no chains, so node '%s' will link only what its rules can.",
                self.name,
            )
        self.numbers = {
            value: number for number, value in enumerate(self._vocabulary(training.docs))
        }
        training.progress("Linking", 0, None)
        examples = [self._examples(doc) for doc in training.docs]
        self.rankers = {
            task: Ranker.fit([some[task] for some in examples if some], self.penalty)
            for task in _TASKS
        }

    def _examples(self, doc: Doc) -> dict[str, Examples]:
        m = Mentions(doc, self.language, self.number)
        if len(m) < 2:
            return {}
        things = [frozenset(s.identifiers or {s.identifier or s.chain} - {None}) for s in m.spans]
        meant = _meant_keys(m, things, self.language)
        others, repeats = _noun_candidates(m)
        names = name_evidence(m, others, repeats, self.language.word_vectors)
        named = [meant[i] == m.names[j].key for i, j in _rows(others[:2])]
        own = np.array([key == name.key for key, name in zip(meant, m.names, strict=True)])
        repeats = _select(
            repeats, (repeats.earlier > 0) & own[repeats.mentions] & own[repeats.others]
        )
        repeated = [bool(things[i]) and things[i] == things[j] for i, j in _rows(repeats[:2])]
        pairs = antecedents(m, self._labelled(m, self.language.people))
        referred = [
            all(things[a : b + 1]) and things[i] == frozenset().union(*things[a : b + 1])
            for i, a, b in _rows(pairs)
        ]
        return {
            "names": Examples(names, others.mentions, np.array(named, np.bool_)),
            "repeats": Examples(
                repeat_evidence(m, repeats), repeats.mentions, np.array(repeated, np.bool_)
            ),
            "pronouns": Examples(
                pronoun_evidence(m, pairs), pairs.mentions, np.array(referred, np.bool_)
            ),
        }

    def _vocabulary(self, docs: list[Doc]) -> list[str]:
        """The kinds of words, the labels, the column's values and the commonest heads."""
        language = self.language
        spans = [span for doc in docs for span in doc.spans if span.label not in language.unchained]
        heads = Counter(" " + language.name_of(span.text).words[-1] for span in spans)
        tags = (
            Counter(f"={v}" for doc in docs for v in doc.column(language.column))
            if language.column
            else Counter()
        )
        values = [
            *(kind.name.lower() for kind in Kind),
            *language.function_words,
            *sorted({span.label for span in spans}),
            *(f" {kind}" for kind in language.pronouns),
            *(tag for tag, _ in tags.most_common(VALUES // 4)),
            *(head for head, count in heads.most_common() if count >= _LEAST_HEAD_COUNT),
        ]
        return list(dict.fromkeys(values))[:VALUES]

    def save(self, folder: Path) -> None:
        tables = {task: ranker.table.astype(np.float16) for task, ranker in self.rankers.items()}
        np.savez_compressed(folder / "rankers.npz", vocabulary=list(self.numbers), **tables)

    def load(self, folder: Path) -> None:
        with np.load(folder / "rankers.npz", allow_pickle=False) as arrays:
            self.numbers = {value: i for i, value in enumerate(arrays["vocabulary"].tolist())}
            self.rankers = {task: Ranker(arrays[task].astype(np.float32)) for task in _TASKS}


def _noun_candidates(m: Mentions) -> tuple[Candidates, Candidates]:
    """Other names, and repeats of a mention's own."""
    pairs = name_candidates(m)
    same = pairs.relations == Relation.SAME
    return _select(pairs, ~same), _select(pairs, same)


def _select(pairs: Candidates, wanted: Bools) -> Candidates:
    return Candidates(*(column[wanted] for column in pairs))


def _rows(columns: Sequence[Ints]) -> Iterator[Any]:
    return zip(*(column.tolist() for column in columns), strict=True)


def _above(scores: Floats, least: float, columns: Sequence[Ints], order: Ints) -> Iterator[Any]:
    order = order[scores[order] > least]
    return _rows([column[order] for column in columns])


def _meant_keys(m: Mentions, things: list[frozenset[object]], language: Language) -> list[str]:
    """The name that each mention stands for: its identifier's, or else its chain's fullest."""
    keys = defaultdict(list)
    for thing, name in zip(things, m.names, strict=True):
        if thing and not name.pronoun:
            keys[thing].append(name.key)
    meant = []
    for span, thing, name in zip(m.spans, things, m.names, strict=True):
        key = language.name_of(
            (span.identifier or span.text).partition("#")[0].replace("_", " ")
        ).key
        meant.append(key if key in keys[thing] else max(keys[thing], key=len, default=name.key))
    return meant
