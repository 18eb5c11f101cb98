"""Each template of the profile `paper`, on given trees and a small list of its own."""

import pytest

import nerx
from nerx.plugin import Doc, Words

LISTS = {
    "LOC": "شیراز, کرمان, گیلان, سینا",
    "ORG": "سایپا, سینا, بانک ملی",
    "GIVEN_NAME": "کریم, سینا, نسرین, طالب",
    "SURNAME": "رحیمی",
    "PER": "حافظ",
    "LOC_TITLE": "بندر, آرامگاه, بازار",
    "ORG_TITLE": "شهرداری, وزارت",
    "PER_TITLE": "دکتر, میرزا, استاد",
    "DIRECTION": "جنوب",
}
# A word is form/UPOS/head/relation, and then perhaps /lemma/features.
BOOKS = "نسرین/NOUN/4/nsubj کتاب‌ها/NOUN/4/obj/کتاب/Number=Plur را/ADP/2/case خواند/VERB/0/root"
DOCTOR = "دکتر/NOUN/3/nsubj پارسا/NOUN/1/nmod آمد/VERB/0/root"
PORT = "بندر/NOUN/0/root لنگه/NOUN/1/nmod"
MINISTRY = "وزارت/NOUN/0/root نیرو/NOUN/1/nmod"
BARE_MINISTRY = "وزارت/NOUN/2/nsubj نپذیرفت/VERB/0/root"

# A template, a sentence, and the words on which it fires.
CASES = [
    ("list_loc", "شیراز سینا سایپا", "شیراز سینا"),
    ("list_loc_only", "شیراز سینا سایپا", "شیراز"),
    ("list_loc_title", "بندر لنگه", "بندر"),
    ("list_per", "کریم رحیمی و حافظ", "کریم رحیمی حافظ"),
    ("list_per_only", "کریم سینا شیراز", "کریم"),
    ("list_per_twice_before", "دکتر نسرین رحیمی کرمانی آمد", "کرمانی"),
    ("list_per_title", "دکتر پارسا", "دکتر"),
    ("list_org", "بانک ملی و بانک خون", "بانک ملی"),
    ("list_org_only", "شیراز سینا سایپا", "سایپا"),
    ("list_org_title", "وزارت نیرو", "وزارت"),
    ("affix_loc_suffix", "نجف‌آباد و خرم آباد و آبادان", "نجف‌آباد آباد"),
    ("affix_loc_title", "کتاب‌فروشی و جمعه‌بازار و بازار", "کتاب‌فروشی جمعه‌بازار"),
    ("affix_per_prefix", "پورداوود و پور", "پورداوود"),
    ("affix_per_suffix", "ساعتچی و چی", "ساعتچی"),
    ("affix_prefix_name", "پورکریم پورداوود کریم", "پورکریم"),
    ("affix_name_suffix", "کریم‌لو کریملو آلبالو", "کریم‌لو کریملو"),
    ("affix_prefix_name_suffix", "ابوطالبی ابوطالب طالبی", "ابوطالبی"),
    ("affix_loc_name_suffix", "كرماني کرمان درمانی", "كرماني"),
    ("affix_per_title_suffix", "میرزایی میرزا دارایی", "میرزایی"),
    ("hybrid_loc_title_noun", PORT, "بندر"),
    ("hybrid_loc_title_noun", "بازار/ADJ/0/root", ""),
    ("hybrid_per_title_noun_izafe", DOCTOR, "دکتر"),
    ("hybrid_per_title_noun_izafe", "دکتر/NOUN/2/nsubj آمد/VERB/0/root", ""),
    ("hybrid_per_title_noun_izafe", "استاد/ADJ/0/root سخن/NOUN/1/nmod", ""),
    ("hybrid_org_title_noun_izafe", MINISTRY, "وزارت"),
    ("hybrid_org_title_noun_izafe", BARE_MINISTRY, ""),
    ("hybrid_org_title_noun_izafe", "وزارت/X/0/root نیرو/NOUN/1/nmod", ""),
    ("hybrid_org_title_izafe", "وزارت/X/0/root نیرو/NOUN/1/nmod", "وزارت"),
    ("hybrid_org_title_izafe", BARE_MINISTRY, ""),
    ("hybrid_loc_after_org_title", "شهرداری شیراز در کرمان", "شیراز"),
    ("hybrid_per_after_loc_title", "آرامگاه حافظ را به نسرین", "حافظ"),
    ("hybrid_per_after_loc_title", "آرامگاه خواجه حافظ", "حافظ"),
    ("dep_object", BOOKS, "کتاب‌ها"),
    (
        "dep_non_verbal_element",
        "نسرین/NOUN/3/nsubj شکایتی/NOUN/3/compound:lvc نکرد/VERB/0/root",
        "شکایتی",
    ),
    ("dep_mosnad", "کریم/NOUN/2/nsubj شادمان/ADJ/0/root است/AUX/2/cop", "شادمان"),
    ("dep_mosnad", "کریم/NOUN/3/nsubj پیروز/ADJ/3/xcomp شد/VERB/0/root", "پیروز"),
    ("dep_head_loc_title", PORT, "لنگه"),
    ("dep_head_per_title", DOCTOR, "پارسا"),
    ("dep_child_per_title", "پارسا/NOUN/0/root میرزا/NOUN/1/flat", "پارسا"),
    ("dep_head_direction", "جنوب/NOUN/0/root لرستان/NOUN/1/nmod", "لرستان"),
    ("dep_head_per", "کریم/NOUN/0/root پارسا/NOUN/1/flat نیک/NOUN/1/flat", "پارسا نیک"),
    ("izafe", "خانه/NOUN/0/root بزرگ/ADJ/1/amod پدر/NOUN/1/nmod:poss", "خانه بزرگ"),
    ("izafe", "سفر/NOUN/0/root به/ADP/3/case کرمان/NOUN/1/nmod", ""),
    ("izafe", "بهترین/ADJ/2/amod خانه/NOUN/0/root", ""),
]
VALUES = [
    ("norm", "كريم ۱۲", ["کریم", "12"]),
    ("lemma", BOOKS, ["نسرین", "کتاب", "را", "خواند"]),
    ("number", BOOKS, [None, "Plur", None, None]),
    ("pos", BOOKS, ["NOUN", "NOUN", "ADP", "VERB"]),
    ("position", "و " * 12, ["1", "2", "3", "early", *["middle"] * 4, "late", "late", "-2", "-1"]),
]
WINDOWS = {
    "norm": range(-2, 3),
    "pos": range(-2, 3),
    "list_per": range(-2, 1),
    "list_per_title": range(-3, 4),
    "list_org": range(-3, 4),
    "list_org_title": range(-2, 1),
    "affix_loc_suffix": range(-3, 4),
    "hybrid_per_title_noun_izafe": range(-3, 4),
    "hybrid_org_title_noun_izafe": range(-3, 4),
    "hybrid_org_title_izafe": range(-1, 1),
}


