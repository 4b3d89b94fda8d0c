"""Where one white-space chunk splits into tokens.

spaCy's tokenizer, with the affixes below, is the definition. It takes seconds to import, so the chunks that need none
of its special cases are split here by the same affixes, and a test holds the two together.
"""

import re
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from solver.runtime.startup import import_spacy
from solver.symbolic.language.layout import INVISIBLE
from solver.symbolic.language.numbers import (
    CONTRACTED_ENDINGS,
    CONTRACTIONS,
    MONTHS,
    NUMBER_WORDS,
    RUN_TOGETHER,
    SPLIT_OFF,
)
from solver.symbolic.language.units import GLUED_SIGNS, LETTER_SIGNS, SINGLE_UNITS

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

VULGAR_FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
RAISED_FRACTION = re.compile("[⁰¹²³⁴-⁹]{1,3}[⁄∕/][₁-₉][₀-₉]{0,2}")
LONGEST_CHUNK = 80  # affixes are stripped one at a time, which takes quadratic time on a long chunk
_MOST_STRINGS = 10_000

_FIGURE = r"\d+(?:[.,．，]\d+|['’_]\d{3}(?!\d))*"
_NUMERAL = rf"{_FIGURE}(?:[eE][-+−]?\d+(?![^\W\d])|(?i:st|nd|rd|th)s?\b|(?<=0)['’]?s\b)?"
_MARK = rf"(?:\.{{2,}}|--?>|=>|--+|[<>]=|=<|\+/?-|[^\w\u0300-\u036f\u00ad]|[_º{VULGAR_FRACTIONS}])"
_GLUED_WORD = rf"(?:{'|'.join(GLUED_SIGNS)}|[xX]|ft|h|hrs?|min|lbs?)(?=\d)|m(?=\d\d)|[QH][1-4](?=FY)"
_GLUED_SIGN = rf"\$[A-Z]{{1,3}}(?![A-Za-z])|[{''.join(LETTER_SIGNS)}](?=\d{{1,3}},\d{{3}})"
_CLITIC = r"(?i:['’]s|n['’]t)"
_PREFIX = re.compile(rf"^(?:{_NUMERAL}|\.\d+|{_GLUED_WORD}|{_GLUED_SIGN}|(?!{_CLITIC}$){_MARK})")
_SUFFIX = re.compile(rf"(?:(?<=[^\W\d]){_CLITIC}|{_MARK})$")
_INFIX = re.compile(rf"(?<!\w){_NUMERAL}|(?<=[=<>≤≥])\.\d+|(?!(?<=[^\W\d])['’&][^\W\d]){_MARK}")
_PIECE = re.compile(rf"{_NUMERAL}|[^\W_]+|.", re.DOTALL)
_UNBROKEN = re.compile(rf"(?:[A-Za-z]\.){{2,}}|[mk]\.p\.h|-[LR][RSC]B-|{RAISED_FRACTION.pattern}")
_HYPHENATED = re.compile(r"[^\W\d_]\w*(?:-\w+(?:\.\d+)*)+")
_LOWER_END = re.compile(r"\W*\d[\d.,]*(?![eE]-)[A-Za-z]{1,4}(?=-\d)")  # of "8k-12k": "k-12k" is no hyphenated word
_WITHOUT_INVISIBLES = str.maketrans("", "", INVISIBLE)
# A hyphenated word stays whole ("push-ups", "COVID-19") unless one of these is in it.
_SPLITS_HYPHENS = NUMBER_WORDS | SINGLE_UNITS | frozenset(MONTHS) | SPLIT_OFF
_CONTRACTION = re.compile(rf"([A-Za-z]+)(['’](?:{'|'.join(sorted(CONTRACTED_ENDINGS))}))")
_WITH_PUNCTUATION = re.compile(r"([A-Za-z]{2,}|[0-9]+(?:[.,][0-9]+)*)([.,;:!?)%])")


