"""What the kernel of plain figures knows of words and phrases. All of it comes from the grammar's own tables."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solver.symbolic.language import cues, numbers, quantifiers, time
from solver.symbolic.language.comparatives import BY_SPEED
from solver.symbolic.language.units import LETTER_SIGNS, SCALED_CODES
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader import tokens
from solver.symbolic.reader.amounts import SHARE_STARTS, SIGN_ENDS, SIGNS
from solver.symbolic.reader.clocks import MAY_FOLLOW_AN_HOUR
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.numbers import CONTINUES
from solver.symbolic.reader.units import INDEX, POWERS_AFTER, is_money, may_be_unit, unit_at
from solver.symbolic.reading import Unit, Word
from solver_kernels import plain_figures as bit

Phrases = dict[tuple[str, ...], int]

SPELLED_FIGURES = numbers.ONES | numbers.TEENS | numbers.TENS
MEANINGS = (None, *dict.fromkeys(quantifiers.BEFORE.values()))

_WHOLE = r"0|[1-9][0-9]{0,14}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}"
_MAY_BE_ONE = r"0*1[.,]0+$"  # whether it is depends on the decimal mark
_IS_PLAIN = re.compile(rf"(?!{_MAY_BE_ONE})(?:{_WHOLE}|[0-9]{{1,9}}\.[0-9]{{1,9}})").fullmatch

_LINKS = wordset("to and or")
_SCALES = frozenset(numbers.SCALE_SUFFIXES | numbers.SCALE_LETTERS)
_NUMERIC = numbers.NUMBER_WORDS | frozenset(numbers.PLURAL_MULTIPLIERS | numbers.MONTHS) | {"power"}
_CONTINUES_A_NUMBER = frozenset[str]().union(
    CONTINUES - _LINKS - {","},
    cues.LINKS - _LINKS,
    MAY_FOLLOW_AN_HOUR - _LINKS - numbers.ARTICLES,
    _NUMERIC | _SCALES | SHARE_STARTS | numbers.MULTIPLIER_ENDINGS | numbers.UNREAD_ENDINGS,
    SCALED_CODES | time.ERAS | numbers.SPOKEN_DIGITS,
    wordset("below odd past"),
)
_CONTINUES_A_UNIT = _NUMERIC | _SCALES | (cues.LINKS - _LINKS) | {*POWERS_AFTER, *wordset("^ · ⁻ / per points )")}
_BINDS = frozenset[str]().union(
    SIGN_ENDS - {"."},
    numbers.MINUS | numbers.BEFORE_AN_AGE | cues.OPENS_A_RANK | cues.SHORT_LABELS,
    SCALED_CODES,
    (name for name, _ in quantifiers.NUMBERED_NAMES),
    wordset("fy point oh"),
)
# Units that the words around them may turn into something else.
_UNSURE_UNITS = (_CONTINUES_A_NUMBER - {"mm"}) | cues.ALSO_WORDS | wordset("fr second pound pounds")

_BY_FORM: dict[int, Iterable[str]] = {
    bit.ARTICLE: numbers.ARTICLES,
    bit.PAUSE: wordset(". , ; ! ?") | {""},
    bit.NUMERIC: _NUMERIC,
    bit.LINK: _LINKS | {"below"},
    bit.OF: {"of"},
    bit.DEFINITE: numbers.DEFINITE,
    bit.FIGURE | bit.SPELLED: SPELLED_FIGURES,
    bit.ONE: {"1", "one"},
    bit.DOLLAR: {"$"},
    bit.SIGN: {word for sign in SIGNS for word in sign if word != "."} | {letter.lower() for letter in LETTER_SIGNS},
    bit.BINDS: _BINDS,
    bit.LABEL: quantifiers.LABELS | quantifiers.NAMES,
    bit.DATES_MONEY: {"in", "constant"},
    bit.PERCENT: {"%"},
    bit.EXTRA: quantifiers.BEFORE_AN_EXTRA_UNIT,
    bit.CONTINUES_A_NUMBER: _CONTINUES_A_NUMBER,
    bit.CONTINUES_A_UNIT: _CONTINUES_A_UNIT,
    bit.ABBREVIATION: numbers.ABBREVIATIONS,
    bit.OPENS_A_SPELLING: INDEX.openers,
    bit.IN_A_SPELLING: {spelling[1] for spelling in INDEX.spellings if len(spelling) > 1},
    bit.BEFORE_THE_NOUN: cues.BEFORE_THE_NOUN,
    bit.ENDS_A_PHRASE: {"x"},
}
_BY_LEMMA = {
    bit.BEFORE_AN_AMOUNT: time.BEFORE_AN_AMOUNT - {"about"},
    bit.TAKES_A_PARTICLE: frozenset[str]().union(*quantifiers.NO_QUANTIFIER_AFTER.values()),
}
_BY_ROLE = {
    0: 0,
    tokens.DIGITS: bit.STOP
    | bit.NUMERIC
    | bit.BINDS
    | bit.ENDS_A_PHRASE
    | bit.CONTINUES_A_NUMBER
    | bit.CONTINUES_A_UNIT,
    tokens.NUMBER_WORD: bit.STOP | bit.NUMBER_WORD,
    tokens.SINGLE_UNIT: bit.STOP | bit.NEEDS_AN_ARTICLE,
}


def _inverted(table: Mapping[int, Iterable[str]]) -> dict[str, int]:
    found: dict[str, int] = {}
    for bits, words in table.items():
        for word in words:
            found[word] = found.get(word, 0) | bits
    return found


_OF_A_FORM, _OF_A_LEMMA = _inverted(_BY_FORM), _inverted(_BY_LEMMA)


def traits(word: Word) -> int:
    lower = word.lower
    found = _OF_A_FORM.get(lower, 0) | _BY_ROLE.get(word.role, bit.STOP)
    if word.role == tokens.DIGITS:
        is_yearlike = len(lower) == 4 and lower.isdecimal() and lower < "2200"
        return found | _unit_traits(word) | (bit.FIGURE | bit.YEARLIKE * is_yearlike if _IS_PLAIN(lower) else 0)
    found |= _OF_A_LEMMA.get(word.lemma, 0) | _noun_traits(word) | _unit_traits(word)
    return found | bit.TITLE * word.is_title | bit.PUNCTUATION * word.is_punct


def _noun_traits(word: Word) -> int:
    if word.is_stop or word.is_punct:
        return bit.ENDS_A_PHRASE
    if word.is_plural:
        return bit.PLURAL
    if word.lemma != word.lower:
        return bit.INFLECTED | bit.GERUND * word.lower.endswith("ing") | bit.PARTICIPLE * word.lower.endswith("ed")
    is_no_noun = word.role == tokens.NUMBER_WORD or word.lower in quantifiers.ADJECTIVES or word.lower in cues.NOT_NOUNS
    return 0 if is_no_noun else bit.NOUN


def _unit_traits(word: Word) -> int:
    found = 0
    if word.lower[:1].isnumeric():  # "2½", "10²"
        return bit.CONTINUES_A_NUMBER | bit.CONTINUES_A_UNIT
    if "-" in word.text and word.text.partition("-")[0] in INDEX.symbols:  # "m s-1"
        found |= bit.CONTINUES_A_UNIT
    if not may_be_unit(word.lower):
        return found
    if unit := sure_unit(word.text):
        found |= bit.UNIT | bit.TIME_UNIT * (unit.dimension == "time") | bit.SIGN * is_money(unit)
    return found | bit.MAY_BE_UNIT


@lru_cache(maxsize=1024)
def sure_unit(text: str) -> Unit | None:
    """The unit that this one word is wherever it follows a figure, unless more of a unit comes after it."""
    if len(text) < 2 or not text.isalpha() or text.istitle() or not _UNSURE_UNITS.isdisjoint((text, text.lower())):
        return None
    found = unit_at(Cursor(text, *tokens.tokenise(text)), 0)
    return found[0] if found and not found[0].offset and found[0].name != "degree" else None


def _phrases_before() -> Phrases:
    """The quantifiers with their denials ("no more than"), and the phrases that only the grammar can weigh."""
    unsure_words = cues.NEGATES_IN_PLACE | quantifiers.INTENSIFIERS
    unsure: list[tuple[str, ...]] = [*quantifiers.DENIALS, *quantifiers.EXCEPTIONS, *zip(unsure_words)]
    unsure.append(("short", "of", "the"))
    needs_context = cues.AFTER_A_MARGIN | quantifiers.PLACES | frozenset(BY_SPEED)
    plain: Phrases = {}
    denied: Phrases = {}
    for phrase, meaning in quantifiers.BEFORE.items():
        doubts = bit.UNSURE * (phrase[0] in needs_context) | bit.MAY_BE_A_PERIOD * (phrase[0] == "over")
        doubts |= bit.MAY_BE_A_PARTICLE * (phrase[0] in quantifiers.NO_QUANTIFIER_AFTER)
        plain[phrase] = MEANINGS.index(meaning) << bit.MEANING_SHIFT | doubts
        for denial in cues.DENIES_A_BOUND if meaning in quantifiers.OPPOSITES else ():
            denied[denial, *phrase] = MEANINGS.index(quantifiers.OPPOSITES[meaning]) << bit.MEANING_SHIFT | doubts
    return dict.fromkeys(unsure, bit.UNSURE) | denied | plain


_BEFORE = {phrase[::-1]: meaning for phrase, meaning in _phrases_before().items()}
_AFTER = dict.fromkeys(quantifiers.AFTER, bit.UNSURE)
SYMBOLS = {word: at for at, word in enumerate(dict.fromkeys(w for phrase in _BEFORE | _AFTER for w in phrase), 1)}


def _tree(phrases: Phrases) -> NDArray[np.int16]:
    nodes: dict[tuple[str, ...], int] = {(): 1}
    for phrase in phrases:
        for size in range(1, len(phrase) + 1):
            nodes.setdefault(phrase[:size], len(nodes) + 1)
    tree = np.zeros((len(nodes) + 1, len(SYMBOLS) + 1), np.int16)
    for path, node in nodes.items():
        if path:
            tree[nodes[path[:-1]], SYMBOLS[path[-1]]] = node
            tree[node, 0] = phrases.get(path, 0)
    return tree


BEFORE, AFTER = _tree(_BEFORE), _tree(_AFTER)
