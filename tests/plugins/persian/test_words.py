import pytest

import nerx
from nerx_persian.words import save_table


def with_table(path):
    recipe = nerx.recipe("persian")
    recipe.spec.set("vocabulary", table=str(path))
    return recipe


def test_an_unlisted_word_goes_by_its_stem(persian):
    doc = persian("کتابخانه کتابخانه‌هایمان ژقثضچ")
    stem, inflected, unknown = doc.column("word.class256")
    assert stem == inflected != unknown == "?"
    stem, inflected, _ = doc.column("word.pos")
    assert inflected == stem + "+"


def test_the_table_knows_which_words_are_names(persian):
    assert persian("تهران اوباما کتاب رفت").column("word.capital") == ["5", "5", "0", "0"]


def test_numbers_have_kinds(persian):
    doc = persian("۱۴۰۳ ۲۰۲۴ ۱۲ ۰۷ ۴۵ ۵۰۰ ۲٫۵ ۱۰,۰۰۰ سال " + "۹" * 5000)
    assert doc.column("numeral") == [
        *("year", "year", "day", "padded", "small", "large", "decimal", "large", None, "large")
    ]


def test_a_table_gives_a_column_for_each_aspect(tmp_path, write):
    save_table(path := tmp_path / "table.npz", ["سیب", "نان"], {"food": ["fruit", "bread"]})
    recipe = with_table(path)
    recipe.spec.set("crf", templates=["word.food"])
    tagger = recipe.train(nerx.read_corpus(write("a.conll", "سیب\tB-FOOD\nبخور\tO\n")))
    assert tagger("نان سیب‌ها آب").column("word.food") == ["bread", "fruit+", "?"]


@pytest.mark.parametrize("content", [b"", b"term\tlabel\n", b"PK\x03\x04 cut short"])
def test_a_damaged_table_is_named(write, content):
    with pytest.raises(nerx.NerxError, match=r"table\.npz.*no table of words"):
        with_table(write("table.npz", content)).load()
