"""The little English morphology that the plugin needs."""

import re
from functools import lru_cache

_IRREGULAR = {
    "analyses": "analysis",
    "appendices": "appendix",
    "axes": "axis",
    "buses": "bus",
    "children": "child",
    "criteria": "criterion",
    "feet": "foot",
    "gases": "gas",
    "halves": "half",
    "knives": "knife",
    "lenses": "lens",
    "maxima": "maximum",
    "radii": "radius",
    "shelves": "shelf",
    "teeth": "tooth",
    "ties": "tie",
}
_PLURALS = {one: many for many, one in _IRREGULAR.items()}
_UNCHANGING = re.compile(
    r".*(ss|us|is|ics)|.{,2}|means|series|species|gas|lens|asbestos|canvas|premises|pfas|rops"
    r"|specimen|bitumen|abdomen"
)
_PLURAL_ENDINGS = (
    (r"ies$", "y"),
    (r"(?<=ss|sh|ch)es$|(?<=x)es$", ""),
    (r"men$", "man"),
    (r"s$", ""),
)


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """Of a word in lower case."""
    if word in _IRREGULAR or _UNCHANGING.fullmatch(word):
        return _IRREGULAR.get(word, word)
    for ending, replacement in _PLURAL_ENDINGS:
        stem, changed = re.subn(ending, replacement, word)
        if changed:
            return stem
    return word


def plural(word: str) -> str:
    if word in _PLURALS:
        return _PLURALS[word]
    if word.endswith("man"):
        return word[:-2] + "en"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")


def stem(word: str) -> str:
    """Alike for the forms of one modifier, such as "complete" and "completed"."""
    word = singular(word)
    return word if len(word) < 5 else word.removesuffix("ed").removesuffix("e")
