"""Rebuilds models/words.npz from open word lists and LaBSE, and from no labelled corpus.

pip install wordfreq transformers && pip install --no-deps hazm
python -m nerx_persian.training.vocabulary
"""

import math
import re
from collections.abc import Mapping
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from nerx.plugin import OPTIONAL_BREAK, Array, Encodings, read_gazetteer
from nerx_persian.script import PersianNormaliser
from nerx_persian.words import UNKNOWN, inflected, save_table, stem_in

TABLE = Path(__file__).parents[1] / "models" / "words.npz"
MODEL, REVISION = "sentence-transformers/LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b"
PERSIAN = re.compile("[آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیء]+")
CLASSES = {64: 256, 256: 256, 512: 64, 1024: 256}  # how many, and in how many dimensions
LIKENESSES = {
    "like_person": ("PER", "GIVEN_NAME", "SURNAME"),
    "like_place": ("LOC",),
    "like_body": ("ORG",),
    "like_role": ("PER_ROLE", "PER_TITLE"),
    "like_place_title": ("LOC_TITLE",),
    "like_body_title": ("ORG_TITLE",),
}
GRADES = (0.5, 0.8, 0.9, 0.95, 0.98, 0.995)  # quantiles of a likeness
LATIN_WORDS, NEIGHBOURS = 60_000, 10
_NORMALISER = PersianNormaliser()


def norm_of(word: str) -> str:
    return _NORMALISER.normalise(word).replace(OPTIONAL_BREAK, "")


def parts_of_speech() -> dict[str, str]:
    """The tags that Hazm's dictionary allows each word."""
    text = Path(str(distribution("hazm").locate_file("hazm/data/words.dat"))).read_text("utf-8")
    rows = (line.split("\t") for line in text.splitlines())
    return {norm_of(word): tags.replace(",NUM", "") for word, _, tags in rows if tags != "0"}


def frequencies() -> dict[str, str]:
    import wordfreq

    rarest_first = reversed(wordfreq.get_frequency_dict("fa").items())
    return {norm_of(word): str(int(1.5 * math.log10(1e9 * share))) for word, share in rarest_first}


def embeddings() -> tuple[list[str], Array]:
    from safetensors import safe_open
    from transformers.utils import cached_file

    pieces, weights = (
        cached_file(MODEL, name, revision=REVISION) for name in ("vocab.txt", "model.safetensors")
    )
    vectors = safe_open(weights, "np").get_tensor("embeddings.word_embeddings.weight")
    return Path(pieces).read_bytes().decode().split("\n"), vectors


def persian_pieces(pieces: list[str]) -> dict[str, int]:
    """Each norm's piece: the one in Persian spelling, else the commonest."""
    found: dict[str, int] = {}
    for number, piece in enumerate(pieces):
        norm = norm_of(piece) if "\u0600" < piece[:1] < "\u06ff" else ""
        if PERSIAN.fullmatch(norm) and (norm == piece or norm not in found):
            found[norm] = number
    return found


def centred(vectors: Array) -> Array:
    vectors = normalize(vectors)
    return np.asarray(normalize(vectors - vectors.mean(axis=0)))


def capitals(persian: Array, pieces: list[str], vectors: Array) -> Array:
    """Persian has no capitals, but a word's translations do: 0 if none has, 5 if all have."""
    latin = [
        number
        for number, piece in enumerate(pieces)
        if piece.isascii() and piece.isalpha() and len(piece) > 2 and not piece.isupper()
    ][:LATIN_WORDS]
    rank = {pieces[number]: number for number in latin}
    is_name = np.array([rank.get(pieces[n].lower(), math.inf) > n for n in latin])
    others = centred(vectors[latin])
    reduction = PCA(192, random_state=0).fit(np.r_[persian[::3], others[::6]])
    persian, others = (normalize(reduction.transform(points)) for points in (persian, others))
    nearest = np.concatenate(
        [
            np.argpartition(-rows @ others.T, NEIGHBOURS)[:, :NEIGHBOURS].copy()
            for rows in np.array_split(persian, 20)
        ]
    )
    return np.asarray((is_name[nearest].sum(axis=1) + 1) // 2)


def likeness(points: Array, listed: Array) -> Array:
    """How like the listed words each word is, by a ridge regression that leaves it out."""
    points = np.c_[points, np.ones(len(points))]
    spread = points @ np.linalg.inv(points.T @ points + np.eye(points.shape[1]))
    own = (spread * points).sum(axis=1)
    scores = (spread @ (points.T @ listed) - own * listed) / (1 - own)
    return np.asarray(np.quantile(scores, GRADES).searchsorted(scores))


def embedded_aspects() -> dict[str, dict[str, str]]:
    pieces, vectors = embeddings()
    words = persian_pieces(pieces)
    persian = centred(vectors[list(words.values())])
    points = normalize(PCA(256, random_state=0).fit_transform(persian))
    aspects = {"capital": capitals(persian, pieces, vectors)}
    for count, dimensions in CLASSES.items():
        means = KMeans(count, init="random", n_init=1, max_iter=15, random_state=0)
        aspects[f"class{count}"] = means.fit_predict(normalize(points[:, :dimensions]))
    entries = [
        entry
        for path in Path(str(files("nerx_persian.gazetteers"))).glob("*.tsv")
        for entry in read_gazetteer(path, Encodings([]), {"action": "feature", "case": "ignore"})
    ]
    for aspect, labels in LIKENESSES.items():
        listed = {norm_of(entry.term) for entry in entries if entry.label in labels}
        aspects[aspect] = likeness(points, np.array([word in listed for word in words], float))
    return {
        aspect: dict(zip(words, map(str, values), strict=True))
        for aspect, values in aspects.items()
    }


def value_of(aspect: str, table: Mapping[str, str], word: str) -> str:
    stem = stem_in(table, word)
    return (
        UNKNOWN if stem is None else table[stem] if stem == word else inflected(aspect, table[stem])
    )


def main() -> None:
    tables = {"pos": parts_of_speech(), "frequency": frequencies(), **embedded_aspects()}
    words = sorted(filter(PERSIAN.fullmatch, set().union(*tables.values())))
    aspects = {name: [value_of(name, table, w) for w in words] for name, table in tables.items()}
    sources = {"d": tables["pos"], "f": tables["frequency"], "e": tables["capital"]}
    aspects["known"] = ["".join(k for k, table in sources.items() if w in table) for w in words]
    save_table(TABLE, words, aspects)
    print(f"{TABLE.name}: {len(words)} words")


if __name__ == "__main__":
    main()
