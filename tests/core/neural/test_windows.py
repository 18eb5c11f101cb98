import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nerx
from nerx.neural.windows import Windows, by_length


@pytest.fixture(scope="module")
def tokenizer(encoder):
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(encoder / "tokenizer.json"))


@pytest.fixture(scope="module")
def analyse():
    recipe = nerx.recipe("nerx")
    recipe.spec.set("tokens", split_digits=True)
    tagger = recipe.load()
    return lambda *texts: tagger.analyse(texts, "sentences")


@given(st.lists(st.text("ab Oslo7.\n", max_size=120), min_size=1, max_size=3), st.integers(8, 40))
def test_each_token_is_in_one_window_at_its_own_subword(tokenizer, analyse, texts, size):
    batch = analyse(*texts)
    windows = Windows(tokenizer, size)(batch)
    tokens = range(len(batch))
    assert [token for window in windows for token in tokens[window.tokens]] == list(tokens)
    for window in windows:
        assert len(window.subwords) <= size
        for word, (first, _, before, _) in zip(
            batch.words(window.tokens), window.anchors, strict=True
        ):
            subword = tokenizer.id_to_token(window.subwords[first]).removeprefix("##")
            assert subword[before] == word.text[0]


def test_tokens_in_one_subword_differ_by_place(tokenizer, analyse):
    (window,) = Windows(tokenizer, 16)(analyse("gate7"))
    assert window.anchors.tolist() == [[1, 1, 0, 1], [1, 1, 4, 0]]


def test_spelling_variants_are_read_alike(tokenizer, analyse):
    plain, variant = Windows(tokenizer, 16)(analyse("Oslo 12", "Ｏｓｌｏ \u00a0۱۲"))
    assert np.array_equal(plain.subwords, variant.subwords)


def test_groups_keep_to_their_budget():
    assert by_length([5, 30, 4, 10, 5], 20) == [[2, 0, 4], [3], [1]]
