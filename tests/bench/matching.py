"""Gazetteers beside spaCy's EntityRuler, and token patterns beside the CRF, on one core."""

import random
import tempfile
from collections import Counter
from pathlib import Path

from timing import data_folder, drain, print_table, seconds

import nerx


def phrases(words, count):
    """Names of one to three words of the text, so that many are nearly matched."""
    rng, found = random.Random(0), {}
    while len(found) < count:
        found[" ".join(rng.choices(words, k=rng.choice([1, 2, 2, 3])))] = None
    return list(found)


def gazetteers(texts, words, scratch):
    import spacy

    tokens, rows = sum(map(len, nerx.load("nerx").inspect(texts))), []

    def measure(name, load, pipe):
        loaded = []
        loading = seconds(lambda: loaded.append(load()))
        drain(pipe(loaded[0], texts[:500]))
        speed = tokens / seconds(lambda: drain(pipe(loaded[0], texts)), repeats=2)
        rows.append((name, f"{loading:.2f}", f"{speed:,.0f}"))

    def ruler():
        nlp = spacy.blank("en")
        nlp.add_pipe("entity_ruler").add_patterns(
            [{"label": "X", "pattern": term} for term in terms]
        )
        return nlp

    for count in (1_000_000, 100_000):
        terms = phrases(words[500:], count)
        (path := scratch / "list.tsv").write_text(
            "term\tlabel\n" + "".join(f"{t}\tX\n" for t in terms)
        )
        measure(
            f"nerx, {count:,} entries",
            lambda: nerx.load("nerx", gazetteers=[path]),
            nerx.Tagger.pipe,
        )
    measure("spaCy EntityRuler, 100,000 entries", ruler, lambda nlp, texts: nlp.pipe(texts))
    print_table(["Gazetteer", "Seconds to load", "Tokens a second, tokenising included"], rows)


def patterns(docs, words, scratch):
    rng = random.Random(0)

    def item():
        return rng.choice(
            [
                rng.choice(words[:2000]),
                {"norm": rng.sample(words[:5000], 5)},
                {"shape": rng.choice(["Xx", "X", "d"]), "repeat": rng.choice(["1", "+"])},
                {"regex": f"[a-z]+{rng.choice(words[:300])[-2:]}"},
            ]
        )

    rules = [
        {"label": "X", "pattern": [item() for _ in range(rng.randint(2, 4))]} for _ in range(200)
    ]
    (path := scratch / "rules.yaml").write_text(str({"rules": rules}))
    recipe = nerx.recipe("nerx", "crf")
    recipe.spec.set("crf", iterations=20)
    nerx.save_model(recipe.train(docs[:4000]), scratch / "model")

    def cost(**options):
        taggers = [nerx.load("nerx", **options) for _ in range(4)]  # each with an empty word cache
        return seconds(lambda: drain(taggers.pop().pipe(docs)), repeats=4)

    bare, tokens = cost(), sum(len(doc.words.starts) for doc in docs)
    extra = {"200 token patterns": cost(rules=[path]), "The CRF": cost(model=scratch / "model")}
    print_table(
        ["Beyond tokenising", "ns a token"],
        [(k, f"{1e9 * (v - bare) / tokens:.0f}") for k, v in extra.items()],
    )


if __name__ == "__main__":
    docs = nerx.read_corpus(data_folder(__doc__) / "english/uner-ewt/train-prerelease.tsv")
    texts = [doc.text for doc in docs]
    words = [word for word, _ in Counter(" ".join(texts).split()).most_common() if word.isalpha()]
    with tempfile.TemporaryDirectory() as scratch:
        patterns(docs, words, Path(scratch))
        gazetteers(texts, words, Path(scratch))
