import re
from collections.abc import Iterator

from nerx.plugin import Tokenizer

TOKEN = re.compile(r"\d+(?:[./]\d+)?|[^\W\d]+|\S")


class KitchenTokenizer(Tokenizer):
    """Keeps 1/2 whole, and parts 200g into 200 and g."""

    def tokenize(self, text: str) -> Iterator[tuple[int, int]]:
        return (match.span() for match in TOKEN.finditer(text))
