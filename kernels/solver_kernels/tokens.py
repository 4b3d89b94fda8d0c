"""Spells out a batch of texts as tokens, from the chunks between their spaces."""

import numpy as np
from numpy.typing import NDArray

from solver_kernels.jit import kernel

Ints = NDArray[np.int64]

FIRST_ENTRY, ENTRY_COUNT, WIDTH, CHUNK_COLUMNS = range(4)  # A chunk's tokens are consecutive entries.
OFFSET, LENGTH, TRAITS, SYMBOL, ENTRY_COLUMNS = range(5)  # An entry is one token of one chunk.


@kernel
def spell_out(sent: Ints, lengths: Ints, chunks: Ints, entries: Ints, tokens: Ints, starts: Ints, ends: Ints) -> None:
    """Fill in each token's entry and its offset in its text, and where each text's tokens end.

    `sent` gives the chunks of all texts in turn, and `lengths` the characters of each text.
    """
    at = size = 0
    for text in range(len(lengths)):
        position = 0
        while position <= lengths[text]:
            chunk = sent[at]
            first = chunks[chunk, FIRST_ENTRY]
            for entry in range(first, first + chunks[chunk, ENTRY_COUNT]):
                tokens[size] = entry
                starts[size] = position + entries[entry, OFFSET]
                size += 1
            position += chunks[chunk, WIDTH] + 1
            at += 1
        ends[text] = size
