"""Parts of speech by lexicon. Khmer does not inflect, so a word's commonest tag goes far."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from nerx.plugin import Encodings, Section, Value, Word, WordFeature, read_gazetteer
from nerx_khmer.script import KhmerNormaliser, is_khmer

_NOUN_PREFIXES = ("ការ", "ភាព", "អ្នក", "សេចក្តី", "កិច្ច", "ខែ", "ថ្ងៃ", "ទឹក", "ក្រុម", "គណៈ")


@dataclass
class PartOfSpeech(WordFeature):
    """A word's label in `lexicon`, a gazetteer. An unlisted Khmer word is NOUN or RARE."""

    lexicon: Path

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        normalise = KhmerNormaliser().normalise
        entries = read_gazetteer(self.lexicon, encodings, {"action": "feature", "case": "ignore"})
        self._tags = {normalise(entry.term).casefold(): entry.label for entry in entries}
        return {}

    def value(self, word: Word) -> Value:
        if word.norm in self._tags:
            return self._tags[word.norm]
        if is_khmer(word.norm):
            return "NOUN" if word.norm.startswith(_NOUN_PREFIXES) else "RARE"
        if word.form[0].isalpha():
            return "PROPN" if word.form[0].isupper() else "X"
        return "NUM" if word.form[0].isdigit() else "PUNCT"
