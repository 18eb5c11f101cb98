"""For a plugin's script that rebuilds the models it ships."""

import argparse
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from nerx.base.errors import NerxError, log
from nerx.evaluation.scores import evaluate
from nerx.graph.distillation import teach
from nerx.graph.loading import Recipe, recipe
from nerx.graph.storage import describe_corpus, save_model
from nerx.graph.tagger import Tagger
from nerx.reports.terminal import progress_bars
from nerx.text.document import Doc

Corpora = Mapping[str, Sequence[Doc]]  # by the names that a model's manifest gives them


def run(steps: Mapping[str, Callable[[Path], object]]) -> None:
    """A command line that takes the folder with the corpora, and the steps to run, or else all."""
    parser = argparse.ArgumentParser(description="Rebuilds what the plugin ships.")
    parser.add_argument("data", type=Path, help="the folder with the corpora")
    parser.add_argument("--only", nargs="+", choices=list(steps), default=list(steps))
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    try:
        for name in arguments.only:
            steps[name](arguments.data)
    except NerxError as error:
        parser.exit(2, f"{error}\n")


def rebuild(
    graph: Recipe, corpora: Corpora, dev: Sequence[Doc] = (), sources: Corpora | None = None
) -> Tagger:
    """Train a graph, and store it in its own `model` folder. `sources` are as for `--source`."""
    docs, source = (list(chain(*group.values())) for group in (corpora, sources or {}))
    with progress_bars() as progress:
        tagger = graph.train(docs, dev, progress, source=source)
    store(tagger, {**corpora, **(sources or {})}, dev)
    return tagger


def store(tagger: Tagger, corpora: Corpora, dev: Sequence[Doc] = ()) -> None:
    """Write a tagger to its graph's `model` folder, with what it learnt from and its dev scores."""
    if (folder := tagger.graph.spec.model) is None:
        raise NerxError("this graph names no folder. Give it a 'model'.", tagger.graph.spec.origin)
    data = [describe_corpus(docs, file=name) for name, docs in corpora.items()]
    scores = {"dev": evaluate(dev, tagger.pipe(dev)).record()} if dev else {}
    save_model(tagger, folder, data, scores)
    log.info("Wrote %s.%s", folder.resolve(), f" Dev F1: {scores['dev']['f1']}." if dev else "")


def transformer_of(plugin: str) -> Recipe:
    """The node `transformer` of a plugin's profile `accurate`, without the default graph."""
    return recipe(plugin, "accurate").only("transformer")


def taught(teacher: Recipe, texts: Iterable[str | Doc], held_out: Sequence[Doc]) -> list[Doc]:
    """The texts as a teacher labels them, without the sentences of `held_out`."""
    with progress_bars() as progress:
        return teach(teacher.load(), texts, held_out, progress)
