"""Why no gazetteer entry hit a run of tokens."""

import difflib
from collections.abc import Iterator

import regex

from nerx.gazetteers.entries import Entry
from nerx.text.batch import Batch, Gap
from nerx.workbench.findings import Finding
from nerx.workbench.scope import Scope
from nerx.workbench.wording import differences, place, spelt

_NEAREST = 3
_MOST_NAMED = 4  # characters that differ; beyond that it is plainly another word


def list_findings(
    scope: Scope, batch: Batch, first: int, end: int, fired: set[int], cut_key: str | None = None
) -> Iterator[Finding]:
    """`fired` are the entries that hit it. `cut_key` is a phrase that lies inside the run."""
    entries = scope.tagger.entries
    key = cut_key or "".join(word.norm for word in batch.words(slice(first, end)))
    rows = {entries[number].origin: number for number in reversed(scope.terms.get(key, ()))}
    hit = {entries[number].origin for number in fired}
    for origin, number in reversed(rows.items()):
        if cut_key:
            yield Finding("listed", _listed(entries[number]))
        elif origin not in hit:
            yield _mismatch(scope, batch, first, end, number)
    if key not in scope.terms and not fired and (scope.terms or not any(scope.rules())):
        files = {entry.path.name for entry in scope.entries if not entry.is_rule}
        where = " or ".join(sorted(files)) if 0 < len(files) < 4 else "any gazetteer"
        yield Finding("not listed", f"the term is not in {where}")
        for rank, near in enumerate(difflib.get_close_matches(key, scope.terms, _NEAREST)):
            entry = entries[scope.terms[near][0]]
            yield Finding("nearest", _listed(entry))
            as_typed = batch.mention(first, end).casefold(), entry.term.casefold()
            choices = differences(*as_typed), differences(key, near)
            if not rank and (edits := next(filter(_hard_to_see, choices), None)):
                yield Finding("characters", _contrast(edits))


def _hard_to_see(edits: list[tuple[str, str]]) -> bool:
    """A letter too many is plain to see, but not a look-alike, a mark or a filler."""
    changed = "".join(ours + theirs for ours, theirs in edits)
    subtle = any(map(all, edits)) or regex.search(r"[\p{M}\p{DI}]", changed)
    return bool(subtle) and len(changed) <= _MOST_NAMED and not changed.isascii()


def _listed(entry: Entry) -> str:
    return f"{entry.label} ({place(entry.origin)}): '{entry.term}'"


def _mismatch(scope: Scope, batch: Batch, first: int, end: int, number: int) -> Finding:
    """The entry has the same letters, so something else kept it off."""
    entry = scope.tagger.entries[number]
    listed = _listed(entry)
    if number in scope.disabled:
        return Finding("disabled", f"the entry is switched off: {listed}")
    if (batch.gaps[first + 1 : end] == Gap.PARAGRAPH).any():
        return Finding("spacing", f"a blank line parts the words of {listed}")
    written, term = _spelling(batch, first, end), scope.tagger.analyse([entry.term])
    if entry.exact_case and written != _spelling(term, 0, len(term)):
        return Finding("case", f"the case must be exactly that of {listed}")
    ours, theirs = (" ".join(t.casefold().split()) for t in (batch.mention(first, end), entry.term))
    if spacing := [edit for edit in differences(ours, theirs) if " " in "".join(edit)]:
        return Finding("spacing", f"{_contrast(spacing)}: {listed}")
    return Finding("refused", f"the plugin's own matcher does not take it here: {listed}")


def _spelling(batch: Batch, first: int, end: int) -> list[str]:
    """The letters, with their case."""
    return [c for word in batch.words(slice(first, end)) for c in word.form if c.isprintable()]


def _contrast(edits: list[tuple[str, str]]) -> str:
    return "; ".join(
        f"the text has {spelt(ours)} where the entry has {spelt(theirs)}" for ours, theirs in edits
    )
