import gzip

import pytest

import nerx

CORPUS = """\
#begin document (nw/site/01); part 000
nw/site/01  0  0  Ada    NNP  (TOP*  -  -  -  -  (PERSON*  (ARG0*  (2|(1
nw/site/01  0  1  Moss   NNP  *      -  -  -  -  *)        *       1)
nw/site/01  0  2  's     POS  *      -  -  -  -  *         *       -
nw/site/01  0  3  crane  NN   *      -  -  -  -  *         *)      2)
nw/site/01  0  4  /.     .    *)     -  -  -  -  *         *       -

nw/site/01  0  0  Oslo   NNP  *      -  -  -  -  (GPE)  -
nw/site/01  0  1  paid   VBD  *      -  -  -  -  *      -
nw/site/01  0  2  her    PRP  *      -  -  -  -  *      (1)
nw/site/01  0  3  -LRB-  NN   *      -  -  -  -  *      -
nw/site/01  0  4  it     PRP  *      -  -  -  -  *      (2)

#end document
#begin document (short);
short  0  0  a  (12(12)
short  0  1  b  12)
#end document
"""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.v4_gold_conll", CORPUS.encode()),
        ("a.conll.gz", gzip.compress(CORPUS.replace("  ", "\t").encode())),
        ("a.txt", f"\n{CORPUS}\n".replace("\n", " \r\n").encode("utf-8-sig")),
    ],
)
def test_documents_have_entities_and_nested_mentions(write, name, data):
    first, second = nerx.read_corpus(write(name, data))
    assert first.id == "(nw/site/01); part 000"
    assert first.text == "Ada Moss 's crane .\n\nOslo paid her ( it"
    spans = [(span.text, span.label, span.chain) for span in first.spans]
    assert spans == [("Ada Moss", "PERSON", 1), ("Oslo", "GPE", None)]
    mentions = [(first.text[start:end], chain) for start, end, chain in first.fields["mentions"]]
    assert mentions == [("Ada Moss", 1), ("Ada Moss 's crane", 2), ("her", 1), ("it", 2)]
    assert second.fields["mentions"] == [[0, 1, 12], [0, 3, 12]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(2|(1", "(1", ":5: a bracket closes here"),
        ("*)      2)", "*)      -", r":2: the bracket '\(2' is never closed"),
        ("(PERSON*", "*", ":3: a bracket closes here"),
        ("(1)", "one", ":10: this is no CoNLL-2012 row"),
        ("\n#end document\n#begin", "\n#begin", ":1: this document has no '#end document'"),
        ("12)\n#end document\n", "12)\n", ":15: this document has no '#end document'"),
        ("#begin document (short);\n", "", ":15: this row is in no document"),
        (
            "a  (12(12)\nshort  0  1  b",
            "[WORD]  (12\nshort  0  1  [WORD]",
            ":15: this is a skeleton",
        ),
    ],
)
def test_a_fault_is_named_with_its_line(write, old, new, message):
    with pytest.raises(nerx.NerxError, match=message):
        nerx.read_corpus(write("a.conll", CORPUS.replace(old, new)))
