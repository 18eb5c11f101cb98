"""From ranked links to chains and their names."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from nerx.linking.language import Name
from nerx.linking.mentions import Mentions
from nerx.linking.relations import relate
from nerx.text.document import Span


class Chains:
    """Mentions with one root are one thing. So are things with one identifier in one unit."""

    def __init__(self, mentions: Mentions) -> None:
        self.mentions = mentions
        self.roots = list(range(len(mentions)))
        self.keys: dict[int, str] = {}  # by root: the key of the name that a ranker chose
        self.lists: dict[int, range] = {}  # the things that a pronoun stands for together

    def rename(self, links: Iterable[tuple[int, int]]) -> None:
        """Let mentions stand for the names of others. The surest links come first."""
        names, roots = self.mentions.names, self.roots
        members: dict[int, list[int]] = defaultdict(list)
        for i, j in links:
            root = roots[j]
            if roots[i] != i or root == i:
                continue
            # "Scaffold" must not join a pole scaffold to a horse scaffold.
            if root != j and relate(names[i], names[j]) and not relate(names[i], names[root]):
                continue
            if all(relate(names[k], names[root]) for k in members[i]):
                for k in (i, *members.pop(i)):
                    roots[k] = root
                    members[root].append(k)
                self.keys[root] = names[root].key

    def repeat(self, links: Iterable[tuple[int, int]]) -> None:
        """Join mentions to earlier ones with the same name, where both stand for the same name."""
        names, roots = self.mentions.names, self.roots
        joined: dict[int, int] = {}
        for i, j in links:
            own, other = roots[i], joined.get(roots[j], roots[j])
            if own != other and own not in joined and names[own].key == names[other].key:
                joined[own] = other
        for i, root in enumerate(roots):
            while root in joined:
                root = joined[root]
            roots[i] = root
        self.keys = {roots[root]: key for root, key in self.keys.items()}

    def refer(self, links: Iterable[tuple[int, int, int]]) -> None:
        """Give each pronoun, in order, its best antecedent that stands for something itself."""
        roots = self.roots
        for i, first, last in links:
            if roots[i] != i or i in self.lists:
                continue
            if len({roots[k] for k in range(first, last + 1)}) > 1:
                self.lists[i] = range(first, last + 1)
            elif not self.mentions.names[roots[first]].pronoun or roots[first] in self.lists:
                roots[i] = roots[first]

    def write(self) -> None:
        """Give the spans their chains and identifiers."""
        spans, units = self.mentions.spans, self.mentions.units.tolist()
        members = defaultdict(list)
        for i, root in enumerate(self.roots):
            members[root].append(i)
        listed = {self.roots[k] for things in self.lists.values() for k in things}
        named = {
            root: self._identifier(root, chain)
            for root, chain in members.items()
            if root not in self.lists and (len(chain) > 1 or root in listed)
        }
        for root, identifier in named.items():
            for i in members[root]:
                spans[i].identifier = spans[i].identifier or identifier
        for root, things in self.lists.items():
            for i in members[root]:
                spans[i].identifiers = list(dict.fromkeys(named[self.roots[k]] for k in things))
        number_chains(spans, units)

    def _identifier(self, root: int, chain: list[int]) -> str:
        spans, names = self.mentions.spans, self.mentions.names
        if given := next(filter(None, (spans[i].identifier for i in chain)), None):
            return given  # by a gazetteer or a rule
        nouns = [names[i] for i in chain if not names[i].pronoun]
        return fullest_name([name for name in nouns if name.key == self.keys.get(root, name.key)])


def number_chains(spans: list[Span], units: list[int]) -> None:
    """Within a unit, such as a section, spans with the same identifiers are one chain."""
    things = [
        (unit, span.identifier or frozenset(span.identifiers or ()))
        for span, unit in zip(spans, units, strict=True)
    ]
    counts, numbers = Counter(things), dict[object, int]()
    for span, thing in zip(spans, things, strict=True):
        linked = thing[1] and counts[thing] > 1
        span.chain = numbers.setdefault(thing, len(numbers) + 1) if linked else None


def fullest_name(names: list[Name]) -> str:
    """In its commonest spelling, and else the first one without stop words."""
    counts = Counter(name.identifier for name in names)

    def merit(name: Name) -> tuple[int, int, int]:
        return len(name.key), counts[name.identifier], len(name.words) - name.identifier.count("_")

    return max(names, key=merit).identifier