def split(chunk: str) -> list[str]:
    if chunk.isdecimal() or (chunk.isascii() and chunk.isalpha() and chunk.lower() not in RUN_TOGETHER):
        return [chunk]
    if len(chunk) > LONGEST_CHUNK:
        return _PIECE.findall(chunk)
    if not chunk.isprintable():
        return _split_around_invisibles(chunk)
    if lower_end := _LOWER_END.match(chunk):
        return [*split(lower_end[0]), "-", *split(chunk[lower_end.end() + 1 :])]
    return split_ordinary(chunk) or split_by_spacy(chunk)


def _split_around_invisibles(chunk: str) -> list[str]:
    """Split as if the zero-width characters were not there, and leave each in the token that it touches."""
    visible = chunk.translate(_WITHOUT_INVISIBLES)
    if not visible:
        return []
    if not visible.isprintable():  # spaCy cannot store a lone surrogate
        return _PIECE.findall(chunk)
    places = [at for at, character in enumerate(chunk) if character not in INVISIBLE]
    cuts = [places[end] for end in accumulate(map(len, split(visible)[:-1]))]
    return [chunk[start:end] for start, end in pairwise([0, *cuts, len(chunk)])]


def split_ordinary(chunk: str) -> list[str] | None:
    """Split a chunk by its affixes, or return None if it has a contraction that only spaCy's table can split."""
    if (match := _WITH_PUNCTUATION.fullmatch(chunk)) and match[1].lower() not in RUN_TOGETHER:
        return list(match.groups())
    prefixes, stem, suffixes = _strip_affixes(chunk)
    pieces = _split_contraction(stem) if _is_contraction(stem) else _split_infixes(stem)
    return None if pieces is None else [*prefixes, *pieces, *reversed(suffixes)]


def _strip_affixes(stem: str) -> tuple[list[str], str, list[str]]:
    prefixes, suffixes = [], []
    while stem and not _is_one_token(stem):
        if prefix := _PREFIX.match(stem):
            prefixes.append(prefix[0])
            stem = stem[prefix.end() :]
        if suffix := _SUFFIX.search(stem):
            suffixes.append(suffix[0])
            stem = stem[: suffix.start()]
        if not (prefix or suffix):
            break
    return prefixes, stem, suffixes


def _split_infixes(stem: str) -> list[str]:
    if (stem.isascii() and stem.isalpha()) or _is_one_token(stem):
        return [stem]
    cuts = [0, *(at for infix in _INFIX.finditer(stem) if infix.start() for at in infix.span()), len(stem)]
    return [stem[start:end] for start, end in pairwise(cuts) if start < end]


def _is_contraction(text: str) -> bool:
    return text.lower() in RUN_TOGETHER or _CONTRACTION.fullmatch(text) is not None


def _split_contraction(text: str) -> list[str] | None:
    word = text[0].lower() + text[1:]
    if word in RUN_TOGETHER:
        cut = -3 if word == "cannot" else -2
        return [text[:cut], text[cut:]]
    match = _CONTRACTION.fullmatch(word)
    return [text[: match.end(1)], match[2]] if match and (match[1], match[2][1:]) in CONTRACTIONS else None


def _is_one_token(text: str) -> bool:
    if _HYPHENATED.fullmatch(text):
        return _SPLITS_HYPHENS.isdisjoint(text.lower().split("-"))
    return _UNBROKEN.fullmatch(text) is not None


def split_by_spacy(chunk: str) -> list[str]:
    tokenizer = _tokenizer()
    if len(tokenizer.vocab.strings) > _MOST_STRINGS:  # Its store only ever grows.
        _tokenizer.cache_clear()
    return [token.text for token in tokenizer(chunk)]


@cache
def _tokenizer() -> "Tokenizer":
    """spaCy's tokenizer with its English contractions, and with affixes that set numbers apart from their units."""
    import_spacy()
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS
    from spacy.tokenizer import Tokenizer
    from spacy.vocab import Vocab

    contractions = {text: pieces for text, pieces in TOKENIZER_EXCEPTIONS.items() if _is_contraction(text)}
    return Tokenizer(
        Vocab(),
        rules=contractions,
        prefix_search=_PREFIX.search,
        suffix_search=_SUFFIX.search,
        infix_finditer=_INFIX.finditer,
        token_match=_is_one_token,
    )
