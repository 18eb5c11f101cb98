"""The profile `paper` as shipped, and the harmonised treebanks of its parser."""

import socket
import subprocess
import sys

import pytest

import nerx
from nerx.plugin import Analysis
from nerx.syntax.parser import LONGEST_SENTENCE
from nerx_persian.training.treebanks import harmonise, join_clitics

TEXT = "دکتر نسرین رحیمی دیروز از شیراز به تهران رفت. وزارت نیرو کتاب‌ها را به کرمان فرستاد."
ENTITIES = [
    ("نسرین رحیمی", "PER"),
    ("شیراز", "LOC"),
    ("تهران", "LOC"),
    ("وزارت نیرو", "ORG"),
    ("کرمان", "LOC"),
]


@pytest.fixture(scope="module")
def tagger():
    pytest.importorskip("stanza")
    with pytest.MonkeyPatch.context() as offline:
        offline.setattr(socket.socket, "connect", None)
        offline.setattr(socket, "getaddrinfo", None)
        yield nerx.load("persian", "paper")


def test_it_finds_entities_offline(tagger):
    assert [(span.text, span.label) for span in tagger(TEXT).spans] == ENTITIES


@pytest.mark.parametrize(
    "changes",
    [{"ی": "ي", "ک": "ك"}, {"\u200c": " "}, {"\u200c": ""}],
    ids=["arabic", "space", "joined"],
)
def test_spelling_changes_neither_the_analysis_nor_the_entities(tagger, changes):
    plain, other = tagger(TEXT), tagger(TEXT.translate(str.maketrans(changes)))
    for name in ("pos", "lemma", "feats", "deprel"):
        assert other.column(name) == plain.column(name)
    assert [(s.label, s.score) for s in other.spans] == [(s.label, s.score) for s in plain.spans]


@pytest.mark.parametrize(
    ("name", "text", "word"),
    [
        ("dep_object", "کریم نامه را نوشت.", "نامه"),
        ("dep_non_verbal_element", "نسرین به کریم کمک کرد.", "کمک"),
        ("dep_mosnad", "کریم خوشحال است.", "خوشحال"),
        ("dep_head_loc_title", "او به بندر لنگه رفت.", "لنگه"),
        ("dep_head_per_title", "آقای پارسا آمد.", "پارسا"),
        ("dep_head_direction", "او در جنوب لرستان زندگی می‌کند.", "لرستان"),
        ("dep_head_per", "دیروز محمد پارسا به خانه رفت.", "پارسا"),
        ("hybrid_org_title_noun_izafe", "وزارت نیرو نامه را فرستاد.", "وزارت"),
    ],
)
def test_the_shipped_parser_gives_the_papers_relations(tagger, name, text, word):
    doc = tagger(text)
    assert dict(zip((t.text for t in doc.tokens), doc.column(name), strict=True))[word] == "yes"


def test_lemmas_are_spelt_as_people_write_them(tagger):
    assert tagger("۱۲ کودک آمدند").column("lemma") == ["12", "کودک", "آمد"]


def test_a_sentence_of_2000_tokens_is_tagged_whole_and_parsed_in_pieces(tagger):
    doc = tagger("نسرین رحیمی از شیراز به تهران رفت و " * 250)
    assert [token.starts_sentence for token in doc.tokens] == [True] + [False] * 1999
    assert sum(span.text == "تهران" for span in doc.spans) == 250
    assert doc.column("deprel").count("root") >= 2000 / LONGEST_SENTENCE


def test_without_the_extra_it_says_what_to_install():
    script = (
        "import sys; sys.modules['stanza'] = sys.modules['torch'] = None;"
        "from nerx.cli.main import main; sys.exit(main())"
    )
    arguments = ["run", "--plugin", "persian", "--profile", "paper", "--text", "a"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert done.returncode == 2
    assert done.stderr.decode().strip().endswith('pip install ".[syntax]"')


def tree(*words):
    return [
        Analysis(form, pos=pos, head=head, relation=relation, notes=notes)
        for form, pos, head, relation, notes in ((*word, "_")[:5] for word in words)
    ]


def arcs(words):
    return [(word.pos, word.head, word.relation) for word in words]


def test_the_name_of_an_organisation_becomes_an_izafe_chain_without_propn():
    name = tree(
        ("شرکت", "PROPN", -1, "root", "NER=B-ORG"),
        ("برق", "PROPN", 0, "flat:name", "NER=I-ORG"),
        ("گیلان", "PROPN", 0, "flat:name", "NER=I-ORG"),
    )
    assert arcs(harmonise(name)) == [("NOUN", -1, "root"), ("NOUN", 0, "nmod"), ("NOUN", 1, "nmod")]


def test_a_persons_name_stays_flat():
    name = tree(("کریم", "PROPN", -1, "root"), ("پارسا", "PROPN", 0, "flat:name", "NER=I-PER"))
    assert arcs(harmonise(name)) == [("NOUN", -1, "root"), ("NOUN", 0, "flat")]


def test_become_heads_its_clause_as_in_perdt():
    clause = tree(
        ("هوا", "NOUN", 1, "nsubj:pass"), ("سرد", "ADJ", -1, "root"), ("شد", "VERB", 1, "compound")
    )
    assert arcs(harmonise(clause)) == [
        ("NOUN", 2, "nsubj"),
        ("ADJ", 2, "xcomp"),
        ("VERB", -1, "root"),
    ]


def test_clitics_rejoin_their_words():
    words = tree(("کتاب", "NOUN", -1, "_"), ("ش", "PRON", -1, "_"), ("ایشان", "PRON", -1, "_"))
    assert [word.form for word in join_clitics(words)] == ["کتابش", "ایشان"]
