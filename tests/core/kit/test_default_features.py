import pytest

import nerx
from nerx.text.document import Doc, Words


@pytest.fixture
def column(write):
    def column(feature, text):
        rule = f"rules: [{{label: X, pattern: {{feature: {{'{feature}': x}}}}}}]"
        return nerx.load("nerx", rules=[write("rules.yaml", rule)])(text).column(feature)

    return column


def test_a_model_knows_names_that_its_corpus_lacks(write):
    words = {
        "B-PER": "Sarah Emily Jessica Laura Michael David Peter Daniel Susan Robert",
        "B-LOC": "Germany France Italy Spain Brazil Canada Japan Egypt Poland Kenya",
    }
    rows = [f"{word}\t{tag}\n" for tag, names in words.items() for word in names.split()]
    corpus = nerx.read_corpus(write("names.conll", "\n".join(rows)))
    docs = nerx.recipe("nerx", "crf").train(corpus).pipe(["Rachel", "Norway", "Steven", "Mexico"])
    assert [doc.spans[0].label for doc in docs] == ["PER", "LOC", "PER", "LOC"]


def test_casing_is_the_words_habit_and_not_this_tokens(column):
    name, also_name, common, *others = column("casing", "Obama obama However 12 qzxqzx")
    assert name == also_name > "3" >= common
    assert others == ["unknown", "unknown"]


def test_an_unlisted_word_takes_the_coarse_class_of_its_stem(column):
    stem, inflected, number = column("word_class:coarse", "Helsinki Helsinkiläisyys 1234")
    assert (inflected, number) == (f"{stem}+", None)
    assert column("word_class:fine", "Helsinkiläisyys") == [None]


def test_the_name_class_ignores_case(column):
    assert len(set(column("word_class:fine", "bill Bill"))) == 2
    assert column("word_class:fine-name", "bill") == column("word_class:fine", "Bill")


def test_an_unknown_kind_is_refused(column):
    with pytest.raises(nerx.NerxError, match="Did you mean 'coarse'"):
        column("word_class:corse", "a")


def test_spacing_counts_only_where_it_was_written(column):
    assert column("real_space", "Oslo, then")[1:] == ["no", "yes"]
    assert column("real_space", Doc("Oslo ,", words=Words([0, 5], [4, 6]))) == [None, None]
