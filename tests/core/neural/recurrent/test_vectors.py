import gzip

import pytest

import nerx
from nerx.base.files import Encodings
from nerx.neural.recurrent.vectors import read_glove

GLOVE = "the 0.6 -0.8\nrope 0 2e-1\n, -1 0\n"
EXPECTED = {"the": [76, -102], "rope": [0, 127], ",": [-127, 0]}


def read(path, most=100):
    table = read_glove(path, Encodings(), most)
    return dict(zip(table.rows, table.vectors.tolist(), strict=True))


@pytest.mark.parametrize(
    "data",
    [
        GLOVE.encode(),
        GLOVE.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        GLOVE.replace(" ", "\t").encode("utf-16"),
        f"3 2\n{GLOVE}".encode(),
        f"{GLOVE}Rope 1 1\n. . . 1 1\n\xa0 1 1\nnothing 0 0".encode(),
    ],
    ids=["plain", "windows", "tabs", "word2vec", "odd words"],
)
def test_words_get_unit_vectors_in_bytes(write, data):
    assert read(write("glove.txt", data)) == EXPECTED


def test_only_the_top_of_a_packed_file_is_read(write):
    path = write("glove.txt.gz", gzip.compress(f"{GLOVE}damaged".encode()))
    assert list(read(path, most=2)) == ["the", "rope"]


@pytest.mark.parametrize("line", ["net 1", "net 1 2 3", "net 1 x", "net 1 nan", "net 0,5 0,5"])
def test_a_bad_line_is_named(write, line):
    with pytest.raises(nerx.NerxError, match=r"glove\.txt:4: this is not a word and 2 numbers"):
        read(write("glove.txt", GLOVE + line))


@pytest.mark.parametrize("text", ["", "ladder\nrope\n", "Ladders must be safe.\n"])
def test_another_kind_of_file_is_refused(write, text):
    with pytest.raises(nerx.NerxError, match="GloVe's text format"):
        read(write("glove.txt", text))
