"""A cache for functions that are asked about every word of every text."""

from collections.abc import Callable
from typing import TypeVar

from solver.symbolic.reading import Word

T = TypeVar("T")

MOST_WORDS = 20_000


class _Memo(dict[Word, T]):
    def __init__(self, function: Callable[[Word], T]) -> None:
        self._function = function

    def __missing__(self, word: Word) -> T:
        if len(self) >= MOST_WORDS:
            self.clear()
        found = self[word] = self._function(word)
        return found


def word_memo(function: Callable[[Word], T]) -> Callable[[Word], T]:
    """Like `lru_cache`, but with the cost of a plain look-up. When it is full, it starts afresh."""
    return _Memo(function).__getitem__
