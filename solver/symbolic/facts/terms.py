"""Reduces words to the terms that a claim and its evidence are matched on."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from Stemmer import Stemmer

from solver.symbolic.reader.tokens import words_in
from solver.symbolic.reading import Word
from solver.symbolic.word_memo import word_memo

_FULL_YEAR = r"(?<![\d.,$])(1[6-9]\d\d|20\d\d)(?:\s?[-/–]\s?(\d\d))?(?![\d%]|[.,]\d)"
_YEAR = re.compile(rf"(?=[12fF])(?:{_FULL_YEAR}|\b(?i:fy?)\s?['’]?(\d\d)\b)")
_TWO_DIGITS = re.compile(r"\d\d")
_CENTURY = 2000  # of a fiscal year in two digits
_NO_YEARS: frozenset[int] = frozenset()
_SHORT = 200  # characters


@word_memo
def word_terms(word: Word) -> tuple[str, ...]:
    """No term for a word that says nothing of what a figure is about, and one for each part of a hyphenated word."""
    if word.is_stop or word.is_punct:
        return ()
    if "-" in word.lower:
        return terms_in(word.lower.replace("-", " "))
    if word.lower[0].isdigit():
        return (word.lower.replace(",", ""),)
    # A stemmer keeps state, so threads cannot share one.
    return (Stemmer("english", 0).stemWord(word.lemma.encode(errors="replace").decode()),)


def terms_of(words: Iterable[Word]) -> list[str]:
    return list(chain.from_iterable(map(word_terms, words)))


def terms_in(text: str) -> tuple[str, ...]:
    return (_short_text_terms if len(text) <= _SHORT else _text_terms)(text)


def _text_terms(text: str) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(word_terms, words_in(text))))


_short_text_terms = lru_cache(maxsize=2048)(_text_terms)  # cells and headers, which are asked for again and again


def years_in(text: str) -> frozenset[int]:
    """The years that a header, a label or a claim names: both of "2018-19", and 2019 for "FY19"."""
    if not _TWO_DIGITS.search(text):
        return _NO_YEARS
    years = set()
    for full, following, fiscal in _YEAR.findall(text):
        years.add(int(full) if full else _CENTURY + int(fiscal))
        if following and (int(full) + 1) % 100 == int(following):
            years.add(int(full) + 1)
    return frozenset(years)
