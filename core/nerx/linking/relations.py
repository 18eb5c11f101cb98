"""How two names relate, wherever they stand."""

from enum import IntEnum

from nerx.linking.language import Name


class Relation(IntEnum):
    """Of a mention's name to another."""

    NONE = 0  # they name different things
    SAME = 1  # however spelt: "eye splice", "eyesplices"
    SHORTER = 2
    LONGER = 3
    KIN = 4
    ABBREVIATION = 5
    EXPANSION = 6
    GLOSS = 7  # it stands in brackets behind the other
    POINTING = 8  # "such level"
    FORWARD = 9  # "those items designed as counterweights"


def relate(name: Name, other: Name) -> Relation:
    if name.key == other.key:
        return Relation.SAME
    if name.initials == other.initials and name.initials in (name.key, other.key):
        return Relation.ABBREVIATION if name.initials == name.key else Relation.EXPANSION
    if name.kin and name.kin == other.kin:
        return Relation.KIN
    # Only names with one head are compared by their words, so a part is never its whole.
    if name.words[-1] == other.words[-1]:
        own, others = set(name.words), set(other.words)
        if own <= others or own >= others:
            return Relation.SHORTER if own <= others else Relation.LONGER
    return Relation.NONE
