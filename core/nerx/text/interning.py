"""From tokens to their type ids, mostly without making a string of each."""

from collections.abc import Callable

import numpy as np

from nerx.base.arrays import MIX, Array, Hashes, Ints
from nerx.base.kernels import SMALL_INPUT, kernel
from nerx.text.batch import Batch

_SLOT_BITS = 18


def type_ids(batch: Batch, normalise: Callable[[str], str]) -> Ints:
    """A table of recent tokens by their hashes stands in front of the lexicon's dictionary."""
    lexicon = batch.lexicon
    if len(batch) <= SMALL_INPUT or not len(lexicon):
        return lexicon.intern(batch.token_texts(), normalise)
    if lexicon.recent is None:
        lexicon.recent = np.zeros((1 << _SLOT_BITS, 2), np.uint64)
    types, hashes = _recall(batch.starts, batch.ends, batch.codes, lexicon.recent)
    missed = (types < 0).nonzero()[0]
    types[missed] = lexicon.intern(batch.token_texts(missed), normalise)
    hashes = hashes[missed]
    lexicon.recent[hashes >> 64 - _SLOT_BITS] = np.c_[hashes, types[missed].astype(np.uint64)]
    return types


@kernel
def _recall(starts: Ints, ends: Ints, codes: Array, recent: Hashes) -> tuple[Ints, Hashes]:
    """Each token's type id, or -1 if it is not recent, and its hash, which is never 0."""
    types, hashes = np.empty(len(starts), np.int64), np.empty(len(starts), np.uint64)
    for token in range(len(starts)):
        key = MIX
        for place in range(starts[token], ends[token]):
            key = (key ^ (key >> np.uint64(29)) ^ np.uint64(codes[place])) * MIX
        hashes[token] = key | np.uint64(1)
    for token in range(len(starts)):
        slot = hashes[token] >> np.uint64(64 - _SLOT_BITS)
        types[token] = np.int64(recent[slot, 1]) if recent[slot, 0] == hashes[token] else -1
    return types, hashes
