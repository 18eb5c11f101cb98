"""The shipped Persian models on news, a treebank and tweets, and the default graph trained anew."""

import tempfile
from pathlib import Path

from timing import data_and_choices, print_table, process

import nerx
from nerx_persian.training.corpora import NAMES, NEWS_TEST, read

HEADER = ("Precision", "Recall", "F1")


def rates(tagger, docs, labels=None):
    score = nerx.evaluate(docs, tagger.pipe(doc.text for doc in docs), labels).exact.micro
    return [f"{rate:.1f}" for rate in (score.precision, score.recall, score.f1)]


def shipped(data, profile="default"):
    tagger, news = nerx.load("persian", profile), read(data, *NEWS_TEST)
    tests = {
        "NSURL's test": news,
        "PerDT's test": read(data, "perdt/test"),
        "ParsTwiNER's dev (tweets)": read(data, "parstwiner/dev"),
    }
    rows = [(name, *rates(tagger, docs, NAMES)) for name, docs in tests.items()]
    if set(tagger.labels) > set(NAMES):
        rows.append(("NSURL's test, all seven types", *rates(tagger, news)))
    print_table((f"Profile {profile}: PER, LOC and ORG", *HEADER), rows)


def trained(data):
    corpora = {
        "Arman, fold 1": (["arman-fold1/train"], ["arman-fold1/test"]),
        "NSURL, seven types": ([f"nsurl2019/train_{n}k" for n in (300, 600)], NEWS_TEST),
    }
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, (train, test) in corpora.items():
            paths, model = (
                [data / "persian" / f"{part}.conll" for part in train],
                Path(scratch, "model"),
            )
            cpu, _, peak = process(
                "-m", "nerx", "train", "--plugin", "persian", *paths, "-o", model
            )
            figures = rates(nerx.load(model=model), read(data, *test))
            rows.append((name, *figures, f"{cpu:.0f}", f"{peak:,.0f}"))
    print_table(("`nerx train --plugin persian`", *HEADER, "CPU seconds", "Peak MB"), rows)


PARTS = {"default": shipped, "paper": lambda data: shipped(data, "paper"), "trained": trained}

if __name__ == "__main__":
    folder, names = data_and_choices(__doc__, PARTS)
    for part in names:
        PARTS[part](folder)
