"""The corpora that the shipped model may learn from, under one set of conventions."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import nerx
from nerx.plugin import Doc, Encodings, Span, read_text
from nerx_persian.training.samples import made_up

NAMES = ("PER", "LOC", "ORG")
GROUP = "POG"  # ParsTwiNER's political groups: parties, but also dynasties and movements
NEWS = "nsurl2019/train_600k.conll, without its last tenth"
NEWS_TEST = ("nsurl2019/test_a", "nsurl2019/test_b")


def read(data: Path, *names: str, labels: Collection[str] | None = None) -> list[Doc]:
    paths = (data / "persian" / f"{name}.conll" for name in names)
    return [doc for path in paths for doc in nerx.read_corpus(path, labels=labels)]


def split_off_dev(docs: list[Doc]) -> tuple[list[Doc], list[Doc]]:
    """For a corpus without a dev split, its last tenth is one."""
    cut = len(docs) * 9 // 10
    return docs[:cut], docs[cut:]


@cache
def news(data: Path, labels: tuple[str, ...] | None = None) -> tuple[list[Doc], list[Doc]]:
    """Train and dev, from NSURL's 600k alone: its 300k is for research only."""
    return split_off_dev(read(data, "nsurl2019/train_600k", labels=labels))


def read_tweets(data: Path, split: str) -> list[Doc]:
    return read(data, f"parstwiner/{split}", labels=[*NAMES, GROUP])


def as_in_news(labelled: Doc, guessed: Iterable[Span]) -> Doc:
    """A tweet's labels, completed by the spans that a model of the news finds in it.

    ParsTwiNER has no dates, times, money or percentages, and mostly leaves a designator such as
    استان out of a name. A political group counts if the model takes it for an organisation.
    """
    spans = [span for span in labelled.spans if span.label != GROUP]
    for guess in guessed:
        met = [s for s in labelled.spans if s.start < guess.end and guess.start < s.end]
        if not met and guess.label not in NAMES:
            spans.append(guess)
        elif len(met) == 1 and guess.start <= met[0].start and met[0].end <= guess.end:
            if (met[0].label, guess.label) == (GROUP, "ORG"):
                spans.append(guess)
            elif met[0].label == guess.label and met[0] in spans and _widens(guess, met[0]):
                spans[spans.index(met[0])] = guess
    return replace(labelled, spans=sorted(spans, key=lambda span: span.start))


def _widens(guess: Span, name: Span) -> bool:
    """Whether a sure guess differs from the name only by the words before it."""
    return guess.end == name.end and (guess.score or 0) > 0.6


def labelled(data: Path) -> dict[str, list[Doc]]:
    """What people labelled, and the made-up quantities."""
    train, tweets = news(data)[0], read_tweets(data, "train")
    guesses = nerx.recipe("persian").train(train).pipe(tweets)
    return {
        NEWS: train,
        "parstwiner/train.conll": [
            as_in_news(tweet, guess.spans) for tweet, guess in zip(tweets, guesses, strict=True)
        ],
        "made-up sentences": list(made_up(400)),
    }


def unlabelled(data: Path) -> list[str]:
    """PerDT's training sentences, and Seraji's."""
    folder = data / "persian"
    texts = read_text(folder / "raw" / "perdt_train.txt", Encodings()).splitlines()
    seraji = sorted((folder / "seraji").glob("*.conllu.gz"))
    return texts + [doc.text for path in seraji for doc in nerx.read_corpus(path)]


def held_out(data: Path) -> list[Doc]:
    """Every dev and test split, for taking their sentences out of the unlabelled text."""
    return news(data)[1] + read(data, *NEWS_TEST, "perdt/dev", "perdt/test", "parstwiner/dev")
