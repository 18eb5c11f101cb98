"""Word vectors and word classes, derived from a model on the Hugging Face hub."""

import gzip
import re
from importlib.resources import files
from pathlib import Path

import numpy as np

import nerx
from nerx.plugin import Encodings, Floats, WordVectors, needs_extra, read_gazetteer, read_lines
from nerx_osha.english import singular
from nerx_osha.training import MODELS

HUB_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 64
GROUPS = 128, 512
_WORD = re.compile("[a-z]{2,}")


def build(data: Path) -> None:
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.decomposition import PCA
    from sklearn.linear_model import LogisticRegression

    listed = Path(str(files("nerx_osha.gazetteers") / "nouns.tsv"))
    nouns = read_gazetteer(listed, Encodings(), {"action": "feature", "case": "ignore"})
    own = _regulation_words(data) | {noun.term for noun in nouns}
    own |= set(map(singular, own))
    words, vectors = _embed(own)
    rows = {word: row for row, word in enumerate(words)}

    groups = [
        MiniBatchKMeans(k, random_state=0, batch_size=4096).fit_predict(vectors) for k in GROUPS
    ]
    classifier = LogisticRegression(C=8, max_iter=200)
    classifier.fit(vectors[[rows[noun.term] for noun in nouns]], [noun.label for noun in nouns])
    likely = classifier.predict(vectors[[rows.get(singular(word), rows[word]) for word in words]])
    lines = ("\t".join(map(str, row)) + "\n" for row in zip(words, *groups, likely, strict=True))
    (MODELS / "words.tsv.gz").write_bytes(gzip.compress("".join(sorted(lines)).encode(), mtime=0))

    kept = sorted(own)
    reduced = PCA(DIMENSIONS, random_state=0).fit_transform(vectors[[rows[word] for word in kept]])
    reduced /= np.linalg.norm(reduced, axis=1, keepdims=True)
    WordVectors(kept, reduced).save(MODELS / "vectors.npz")


def write_text_vectors(data: Path, path: Path) -> None:
    """For profile paper: in GloVe's text format, with as many dimensions as the paper's."""
    from sklearn.decomposition import PCA

    words, vectors = _embed(_regulation_words(data))
    rows = zip(words, PCA(100, random_state=0).fit_transform(vectors), strict=True)
    lines = (" ".join((word, *(f"{value:.4f}" for value in row))) + "\n" for word, row in rows)
    path.write_text("".join(lines), "utf-8")


def _regulation_words(data: Path) -> set[str]:
    """Without the dev and test passages."""
    splits = (nerx.read_corpus(data / "osha" / "ner" / f"{name}.jsonl") for name in ("dev", "test"))
    held_out = {line.strip() for docs in splits for doc in docs for line in doc.text.splitlines()}
    return {
        word
        for path in (data / "osha" / "text").glob("*.txt")
        for line in read_lines(path, Encodings())
        if line.strip() not in held_out
        for word in _WORD.findall(line.lower())
    }


def _embed(own: set[str]) -> tuple[list[str], Floats]:
    """These words and the model's own, each encoded alone, centred and of unit length."""
    with needs_extra("neural"):
        import torch
        from transformers import AutoModel, AutoTokenizer

    tokenizer, model = (
        AutoTokenizer.from_pretrained(HUB_MODEL),
        AutoModel.from_pretrained(HUB_MODEL),
    )
    words = list(own | set(filter(_WORD.fullmatch, tokenizer.get_vocab())))
    words.sort(key=lambda word: (len(tokenizer.tokenize(word)), word))
    parts = []
    with torch.inference_mode():
        for start in range(0, len(words), 256):
            inputs = tokenizer(words[start : start + 256], padding=True, return_tensors="pt")
            mask = inputs["attention_mask"][..., None]
            parts.append(((model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)).numpy())
    vectors = np.concatenate(parts)
    vectors -= vectors.mean(axis=0)
    return words, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