def parsed(sentence):
    """A word with no analysis is a root noun."""
    text, words = "", Words([], [], {n: [] for n in ("pos", "head", "deprel", "lemma", "feats")})
    for word in sentence.split():
        form, *given = word.split("/")
        given += ["NOUN", "0", "root", form, "_"][len(given) :]
        for column, value in zip(words.columns.values(), given, strict=True):
            column.append(value)
        words.starts.append(len(text))
        words.ends.append(len(text) + len(form))
        text += f"{form} "
    return Doc(text, words=words)


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "lists.tsv"
    rows = (f"{term}\t{kind}\n" for kind, terms in LISTS.items() for term in terms.split(", "))
    path.write_text("term\tlabel\n" + "".join(rows), "utf-8")
    recipe = nerx.recipe("persian", "paper")
    recipe.spec.set("syntax", use="trees")
    recipe.spec.set("lists", files=[str(path)])
    return recipe.load()


@pytest.mark.parametrize(("name", "sentence", "expected"), CASES)
def test_a_template_fires_on_its_words(tagger, name, sentence, expected):
    doc = tagger(parsed(sentence))
    values = zip(doc.tokens, doc.column(name), strict=True)
    assert [token.text for token, value in values if value] == expected.split()


@pytest.mark.parametrize(("name", "sentence", "expected"), VALUES)
def test_word_templates(tagger, name, sentence, expected):
    assert tagger(parsed(sentence)).column(name) == expected


def test_the_model_has_these_templates_in_the_papers_windows(tagger):
    names = {name for name, *_ in CASES + VALUES} - {"izafe"}  # it only enters the hybrids
    expected = {f"{name}[{offset}]" for name in names for offset in WINDOWS.get(name, [0])}
    assert set(map(str, tagger.part("crf").parsed)) == {"bias", *expected}
    assert sum(name.startswith("dep_") for name in names) == 8
