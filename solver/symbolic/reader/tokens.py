"""Text to words. spaCy splits each white-space chunk on its own, so each distinct chunk goes through it only once."""

import re
import unicodedata
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING
from zlib import crc32

from solver.symbolic.language import numbers as lexicon
from solver.symbolic.language.quantifiers import IDIOM_WORDS
from solver.symbolic.language.units import GLUED_SIGNS, LETTER_SIGNS, SINGLE_UNITS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.lemmas import IRREGULAR_PLURALS, UNCHANGED_PLURALS, lemma
from solver.symbolic.reading import Word

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

# Word.role
DIGITS, NUMBER_WORD, IDIOM, MONTH, SINGLE_UNIT, NEGATOR, FULL_STOP, FISCAL_YEAR = range(1, 9)

_VULGAR_FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_RAISED_FRACTION = re.compile("[⁰¹²³⁴-⁹]{1,3}[⁄∕/][₁-₉][₀-₉]{0,2}")
_PLURAL_INITIALS = re.compile("[A-Z]{2,}s")  # "CDs"
_CACHED_CHUNKS = 200_000
_LONGEST_CHUNK = 80  # spaCy strips affixes one at a time, which takes quadratic time on a long chunk

_FIGURE = r"\d+(?:[.,]\d+|['’_]\d{3}(?!\d))*"
_NUMERAL = rf"{_FIGURE}(?:[eE][-+−]?\d+(?![^\W\d])|(?i:st|nd|rd|th)s?\b|(?<=0)['’]?s\b)?"
_MARK = rf"(?:\.{{2,}}|--?>|=>|--+|[<>]=|=<|\+/?-|[^\w\u0300-\u036f\u00ad]|[_º{_VULGAR_FRACTIONS}])"
_GLUED_WORD = rf"(?:{'|'.join(GLUED_SIGNS)}|[xX]|ft|h|hrs?|min|lbs?)(?=\d)|m(?=\d\d)|[QH][1-4](?=FY)"
_GLUED_WORD += rf"|\$[A-Z]{{1,3}}(?![A-Za-z])|[{''.join(LETTER_SIGNS)}](?=\d{{1,3}},\d{{3}})"
_CLITIC = r"(?i:['’]s|n['’]t)"
_PREFIX = re.compile(rf"^(?:{_NUMERAL}|\.\d+|{_GLUED_WORD}|(?!{_CLITIC}$){_MARK})")
_SUFFIX = re.compile(rf"(?:(?<=[^\W\d]){_CLITIC}|{_MARK})$")
_INFIX = re.compile(rf"(?<!\w){_NUMERAL}|(?<=[=<>≤≥])\.\d+|(?!(?<=[^\W\d])['’&][^\W\d]){_MARK}")
_PIECE = re.compile(rf"{_NUMERAL}|[^\W_]+|.", re.DOTALL)
_UNBROKEN = re.compile(rf"(?:[A-Za-z]\.){{2,}}|[mk]\.p\.h|-[LR][RSC]B-|{_RAISED_FRACTION.pattern}")
_LOWER_END = re.compile(r"\W*\d[\d.,]*(?![eE]-)[A-Za-z]{1,4}(?=-\d)")  # of "8k-12k", whose "k-12k" is no hyphenated word
_FISCAL_YEAR = re.compile(r"(?:fy|cy)'?(?:19|20)?\d\d(?:-\d\d|-20\d\d)?|[qh](?:20)?\d\d")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufeff"
_WITHOUT_INVISIBLES = str.maketrans("", "", _INVISIBLE)
_HYPHENATED = re.compile(r"[^\W\d_]\w*(?:-\w+(?:\.\d+)*)+")

# A hyphenated word stays whole ("push-ups", "COVID-19") unless one of these is in it.
_SPLITS_HYPHENS = (
    lexicon.NUMBER_WORDS
    | SINGLE_UNITS
    | frozenset(lexicon.MONTHS)
    | wordset("mid early late pre post top under over sub minus to hours years km kg m cm mm ft square kilowatt watt")
)
_PLAIN_FORMS = str.maketrans("’‘‐‑‒－﹣⁄∕％＄＋º˚μ≦≧", "''-----//%$+°°µ≤≥", _INVISIBLE)
_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}", "--": "–"}
_BRACKETS |= dict.fromkeys(("->", "-->", "=>", "⟶", "⇒", "➝", "➔"), "→")
_RUN_TOGETHER = wordset("cannot dont doesnt didnt isnt wasnt werent arent hasnt havent hadnt couldnt wouldnt")

