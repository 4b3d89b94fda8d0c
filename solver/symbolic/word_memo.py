"""A cache for functions that are asked about every word of every text."""

from collections.abc import Callable
from typing import TypeVar

from solver.symbolic.reading import Word

T = TypeVar("T")

MOST_WORDS = 20_000


def word_memo(function: Callable[[Word], T]) -> Callable[[Word], T]:
    """Like `lru_cache`, at under half the cost of a hit. When it is full, it starts afresh."""

    class Memo(dict[Word, T]):
        def __missing__(self, word: Word) -> T:
            if len(self) >= MOST_WORDS:
                self.clear()
            found = self[word] = function(word)
            return found

    return Memo().__getitem__
