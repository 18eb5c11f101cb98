import pytest

spacy = pytest.importorskip("spacy")
pytest.importorskip("nerx.spacy")


def test_spans_go_to_ents_or_to_a_span_group(write):
    options = {"gazetteers": [str(write("LOC.txt", "Oslo\n梁"))]}
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": "PER", "pattern": p} for p in ("Tom", "Oslo")]
    )
    nlp.add_pipe("nerx", config={"plugin": "nerx", "options": options})
    nlp.add_pipe(
        "nerx", "grouped", config={"plugin": "nerx", "options": options, "spans_key": "mine"}
    )
    [doc] = nlp.pipe(["Tom saw Oslo and 大梁"])
    assert [(span.text, span.label_) for span in doc.ents] == [
        ("Tom", "PER"),
        ("Oslo", "LOC"),
        ("大梁", "LOC"),
    ]
    assert [span._.nerx["text"] for span in doc.spans["mine"]] == ["Oslo", "梁"]
    assert nlp("Oslo").ents[0].label_ == "LOC"
