"""The numeric values of quantities."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from nerx.plugin import Doc, DocumentNode

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_COUNTS = {
    **{word: number for number, word in enumerate(_SMALL.split())},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
    "once": 1,
    "twice": 2,
    "double": 2,
    "dozen": 12,
}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_PARTS = {
    "half": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "eighth": 8,
    "tenth": 10,
    "sixteenth": 16,
    "thirty second": 32,
    "sixty fourth": 64,
    "hundredth": 100,
    "eight": 8,  # as the regulations misspell it
}
_WORD_FRACTION = re.compile(rf"(?:(.+) and )?(?:a |(\w+) )??({'|'.join(_PARTS)})s?")
_FRACTION = re.compile(r"(?:(\d{1,9}) )?(\d{1,9}) ?/ ?0*([1-9]\d{0,9})")
_DECIMAL = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,18})?|\.\d{1,18}")
_VULGAR = re.compile("(?=[¼-¾⅐-⅞])")


@dataclass
class Values(DocumentNode):
    """Gives each quantity its `value`, where its words have one."""

    label: str = "QUA"

    def annotate(self, doc: Doc) -> None:
        for span in doc.spans:
            if span.label == self.label and (value := value_of(span.text)) is not None:
                span.fields["value"] = value


@lru_cache(maxsize=1 << 14)
def value_of(quantity: str) -> int | float | None:
    """Of 5,000, 1 1/4, ½, "two and one-half", or a ratio such as 4:1."""
    text = unicodedata.normalize("NFKC", _VULGAR.sub(" ", quantity)).lower().replace("⁄", "/")
    text = " ".join(re.split(r"[\s\-‐-―]+", text.strip()))
    value, *divisors = map(_number, re.split(" ?: ?| to ", text, maxsplit=1))
    if value is None or not all(divisors):
        return None
    value /= divisors[0] if divisors and divisors[0] else 1
    return int(value) if value.denominator == 1 else float(value)


def _number(text: str) -> Fraction | None:
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", ""))
    if match := _FRACTION.fullmatch(text):
        return int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))
    match = _WORD_FRACTION.fullmatch(text)
    if not match or (text.endswith("eight") and _COUNTS.get(match[2], 10) > 7):
        return _count(text)
    whole, count = _number(match[1] or "0"), _count(match[2] or "one")
    return None if whole is None or count is None else whole + count / _PARTS[match[3]]


def _count(text: str) -> Fraction | None:
    total = group = 0
    for word in text.replace(" and ", " ").split(" "):
        if word in _COUNTS:
            group += _COUNTS[word]
        elif word not in _SCALES:
            return None
        elif word == "hundred":
            group = (group or 1) * 100
        else:
            total, group = total + (group or 1) * _SCALES[word], 0
    return Fraction(total + group)
