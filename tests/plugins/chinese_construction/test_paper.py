"""The ensemble, its segmenters and the paper's features."""

import sys
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

import nerx
from nerx_chinese_construction.segmenters import Segmenter

PLUGIN = "chinese-construction"


@dataclass
class Fixed(Segmenter):
    words: str

    def cut(self, texts):
        return [self.words.split() for _ in texts]


def words_by(text, **segmenters):
    recipe = nerx.recipe("nerx")
    for name, settings in segmenters.items():
        recipe.spec.set(name, **settings)
    recipe.spec.set("tokens", use=f"{PLUGIN}.ensemble", segmenters=list(segmenters))
    return " ".join(token.text for token in recipe.load()(text).tokens)


@pytest.fixture
def vote(monkeypatch):
    monkeypatch.setattr("nerx_chinese_construction.Jieba", Fixed)

    def vote(*cuts):
        voters = {f"s{i}": {"use": f"{PLUGIN}.jieba", "words": cut} for i, cut in enumerate(cuts)}
        return words_by(cuts[0].replace(" ", ""), **voters)

    return vote


def test_the_vote_can_give_words_that_no_segmenter_gave(vote):
    assert vote("三层 转换 梁", "三 层转换 梁", "三 层 转换梁") == "三 层 转换 梁"
    assert vote("三层 转换 梁", "三 层转换梁", "三层转换梁") == "三层转换梁"


def test_the_first_segmenter_settles_a_tie(vote):
    assert vote("三层 转换梁", "三 层转换 梁") == "三层 转换梁"


def test_a_segmenter_that_loses_characters_is_named(vote):
    with pytest.raises(nerx.NerxError, match="segmenter 's1' lost"):
        vote("三层 梁", "三层")


@pytest.mark.parametrize("library", ["jieba", "thulac"])
def test_a_segmenter_takes_the_dictionary(library, write):
    pytest.importorskip(library)
    dictionary = [str(write("COMPONENT.txt", "青禾跨转梁"))]
    words = words_by(
        "发现 青禾跨转梁\nＣ３０", s={"use": f"{PLUGIN}.{library}", "dictionary": dictionary}
    )
    assert words == "发现 青禾跨转梁 Ｃ３０"


def test_ltp_is_loaded_offline_and_takes_the_dictionary(monkeypatch, write):
    added = []

    def load(model, local_files_only):
        assert local_files_only
        return SimpleNamespace(
            add_words=added.extend,
            pipeline=lambda texts, tasks: SimpleNamespace(cws=[[t[:2], t[2:]] for t in texts]),
        )

    monkeypatch.setitem(sys.modules, "ltp", SimpleNamespace(LTP=load))
    ltp = {"use": f"{PLUGIN}.ltp", "dictionary": [str(write("COMPONENT.txt", "转换梁"))]}
    folder = str(write("ltp/config.json", "{}").parent)
    assert (words_by("三层转换梁", s=ltp | {"model": folder}), added) == ("三层 转换梁", ["转换梁"])
    with pytest.raises(
        nerx.NerxError, match=r"no LTP model in the folder 'LTP/small'.*hf download"
    ):
        words_by("三层转换梁", s=ltp)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ltp", None)
    with pytest.raises(nerx.NerxError, match=r"\[ltp\]"):
        words_by("三层", s={"use": f"{PLUGIN}.ltp"})


@pytest.fixture
def recipe():
    """Profile paper without the extra."""
    recipe = nerx.recipe(PLUGIN, "paper")
    recipe.spec.set("tokens", segmenters=["learned", "jieba"])
    return recipe


def test_a_role_is_confirmed_above_its_threshold(recipe, write):
    rows = "上报,O\n人工,B\n挖孔,I\n桩,I\n及,O\n,\n" * 2 + "锚杆,B\n的,O\n,\n" * 2 + "墙,B\n"
    suffixes = [f"{n}_{role}_suffix" for n in "sd" for role in ("kernel", "modifier")]
    recipe.spec.set("roles", **dict.fromkeys(["kernel", "modifier", *suffixes], 1))
    tagger = recipe.train(nerx.read_corpus(write("a.csv", rows), recipe.spec))
    assert tagger.part("roles").confirmed == {
        "kernel": {"桩", "锚杆"},
        "modifier": {"人工", "挖孔"},
        "left_indicator": {"上报"},
        "right_indicator": {"及", "的"},
        "s_kernel_suffix": {"桩", "杆"},
        "d_kernel_suffix": {"锚杆"},
        "s_modifier_suffix": {"工", "孔"},
        "d_modifier_suffix": {"人工", "挖孔"},
    }


def test_the_papers_model_is_stored_with_its_learned_segmenter(recipe, reports, retag, tmp_path):
    nerx.save_model(recipe.train(nerx.read_corpus(reports, recipe.spec)), tmp_path / "m")
    tagger, marked = nerx.load(model=tmp_path / "m"), "巡查发现[五层][止水钢板]未验收"
    assert retag(tagger, marked) == marked
    assert [token.text for token in tagger("五层止水钢板").tokens] == ["五", "层", "止水", "钢板"]


def test_the_learned_segmenter_needs_words(recipe):
    with pytest.raises(nerx.NerxError, match="needs a corpus with a word on each line"):
        recipe.train([nerx.Doc("三层", [nerx.Span(0, 2, "PART")])])


@pytest.mark.parametrize("profile", ["paper", "words"])
def test_the_shipped_word_models_tag_raw_text(shipped, retag, profile):
    if profile == "paper":
        pytest.importorskip("thulac")
    marked = "[模板]未清理，[箍筋]间距过大"
    assert retag(shipped(profile), marked) == marked
    assert shipped(profile)(" \n").spans == []
