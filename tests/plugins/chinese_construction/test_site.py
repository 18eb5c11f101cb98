import pytest


def test_a_report_has_every_type(shipped):
    text = (
        "2024年5月6日，塔吊在搬运钢筋时撞到了三层框架柱，架子工左手擦伤。"
        "监理单位按《建筑法》责令青禾建设工程有限公司整改。"
    )
    assert [(span.text, span.label) for span in shipped("site")(text).spans] == [
        ("2024年5月6日", "DATE"),
        ("塔吊", "EQUIPMENT"),
        ("钢筋", "MATERIAL"),
        ("三层", "PART"),
        ("框架柱", "PART"),
        ("架子工", "PARTY"),
        ("左手", "BODY_PART"),
        ("擦伤", "INJURY"),
        ("监理单位", "PARTY"),
        ("《建筑法》", "REGULATION"),
        ("青禾建设工程有限公司", "ORGANISATION"),
    ]


@pytest.mark.parametrize(
    "variants",
    [
        ("加气混凝土砌块", "混凝土加气块", "加气块"),
        ("水泥粉喷搅拌桩", "粉喷搅拌桩", "粉喷桩"),
        ("外悬挑梁", "悬挑外梁"),
        ("塔吊", "塔机"),
        ("甲方", "业主"),
    ],
)
def test_variants_have_one_name(shipped, variants):
    docs = shipped("site").pipe(f"{variant}未验收" for variant in variants)
    names = {span.identifier for doc in docs for span in doc.spans}
    assert len(names) == 1
    assert None not in names


def test_a_material_inside_a_part_is_a_named_element(shipped):
    [span] = shipped("site")("加气块填充墙开裂").spans
    material = span.fields["elements"][0]
    assert (span.label, material["identifier"]) == ("PART", "蒸压加气混凝土砌块")


@pytest.mark.parametrize(
    "text", ["桩头部位渗水", "螺栓头部锈蚀", "施工方案未审批", "焊接时主筋烧伤"]
)
def test_a_listed_word_in_another_sense_is_no_mention(shipped, text):
    assert {span.label for span in shipped("site")(text).spans} <= {"PART", "MATERIAL"}
