"""The paper's ensemble segmentation, and a segmenter that learns from the corpus."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

import nerx
from nerx.plugin import (
    Batch,
    Bools,
    Column,
    Doc,
    Ints,
    NerxError,
    Setup,
    Span,
    Tokenizer,
    Trainable,
    Training,
    bounds_of,
    keep_given_words,
    ranges,
)
from nerx_chinese_construction.dictionary import PLACES
from nerx_chinese_construction.segmenters import Segmenter

_LONGEST_RUN = 400  # LTP's neural models drop what lies beyond 512 characters
_RUN = re.compile(rf"[^\s\x00-\x1f\x7f\ud800-\udfff]{{1,{_LONGEST_RUN}}}")


@dataclass
class Ensemble(Tokenizer):
    """A word starts at each character that most segmenters mark F, as first of a word, not E."""

    segmenters: list[str]  # nodes; the first one settles a tie
    given_words: bool = False  # whether a corpus's own words are kept

    def needs(self) -> Iterable[str]:
        return self.segmenters

    def prepare(self, setup: Setup) -> None:
        known = {segmenter.name: segmenter for segmenter in setup.find(Segmenter)}
        if not self.segmenters or not set(self.segmenters) <= set(known):
            cause = "'segmenters' must name nodes that use jieba, thulac, ltp or learned."
            raise NerxError(cause, self.origin)
        self._voters = [known[name] for name in self.segmenters]

    def split(self, batch: Batch) -> tuple[Ints, Ints]:
        given = {i for i, (doc, _) in enumerate(batch.docs) if self.given_words and doc.words}
        runs = [
            (offset + run.start(), run[0])
            for i, offset in enumerate(batch.offsets[:-1].tolist())
            if i not in given
            for run in _RUN.finditer(batch.texts[i])
        ]
        starts = ends = np.zeros(0, np.int64)
        if runs:
            offsets, texts = zip(*runs, strict=True)
            places = ranges(np.array(offsets), np.array(list(map(len, texts))))
            firsts = self._vote(list(map(_half_width, texts))).nonzero()[0]
            starts, ends = places[firsts], places[np.append(firsts[1:], len(places)) - 1] + 1
        return keep_given_words(batch, starts, ends) if given else (starts, ends)

    def _vote(self, texts: list[str]) -> Bools:
        bounds = bounds_of(list(map(len, texts)))
        ballots = np.zeros((len(self._voters), bounds[-1]), np.bool_)
        for ballot, voter in zip(ballots, self._voters, strict=True):
            edges = bounds_of([len(word) for words in voter.cut(texts) for word in words if word])
            if edges[-1] != bounds[-1]:
                cause = f"segmenter '{voter.name}' lost or added characters. Leave it out."
                raise NerxError(cause, voter.origin)
            ballot[edges[:-1]] = True
        firsts: Bools = 2 * ballots.sum(axis=0) + ballots[0] > len(ballots)
        firsts[bounds[:-1]] = True
        return firsts


@dataclass
class WordBreaks(Ensemble):
    """The same words as columns for smaller tokens: `NAME` (E-混凝土) and `NAME.place` (E)."""

    def needs(self) -> Iterable[str]:
        return ("words", *self.segmenters)

    def gives(self) -> Iterable[str]:
        return (self.name, f"{self.name}.place")

    def run(self, batch: Batch) -> None:
        opens = np.isin(batch.starts, self.split(batch)[0]) | batch.spaced
        closes = np.append(opens[1:], True)
        places = Column.coded((opens + 2 * closes)[: len(batch)], tuple(PLACES))
        norms, edges = [w.norm for w in batch.words()], [*opens.nonzero()[0].tolist(), len(batch)]
        words = ["".join(norms[a:b]) for a, b in pairwise(edges) for _ in range(a, b)]
        batch.columns[f"{self.name}.place"] = places
        batch.columns[self.name] = Column.of(list(map("{}-{}".format, places.values(), words)))


def _half_width(text: str) -> str:
    """The text with Ｃ３０ as C30, and just as long, so that both are cut alike."""
    forms = (unicodedata.normalize("NFKC", char) for char in text)
    return "".join(f if len(f) == 1 else char for f, char in zip(forms, text, strict=True))


@dataclass
class Learned(Segmenter, Trainable):
    """Learns the corpus's word breaks, with a graph of its own that tags each word as a span."""

    def fit(self, training: Training) -> None:
        docs = [Doc(d.text, _words_as_spans(d), origin=d.origin) for d in training.docs if d.words]
        if not docs:
            cause = f"node '{self.name}' needs a corpus with a word on each line."
            raise NerxError(f"{cause} Give one, or take it out of 'segmenters'.", self.origin)
        graph = Path(__file__).with_name("segmenter.yaml")
        self._tagger = nerx.recipe(graph=graph).train(docs, (), training.progress)

    def save(self, folder: Path) -> None:
        nerx.save_model(self._tagger, folder / "model")

    def load(self, folder: Path) -> None:
        self._tagger = nerx.load(model=folder / "model")

    def cut(self, texts: Sequence[str]) -> Iterable[Iterable[str]]:
        for doc in self._tagger.pipe(texts):
            edges = sorted({0, *(span.start for span in doc.spans), len(doc.text)})
            yield map(doc.text.__getitem__, map(slice, edges, edges[1:]))


def _words_as_spans(doc: Doc) -> list[Span]:
    assert doc.words
    extents = zip(doc.words.starts, doc.words.ends, strict=True)
    return [Span(start, end, "WORD") for start, end in extents if doc.text[start:end].strip()]
