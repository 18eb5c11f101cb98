"""CoNLL-U: sentences with their trees, and with entity tags in the last column."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from nerx.base.errors import NerxError, Origin
from nerx.formats.columns import parse_tag, sentence_doc
from nerx.models.tags import OUTSIDE
from nerx.text.document import Doc

_COLUMNS = {"lemma": 2, "pos": 3, "xpos": 4, "feats": 5, "head": 6, "deprel": 7}
_ENTITY = re.compile(r"(?:^|\|)(?:NER?|name)=([^|]+)", re.IGNORECASE)
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


def read_conllu(lines: Iterable[str], name: str, bare_label: str) -> Iterator[Doc]:
    """The words of a multiword token are written with no space between them."""
    rows: list[list[str]] = []
    afters: list[str] = []
    tags: list[str] = []
    first, last_of_token, after_token = 0, 0, ""
    for number, line in enumerate(chain(lines, [""]), 1):
        if not line.strip():
            if rows:
                doc = sentence_doc([row[1] for row in rows], afters, tags, Origin(name, first))
                if doc.words:
                    doc.words.columns = {
                        key: [row[i] for row in rows] for key, i in _COLUMNS.items()
                    }
                yield doc
            rows, afters, tags, last_of_token = [], [], [], 0
        elif not line.startswith("#"):
            row = line.rstrip().split("\t")
            if len(row) != 10 or not row[1] or not (position := _ID.fullmatch(row[0])):
                cause = "this is no CoNLL-U row. Write ten columns with tabs between them."
                raise NerxError(cause, Origin(name, number))
            after = "" if "SpaceAfter=No" in row[9] else " "
            if position[2] == "-":
                last_of_token, after_token = int(position[3]), after
            elif not position[2]:
                first, word = first if rows else number, int(row[0])
                entity = _ENTITY.search(row[9])
                if (tag := parse_tag(entity[1], bare_label) if entity else OUTSIDE) is None:
                    raise NerxError(
                        "the entity tag is unknown. Write it like NER=B-LOC.", Origin(name, number)
                    )
                rows.append(row)
                tags.append(tag)
                afters.append(
                    after if word > last_of_token else after_token * (word == last_of_token)
                )
