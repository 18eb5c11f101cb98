"""The node that replaces a chain's own name by the term that a glossary has for it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nerx.base.files import Encodings, read_text
from nerx.base.yamlfile import Section
from nerx.gazetteers.reader import read_gazetteer
from nerx.linking.glossary import Glossary, Term, extract_terms
from nerx.linking.language import Language
from nerx.text.document import Doc, Span
from nerx.text.nodes import DocumentNode, Setup


@dataclass
class Identifiers(DocumentNode):
    """Gives chains their canonical names, and vague mentions the label of their chain."""

    terms: list[Path] = field(default_factory=list)  # gazetteers; a synonym has an `id`
    sources: list[Path] = field(default_factory=list)  # texts, whose mentions become terms
    similarity: float = 0.8  # the least cosine between a name and a term that differs from it
    vague: list[str] = field(default_factory=list)  # labels that an identifier may correct
    singletons: bool = False  # whether all mentions outside chains get an identifier too

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        defaults = {"action": "feature", "case": "ignore"}
        self.listed = [
            Term(entry.term, entry.label, entry.identifier, entry.priority > 0)
            for path in self.terms
            for entry in read_gazetteer(path, encodings, defaults)
        ]
        self.texts = [read_text(path, encodings) for path in self.sources]
        return {}

    def needs(self) -> Iterable[str]:
        return ("chains", "language")

    def gives(self) -> Iterable[str]:
        return ("identifiers",)

    def prepare(self, setup: Setup) -> None:
        self.language = setup.find(Language)[0]
        self.given = {entry.identifier for entry in setup.entries if entry.identifier}
        found = setup.analyse(self.texts, "spans").spans if self.texts else []
        extracted = extract_terms(zip(self.texts, found, strict=True), self.language)
        self.glossary = Glossary([*extracted, *self.listed], self.language, self.similarity)

    def annotate(self, doc: Doc) -> None:
        name_of, unchained = self.language.name_of, self.language.unchained
        chains: dict[object, list[Span]] = defaultdict(list)
        for span in doc.spans:
            if span.identifier:
                chains[span.chain or span.identifier].append(span)
            elif span.label not in unchained and not (name := name_of(span.text)).pronoun:
                term = self.glossary.spelt(name, span.label)
                if self.singletons or (term and term.defined):
                    span.identifier = term.identifier if term else name.identifier

        renamed = {chain[0].identifier: self._name(chain) for chain in chains.values()}
        for span in doc.spans:
            if span.identifiers:
                span.identifiers = list(
                    dict.fromkeys(renamed.get(i) or i for i in span.identifiers)
                )

    def _name(self, chain: list[Span]) -> str | None:
        """Rename one chain, unless a user's gazetteer or rule named it."""
        nouns = [span for span in chain if not self.language.name_of(span.text).pronoun]
        if not nouns or chain[0].identifier in self.given:
            return None
        names = {span.text: self.language.name_of(span.text) for span in nouns}
        own = next((n for n in names.values() if n.identifier == chain[0].identifier), None)
        labels = Counter(span.label for span in nouns if span.label not in self.vague)
        label = max(labels, key=labels.__getitem__) if labels else nouns[0].label
        term = own and self.glossary.match(own, label)
        for span in chain if term else ():
            span.identifier = term and term.identifier
        for span in nouns:
            if span.label in self.vague and span.label != label:
                span.label, span.score, span.source = label, None, self.name
        return chain[0].identifier
