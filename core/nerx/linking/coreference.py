"""The node that joins mentions of one thing into chains."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nerx.base.arrays import Array, Bools, Floats
from nerx.base.errors import NerxError, log
from nerx.linking.candidates import Pairs, noun_pairs, pronoun_pairs
from nerx.linking.chains import Chains, Link
from nerx.linking.evidence import Evidence
from nerx.linking.language import Language
from nerx.linking.mentions import KINDS, Mentions
from nerx.linking.ranker import VALUES, Ranker
from nerx.text.document import Doc, Span
from nerx.text.nodes import DocumentNode, Setup, Trainable, Training

_SURE = 100.0
_LEAST_HEAD_COUNT = 8


@dataclass
class Coreference(DocumentNode, Trainable):
    """Ranks each mention's candidates, and gives the spans of a chain its number and its name."""

    threshold: float = 0.0  # the least score of a link between noun phrases; higher links fewer
    noun_penalty: float = 6.0  # L2, in training
    pronoun_penalty: float = 6.0

    def needs(self) -> Iterable[str]:
        return ("spans", "language")

    def gives(self) -> Iterable[str]:
        return ("chains",)

    def prepare(self, setup: Setup) -> None:
        self.language = setup.find(Language)[0]

    def annotate(self, doc: Doc) -> None:
        mentions = Mentions(doc, self.language, self.number)
        if len(mentions) < 2:
            return
        evidence, chains = (
            Evidence(mentions, self.number, self.language.word_vectors),
            Chains(mentions),
        )
        if len((pairs := noun_pairs(mentions)).mentions):
            scores = self.nouns.score(evidence.of_nouns(pairs)) + _SURE * evidence.sure(pairs)
            chains.link_nouns(_links(pairs, scores - self.threshold))
        if mentions.pronouns.any() and len((pairs := pronoun_pairs(mentions)).mentions):
            # A pronoun always stands for something.
            chains.link_pronouns(
                _links(pairs, self.pronouns.score(evidence.of_pronouns(pairs)) + _SURE)
            )
        chains.write()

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
        nouns, pronouns = [], []
        for doc in training.docs:
            mentions = Mentions(doc, self.language, self.number)
            if len(mentions) > 1:
                evidence = Evidence(mentions, self.number, self.language.word_vectors)
                pairs = noun_pairs(mentions)
                nouns.append(
                    (evidence.of_nouns(pairs), pairs.mentions, _right(pairs, mentions.spans))
                )
                pairs = pronoun_pairs(mentions)
                pronouns.append(
                    (evidence.of_pronouns(pairs), pairs.mentions, _right(pairs, mentions.spans))
                )
        if not nouns:
            raise NerxError(
                f"no document has two mentions for node '{self.name}' to learn from. Remove it."
            )
        training.progress("Linking", 0, None)
        self.nouns, self.pronouns = (
            _fit(nouns, self.noun_penalty),
            _fit(pronouns, self.pronoun_penalty),
        )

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
            *KINDS,
            *language.function_words,
            *sorted({span.label for span in spans}),
            *(f" {kind}" for kind in language.pronouns),
            *(tag for tag, _ in tags.most_common(VALUES // 4)),
            *(head for head, count in heads.most_common() if count >= _LEAST_HEAD_COUNT),
        ]
        return list(dict.fromkeys(values))[:VALUES]

    def save(self, folder: Path) -> None:
        vocabulary = np.array(list(self.numbers))
        np.savez_compressed(
            folder / "rankers.npz",
            vocabulary=vocabulary,
            nouns=self.nouns.table,
            pronouns=self.pronouns.table,
        )

    def load(self, folder: Path) -> None:
        with np.load(folder / "rankers.npz", allow_pickle=False) as arrays:
            self.numbers = {
                value: number for number, value in enumerate(arrays["vocabulary"].tolist())
            }
            self.nouns, self.pronouns = Ranker(arrays["nouns"]), Ranker(arrays["pronouns"])


def _links(pairs: Pairs, scores: Floats) -> Iterable[Link]:
    """Those that score above 0, by mention, the best first."""
    order = np.lexsort((-scores, pairs.mentions))
    order = order[scores[order] > 0]
    columns = pairs.mentions, pairs.firsts, pairs.lasts, pairs.relations, pairs.heading_ends
    return zip(*(column[order].tolist() for column in columns), strict=True)


def _right(pairs: Pairs, spans: list[Span]) -> Bools:
    """Which pairs the corpus links, by identifiers or else by chains."""
    things = [{*(s.identifiers or [s.identifier or s.chain])} for s in spans]
    return np.array(
        [
            None not in things[i] and things[i] == set().union(*things[first : last + 1])
            for i, first, last in zip(*(column.tolist() for column in pairs[:3]), strict=True)
        ],
        np.bool_,
    )


def _fit(examples: list[tuple[Array, Array, Bools]], penalty: float) -> Ranker:
    evidence, mentions, right = zip(*examples, strict=True)
    apart = [ids * len(examples) + number for number, ids in enumerate(mentions)]
    return Ranker.fit(
        np.concatenate(evidence), np.concatenate(apart), np.concatenate(right), penalty
    )
