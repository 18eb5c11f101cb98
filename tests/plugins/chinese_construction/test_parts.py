"""The default profile."""

import textwrap

import pytest

import nerx

PLUGIN = ("--plugin", "chinese-construction")


@pytest.mark.parametrize(
    "marked",
    [
        "[A区][5层][悬挑梁底部][箍筋]间距过大",
        "[悬挑梁箍筋]间距过大",
        "[C30混凝土柱]，[Φ12@200箍筋]未绑扎",
        "[Ｃ３０混凝土柱],[φ１２＠２００箍筋]未绑扎",
        "[10#塔吊]未验收;[１０＃塔吊]未验收！",
        "𠮷㎡：[A 区] [5 层][箍筋]缺失",
        "1、[二层][梁]、[板]、[柱钢筋]未验收。2.[三层][墙体]开裂",
        "今天下雨，全体人员参加安全教育。",
    ],
)
def test_parts_have_their_offsets_in_any_width_and_punctuation(shipped, retag, marked):
    assert retag(shipped(), marked) == marked


@pytest.mark.parametrize(
    ("text", "elements"),
    [
        ("C30混凝土悬挑梁底部", "C30混凝土=material 悬挑梁=component 底部=location"),
        ("箍筋Φ8@200", "箍筋Φ8@200=component"),
        ("10#塔吊", "10#塔吊=component"),
        ("Q3-5", "Q3-5=location"),
        ("地下室部位", "地下室部位=location"),
        ("筏板内", "筏板=component 内=location"),
    ],
)
def test_typed_elements_cover_a_part(tagger_with, text, elements):
    tagger = tagger_with(f"term\tlabel\n{text}\tPART\n", plugin="chinese-construction")
    doc = list(tagger.pipe(["你好", f"请看：{text}。"]))[1]
    found = doc.spans[0].fields["elements"]
    assert " ".join(f"{e['text']}={e['type']}" for e in found) == elements
    assert all(doc.text[e["start"] : e["end"]] == e["text"] for e in found)


def test_elements_keep_their_offsets_in_a_long_document(shipped):
    doc = shipped()("请整改。" * 60_000 + "悬挑梁底部有裂缝。")
    assert [e["start"] for e in doc.spans[-1].fields["elements"]] == [240_000, 240_003]


def test_the_annotation_rule_can_be_made_hard(retag):
    tagger, text = nerx.load("chinese-construction"), "[屋面女儿墙]开裂"
    tagger.part("split-after-location").penalty = 0
    assert retag(tagger, text) == text
    tagger.part("split-after-location").penalty = None
    assert retag(tagger, text) == "[屋面][女儿墙]开裂"


def test_each_line_of_a_list_is_tagged_as_if_alone(shipped):
    lines = [
        "检查发现三层框架柱箍筋间距过大，要求施工单位在本周五之前整改完毕并复查楼板",
        "钢筋锈蚀",
        "楼板",
        "框架柱",
    ]
    alone = [(span.text, span.score) for doc in shipped().pipe(lines) for span in doc.spans]
    assert [(span.text, span.score) for span in shipped()("\r\n".join(lines)).spans] == alone


def test_a_wrapped_paragraph_is_tagged_as_one_line(shipped):
    text = "检查发现三层框架柱箍筋间距过大，止水钢板未满焊，构造柱漏设，" * 4
    wrapped = shipped()(textwrap.fill(text, 37)).spans
    assert any("\n" in span.text for span in wrapped)
    assert [s.text.replace("\n", "") for s in wrapped] == [s.text for s in shipped()(text).spans]


def test_a_gb18030_report_needs_no_option(cli, write):
    path = write("a.txt", "巡查发现三层框架柱有蜂窝，请整改。".encode("gb18030"))
    assert cli("run", *PLUGIN, path).found == [("三层", "PART"), ("框架柱", "PART")]


@pytest.mark.parametrize("profile", ["default", "words"])
def test_a_corpus_trains_as_the_papers_is_saved(cli, reports, tmp_path, profile):
    assert cli("train", *PLUGIN, "--profile", profile, reports, "-o", tmp_path / "m").status == 0
    result = cli("run", "--model", tmp_path / "m", "--text", "巡查发现二区止水钢板未验收")
    assert result.found == [("二区", "PART"), ("止水钢板", "PART")]


def test_other_labels_can_be_trained(cli, reports, tmp_path):
    assert cli("train", *PLUGIN, reports, "--map", "PART=X", "-o", tmp_path / "m").status == 0
    result = cli("run", "--model", tmp_path / "m", "--text", "巡查发现二区模板未验收")
    assert result.found == [("二区", "X"), ("模板", "X")]


def test_the_lists_and_rules_have_no_fault(cli):
    assert cli("check", *PLUGIN, "--profile", "site").status == 0
