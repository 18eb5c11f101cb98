"""From ranked links to chains, each named after its fullest mention."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from nerx.linking.candidates import Relation
from nerx.linking.language import Name
from nerx.linking.mentions import Mentions
from nerx.text.document import Span

Link = tuple[int, int, int, int, int]  # mention, first and last candidate, relation, heading end
_ANYWHERE = 1 << 62


class Chains:
    def __init__(self, mentions: Mentions) -> None:
        self.mentions = mentions
        self.roots = list(range(len(mentions)))
        self.lists: dict[int, range] = {}  # the things that a pronoun stands for together

    def link_nouns(self, links: Iterable[Link]) -> None:
        """Take each mention's best link that contradicts no earlier one. They come best first."""
        names, roots, starts = self.mentions.names, self.roots, self.mentions.starts.tolist()
        fullest: dict[int, Name] = {}
        holds_until = [_ANYWHERE] * len(
            roots
        )  # a short form means its heading's kind only under it
        for i, j, _, relation, heading_end in links:
            if roots[i] != i or starts[i] >= holds_until[j]:
                continue
            if relation == Relation.LONGER:
                if not set(fullest.get(roots[j], names[j]).words) <= set(names[i].words):
                    continue  # "scaffold" cannot join a pole scaffold to a horse scaffold
                fullest[roots[j]] = names[i]
            elif relation == Relation.SHORTER and heading_end > starts[i]:
                holds_until[i] = heading_end
            else:
                holds_until[i] = holds_until[j]
            roots[i] = roots[j]
            fullest.setdefault(roots[j], names[roots[j]])

    def link_pronouns(self, links: Iterable[Link]) -> None:
        for i, first, last, *_ in links:
            if self.roots[i] == i and i not in self.lists:
                if len({self.roots[k] for k in range(first, last + 1)}) > 1:
                    self.lists[i] = range(first, last + 1)
                elif self.roots[first] != i and (
                    not self.mentions.names[first].pronoun or self._resolved(first)
                ):
                    self.roots[i] = self.roots[first]

    def _resolved(self, pronoun: int) -> bool:
        return self.roots[pronoun] != pronoun or pronoun in self.lists

    def write(self) -> None:
        """Give the spans their chains and identifiers."""
        spans, names, units = self.mentions.spans, self.mentions.names, self.mentions.units.tolist()
        members = defaultdict(list)
        for i, root in enumerate(self.roots):
            members[root].append(i)
        in_lists = {self.roots[k] for things in self.lists.values() for k in things}
        named = {
            root: next((spans[i].identifier for i in chain if spans[i].identifier), None)
            or fullest_name([names[i] for i in chain if not names[i].pronoun])
            for root, chain in members.items()
            if root not in self.lists and (len(chain) > 1 or root in in_lists)
        }
        for root, identifier in named.items():
            for i in members[root]:
                spans[i].identifier = spans[i].identifier or identifier
        for root, things in self.lists.items():
            for i in members[root]:
                spans[i].identifiers = list(dict.fromkeys(named[self.roots[k]] for k in things))
        number_chains(spans, units)


def number_chains(spans: list[Span], units: list[int]) -> None:
    """Within a unit, such as a section, spans with the same identifiers are one chain."""
    things = [
        (u, s.identifier or frozenset(s.identifiers or ()))
        for s, u in zip(spans, units, strict=True)
    ]
    counts, numbers = Counter(things), dict[object, int]()
    for span, thing in zip(spans, things, strict=True):
        if thing[1] and counts[thing] > 1:
            span.chain = numbers.setdefault(thing, len(numbers) + 1)


def fullest_name(names: list[Name]) -> str:
    counts = Counter(names)
    return max(counts, key=lambda n: (len(n.key), -len(n.identifier), counts[n])).identifier
