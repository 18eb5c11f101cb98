"""The pages of `run` and `hits`, as a real browser builds them."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

# Whatever took effect would change the title, add an element, or ask for a file beside the page.
MARKUP = "\"'></mark></td><script>document.title='ran'</script><img src=a.png> &amp; <!--"
PERSIAN = "BBC از یزد به قم رفت"
# Added to a copy of the page that lacks its security policy, so that only escaping is tested.
PROBE = """<script>onload = () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  document.body.textContent = JSON.stringify({
    title: document.title,
    tags: all("main *").map((element) => element.localName),
    attributes: all("main *").flatMap((element) => element.getAttributeNames()),
    links: all("[src], [href], link, iframe").length,
    style: [...document.styleSheets[0].cssRules].map((rule) => rule.cssText).join(""),
    headings: all("h2").map((heading) => heading.textContent),
    texts: all(".text").map((text) => [text.textContent, getComputedStyle(text).direction]),
    marks: all("mark").map((m) => [m.textContent, m.dataset.label, m.getBoundingClientRect().x]),
  });
}</script>"""


def body_of(page, folder):
    (folder / "page.html").write_text(page, "utf-8")
    quiet = "gpu quic sync background-networking component-update"
    options = ["--headless", "--no-first-run", *(f"--disable-{what}" for what in quiet.split())]
    options += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder / 'profile'}"]
    options += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *options, "--dump-dom", (folder / "page.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=180).stdout.decode()
    return re.search("<body>(.*)</body>", dom, re.DOTALL)[1]


@pytest.fixture
def page_of(cli, write):
    texts = [{"id": MARKUP, "text": f"{MARKUP} fox"}, {"id": "fa", "text": PERSIAN}]
    rules = [
        {"name": MARKUP, "label": MARKUP, "id": MARKUP, "regex": "<script>"},
        {"name": "place", "label": "LOC", "pattern": {"norm": ["یزد", "قم"]}},
    ]
    files = (
        write("texts.jsonl", "\n".join(map(json.dumps, texts))),
        "--rules",
        write("rules.yaml", json.dumps({"rules": rules}, ensure_ascii=False)),
    )
    return lambda command: cli(command, "--plugin", "nerx", *files, "--format", "html").out


@pytest.mark.parametrize("command", ["run", "hits"])
def test_users_text_stays_text(page_of, command, tmp_path):
    page = re.sub("<meta http-equiv=.*", "", page_of(command))
    seen = json.loads(html.unescape(body_of(page + PROBE, tmp_path)))
    assert seen["title"] == "nerx"
    assert not {"script", "img"} & set(seen["tags"])
    assert set(seen["attributes"]) <= {"class", "dir", "style", "title", "data-label"}
    assert seen["links"] == 0
    assert not re.search(r"url\(|@import", seen["style"])
    assert seen["headings"][0].startswith(MARKUP)
    assert seen["texts"] == [[f"{MARKUP} fox", "ltr"], [PERSIAN, "rtl"]]
    script, first, second = seen["marks"]
    assert (script[:2], first[0], second[0]) == (["<script>", MARKUP], "یزد", "قم")
    assert first[2] > second[2]  # the first place stands further right


def test_the_page_forbids_scripts_as_well(page_of, tmp_path):
    assert body_of(page_of("hits") + PROBE, tmp_path).startswith("<main>")
