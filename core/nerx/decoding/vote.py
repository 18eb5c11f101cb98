"""One string, one label, across a document."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from nerx.text.document import Doc, Span
from nerx.text.lexicon import OPTIONAL_BREAK
from nerx.text.nodes import DocumentNode, Setup
from nerx.text.normaliser import Normaliser


@dataclass
class Vote(DocumentNode):
    """Spans with the same words take the label with the most probability among them.

    A hard fact outvotes any model, and is never changed. A changed span's score is the mean
    probability that the voters gave its new label.
    """

    labels: list[str] = field(default_factory=list)  # all, if empty

    def prepare(self, setup: Setup) -> None:
        self._normalise = setup.find(Normaliser)[0].normalise

    def annotate(self, doc: Doc) -> None:
        spans = [span for span in doc.spans if not self.labels or span.label in self.labels]
        if len({span.label for span in spans}) < 2:
            return
        keys = {text: self._key(text) for text in {span.text for span in spans}}
        groups = defaultdict(list)
        for span in spans:
            groups[keys[span.text]].append(span)
        for group in groups.values():
            if len(group) > 1 and len({span.label for span in group}) > 1:
                self._settle(group)

    def _key(self, text: str) -> str:
        return "".join(map(self._normalise, text.split())).casefold().replace(OPTIONAL_BREAK, "")

    def _settle(self, group: list[Span]) -> None:
        facts = Counter(span.label for span in group if span.score is None)
        votes: dict[str, float] = defaultdict(float)
        for span in group:
            votes[span.label] += span.score or 0.0
        winner = max(votes, key=lambda label: (facts[label], votes[label]))
        score = None if facts else round(votes[winner] / len(group), 4)
        for span in group:
            if span.label != winner and span.score is not None:
                span.label, span.score, span.source = winner, score, self.name
                span.identifier = None
