"""Users' regular expressions, on RE2, which never takes exponential time."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from nerx.base.errors import NerxError, Origin

_PIECES = re.compile(r"\\u[0-9a-fA-F]{4}|\\.|\[\^?\]?|\]|[^\x00-\x7f]", re.DOTALL)
_WORD = r"\pL\pM\pN_"
_LAZY = re.compile(r"(?<!\\)[*+?}]\?")


def check_regex(source: str, origin: Origin) -> None:
    import re2

    try:
        compile_regex(source, str)
    except re2.error as error:
        problem = error.args[0].decode() if isinstance(error.args[0], bytes) else error
        hint = "It must be RE2 syntax; for context, use the rule's 'before' and 'after'."
        raise NerxError(f"bad regular expression '{source}': {problem}. {hint}", origin) from None


def compile_regex(source: str, normalise: Callable[[str], str]) -> Any:
    """For UTF-8 bytes. The longest match wins, so `m|mm` takes both letters, unless it is lazy."""
    import re2

    options = _options()
    options.longest_match = not _LAZY.search(source)
    return re2.compile(("(?m)" + _adapt(source, normalise)).encode(), options)


def regex_set(
    sources: Sequence[str], normalise: Callable[[str], str]
) -> Callable[[str], list[int]]:
    """A function that says which of the expressions match a whole word, in one pass."""
    import re2

    expressions = re2.Set.FullMatchSet(_options())
    for source in sources:
        expressions.Add(_adapt(source, normalise))
    expressions.Compile()
    return lambda word: expressions.Match(word) or []


def _options() -> Any:
    import re2

    options = re2.Options()
    options.log_errors = False
    options.never_nl = True  # a match stays inside its paragraph, and so inside its text
    options.max_mem = 64 << 20
    return options


def _adapt(source: str, normalise: Callable[[str], str]) -> str:
    """Spell the expression as the view that it runs on is spelt, and make \\w fit any script."""
    in_class = False
    # RE2's \b knows only ASCII, and a match must end at a token's edge anyway.
    drop_edges = not source.isascii() or r"\w" in source or r"\p" in source

    def adapt(match: re.Match[str]) -> str:
        nonlocal in_class
        piece = match[0]
        if piece[0] in "[]":
            in_class = piece[0] == "["
        elif piece == r"\w":
            return _WORD if in_class else f"[{_WORD}]"
        elif piece == r"\W" and not in_class:
            return f"[^{_WORD}]"
        elif piece == r"\b" and drop_edges:
            return ""
        elif not piece.isascii() or piece.startswith(r"\u"):
            char = chr(int(piece[2:], 16)) if len(piece) == 6 else piece[-1]
            spelt = " " if char.isspace() else normalise(char).replace("\u200c", "")
            in_range = in_class and "-" in source[match.start() - 1] + source[match.end() :][:1]
            if in_range and not (spelt.isascii() and spelt.isalnum()):
                spelt = char
            escaped = "".join(f"\\x{{{ord(c):x}}}" for c in spelt)
            return (escaped or f"\\x{{{ord(char):x}}}") if in_class else f"(?:{escaped})"
        return piece

    return _PIECES.sub(adapt, source)
