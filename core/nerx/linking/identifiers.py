"""The node that replaces a chain's own name by the term that a glossary has for it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nerx.base.files import Encodings, read_text
from nerx.base.yamlfile import Section
from nerx.gazetteers.reader import read_gazetteer
from nerx.linking.chains import number_chains
from nerx.linking.glossary import Glossary, Term, extract_terms
from nerx.linking.language import Language
from nerx.linking.vectors import WordVectors
from nerx.text.document import Doc, Span
from nerx.text.nodes import DocumentNode, Setup


@dataclass
class Identifiers(DocumentNode):
    """Gives each mention a canonical name, and vague mentions the label of their chain."""

    terms: list[Path] = field(default_factory=list)  # gazetteers; a synonym has an `id`
    sources: list[Path] = field(default_factory=list)  # texts, whose mentions become terms
    vectors: Path | None = None  # instead of the language's
    similarity: float = 0.8  # the least cosine between a name and a term that differs from it
    vague: list[str] = field(default_factory=list)  # labels that an identifier may correct
    singletons: bool = True  # whether mentions outside chains get an identifier too

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        defaults = {"action": "feature", "case": "ignore"}
        self.listed = [
            Term(entry.term, entry.label, entry.identifier, entry.priority >= 0)
            for path in self.terms
            for entry in read_gazetteer(path, encodings, defaults)
        ]
        self.texts = [read_text(path, encodings) for path in self.sources]
        self.own_vectors = self.vectors and WordVectors.load(self.vectors)
        return {}

    def needs(self) -> Iterable[str]:
        return ("chains", "language")

    def gives(self) -> Iterable[str]:
        return ("identifiers",)

    def prepare(self, setup: Setup) -> None:
        self.language = language = setup.find(Language)[0]
        self.given = {entry.identifier for entry in setup.entries if entry.identifier}
        found = setup.analyse(self.texts, "spans").spans if self.texts else []
        terms = [*extract_terms(zip(self.texts, found, strict=True), language), *self.listed]
        vectors = self.own_vectors or language.word_vectors
        self.glossary = Glossary(terms, language, vectors, self.similarity)

    def annotate(self, doc: Doc) -> None:
        name_of, unchained = self.language.name_of, self.language.unchained
        spans = [span for span in doc.spans if span.label not in unchained]
        things: dict[object, list[Span]] = defaultdict(list)
        singles = []
        for span in spans:
            if span.identifier:
                things[span.chain or span.identifier].append(span)
            elif not (name := name_of(span.text)).pronoun:
                term = self.glossary.match(name, span.label)
                singles.append((span, name.identifier, (term and term.identifier) or name.identifier))
        renamed = {thing[0].identifier: self._name(thing) for thing in things.values()}
        for span in spans:
            if span.identifiers:
                span.identifiers = [*dict.fromkeys(renamed.get(i) or i for i in span.identifiers)]

        # Names that the glossary has made one are one chain. Other repeats were left apart.
        merged = {new for old, new in renamed.items() if new != old}
        merged |= {new for _, old, new in singles if new != old}
        for span, _, identifier in singles:
            if identifier in merged:
                span.identifier = identifier
        if merged:
            number_chains(spans, self.language.units(doc, spans))
        for span, _, identifier in singles if self.singletons else ():
            span.identifier = identifier

    def _name(self, chain: list[Span]) -> str | None:
        """Rename one chain, unless a user's gazetteer or rule named it."""
        name_of, identifier = self.language.name_of, chain[0].identifier
        nouns = [span for span in chain if not name_of(span.text).pronoun]
        own = next((s for s in nouns if name_of(s.text).identifier == identifier), None)
        if own is None or identifier in self.given:
            return identifier
        label = own.label
        if label in self.vague:
            labels = Counter(span.label for span in nouns if span.label not in self.vague)
            label = max(labels, key=labels.__getitem__, default=label)
        if term := self.glossary.match(name_of(own.text), label):
            for span in chain:
                span.identifier = term.identifier
        for span in nouns:
            if span.label in self.vague and span.label != label:
                span.label, span.score, span.source = label, None, self.name
        return chain[0].identifier
