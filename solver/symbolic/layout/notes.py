"""Finds the words that give other figures their scale or currency: "in millions", "£'000", "(USD bn)"."""

import re
from functools import lru_cache
from typing import NamedTuple

from solver.symbolic.language.layout import (
    CURRENCY_LETTERS,
    CURRENCY_NAMES,
    PERCENT_WORDS,
    SCALE_LETTERS,
    SCALED_THINGS,
    SCALES,
)
from solver.symbolic.language.units import CURRENCY_CODES
from solver.symbolic.layout.citations import any_of

_SIGN = rf"(?:\b(?:US ?|[ACS]|AU|CA|HK|NZ))?[$€£¥₹]|\b{any_of([*CURRENCY_CODES, *CURRENCY_LETTERS])}(?![a-z]{{3}})"
_WORD = any_of(SCALES)
_PLURAL = any_of(word for word in SCALES if word.endswith("s"))
_ZEROS = r"(?:000[,'’]?){1,3}s?(?![\d,.]\d|\d)"
_NAME = any_of(CURRENCY_NAMES)
_SCALE = re.compile(
    rf"(?:{_SIGN})(?: in)?[ '’]?(?:(?:{_WORD}|{any_of(SCALE_LETTERS)})\b|['’‘]? ?{_ZEROS})"
    rf"|\bin (?:(?:{_SIGN}) ?)?{_WORD}\b|(?<![\d,.])(?:['’‘]|\bin ){_ZEROS}|(?<=\() ?(?:{_ZEROS}|x ?1,?000\b|bn\b|mn\b)"
    rf"|(?:^|(?<=[(,/])) ?{_WORD}\b|\b{_PLURAL}(?= ?(?:\)|$| of {_NAME}))",
    re.IGNORECASE,
)
_OF_OTHER_THINGS = re.compile(rf" of (?!(?:[\w.]+ ){{0,2}}(?:{_NAME}|{any_of(SCALED_THINGS)}|{_SIGN}))", re.IGNORECASE)
_ENDS_IN_A_FIGURE = re.compile(r"\d(?<!19\d\d)(?<!20\d\d) ?$")
_SCALE_PART = re.compile(rf"{_WORD}|{any_of(SCALE_LETTERS)}$", re.IGNORECASE)
_CURRENCY = re.compile(
    rf"(?:{_SIGN})(?=$|\W|000|(?i:{_WORD}|{any_of(SCALE_LETTERS)})\b)(?! ?(?!000)[\d.(])|\b(?i:{_NAME})\b"
)
_LOWER_CODE = re.compile(r"\b(?:usd|eur|gbp|jpy|chf|cad|aud|inr|cny)\b")
_PERCENT = rf"%|\bper cent\b|\b{any_of(PERCENT_WORDS)}\b"
_FILLER = r"\b(?:in|of|amounts?|figures|all|are|u\.?s|except.*|unaudited|number|no|shares|cents)\b"
_NOT_A_NOTE = re.compile(rf"{_SCALE.pattern}|{_SIGN}|{_NAME}|{_PERCENT}|{_FILLER}|[\W_]", re.IGNORECASE)
_HAS_A_UNIT = re.compile(rf"{_SIGN}|{_NAME}|{_PERCENT}|\b(?:number|cents)\b", re.IGNORECASE)
# In a sentence, "in millions of homes" and "ran in the thousands" give no scale.
_ENDS_A_NOTE = rf"(?= ?(?:[),.:;]|$|except|unless|and |of (?:[\w.]+ ){{0,2}}(?:{_NAME}|pounds|shares|{_SIGN})|{_SIGN}))"
_DECLARED = r"\b(?:amounts?|figures?|values?|numbers?|dollars|data|results|stated|expressed|presented|reported|shown)"
_OPENS = r"(?:^|(?<=\u2029)|(?<=[.:] )) {0,3}"
_IN_PROSE = re.compile(
    rf"(?:(?:{_DECLARED}|{_SIGN})(?: [a-z]+){{0,4}} |{_OPENS}|, )in (?:(?:{_SIGN}) ?)?{_PLURAL}\b{_ENDS_A_NOTE}"
    rf"|(?:{_DECLARED}(?: [a-z]+){{0,4}} |{_OPENS})in (?:{_SIGN}) ?(?:{_WORD}|{any_of(SCALE_LETTERS)}|['’]?000s?)\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\([^()]{1,120}\)")
_MAY_BE_A_SCALE = re.compile(
    r"illion|housand|000|lakh|crore|[$€£¥₹]|\b(?:[a-z]{2,3} ?)?[kmbt][mnl]{0,2}\b", re.IGNORECASE
)
_SCALED_FIGURE = re.compile(r"[1-9]\d{0,2}(?:[.,]\d+)? ?[a-zA-Z]{1,2}illion")
_HINT = re.compile(rf"n (?:(?:{_SIGN})|{_PLURAL}|Thous|Mill|Bill)|N (?:THOUS|MILL|BILL)")
_REST_OF_NOTE = re.compile(r"(?:[^.:;()\u2029]|\.(?=\w|\s[a-z])){0,100}")


class Scale(NamedTuple):
    factor: int
    words: str  # as written


@lru_cache(maxsize=4096)
def scale_in(label: str) -> Scale | None:
    """The scale that a header, label or note gives. Of two, the first: "in millions, except shares in thousands"."""
    for found in _SCALE.finditer(label) if _MAY_BE_A_SCALE.search(label) else ():
        words = found[0].strip()
        if _ENDS_IN_A_FIGURE.search(label[: found.start()][-6:]) and words[0].isalpha() and words.lower()[:3] != "in ":
            continue  # "5 USD million" is a figure
        if _OF_OTHER_THINGS.match(label, found.end()) and label[: found.start()].rstrip()[-1:].isalpha():
            continue
        if "000" in words:
            return Scale(1000 ** words.count("000"), words)
        part = _SCALE_PART.search(words)
        if part:
            return Scale(SCALES.get(part[0].lower()) or SCALE_LETTERS[part[0].lower()], words)
    return None


def currency_in(label: str) -> str:
    """The sign or code of a currency that is named without a figure."""
    if found := _CURRENCY.search(label):
        return CURRENCY_NAMES.get(found[0].lower(), found[0].replace(" ", ""))
    found = _LOWER_CODE.search(label)
    return found[0].upper() if found else ""


@lru_cache(maxsize=4096)
def is_unit_note(text: str) -> bool:
    """Whether a cell gives a scale or unit, and nothing else."""
    text = text.strip()
    return len(text) < 150 and bool(scale_in(text) or _HAS_A_UNIT.search(text)) and not _NOT_A_NOTE.sub("", text)


def scale_notes(prose: str) -> list[tuple[int, int]]:
    """Where running text declares a scale, with any exceptions that it makes."""
    spans = []
    if "(" in prose:
        spans = [found.span() for found in _BRACKETED.finditer(prose) if _gives_a_scale(found[0])]
    if not _HINT.search(prose):
        return spans
    for found in _IN_PROSE.finditer(_BRACKETED.sub(lambda aside: "(".ljust(len(aside[0]), ")"), prose)):
        if rest := _REST_OF_NOTE.match(prose, found.end()):
            spans.append((found.start(), rest.end()))
    return sorted(spans)


def _gives_a_scale(aside: str) -> bool:
    return scale_in(aside) is not None and not _SCALED_FIGURE.search(aside)
