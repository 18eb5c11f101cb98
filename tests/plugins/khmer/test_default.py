import csv
import random
import sys
import unicodedata
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest

import nerx
from nerx_khmer import toolkit

TAGGER = nerx.load("khmer")
SAMPLE = (Path(__file__).parents[3] / "docs" / "examples" / "khmer.txt").read_text("utf-8")


def found(text, tagger=TAGGER):
    return [(span.text, span.label) for span in tagger(text).spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "លោក ម៉ៅ ចាន់រស្មី មន្ត្រីក្រសួងទេសចរណ៍ បានទៅខេត្តកំពត។",
            [("ម៉ៅ ចាន់រស្មី", "PER"), ("ក្រសួងទេសចរណ៍", "ORG"), ("ខេត្តកំពត", "LOC")],
        ),
        (
            "គាត់រស់នៅភូមិព្រៃស្វាយ ឃុំព្រៃនប់ ស្រុកព្រៃនប់ ខេត្តព្រះសីហនុ។",
            [(p, "LOC") for p in ("ភូមិព្រៃស្វាយ", "ឃុំព្រៃនប់", "ស្រុកព្រៃនប់", "ខេត្តព្រះសីហនុ")],
        ),
        (
            "🎉 លោក Peter Walsh នៃក្រុមហ៊ុន Google មកដល់ប្រទេសកម្ពុជានៅឆ្នាំ២០២៤ 👍🏽",
            [("Peter Walsh", "PER"), ("ក្រុមហ៊ុន Google", "ORG"), ("ប្រទេសកម្ពុជា", "LOC")],
        ),
        ("ា ្ ំ គាត់បានទៅខេត្តកំពត។ ្", [("ខេត្តកំពត", "LOC")]),
        ("ខ្ញុំចូលចិត្តញ៉ាំបាយជាមួយគ្រួសារ និងរៀនភាសាអង់គ្លេស។", []),
        ("ភ្នំពេញៈ លោក សុខ វឌ្ឍនៈ បានថ្លែងដូច្នេះ។", [("ភ្នំពេញ", "LOC"), ("សុខ វឌ្ឍនៈ", "PER")]),
    ],
)
def test_entities(text, expected):
    assert found(text) == expected


def test_a_long_paragraph_with_no_space():
    text = "ពួកគេបានធ្វើដំណើរពីខេត្តកំពតទៅប្រទេសជប៉ុនហើយ" * 3000
    assert Counter(found(text)) == {("ខេត្តកំពត", "LOC"): 3000, ("ប្រទេសជប៉ុន", "LOC"): 3000}


@pytest.mark.parametrize("width", [70, 10_000])
def test_zero_width_spaces_change_nothing_wherever_they_stand(width):
    rng = random.Random(0)
    text = "\n".join(SAMPLE[at : at + width] for at in range(0, len(SAMPLE), width))
    sown = "".join(char + "\u200b" * rng.choice([0, 0, 1, 3]) for char in text)
    clean, other = (
        [(span.text.replace("\u200b", ""), span.label, span.score) for span in TAGGER(t).spans]
        for t in (text, sown)
    )
    assert clean == other != []


def test_other_typing_changes_no_span():
    typed = SAMPLE.replace("្ត", "្ដ").translate(str.maketrans("១២", "12"))
    one, other = ([(s.start, s.end, s.score) for s in TAGGER(t).spans] for t in (SAMPLE, typed))
    assert typed != SAMPLE
    assert one == other


def test_no_span_cuts_a_cluster():
    rng = random.Random(0)
    scraps = (SAMPLE[at : at + rng.randint(3, 40)] for at in rng.choices(range(300), k=300))
    text = "ក" + "".join(scrap for scrap in scraps if " " not in (scrap[0], scrap[-1])) + "។"
    spans = TAGGER(text).spans
    assert len(spans) > 50
    for edge in (edge for span in spans for edge in (span.start, span.end)):
        assert unicodedata.category(text[edge])[0] != "M"
        assert text[edge - 1] != "\u17d2" or not "ក" <= text[edge] <= "អ"


def test_a_name_may_end_inside_a_word_of_the_segmenter(tagger_with):
    tagger = tagger_with("term\tlabel\nពិភព\tX\n", plugin="khmer")
    assert "".join(tagger("ពិភពលោក").column("word.place")) == "BIIIE"
    assert found("ពិភពលោក", tagger) == [("ពិភព", "X")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("គុណៈ មក", "គុណៈ"),
        ("គុណ\u200bៈ", "គុណ\u200bៈ"),
        ("នៅវិទេហៈ", "វិទេហៈ"),
        ("មក\n«វិទេហៈ មក", "វិទេហ"),  # a dateline
        ("នៅឡុងដ៍ៈ", "ឡុងដ៍"),  # no vowel can stand here
    ],
)
def test_a_final_sign_is_a_vowel_or_a_colon(write, text, expected):
    names = write("names.tsv", "term\tlabel\nគុណ\tPER\nវិទេហ\tLOC\nឡុងដ៍\tLOC\n")
    recipe = nerx.recipe("khmer", "clusters", gazetteers=[names])
    recipe.spec.set("final_vowel", use="khmer.final_vowel")
    (span,) = recipe.load()(text).spans
    assert span.text == text[span.start : span.end] == expected


def test_the_list_of_cambodia_has_every_level():
    lines = files("nerx_khmer.gazetteers").joinpath("cambodia.tsv").read_text("utf-8").splitlines()
    rows = list(csv.DictReader(lines[1:], delimiter="\t"))
    levels = Counter(row["level"] for row in rows if row["label"] == "LOC")
    assert levels["4"] == 25
    assert levels["3"] > 200 and levels["2"] > 1400 and levels["1"] > 9000


def test_the_plugin_passes_its_checks(cli):
    outcome = cli("check", "--plugin", "khmer")
    assert outcome.status == 0, outcome.out


def test_a_profile_that_lacks_its_extra_fails_the_check_only_if_it_was_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "khmernltk", None)
    monkeypatch.setattr(toolkit, "_library", toolkit._library.__wrapped__)
    outcome = cli("check", "--plugin", "khmer")
    assert outcome.status == 0
    assert "not checked, as this needs khmernltk" in outcome.out
    assert cli("check", "--plugin", "khmer", "--profile", "paper").status == 2
