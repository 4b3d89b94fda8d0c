"""Reads the quantities in prose."""

from functools import lru_cache

from solver.symbolic.reader.scanner import scan
from solver.symbolic.reader.tokens import words_in
from solver.symbolic.reading import Reading

_LONG_TEXT = 2_000  # characters
_short_texts = lru_cache(maxsize=2048)(scan)
_long_texts = lru_cache(maxsize=8)(scan)


def read(text: str, decimal_comma: bool = False, tolerance: float = 1.0) -> Reading:
    """Read a text, or raise LimitError. Recent readings are kept, since one premise often meets many claims."""
    return (_short_texts if len(text) < _LONG_TEXT else _long_texts)(text, decimal_comma, tolerance)


def may_have_a_quantity(text: str) -> bool:
    """A quick test that most names fail: whether the scanner would stop at any word."""
    return any(word.role for word in words_in(text))
