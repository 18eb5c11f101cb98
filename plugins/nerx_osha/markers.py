"""Placing paragraph markers such as (i) in the CFR's six levels: (a)(1)(i)(A)(1)(i)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {
    tens + ones: 10 * ten + one
    for ten, tens in enumerate(("", "x", "xx", "xxx", "xl"))
    for one, ones in enumerate(_ONES)
}
_LETTERS = {
    letter * times: 26 * (times - 1) + number
    for times in (1, 2)
    for number, letter in enumerate(ascii_lowercase, 1)
}
_BEAM = 2.9  # readings that cost this much more than the best are dropped


class Step(NamedTuple):
    level: int  # from 0
    ordinal: int
    marker: str


Place = tuple[Step, ...]  # from the outermost paragraph that is known


@lru_cache(maxsize=1024)
def is_marker(text: str) -> bool:
    return any(_readings(text))


def place_markers(markers: Sequence[str]) -> list[Place]:
    """The most orderly reading of a section's markers: what follows (i) decides what it is."""
    beam: dict[Place, tuple[float, Place]] = {(): (0, ())}
    history = []
    for marker in markers:
        reached: dict[Place, tuple[float, Place]] = {}
        for before, (spent, _) in beam.items():
            for cost, place in _moves(before, marker):
                if place not in reached or spent + cost < reached[place][0]:
                    reached[place] = spent + cost, before
        beam = reached
        if len(beam) > 1:
            limit = min(beam.values())[0] + _BEAM
            beam = {place: way for place, way in beam.items() if way[0] < limit}
        history.append(beam)
    place = min(beam, key=lambda place: beam[place][0] + _closing(place))
    places = []
    for beam in reversed(history):
        places.append(place)
        place = beam[place][1]
    return places[::-1]


@lru_cache(maxsize=1 << 14)
def cite(place: Place, in_section: bool) -> str:
    """In a fragment of a section, (?) stands for each level above those that it shows."""
    unknown = "(?)" * place[0].level if place and in_section else ""
    return unknown + "".join(f"({step.marker})" for step in place)


def _readings(marker: str) -> Iterator[Step]:
    if marker.isdecimal() and len(marker) < 3:
        yield from (Step(level, int(marker), marker) for level in (1, 4))
    if marker in _ROMAN:
        yield from (Step(level, _ROMAN[marker], marker) for level in (2, 5))
    if marker.lower() in _LETTERS:  # older sections have italic small letters at the fourth level
        levels = (3,) if marker.isupper() else (0, 3)
        yield from (Step(level, _LETTERS[marker.lower()], marker) for level in levels)


@lru_cache(maxsize=1 << 15)
def _moves(place: Place, marker: str) -> list[tuple[float, Place]]:
    moves = []
    for step in _readings(marker):
        above = tuple(other for other in place if other.level < step.level)
        moves.append((_cost(step, above, place[len(above) :]), (*above, step)))
    least = min(cost for cost, _ in moves)
    return [move for move in moves if move[0] < least + _BEAM]


def _cost(step: Step, above: Place, closed: Place) -> float:
    """How surprising a step is, given the paragraphs that it keeps open and those it closes."""
    old_style = 0.5 * (step.level == 3 and step.marker.islower())
    if closed and closed[0].level == step.level:
        jump = step.ordinal - closed[0].ordinal
        cost = (
            0
            if jump == 1
            else 3 + min(jump, 10) / 10
            if jump > 1
            else 3
            if step.ordinal == 1
            else 6
        )
        return (
            cost + 4 * (step.marker.isupper() != closed[0].marker.isupper()) + _closing(closed[1:])
        )
    if not above:  # a fragment starts, or climbs to a level that it has not shown
        return (
            0.1 * step.level
            + 0.04 * step.ordinal
            + 8 * old_style
            + 3 * bool(closed and step.ordinal == 1)
        )
    skipped = step.level - above[-1].level - 1
    return 2 * skipped + 3.5 * (step.ordinal > 1) + 3 * bool(closed) + old_style


def _closing(steps: Place) -> float:
    """A list seldom ends at its first item. Other things being equal, the deepest one goes on."""
    return sum(1 if step.ordinal == 1 else 0.05 for step in steps)
