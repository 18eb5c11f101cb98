"""The little English morphology that the plugin needs."""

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
_UNCHANGING = {
    *("means", "series", "species", "gas", "lens", "asbestos", "canvas", "premises", "pfas"),
    *("rops", "specimen", "bitumen", "abdomen"),
}


def singular(word: str) -> str:
    """Of a word in lower case."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if not word.endswith(("s", "men")) or len(word) < 3 or word in _UNCHANGING:
        return word
    if word.endswith("men"):
        return word[:-2] + "an"
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    return word if word.endswith(("ss", "us", "is", "ics")) else word[:-1]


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
