"""Rebuilds table.npz from LaBSE's input embeddings: python -m nerx.features.vocabulary.build"""

import math
from collections import defaultdict
from pathlib import Path

import numpy as np

from nerx.base.arrays import Array
from nerx.features.vocabulary import CAPITALISED, LOWER, OTHER, SIZES, TABLE, case_of, key_of
from nerx.text.lexicon import OPTIONAL_BREAK
from nerx.text.normaliser import Normaliser

MODEL, REVISION = "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b"
DIMENSIONS = 128


def main() -> None:
    from safetensors import safe_open
    from transformers.utils import cached_file

    vocabulary, weights = (
        cached_file(MODEL, name, revision=REVISION) for name in ("vocab.txt", "model.safetensors")
    )
    spellings = _spellings(Path(vocabulary).read_bytes().decode().split("\n"))
    rows = sorted(
        (key_of(norm), case, _casing(ids), piece)
        for norm, ids in spellings.items()
        for case, piece in ids.items()
    )
    keys, cases, casings, pieces = np.array(rows).T
    embeddings = safe_open(weights, "np").get_tensor("embeddings.word_embeddings.weight")
    points = _reduced(embeddings[pieces])
    np.savez_compressed(
        TABLE,
        key_step=np.diff(keys, prepend=0).astype(np.uint32),  # steps compress, and hashes do not
        case=cases.astype(np.uint8),
        casing=casings.astype(np.uint8),
        allow_pickle=False,
        **{name: _classes(points, count) for name, count in SIZES.items()},
    )


def _spellings(pieces: list[str]) -> dict[str, dict[int, int]]:
    """For each norm, the id of its commonest piece in each case. Ids rise as frequency falls."""
    spellings: dict[str, dict[int, int]] = defaultdict(dict)
    normalise = Normaliser().normalise
    for number, piece in enumerate(pieces):
        if not piece.startswith(("##", "[", "<")) and any(map(str.isalpha, piece)):
            form = normalise(piece).replace(OPTIONAL_BREAK, "")
            spellings[form.casefold()].setdefault(case_of(form), number)
    return spellings


def _casing(ids: dict[int, int]) -> int:
    capital = min(ids.get(CAPITALISED, math.inf), ids.get(OTHER, math.inf))
    if LOWER not in ids or capital == math.inf:
        return 0 if LOWER in ids else 6
    return 3 + max(-2, min(2, round(math.log(ids[LOWER] / capital))))


def _reduced(vectors: Array) -> Array:
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import normalize

    vectors = normalize(vectors - vectors.mean(axis=0), copy=False)
    return np.asarray(normalize(PCA(DIMENSIONS).fit(vectors[::8]).transform(vectors)))


def _classes(points: Array, count: int) -> Array:
    from sklearn.cluster import MiniBatchKMeans

    means = MiniBatchKMeans(
        count, init="random", batch_size=32_768, max_iter=3, n_init=1, random_state=0
    )
    return np.asarray(means.fit_predict(points), np.min_scalar_type(count - 1))


if __name__ == "__main__":
    main()
