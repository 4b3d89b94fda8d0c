"""A cache for what is worked out from a document, which is of use for just as long as the document is kept."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

K = TypeVar("K")
T = TypeVar("T")


def lifetime_memo(function: Callable[[K], T]) -> Callable[[K], T]:
    """Keep each result while its argument lives. The result must not refer to the argument, or both live for ever."""
    results: WeakKeyDictionary[K, T] = WeakKeyDictionary()

    @wraps(function)
    def remembering(argument: K) -> T:
        if argument not in results:
            results[argument] = function(argument)
        return results[argument]

    return remembering
