"""What must hold for the default graph of every built-in plugin."""

import random
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nerx

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
ODDITIES = [
    *" \n\r\t\0\u200b\u200c\u200d\u202e\u0301\u17d2\ufeff\ud800.,()§ـ",
    "\r\n",
    "\n\n",
    "ﷺ",
    "㎡",
    "İ",
    "👍🏽",
    "12",
]

pytestmark = pytest.mark.parametrize("plugin", ["persian", "khmer", "chinese-construction", "osha"])
tagger = cache(nerx.load)


def sample(plugin):
    return (EXAMPLES / f"{plugin}.txt").read_text(encoding="utf-8")


def texts(plugin):
    """Scraps of real text, odd characters and any characters, in any order."""
    real = sample(plugin)
    scraps = st.builds(
        lambda at, size: real[at : at + size], st.integers(0, len(real)), st.integers(1, 40)
    )
    return st.lists(scraps | st.sampled_from(ODDITIES) | st.text(max_size=5), max_size=12).map(
        "".join
    )


def scraps(plugin, count):
    real, rng = sample(plugin), random.Random(0)
    return [real[start : start + 120] for start in rng.choices(range(len(real)), k=count)]


@given(data=st.data())
def test_spans_are_true_for_any_text_and_any_batching(plugin, data):
    batch = data.draw(st.lists(texts(plugin), max_size=4))
    for text, doc in zip(batch, tagger(plugin).pipe(batch), strict=True):
        assert doc.text == text
        assert all(span.text == text[span.start : span.end] != "" for span in doc.spans)
        assert all(one.end <= other.start for one, other in pairwise(doc.spans))
        assert all(span.score is None or 0 <= span.score <= 1 for span in doc.spans)
        assert doc.spans == tagger(plugin)(text).spans


def test_threads_change_nothing(plugin):
    sentences, shared = scraps(plugin, 300), nerx.load(plugin)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared, sentences)) == list(tagger(plugin).pipe(sentences))


def test_a_full_word_cache_changes_nothing(plugin, monkeypatch):
    expected = list(tagger(plugin).pipe(sentences := scraps(plugin, 20)))
    monkeypatch.setattr("nerx.text.lexicon.MAX_TYPES", 10)
    assert list(map(tagger(plugin), sentences)) == expected


def test_jobs_change_nothing(plugin, cli, write):
    path = write("a.txt", "\n".join(scraps(plugin, 10)).encode())
    run = ("run", "--plugin", plugin, "--lines", path)
    assert cli(*run, "--jobs", 2).records == cli(*run).records != []


def test_a_long_document_keeps_its_offsets(plugin, write):
    text = "word " * 50_000 + "zzladder"
    span = nerx.load(plugin, gazetteers=[write("X.txt", "zzladder")])(text).spans[-1]
    assert (span.start, span.text, span.label) == (250_000, "zzladder", "X")


def test_no_network_is_used(plugin, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    assert nerx.load(plugin)(sample(plugin)).spans


def test_a_short_text_loads_no_heavy_library_and_gets_the_compiled_result(plugin):
    list(tagger(plugin).pipe(scraps(plugin, 50)))  # enough to compile the kernels
    script = (
        "import sys, nerx; print(nerx.load(sys.argv[1])(sys.argv[2]).spans);"
        "print({'numba', 'sklearn', 'scipy', 'stanza', 'torch'} & set(sys.modules))"
    )
    text = sample(plugin)[:80]
    output = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", script, plugin, text], encoding="utf-8"
    )
    assert output.splitlines() == [repr(tagger(plugin)(text).spans), "set()"]
