"""The node that joins mentions of one thing into chains."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta

from nerx.base.errors import log
from nerx.linking.candidates import noun_candidates
from nerx.linking.chains import Chains
from nerx.linking.language import Language
from nerx.linking.lessons import lessons, things_of, vocabulary
from nerx.linking.mentions import Mentions, rows
from nerx.linking.nouns import name_evidence, repeat_evidence, sure_names, sure_repeats
from nerx.linking.pronouns import antecedents, pronoun_evidence, sure_antecedents
from nerx.linking.ranker import Ranker
from nerx.text.document import Doc
from nerx.text.nodes import DocumentNode, Setup, Trainable, Training

_RANKERS = ("names", "repeats", "pronouns")
_SURE = 100.0  # added to the score of a link that a rule makes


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
        m = Mentions(doc, self.language, self._number)
        if len(m) > 1:
            chains = Chains(m)
            self._link_nouns(m, chains)
            if m.pronouns.any():
                self._link_pronouns(m, chains)
            chains.write()

    def _link_nouns(self, m: Mentions, chains: Chains) -> None:
        others, repeats = noun_candidates(m)
        if len(others.mentions):
            evidence = name_evidence(m, others, repeats, self.language.word_vectors)
            scores = self.rankers["names"].score(evidence)
            headed, people = m.labelled(self.headed), m.labelled(self.language.people)
            scores += _SURE * sure_names(m, others, repeats, headed, people)
            order = (-scores).argsort(kind="stable")
            chains.rename(rows(others[:2], order[scores[order] > self.threshold]))
        if len((repeats := repeats.where(repeats.earlier > 0)).mentions):
            scores = self.rankers["repeats"].score(repeat_evidence(m, repeats))
            scores += _SURE * sure_repeats(m, repeats)
            chains.repeat(rows(repeats[:2], scores > self.threshold))

    def _link_pronouns(self, m: Mentions, chains: Chains) -> None:
        """A pronoun always stands for something. Of equals, it takes the nearest before it."""
        i, _, last = pairs = antecedents(m, m.labelled(self.language.people))
        scores = self.rankers["pronouns"].score(pronoun_evidence(m, pairs))
        scores += _SURE * sure_antecedents(m, pairs)
        chains.refer(rows(pairs, np.lexsort((np.abs(i - last), last > i, -scores, i))))

    def _number(self, value: str) -> int:
        return self.numbers.get(value, 0)

    def fit(self, training: Training) -> None:
        training.progress("Linking", 0, None)
        self.numbers = {v: i for i, v in enumerate(vocabulary(training.docs, self.language))}
        mentions = (Mentions(doc, self.language, self._number) for doc in training.docs)
        examples = [lessons(m, self.language) for m in mentions if len(m) > 1]
        taught: tuple[str, ...] = _RANKERS
        if not any(things_of(span) for doc in training.docs for span in doc.spans):
            taught = ("names",)  # which learns to leave names alone; the others then accept all
            log.warning(
                "The corpus has no chains, so node '%s' will link only repeats, what its rules "
                "can, and pronouns to the nearest mention.",
                self.name,
            )
        self.rankers = {
            name: Ranker.fit([some[name] for some in examples if name in taught], self.penalty)
            for name in _RANKERS
        }

    def save(self, folder: Path) -> None:
        names, repeats, pronouns = (self.rankers[n].table.astype(np.float16) for n in _RANKERS)
        np.savez_compressed(
            folder / "rankers.npz",
            vocabulary=list(self.numbers),
            names=names,
            repeats=repeats,
            pronouns=pronouns,
        )

    def load(self, folder: Path) -> None:
        with np.load(folder / "rankers.npz", allow_pickle=False) as arrays:
            self.numbers = {value: i for i, value in enumerate(arrays["vocabulary"].tolist())}
            self.rankers = {name: Ranker(arrays[name].astype(np.float32)) for name in _RANKERS}
