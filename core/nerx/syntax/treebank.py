"""Dependency trees over whole tokens, as a parser is trained and scored on them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nerx.base.errors import NerxError, needs_extra
from nerx.base.files import Encodings, read_text

ROOT = -1
NO_VALUE = "_"


@dataclass(slots=True)
class Analysis:
    """One token's analysis. `head` is an index into its sentence, or ROOT."""

    form: str
    lemma: str = NO_VALUE
    pos: str = NO_VALUE
    morphology: str = NO_VALUE
    head: int = ROOT
    relation: str = NO_VALUE
    fine_pos: str = NO_VALUE
    notes: str = NO_VALUE


Tree = list[Analysis]


def read_treebank(path: Path | str) -> list[Tree]:
    """Read CoNLL-U, plain or gzipped, keeping clitics inside their tokens as nerx does."""
    with needs_extra("syntax"):
        from stanza.utils.conll import CoNLL

    text = read_text(Path(path), Encodings())
    try:
        document = CoNLL.conll2doc(input_str=text)
    except (ValueError, IndexError) as error:
        cause = f"this is no treebank ({error}). Write CoNLL-U, with tabs between its ten columns."
        raise NerxError(cause, path) from error
    return [from_stanza(sentence) for sentence in document.sentences]


def from_stanza(sentence: Any) -> Tree:
    words = [
        Analysis(
            form=word.text,
            lemma=word.lemma or NO_VALUE,
            pos=word.upos or NO_VALUE,
            morphology=word.feats or NO_VALUE,
            head=(word.head or 0) - 1,
            relation=word.deprel or NO_VALUE,
            fine_pos=word.xpos or NO_VALUE,
            notes=word.misc or NO_VALUE,
        )
        for word in sentence.words
    ]
    if len(words) == len(sentence.tokens):
        return words
    token_of = [index for index, token in enumerate(sentence.tokens) for _ in token.words]
    merged = merge_words(words, token_of)
    return [replace(merged[i], form=token.text) for i, token in enumerate(sentence.tokens)]


def merge_words(words: Tree, token_of: Sequence[int]) -> dict[int, Analysis]:
    """Give each token the analysis of its word nearest the root. Heads become tokens too."""

    def depth(word: Analysis) -> int:
        steps = 0
        while word.head != ROOT and steps < len(words):  # a faulty tree may have a cycle
            word, steps = words[word.head], steps + 1
        return steps

    members = defaultdict(list)
    for word, token in zip(words, token_of, strict=True):
        members[token].append(word)
    merged = {}
    for token, own in members.items():
        word = min(own, key=depth) if len(own) > 1 else own[0]
        merged[token] = replace(word, head=ROOT if word.head == ROOT else token_of[word.head])
    return merged


def write_treebank(trees: Iterable[Tree], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for tree in trees:
            for number, word in enumerate(tree, 1):
                columns = number, word.form, word.lemma, word.pos, "_", word.morphology
                print(*columns, word.head + 1, word.relation, "_", "_", sep="\t", file=file)
            print(file=file)
    return path


def attachment_scores(gold: Sequence[Tree], predicted: Sequence[Tree]) -> dict[str, float]:
    """Per cent of tokens right, punctuation included."""
    pairs = [
        pair for trees in zip(gold, predicted, strict=True) for pair in zip(*trees, strict=True)
    ]
    measures = {
        "UPOS": ["pos"],
        "UFeats": ["morphology"],
        "Lemmas": ["lemma"],
        "UAS": ["head"],
        "LAS": ["head", "relation"],
    }

    def accuracy(fields: list[str]) -> float:
        right = sum(all(getattr(a, f) == getattr(b, f) for f in fields) for a, b in pairs)
        return round(100 * right / len(pairs), 1)

    return {name: accuracy(fields) for name, fields in measures.items()}
