"""Tells what a cell holds, without reading it in full."""

import re
from functools import lru_cache

from solver.symbolic.language.layout import MISSING_MARKS, NOTHING_MARKS, TOTAL_WORDS
from solver.symbolic.language.numbers import MONTHS
from solver.symbolic.layout.citations import any_of
from solver.symbolic.layout.notes import is_unit_note
from solver.symbolic.layout.page import words_of

BLANK, GAP, TEXT, TIME, AMOUNT = range(5)  # a GAP is a dash or "n/a"
_LONGEST_AMOUNT = 80  # characters

_YEAR = r"(?:1[5-9]|2[01])\d\d"
_PERIOD = rf"(?:(?:fy|cy|fiscal|[qh][1-4]) ?)?{_YEAR}(?: ?[-–/] ?\d{{1,4}}){{0,2}}(?: ?(?:[aefp]|[qh][1-4]))?"
_DATE = rf"(?:\d\d? )?{any_of(MONTHS)}\b[\d ,.]*|\d\d?[/.]\d\d?[/.]\d{{2,4}}|{_YEAR}-\d\d-\d\d[t ]\d.*"
_TIME = re.compile(f"{_PERIOD}|{_DATE}")
_YEAR_AND_NOTE = re.compile(rf"{_YEAR} (\(.*|[a-z]{{0,3}}[$€£¥₹].+|(?:usd|eur|gbp).+)")
_AMOUNT = re.compile(r"[-−–+(<>≤≥~≈ ]*(?:[a-z]{0,3}[$€£¥₹]|usd|eur|gbp)?[-−( ]*\.?\d[\d,. ]*(?P<rest>.*)")
_WORD = re.compile(r"[^\W\d_]+")
# What follows the number in a label: "15 to 24", "65 and over", "1st quarter", "52 weeks ended".
_BAND = re.compile(r"\b(?:to|and|or|under|over|ended)\b|^[-–] ?\d+ [a-z]|^(?:st|nd|rd|th) ")


def holds(text: str) -> int:
    return _holds(text if len(text) <= _LONGEST_AMOUNT else words_of(text)[: _LONGEST_AMOUNT + 1])


@lru_cache(maxsize=4096)
def _holds(text: str) -> int:
    text = words_of(text).lower()
    if not text:
        return BLANK
    if text in MISSING_MARKS or is_nothing(text):
        return GAP
    if _TIME.fullmatch(text) or _is_a_year_with_a_scale(text):
        return TIME
    amount = _AMOUNT.fullmatch(text)
    if not amount or ("000" in text and is_unit_note(text)):
        return TEXT
    rest = amount["rest"]
    return TEXT if rest and (len(_WORD.findall(rest)) > 2 or _BAND.search(rest)) else AMOUNT


def _is_a_year_with_a_scale(text: str) -> bool:
    """A header such as "2019 €m", but not the amount "2019 million"."""
    found = _YEAR_AND_NOTE.fullmatch(text)
    return found is not None and is_unit_note(found[1])


def is_nothing(text: str) -> bool:
    return text.strip("$€£% ").lower() in NOTHING_MARKS


def names_a_total(label: str) -> bool:
    words = label.lower().replace(",", " ").replace(":", " ").split()
    return bool(words) and (words[0] in TOTAL_WORDS or words[-1] in TOTAL_WORDS)
