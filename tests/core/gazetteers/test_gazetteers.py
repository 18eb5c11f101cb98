import random

import pytest

import nerx


def found(tagger, text):
    return [(span.text, span.label) for span in tagger(text).spans]


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        (["水泥", "普通水泥砂浆"], "普通水泥", ["水泥"]),
        (["rail"], "a railing, a guardrail, a rail", ["rail"]),
        (["hoist"], "STRAẞE İİ: Hoist", ["Hoist"]),
        (["立柱"], "３㎏的立柱", ["立柱"]),
        (["café"], "the cafe\u0301 is", ["cafe\u0301"]),
        (["lanyard"], "a lan\u00adyard", ["lan\u00adyard"]),
        (["worker's belt"], "worker’s belt", ["worker’s belt"]),
        (["toe board"], "toe\r\n\tboard, toe\n\nboard, toeboard", ["toe\r\n\tboard"]),
        (["notable"], "no table", []),
        (["a/b"], "a / b", ["a / b"]),
        (["M20"], "用M20螺栓，非M200", ["M20"]),
        (["ត"], "ត្រី", []),
        (["#10 bar", "[/i]"], "a #10 bar [/i]", ["#10 bar", "[/i]"]),
        (["a b", "b c d", "d"], "a b c d", ["b c d"]),
        (["a b", "b c"], "a b c", ["a b"]),
        (["\u200b", "a"], "a \u200b", ["a"]),
        ([], "a ladder", []),
    ],
)
def test_hits(tagger_with, terms, text, expected):
    assert [span.text for span in tagger_with("\n".join(terms))(text).spans] == expected


def test_priority_case_and_identifier(tagger_with):
    tagger = tagger_with(
        "term\tlabel\tpriority\tcase\tid\nCO\tGAS\t\texact\tco\n"
        "tin\tBOX\ntin\tMETAL\t2\ntin can\tBOX"
    )
    assert found(tagger, "CO co tin can") == [("CO", "GAS"), ("tin", "METAL")]
    assert tagger("CO").spans[0].identifier == "co"


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffTerm\tLABEL\r\n Café Noir \t ORG\r\n\t\r\n".encode(),
        "My list;\n;\nlabel;term;\nORG;Café Noir;\n".encode("cp1252"),
        '"term","label"\n"Café Noir","ORG"'.encode("utf-16"),
        "# label: ORG\n\nCafé Noir\n".encode(),
    ],
)
def test_lists_as_people_save_them(tagger_with, content):
    assert found(tagger_with(content), "at Café Noir") == [("Café Noir", "ORG")]


def test_every_faulty_row_is_named(tagger_with):
    with pytest.raises(nerx.NerxError) as error:
        tagger_with(
            "term\tlabel\tpriority\taction\na\nb\tX\thigh\nc\tX\t1\tfcat\n\tX\ne\tX\t1\tfact\t?"
        )
    causes = [
        "2: the label is missing",
        "3: 'high' is no",
        "4: unknown action",
        "5: the term is",
        "6: 5 cells",
    ]
    assert all(f"list.tsv:{cause}" in str(error.value) for cause in causes)
    with pytest.raises(nerx.NerxError, match=r"list\.tsv:1: there are columns, but no header"):
        tagger_with("Oslo\tLOC")


def test_an_entry_can_be_switched_off_in_any_spelling(tagger_with):
    assert found(tagger_with("Oslo\nLima", disable=["OSLO"]), "Oslo, Lima") == [("Lima", "list")]


@pytest.mark.parametrize("seed", range(3))
def test_a_large_batch_has_the_hits_of_its_texts_alone(tagger_with, seed):
    """Only a large batch goes through the sieve and the table of recent tokens."""
    rng = random.Random(seed)

    def phrase(length):
        return "".join(rng.choices([*"abcAB梁柱", " ", " ", "-", "\u200c"], k=length))

    terms = [f"a{phrase(rng.randint(0, 5))}b" for _ in range(40)]
    tagger = tagger_with("term\tlabel\n" + "".join(f"{term}\tX\n" for term in terms))
    texts = [phrase(60) for _ in range(300)]
    alone = [tagger(text).spans for text in texts]
    for _ in range(2):
        assert [doc.spans for doc in tagger.pipe(texts)] == alone
    assert sum(map(len, alone)) > 30
