"""Reduces words to the terms that a claim and its evidence are matched on."""

import re
from collections.abc import Iterable
from functools import lru_cache

from Stemmer import Stemmer

from solver.symbolic.reader.tokens import tokenise
from solver.symbolic.reading import Word

_FULL_YEAR = r"(?<![\d.,$])(1[6-9]\d\d|20\d\d)(?:\s?[-/–]\s?(\d\d))?(?![\d%]|[.,]\d)"
_YEAR = re.compile(rf"{_FULL_YEAR}|\b(?i:fy?)\s?['’]?(\d\d)\b")
_CENTURY = 2000  # of a fiscal year in two digits


@lru_cache(maxsize=1 << 15)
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
    return [term for word in words for term in word_terms(word)]


def terms_in(text: str) -> tuple[str, ...]:
    return tuple(terms_of(tokenise(text)[0]))


def years_in(text: str) -> frozenset[int]:
    """The years that a header, a label or a claim names: both of "2018-19", and 2019 for "FY19"."""
    years = set()
    for full, following, fiscal in _YEAR.findall(text):
        years.add(int(full) if full else _CENTURY + int(fiscal))
        if following and (int(full) + 1) % 100 == int(following):
            years.add(int(full) + 1)
    return frozenset(years)
