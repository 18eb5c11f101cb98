"""Nodes that give every token a part of speech, a lemma, morphology and a head."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from nerx.base.errors import NerxError
from nerx.syntax.parser import Parser
from nerx.syntax.treebank import NO_VALUE, ROOT, Analysis, Tree, merge_words
from nerx.text.batch import Batch
from nerx.text.columns import Column
from nerx.text.document import Doc, Words
from nerx.text.lexicon import OPTIONAL_BREAK
from nerx.text.nodes import Node, Setup
from nerx.text.normaliser import Normaliser

HEADS = "heads"  # the layer with each token's head as a token index, or ROOT
COLUMNS = {"pos": "pos", "lemma": "lemma", "feats": "morphology", "deprel": "relation"}


class GivenTrees(Node):
    """The trees of CoNLL-U input, fitted to the graph's tokens."""

    def gives(self) -> Iterable[str]:
        return (*COLUMNS, HEADS)

    def prepare(self, setup: Setup) -> None:
        self.normalise = setup.find(Normaliser)[0].normalise

    def run(self, batch: Batch) -> None:
        tokens = self.analyse(batch)
        for token in tokens:  # so that a lemma is the same however its word was typed
            token.lemma = self.normalise(token.lemma).replace(OPTIONAL_BREAK, "")
        for name, field in COLUMNS.items():
            values = [getattr(token, field) for token in tokens]
            batch.columns[name] = Column.of([None if v == NO_VALUE else v for v in values])
        batch.layers[HEADS] = np.array([token.head for token in tokens], np.int64)

    def analyse(self, batch: Batch) -> Tree:
        found = dict(_given(batch))
        if len(found) < len(batch):
            raise NerxError(
                f"node '{self.name}' needs text with trees. Give it CoNLL-U, or use 'stanza'.",
                self.origin,
            )
        return [found[token] for token in range(len(batch))]


@dataclass
class Stanza(GivenTrees):
    """Tags and parses the graph's own tokens and sentences, offline."""

    language: str  # Stanza's code, such as fa
    folder: Path | None = None  # with the models; else those that `nerx download` fetched
    given_trees: bool = True  # whether CoNLL-U input keeps its own

    def models(self) -> Path | None:
        """A plugin overrides this to name models of its own, which are then not copied."""
        return self.folder

    def prepare(self, setup: Setup) -> None:
        super().prepare(setup)
        self.parser = Parser(self.language, self.models())

    def analyse(self, batch: Batch) -> Tree:
        found = dict(_given(batch)) if self.given_trees else {}
        sentences = [sentence for sentence in batch.sentences() if sentence.start not in found]
        trees = self.parser.parse([[word.form for word in batch.words(s)] for s in sentences])
        for sentence, tree in zip(sentences, trees, strict=True):
            for token, word in enumerate(tree, sentence.start):
                word.head += 0 if word.head == ROOT else sentence.start
                found[token] = word
        return [found[token] for token in range(len(batch))]


def _given(batch: Batch) -> Iterator[tuple[int, Analysis]]:
    """The tokens of the texts that came with a tree, each with its analysis."""
    for position, (doc, _) in enumerate(batch.docs):
        if not doc.words or not (tree := _tree_of(doc, doc.words)):
            continue
        piece = batch.piece(position)
        tokens = range(piece.tokens.start, piece.tokens.stop)
        if not tokens:
            continue
        starts, ends = np.array([doc.words.starts, doc.words.ends]) - piece.shift
        # A word belongs to the first token that it touches. In another chunk, it has none.
        token_of = batch.ends.searchsorted(starts, "right")
        elsewhere = (ends <= batch.starts[tokens[0]]) | (token_of > tokens[-1])
        owners = np.where(elsewhere, ROOT, np.maximum(token_of, tokens[0])).tolist()
        merged = merge_words(tree, owners)
        for token in tokens:
            if token in merged:
                yield token, merged[token]
            else:  # the tokenizer split a word, and this is a later part of it
                word = max(int(starts.searchsorted(batch.starts[token], "right")) - 1, 0)
                yield token, replace(tree[word], head=owners[word], relation="goeswith")


def _tree_of(doc: Doc, words: Words) -> Tree:
    heads = words.columns.get("head", [])
    if all(head == NO_VALUE for head in heads):
        return []
    tree = []
    for index, head in enumerate(heads):
        if not head.isdecimal() or int(head) > len(heads) or int(head) == index + 1:
            cause = f"word {index + 1} has the head '{head}'. Name another word's number, or 0."
            raise NerxError(cause, doc.origin)
        fields = {field: words.columns[name][index] for name, field in COLUMNS.items()}
        tree.append(Analysis("", head=int(head) - 1, **fields))
    return tree
