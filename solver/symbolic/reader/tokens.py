"""Text to words. Each white-space chunk splits on its own, so a chunk that recurs is split only once."""

import re
import unicodedata
from itertools import accumulate
from zlib import crc32

from solver.symbolic.language.inflections import IRREGULAR_PLURALS, UNCHANGED_PLURALS
from solver.symbolic.language.layout import INVISIBLE
from solver.symbolic.language.numbers import (
    CAPITALISED_NAMES,
    FUNCTION_WORDS,
    MISSPELLINGS,
    MONTHS,
    NEGATORS,
    NUMBER_WORDS,
    PLURAL_DENOMINATORS,
)
from solver.symbolic.language.quantifiers import IDIOM_WORDS
from solver.symbolic.language.units import SINGLE_UNITS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.lemmas import lemma
from solver.symbolic.reader.splitting import LONGEST_CHUNK, RAISED_FRACTION, VULGAR_FRACTIONS, split
from solver.symbolic.reading import Word

# Word.role
DIGITS, NUMBER_WORD, IDIOM, MONTH, SINGLE_UNIT, NEGATOR, FULL_STOP, FISCAL_YEAR = range(1, 9)

_PLURAL_INITIALS = re.compile("[A-Z]{2,}s")  # "CDs"
_FISCAL_YEAR = re.compile(r"(?:fy|cy)'?(?:19|20)?\d\d(?:-\d\d|-20\d\d)?|[qh](?:20)?\d\d")
_IS_FIGURE = re.compile("[0-9][0-9.,]*").fullmatch
_HAS_DIGIT = re.compile(r"\d").search
_CACHED_CHUNKS = 60_000
_CACHED_FIGURES = 4_000  # They seldom recur, so they must neither fill the cache nor push the words out.
_PLAIN_FORMS = str.maketrans("’‘‐‑‒－﹣⁄∕％＄＋º˚μ≦≧．，", "''-----//%$+°°µ≤≥.,", INVISIBLE)
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}", "--": "–"}
_BRACKETS |= dict.fromkeys(("->", "-->", "=>", "⟶", "⇒", "➝", "➔"), "→")

_ROLES = (
    dict.fromkeys(SINGLE_UNITS, SINGLE_UNIT)
    | dict.fromkeys(MONTHS, MONTH)
    | dict.fromkeys(IDIOM_WORDS, IDIOM)
    | dict.fromkeys(NUMBER_WORDS - frozenset(PLURAL_DENOMINATORS), NUMBER_WORD)
    | dict.fromkeys(NEGATORS | wordset("fail fails failed unable"), NEGATOR)
    | dict.fromkeys(".!?", FULL_STOP)
)

_Chunk = tuple[tuple[Word, ...], tuple[int, ...]]  # its words, and how far each moves the offset, one space included
_words: dict[str, Word] = {}
_chunks: dict[str, _Chunk] = {}
_figure_chunks: list[str] = []


def tokenise(text: str) -> tuple[list[Word], list[int]]:
    """Return the words of a text, and the character offset of each."""
    words: list[Word] = []
    steps = [0]
    known = _chunks.get
    for chunk in text.split():
        found, lengths = known(chunk) or _learn(chunk)
        words += found
        steps += lengths
    starts = list(accumulate(steps))
    is_single_spaced = starts.pop() == len(text) + 1
    return words, starts if is_single_spaced else _find_starts(text, words)


def words_in(text: str) -> list[Word]:
    """The words of `tokenise`, for a caller that needs no offsets."""
    known = _chunks.get
    return [word for chunk in text.split() for word in (known(chunk) or _learn(chunk))[0]]


def _find_starts(text: str, words: list[Word]) -> list[int]:
    starts: list[int] = []
    find, position = text.find, 0
    for word in words:
        position = find(word.text, position)
        starts.append(position)
        position += len(word.text)
    return starts


def _learn(chunk: str) -> _Chunk:
    words = tuple(map(_word, split(chunk)))
    lengths = [len(word.text) for word in words]
    if lengths:
        lengths[-1] += 1
    entry = words, tuple(lengths)
    if len(chunk) <= LONGEST_CHUNK:
        _make_room(chunk)
        _chunks[chunk] = entry
    return entry


def _make_room(chunk: str) -> None:
    if len(_chunks) >= _CACHED_CHUNKS:
        _chunks.clear()
    if _HAS_DIGIT(chunk):
        if len(_figure_chunks) >= _CACHED_FIGURES:
            stale, _figure_chunks[:] = _figure_chunks.copy(), []
            for figure in stale:
                _chunks.pop(figure, None)
        _figure_chunks.append(chunk)


def _word(text: str) -> Word:
    word = _words.get(text)
    if word is None:
        word = make_word(text)
        if len(_words) >= _CACHED_CHUNKS:
            _words.clear()
        if len(text) <= 2 or (len(text) <= LONGEST_CHUNK and not _HAS_DIGIT(text)):
            _words[text] = word
    return word


def make_word(text: str) -> Word:
    if _IS_FIGURE(text):
        return Word(text, text, text, crc32(text.encode()), False, False, False, False, DIGITS)
    lower = text.lower()
    if not lower.isascii():
        lower = unicodedata.normalize("NFC", lower).translate(_PLAIN_FORMS) or lower
    lower = _BRACKETS.get(lower) or MISSPELLINGS.get(lower, lower)
    base = lower[:-1] if _PLURAL_INITIALS.fullmatch(text) else lemma(lower)
    is_stop = lower in FUNCTION_WORDS and text not in CAPITALISED_NAMES
    is_plural = lower in IRREGULAR_PLURALS or lower in UNCHANGED_PLURALS or (base != lower and lower[-1] == "s")
    is_numeral = lower[:1].isdecimal() or is_typeset_fraction(lower) or (lower[:1] == "." and lower[1:].isdecimal())
    return Word(
        text=text,
        lower=lower,
        lemma=base,
        key=crc32(base.encode(errors="replace")),
        is_stop=is_stop,
        is_punct=not lower.isalnum() and not any(map(str.isalnum, lower)),
        is_title=text[:1].isupper(),
        is_plural=is_plural and not is_stop,
        role=DIGITS if is_numeral else FISCAL_YEAR if _FISCAL_YEAR.fullmatch(lower) else _ROLES.get(lower, 0),
    )


def is_typeset_fraction(token: str) -> bool:
    """Whether the token is a fraction such as "¾" or "³⁄₁₆"."""
    if token.isascii():
        return False
    return token in VULGAR_FRACTIONS if len(token) == 1 else RAISED_FRACTION.fullmatch(token) is not None
