"""The text of Word files and web pages. A blank line parts paragraphs and table cells."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nerx.base.errors import NerxError

MAX_UNPACKED_BYTES = 1 << 30

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Text that stands twice, and tab stops.
_WORD_COPIES = ("{*}Fallback", _WORD + "moveFrom", _WORD + "pPr")
_HTML_HIDDEN = ("script", "style", "template", "noscript", "rt", "rp")
_HTML_INLINE = re.compile(
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|img|ins|kbd|label|mark|nobr|q|rb|ruby"
    "|s|samp|small|span|strike|strong|sub|sup|time|tt|u|var|wbr"
)


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Wrap a library's opening of an Office file, which is a zip archive."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise NerxError("this unpacks to more than the limit of 1 GiB. Split it.", path)
        yield
    except NerxError:
        raise
    except Exception as error:  # each library has its own
        cause = (
            f"this is no readable {path.suffix} file ({error}). Save it again, without a password."
        )
        raise NerxError(cause, path) from None


def word_text(path: Path) -> str:
    """The body with its tables and text boxes, as it reads with all changes accepted."""
    import docx
    from lxml import etree

    with opening(path):
        body = docx.Document(str(path)).element.body
    etree.strip_elements(body, *_WORD_COPIES)
    parts = []
    for element in body.iter(*(_WORD + tag for tag in ("p", "t", *_WORD_SIGNS))):
        tag = element.tag.removeprefix(_WORD)
        parts.append((element.text or "") if tag == "t" else _WORD_SIGNS.get(tag, "\n\n"))
    return _tidy("".join(parts))


def page_text(html: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(html.encode(), parser) if html.strip() else None
    if root is None:
        return ""
    etree.strip_elements(root, *_HTML_HIDDEN, with_tail=False)
    parts, preformatted = [], 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if element.tag == "pre":
            preformatted += 1 if starts else -1
        if not _HTML_INLINE.fullmatch(str(element.tag)):
            parts.append("\n" * starts if element.tag == "br" else "\n\n")
        text = (element.text if starts else element.tail) or ""
        parts.append(text if preformatted else re.sub(r"[ \t\r\n\f]+", " ", text))
    return _tidy("".join(parts))


def _tidy(text: str) -> str:
    lines = "\n".join(line.strip(" ") for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip("\n")
