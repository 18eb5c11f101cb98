import random
import re
from functools import cache, partial

import pytest

import nerx


@pytest.fixture(scope="session")
def shipped():
    """The tagger of a profile."""
    return cache(partial(nerx.load, "chinese-construction"))


@pytest.fixture(scope="session")
def retag():
    """Takes the brackets out of a text, and puts them around the spans that a tagger finds."""

    def retag(tagger, marked):
        text = re.sub(r"[][]", "", marked)
        for span in reversed(tagger(text).spans):
            text = f"{text[: span.start]}[{span.text}]{text[span.end :]}"
        return text

    return retag


@pytest.fixture(scope="session")
def reports(tmp_path_factory):
    """Made-up reports, saved as the paper's corpus is: GB18030, CRLF, a word and a bare tag."""
    places = ["一 区", "二 区", "三 层", "五 层", "地下室"]
    things = ["悬挑 梁", "框架 柱 箍筋", "模板", "止水 钢板", "剪力墙 钢筋"]
    faults = ["未 验收", "间距 过大", "局部 锈蚀", "存在 偏位"]
    rng, rows = random.Random(0), []
    for _ in range(60):
        rows += ["巡查,O", "发现,O"]
        for part in (rng.choice(places), rng.choice(things)):
            rows += [f"{word},{'I' if i else 'B'}" for i, word in enumerate(part.split())]
        rows += [*(f"{word},O" for word in rng.choice(faults).split()), '",",O', "整改,O", ","]
    path = tmp_path_factory.mktemp("reports") / "reports.csv"
    path.write_bytes("\r\n".join(rows).encode("gb18030"))
    return path
