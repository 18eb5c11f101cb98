"""The segmenter's vocabulary: words, counts and word classes, from unlabelled text."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

import nerx
from nerx.plugin import Floats
from nerx_khmer.script import is_khmer
from nerx_khmer.toolkit import library_words

# A name that few articles mention stays unlisted in training, as new names will be in use.
MIN_ARTICLES = 3
MAX_CLUSTERS = 8
CLASSES = 40, 200
DIMENSIONS = 80
CONTEXT = -2, -1, 1, 2


def write_vocabulary(articles: Mapping[str, Sequence[str]], path: Path) -> None:
    """`articles` gives the sentences of each."""
    from sklearn.cluster import KMeans

    cut = [(name, library_words(text)) for name, texts in articles.items() for text in texts]
    spellings = _spellings(sorted({word for _, words in cut for word in words}))
    sentences, sources = [], defaultdict(set)
    for name, words in cut:
        sentences.append([spellings[word] for word in words if spellings[word]])
        for word in sentences[-1]:
            sources[word].add(name)
    counts = Counter(word for sentence in sentences for word in sentence)
    listed = [
        word
        for word, _ in counts.most_common()
        if len(sources[word]) >= MIN_ARTICLES and _is_listable(word.split())
    ]
    vectors = _vectors(sentences, listed)
    classes = [KMeans(k, n_init=1, random_state=0).fit_predict(vectors) for k in CLASSES]
    rows = zip(listed, map(counts.get, listed), *classes, strict=True)
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


def _spellings(words: list[str]) -> dict[str, str]:
    batch = nerx.load("khmer", "clusters").analyse(words)
    norms, bounds = [word.norm for word in batch.words()], batch.text_bounds.tolist()
    return {word: " ".join(norms[bounds[i] : bounds[i + 1]]) for i, word in enumerate(words)}


def _is_listable(tokens: list[str]) -> bool:
    """A Khmer word, or a punctuation mark."""
    if not is_khmer(tokens[0]):
        return len(tokens) == 1 and not tokens[0][0].isalnum()
    return len(tokens) <= MAX_CLUSTERS and all(token >= "ក" for token in tokens)


def _vectors(sentences: list[list[str]], listed: list[str]) -> Floats:
    """Positive mutual information with the neighbouring words, reduced by SVD."""
    from scipy import sparse
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    numbers, count = {word: number for number, word in enumerate(listed)}, len(listed)
    unlisted_khmer, unlisted_number, unlisted_other, edge = range(count, count + 4)

    def number_of(word: str) -> int:
        other = unlisted_number if word[0].isdigit() else unlisted_other
        return numbers.get(word, unlisted_khmer if is_khmer(word) else other)

    stream = np.array([n for words in sentences for n in (*map(number_of, words), edge, edge)])
    rows = np.tile(stream, len(CONTEXT))
    columns = np.concatenate([np.roll(stream, -d) + i * (edge + 1) for i, d in enumerate(CONTEXT)])
    pairs = sparse.csr_array((np.ones(len(rows)), (rows, columns)))[:count].tocoo()
    of_word, of_context = pairs.sum(axis=1), pairs.sum(axis=0) ** 0.75
    expected = of_word[pairs.row] * of_context[pairs.col] / of_context.sum()
    pairs.data = np.log(pairs.data / expected).clip(0)
    vectors, strengths, _ = randomized_svd(pairs.tocsr(), DIMENSIONS, random_state=0)
    return np.asarray(normalize(vectors * strengths**0.5))
