import pickle
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from nerx.plugin import Backend, DocumentNode, Span, Tokenizer, hookimpl
from nerx.testing import check_plugin, host_with


@pytest.fixture
def check(write):
    """Checks a plugin whose graph uses one part."""

    def check(part, node="part", profile="default", **options):
        graph = write("graph.yaml", f"extends: nerx\nnodes: {{{node}: {{use: mine.part}}}}")
        module = SimpleNamespace(
            NERX_API=1,
            nerx_nodes=hookimpl(lambda: {"part": part}),
            nerx_graphs=hookimpl(lambda: {profile: graph}),
        )
        check_plugin("mine", host=host_with("mine", module), **options)

    return check


def adding(spans_for):
    class Adder(DocumentNode):
        def annotate(self, doc):
            doc.spans += spans_for(doc.text) if doc.text.startswith("word") else []

    return Adder


class Steady(Backend):
    tags, best = ("O", "B-X"), 0

    def fit(self, training):
        self.tags, self.best = ["O", "B-X"], 1

    def score(self, batch):
        return np.tile(np.eye(2)[self.best], (len(batch), 1))

    def save(self, folder):
        pass

    def load(self, folder):
        self.fit(None)


class Forgetful(Steady):
    def load(self, folder):
        self.tags = ["O", "B-X"]


class Pickling(Steady):
    def save(self, folder):
        (folder / "weights.bin").write_bytes(pickle.dumps([1]))


class Whole(Tokenizer):
    def tokenize(self, text):
        return [(0, len(text))]


def test_sound_parts_pass(check):
    assert check(adding(lambda text: [Span(0, 4, "X", "word", 0.5)])) is None
    assert check(Steady) is None


CALLS = count()


@pytest.mark.parametrize(
    ("part", "message"),
    [
        (adding(lambda text: [Span(1, 5, "X", "word")]), "'word' is not what stands at 1-5"),
        (adding(lambda text: [Span(0, 9999, "X", text)]), "outside the text"),
        (adding(lambda text: [Span(0, 4, "X", "word")] * 2), "spans overlap"),
        (adding(lambda text: [Span(0, 4, "X", "word", 7.0)]), "no probability"),
        (adding(lambda text: [Span(0, 4, "X", "word", fields={"a": {1}})]), "no JSON"),
        (adding(lambda text: [Span(0, 4, f"X{next(CALLS)}", "word")]), "keeps state"),
        (Forgetful, "after saving and loading"),
        (Pickling, "weights.bin is a pickle"),
        ("json:JSONDecoder", "no subclass of Part"),
        ("json:Missing", "cannot be imported"),
    ],
)
def test_a_breach_is_named(check, part, message):
    with pytest.raises(AssertionError, match=message):
        check(part)


def test_a_tokenizer_meets_the_empty_text(check):
    with pytest.raises(AssertionError, match="profile 'default': Whole gave the token 0-0"):
        check(Whole, "tokens")


def test_the_authors_texts_are_tagged(check):
    part = adding(lambda text: [Span(0, 4, "X", "WORD")] * (text == "word!"))
    with pytest.raises(AssertionError, match="in 'word!', span 'WORD'"):
        check(part, texts=["word!"])


def test_a_default_graph_is_needed(check):
    with pytest.raises(AssertionError, match="no graph called 'default'"):
        check(Steady, profile="other")


def test_a_plugin_that_is_not_installed_is_a_failure():
    with pytest.raises(AssertionError, match="unknown plugin 'absent'"):
        check_plugin("absent")
