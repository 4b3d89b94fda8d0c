"""Tokenises a batch of texts as arrays, and has the kernel sketch their plain figures."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from solver.symbolic.reader.cursor import PADDING
from solver.symbolic.reader.tokens import tokenise
from solver.symbolic.reader.traits import AFTER, BEFORE, SYMBOLS, traits
from solver.symbolic.reading import Word
from solver_kernels import plain_figures, tokens

Tokenised = tuple[list[Word], list[int], list[list[int]]]  # a text's words, their offsets, and the kernel's stops

MOST_CHARACTERS = 250_000  # of the chunks in a lexicon, which then starts afresh


class _Table:
    """Rows of integers that are added one at a time, and read as one array."""

    def __init__(self, columns: int) -> None:
        self.added: list[tuple[int, ...]] = []
        self._array, self._size = np.empty((0, columns), np.int64), 0

    def rows(self) -> NDArray[np.int64]:
        if self.added:
            size = self._size + len(self.added)
            if size > len(self._array):
                self._array = np.resize(self._array, (2 * size, self._array.shape[1]))
            self._array[self._size : size] = self.added
            self._size, self.added = size, []
        return self._array[: self._size]


class _Lexicon(dict[str, int]):
    """Numbers each run of characters between spaces as it is first met, and keeps its tokens in the kernels' tables."""

    def __init__(self) -> None:
        self.characters = 0
        self.chunks, self.entries = _Table(tokens.CHUNK_COLUMNS), _Table(tokens.ENTRY_COLUMNS)
        self.words = PADDING[:1]  # one for each entry
        self.entries.added.append((0, 0, traits(PADDING[0]), 0))

    def __missing__(self, chunk: str) -> int:
        words, starts = tokenise(chunk)
        self.chunks.added.append((len(self.words), len(words), len(chunk)))
        for word, start in zip(words, starts, strict=True):
            self.entries.added.append((start, len(word.text), traits(word), SYMBOLS.get(word.lower, 0)))
        self.words += words
        self.characters += len(chunk)
        number = self[chunk] = len(self)
        return number


_idle: list[_Lexicon] = []  # A thread takes one out while it works, so that there is no lock for a fork to strand.


def tokenise_all(texts: Sequence[str]) -> Iterator[Tokenised]:
    try:
        lexicon = _idle.pop()
    except IndexError:
        lexicon = _Lexicon()
    words, starts, stops, ends = _run_kernels(lexicon, texts)
    if lexicon.characters < MOST_CHARACTERS and not _idle:
        _idle.append(lexicon)
    for (first, first_stop), (last, last_stop) in pairwise([(0, 0), *ends]):
        yield words[first:last], starts[first:last], stops[first_stop:last_stop]


def _run_kernels(lexicon: _Lexicon, texts: Sequence[str]) -> tuple[*Tokenised, list[tuple[int, int]]]:
    pieces = " ".join(texts).split(" ")
    sent = np.fromiter(map(lexicon.__getitem__, pieces), np.int64, len(pieces))
    chunks, entries = lexicon.chunks.rows(), lexicon.entries.rows()
    size = int(chunks[sent, tokens.ENTRY_COUNT].sum())
    found, starts = np.empty((2, size), np.int64)
    ends, stop_ends = np.empty((2, len(texts)), np.int64)
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    tokens.spell_out(sent, lengths, chunks, entries, found, starts, ends)
    most_stops = np.count_nonzero(entries[found, tokens.TRAITS] & plain_figures.STOP)
    stops = np.zeros((most_stops, plain_figures.STOP_COLUMNS), np.int64)
    plain_figures.find_stops(found, starts, ends, entries, BEFORE, AFTER, stops, stop_ends)
    known = lexicon.words
    bounds = list(zip(ends.tolist(), stop_ends.tolist(), strict=True))
    return [known[entry] for entry in found.tolist()], starts.tolist(), stops[: stop_ends[-1]].tolist(), bounds