_ROLES = (
    dict.fromkeys(SINGLE_UNITS, SINGLE_UNIT)
    | dict.fromkeys(lexicon.MONTHS, MONTH)
    | dict.fromkeys(IDIOM_WORDS, IDIOM)
    | dict.fromkeys(lexicon.NUMBER_WORDS - frozenset(lexicon.PLURAL_DENOMINATORS), NUMBER_WORD)
    | dict.fromkeys(lexicon.NEGATORS | wordset("fail fails failed unable"), NEGATOR)
    | dict.fromkeys(".!?", FULL_STOP)
)

_words: dict[str, Word] = {}
_chunks: dict[str, tuple[Word, ...]] = {}


def tokenise(text: str) -> tuple[list[Word], list[int]]:
    """Return the words of a text, and the character offset of each."""
    words: list[Word] = []
    starts: list[int] = []
    known, find, position = _chunks.get, text.find, 0
    for chunk in text.split():
        position = find(chunk, position)
        for word in known(chunk) or _learn(chunk):
            words.append(word)
            starts.append(position)
            position += len(word.text)
    return words, starts


def _learn(chunk: str) -> tuple[Word, ...]:
    if len(chunk) > _LONGEST_CHUNK:
        return tuple(map(make_word, _PIECE.findall(chunk)))
    if len(_chunks) >= _CACHED_CHUNKS:
        _chunks.clear()
        _words.clear()
        _tokenizer.cache_clear()  # its string store only ever grows
    pieces = _split(chunk)
    words = _chunks[chunk] = tuple(_words.get(piece) or _words.setdefault(piece, make_word(piece)) for piece in pieces)
    return words


def _split(chunk: str) -> list[str]:
    if chunk.isdecimal() or (chunk.isascii() and chunk.isalpha() and chunk.lower() not in _RUN_TOGETHER):
        return [chunk]
    if not chunk.isprintable():
        return _split_around_invisibles(chunk)
    if lower_end := _LOWER_END.match(chunk):
        return [*_split(lower_end[0]), "-", *_split(chunk[lower_end.end() + 1 :])]
    return [token.text for token in _tokenizer()(chunk)]


def _split_around_invisibles(chunk: str) -> list[str]:
    """Split as if the zero-width characters were not there, and leave each in the token that it touches."""
    visible = chunk.translate(_WITHOUT_INVISIBLES)
    if not visible:
        return []
    if not visible.isprintable():  # spaCy cannot store a lone surrogate
        return _PIECE.findall(chunk)
    places = [at for at, character in enumerate(chunk) if character not in _INVISIBLE]
    cuts = [places[end] for end in accumulate(map(len, _split(visible)[:-1]))]
    return [chunk[start:end] for start, end in pairwise([0, *cuts, len(chunk)])]


def make_word(text: str) -> Word:
    lower = text.lower()
    if not lower.isascii():
        lower = unicodedata.normalize("NFC", lower).translate(_PLAIN_FORMS) or lower
    lower = _BRACKETS.get(lower) or lexicon.MISSPELLINGS.get(lower, lower)
    base = lower[:-1] if _PLURAL_INITIALS.fullmatch(text) else lemma(lower)
    is_stop = lower in lexicon.FUNCTION_WORDS and text not in lexicon.CAPITALISED_NAMES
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
    return token in _VULGAR_FRACTIONS if len(token) == 1 else _RAISED_FRACTION.fullmatch(token) is not None


def _is_one_token(text: str) -> bool:
    if _HYPHENATED.fullmatch(text):
        return _SPLITS_HYPHENS.isdisjoint(text.lower().split("-"))
    return _UNBROKEN.fullmatch(text) is not None


@cache
def _tokenizer() -> "Tokenizer":
    """spaCy's tokenizer with its English contractions, and with affixes that set numbers apart from their units."""
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    contractions = {
        text: pieces
        for text, pieces in TOKENIZER_EXCEPTIONS.items()
        if text.lower() in _RUN_TOGETHER or re.fullmatch(r"[A-Za-z]+['’][a-z]+", text)
    }
    return Tokenizer(
        Vocab(),
        rules=contractions,
        prefix_search=_PREFIX.search,
        suffix_search=_SUFFIX.search,
        infix_finditer=_INFIX.finditer,
        token_match=_is_one_token,
    )
