import pytest

import nerx


def read(path, **options):
    docs = nerx.read_corpus(path, **options)
    return [(doc.text, [(span.text, span.label) for span in doc.spans]) for doc in docs]


CLEAN = [("Ada Moss , Oslo", [("Ada Moss", "PER"), ("Oslo", "LOC")]), ("#", [])]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conll", "Ada\tB-PER\nMoss\tI-PER\n,\tO\nOslo\tB-LOC\n\n#\tO\n\n"),
        (
            "a.conll",
            "\ufeff-DOCSTART- -X- O\r\n\r\nAda N B-PER\r\nMoss  N E-PER \r\n"
            ", , O\r\nOslo N S-LOC\r\n\r\n# x O",
        ),
        ("a.conll", "# a comment\nAda Moss I-PER\n, O\nOslo I-LOC\n\n\n\n# O"),
        ("a.tsv", "Ada Moss\tU-PER\t\n,\tO\t\nOslo\tb-LOC\t\n\t\t\n#\tO\t"),
        ("a.csv", 'My corpus\nToken,Tag\nAda,B-PER\nMoss,I-PER\n",",O\nOslo,B-LOC\n,\n#,O'),
        ("a.csv", "Ada,B-PER\nMoss,I-PER\n,,O\nOslo,B-LOC\n,\n#,O"),
        ("a.csv", "Ada;B-PER\nMoss;I-PER\n,;\nOslo;B-LOC\n;\n#;"),
    ],
)
def test_column_files(write, name, content):
    assert read(write(name, content)) == CLEAN


def test_a_quoted_sign_with_a_blank_tag_is_no_sentence_break(write):
    docs = nerx.read_corpus(write("a.csv", 'a,B\n",",\n"""",\n"",""\nb,B\n'))
    assert [doc.text for doc in docs] == ['a , "', "b"]


def test_spaces_and_quotes_are_tokens(write):
    [doc] = nerx.read_corpus(write("a.conll", '"\tO\n\u3000\tO\n梁\tB\n"\tO\n'))
    assert (doc.text, len(doc.words.starts), doc.spans[0].label) == ('" \u3000 梁 "', 4, "ENT")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conll", "a\tO\nb\nc\tB-X", "a.conll:2: in 'b', the tag is missing"),
        ("a.conll", "a\tO\nb\t\nc\tB-X", "a.conll:2: .*the tag is missing"),
        ("a.conll", "a\tO\nb\tPER", "a.conll:2: .*'PER' is no tag"),
        ("a.conll", "\n\n", "a.conll: the corpus is empty"),
        ("a.conllu", "1\tword", "a.conllu:1: this is no CoNLL-U row"),
        ("a.jsonl", '{"text": "ab"}', "a.jsonl:1: there is no list of 'spans'"),
        (
            "a.jsonl",
            '{"text": "ab", "spans": [{"start": 1, "end": 3, "label": "X"}]}',
            "not within",
        ),
        (
            "a.jsonl",
            '{"text": "ab", "spans": [{"start": 1, "label": "X"}]}',
            "needs 'start', 'end'",
        ),
    ],
)
def test_faults_name_their_line(write, name, content, message):
    with pytest.raises(nerx.NerxError, match=message):
        read(write(name, content))


def test_conllu_keeps_its_spacing_and_its_trees(write):
    rows = [
        "# text = Ada's here.",
        "1-2 Ada's _ _ _ _ _ _ _ _",
        "1 Ada Ada PROPN _ _ 3 nsubj _ NER=B-PER",
        "2 's be AUX _ _ 3 cop _ _",
        "3 here here ADV _ _ 0 root _ SpaceAfter=No|NER=O",
        "4 . . PUNCT _ _ 3 punct _ _",
    ]
    [doc] = nerx.read_corpus(write("a.conllu", "\n".join(rows).replace(" ", "\t")))
    assert (doc.text, doc.spans[0].text) == ("Ada's here.", "Ada")
    assert doc.words.columns["head"] == ["3", "3", "0", "3"]


def test_labels_are_renamed_and_dropped(write):
    path = write("a.conll", "a B-X\nb B-Y\nc B-Z")
    assert read(path, rename={"X": "W", "Y": ""}) == [("a b c", [("a", "W"), ("c", "Z")])]
    assert read(path, rename={"X": "W"}, labels=["W"]) == [("a b c", [("a", "W")])]


def test_offsets_may_be_written_as_floats_or_text(write):
    path = write("a.jsonl", '{"text": "Oslo", "spans": [{"start": "0", "end": 4.0, "label": "X"}]}')
    (span,) = nerx.read_corpus(path)[0].spans
    assert (span.start, span.end, span.text) == (0, 4, "Oslo")
