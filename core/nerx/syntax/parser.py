"""Stanza's tagger, lemmatiser and parser on given tokens. Only `download` uses the network."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from nerx.base.errors import NerxError, needs_extra
from nerx.syntax.spelling import SPELLING_FILE, Spelling
from nerx.syntax.treebank import ROOT, Tree, from_stanza

PROCESSORS = "tokenize,pos,lemma,depparse"
# Memory grows with the square of a sentence's length, and with the longest word in a batch.
LONGEST_SENTENCE = 120
LONGEST_WORD = 40
BATCH_TOKENS = 2000
_CLAUSE_ENDS = frozenset(",;:.!?،؛؟，；：。")


def download(language: str, folder: Path | None = None) -> None:
    """Fetch the published models into `folder`, or else into Stanza's own cache."""
    with needs_extra("syntax"):
        import stanza

    if folder and (folder / SPELLING_FILE).exists():
        raise NerxError("this folder holds a trained parser. Name another.", folder)
    place = {"model_dir": str(folder)} if folder else {}
    try:
        stanza.download(language, processors=PROCESSORS, logging_level="ERROR", **place)
    except Exception as error:  # Stanza passes on the errors of two HTTP libraries
        raise NerxError(
            f"Stanza could not fetch the models for '{language}' ({error}). "
            "Check the language code and the connection."
        ) from error


class Parser:
    """`folder` is from `train_parser` or `download`. Without one, Stanza's cache is used."""

    def __init__(self, language: str, folder: Path | None = None) -> None:
        with needs_extra("syntax"):
            import stanza

        self.spelling = Spelling()
        self._lock = threading.Lock()  # Stanza's processors keep state
        files: dict[str, Any] = {"dir": str(folder)} if folder else {}
        remedy = f"Fetch them: nerx download {language}" + (f" -o {folder}" if folder else "")
        try:
            if folder and any(folder.glob("*.pt")):
                remedy = "Restore the folder, or train them anew."
                files |= trained_files(folder)
                self.spelling = msgspec.json.decode(
                    (folder / SPELLING_FILE).read_bytes(), type=Spelling
                )
            self._pipeline = stanza.Pipeline(
                language,
                processors=PROCESSORS,
                download_method=None,
                verbose=False,
                tokenize_pretokenized=True,
                pos_batch_maximum_tokens=BATCH_TOKENS,
                depparse_batch_size=BATCH_TOKENS,
                **files,
            )
        except Exception as error:  # a damaged file can raise nearly anything
            cause = f"Stanza's models for '{language}' are missing or damaged"
            raise NerxError(f"{cause} ({type(error).__name__}). {remedy}", folder) from error
        self._pipeline.processors["depparse"].trainer.model.register_forward_hook(_choose_roots)

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        """A very long sentence is parsed in pieces, and has a root in each."""
        trees: list[Tree] = [[] for _ in sentences]
        pieces = [(tree, p) for tree, s in zip(trees, sentences, strict=True) for p in _pieces(s)]
        if not pieces:
            return trees
        seen = [[self.spelling.of(word)[:LONGEST_WORD] for word in piece] for _, piece in pieces]
        with self._lock:
            document = self._pipeline(seen)
        for (tree, piece), parsed in zip(pieces, document.sentences, strict=True):
            start = len(tree)
            for written, word in zip(piece, from_stanza(parsed), strict=True):
                lemma = self.spelling.lemmas.get(word.lemma, word.lemma)
                word.form, word.lemma = written, written if word.lemma == word.form else lemma
                word.head += 0 if word.head == ROOT else start
                tree.append(word)
        return trees


def trained_files(folder: Path) -> dict[str, Any]:
    return {
        "allow_unknown_language": True,
        **{f"{n}_model_path": str(folder / f"{n}.pt") for n in ("pos", "lemma", "depparse")},
        **{f"{n}_pretrain_path": str(folder / "vectors.pt") for n in ("pos", "depparse")},
    }


def _choose_roots(_network: object, inputs: tuple[Any, ...], outputs: tuple[Any, Any]) -> None:
    """Leave the word that most prefers to be the root no other head.

    Stanza gets a single root by penalising all root arcs. Its tree search then has a cycle to
    undo for each word, which takes longer than everything else together.
    """
    lengths, (_, (arcs, *_)) = inputs[-3], outputs
    for scores, length in zip(arcs, lengths, strict=True):  # by word and head; 0 is the root
        leads = scores[1:length, 0] - scores[1:length, 1:length].max(1)
        scores[1 + leads.argmax(), 1:] = -np.inf


def _pieces(words: Sequence[str]) -> Iterator[Sequence[str]]:
    start = 0
    while len(words) - start > LONGEST_SENTENCE:
        ends = range(start + LONGEST_SENTENCE, start + LONGEST_SENTENCE // 2, -1)
        end = next((end for end in ends if words[end - 1] in _CLAUSE_ENDS), ends[0])
        yield words[start:end]
        start = end
    if words:
        yield words[start:]
