"""The word cache: what depends only on a word's spelling is computed once per word type."""

from collections.abc import Callable, Hashable

import msgspec
import numpy as np

from nerx.base.arrays import Array, Hashes, Ints

OPTIONAL_BREAK = "\u200c"
_NOTHING = "_"  # stands for a token that normalises to nothing, so that it has a place in a view
MAX_TYPES = 120_000
MAX_CHARACTERS = 5_000_000


class Word(msgspec.Struct, frozen=True, gc=False):
    text: str  # as written
    form: str  # normalised, with its case and its optional breaks
    norm: str  # normalised, without either


class _TypeIds(dict[str, int]):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self.texts)
        self.texts.append(text)
        return number


class Lexicon:
    """Numbers word types and keeps tables about them. Each thread has its own."""

    def __init__(self) -> None:
        self._ids = _TypeIds()
        self._tables: dict[Hashable, tuple[Array, int, int]] = {}
        self._characters = 0
        self._words: list[Word] = []
        self.texts = self._ids.texts
        self.forms: list[str] = []
        self.norms: list[str] = []
        self.recent: Hashes | None = None  # see `type_ids`

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def full(self) -> bool:
        return len(self.texts) > MAX_TYPES or self._characters > MAX_CHARACTERS

    @property
    def words(self) -> list[Word]:
        if (known := len(self._words)) < len(self.texts):
            self._words += map(Word, self.texts[known:], self.forms[known:], self.norms[known:])
        return self._words

    def intern(self, tokens: list[str], normalise: Callable[[str], str]) -> Ints:
        """The type id of each token."""
        types = np.fromiter(map(self._ids.__getitem__, tokens), np.int64, len(tokens))
        if new := self.texts[len(self.forms) :]:
            forms = [normalise(text).strip(OPTIONAL_BREAK) or _NOTHING for text in new]
            self.forms += forms
            self.norms += [form.casefold().replace(OPTIONAL_BREAK, "") for form in forms]
            self._characters += sum(map(len, new))
        return types

    def table(
        self, key: Hashable, rows_for: Callable[[slice], Array], count: int | None = None
    ) -> Array:
        """The table called `key`, after `rows_for` has added rows for the types new to it.

        With `count`, only so many types need be in it.
        """
        table, rows, types = self._tables.get(key) or (None, 0, 0)
        count = len(self.texts) if count is None else count
        if table is None or types < count:
            new = rows_for(slice(types, count))
            if table is None:
                table = new
            else:
                if rows + len(new) > len(table):
                    room = max(2 * (rows + len(new)), MAX_TYPES + MAX_TYPES // 4)  # free until used
                    roomier = np.empty((room, *table.shape[1:]), table.dtype)
                    roomier[:rows] = table[:rows]
                    table = roomier
                table[rows : rows + len(new)] = new
            rows += len(new)
            self._tables[key] = table, rows, count
        return table[:rows]
