"""Finds what points at a source or names a thing, and so holds no figure: citations, pointers and identifiers."""

import re
from collections.abc import Iterable, Iterator

from solver.symbolic.language import layout as words


def any_of(choices: Iterable[str]) -> str:
    """A pattern for any of these strings, the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(choices, key=lambda choice: (-len(choice), choice))))})"


_NOUN = rf"{any_of(words.SOURCE_NOUNS)}s?"
_INDEX = r"#?[0-9]{1,3}(?![\w%]|[.,]\d)"
_SOURCES = rf"{_NOUN} {_INDEX}(?:(?:,? and |,? & |[-–]|, (?=\d+,? and|\d+[,)\]]|{_NOUN}))(?:{_NOUN} )?{_INDEX}){{0,9}}"
_GIVEN = any_of(words.SOURCE_ADJECTIVES)
_THE_MATTER = rf"the (?:{_GIVEN} )?{any_of(words.SOURCE_MATTER)}(?: {_GIVEN})?"
_LEAD = rf"(?:(?:as )?{any_of(words.POINTER_PARTICIPLES)} (?:in|by)|{any_of(words.POINTER_LEADS)})"
_OPENS = r"(?:^|(?<=[.!?:] )|(?<=\n))[ \u200b]{0,8}"  # emphasis leaves zero-width spaces behind
_POINTER = re.compile(
    rf"[(\[](?:{_LEAD} |sources?: )?{_SOURCES}[)\]]"
    + rf"|{_OPENS}(?:{_LEAD} {_SOURCES}[,:]|(?:according to|based on) (?:{_SOURCES}|{_THE_MATTER},))"
    + rf"|{_OPENS}{_SOURCES}\u200b*(?::| (?:also )?{any_of(words.POINTER_VERBS)}s?(?: that|:))"
    + rf"|, {_LEAD} {_SOURCES}(?:,|(?=[.;!?]|\s*$))"
    + rf"|\b(?:according to|as {any_of(words.POINTER_PARTICIPLES)} in) {_SOURCES},?"
    + rf"|(?<=\bpassage ){_INDEX}",
    re.IGNORECASE,
)
_HAS_POINTER = re.compile(rf"{_NOUN} #?\d")
_POINTS_AT_ALL = ("ccording to the", "ased on the")

_NUMBERS = r"[1-9]\d{0,2}(?:(?:, ?|; ?|[-–])[1-9]\d{0,2}){0,19}"
_BRACKETED = re.compile(
    rf"\[\^[\w-]{{1,30}}\]:?|\[\[\d{{1,3}}\]\]|【[^【】\n]{{0,80}}†[^【】\n]{{0,80}}】|【\d{{1,3}}】|\[(?P<numbers>{_NUMBERS}|0)\]"
    r"|\[(?i:citation needed|edit|(?:note|nb|cite:|doc|source|ref)[ _]?\d{1,3}(?:, ?\d{1,3}){0,9})\]"
)
_NAME = r"(?:(?:van|von|de|der) ){0,2}[A-Z][^\W\d_]*[a-zà-ÿ](?:[-'’][^\W\d_]+)?"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?(?:, pp?\. ?\d+(?:[-–]\d+)?)?"
_WORK = rf"{_NAME}(?:(?:, {_NAME}){{0,4}},? (?:and|&) {_NAME},?| et al\.?,?|,) {_YEAR}"
_AUTHORS = re.compile(
    rf"[(\[](?:see |e\.g\.,? |cf\. )?(?P<work>{_WORK})(?:; {_WORK}){{0,9}}[)\]]|(?<=et al\.) \({_YEAR}\)"
)
_LINKED_WORK = re.compile(rf"\d{{1,3}}|\^\d{{1,3}}|\[\d{{1,3}}\]|{_WORK}|(?i:{_NOUN}(?: \d{{1,3}})?)")

_HEX = "[0-9a-fA-F]"
_URL = r"(?:(?:https?|ftp|s3|file)://|www\.|doi: ?10\.)(?:[^\s<>()\[\]\"|]|\([^\s<>()]{0,80}\))*(?<![.,;:!?'*_])"
_UUID = rf"{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}"
_HASH = rf"(?=\d*[a-fA-F]+\d+[a-fA-F]|[a-fA-F]+\d+[a-fA-F]+\d|\d*[a-fA-F]{_HEX}{{11}}|(?={_HEX}{{12}})\d+[a-fA-F])"
_COLOUR = rf"#(?:{_HEX}{{8}}|{_HEX}{{6}}|(?=\d{{0,2}}[a-fA-F]){_HEX}{{3}})"
_EMAIL = r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}"
_IDENTIFIER = re.compile(
    rf"(?<![\w.])(?:<{_URL}>|{_URL}|(?:{_UUID}|{_HASH}(?=[a-fA-F]*[0-9]){_HEX}{{7,}}|0x{_HEX}{{4,}}|{_COLOUR}|{_EMAIL})(?!\w))"
)
_HAS_IDENTIFIER = re.compile(
    r"[:.#@\d](?:(?<=:)(?://| ?10\.)|(?<=www\.)|(?<=[#@])\w|(?<=\d)(?:[a-fA-Fx][\da-fA-F]|-\w{4}-)|(?<=[a-fA-F]\d))"
)
_WORD_BEFORE = re.compile(r"(\w+|[=:]) ?$")


def is_citation(link_text: str) -> bool:
    """Whether a link's text only cites: "[2](...)", "[Marlow, 2019](...)"."""
    return _LINKED_WORK.fullmatch(link_text) is not None


def identifiers(text: str) -> Iterator[tuple[int, int]]:
    if _HAS_IDENTIFIER.search(text):
        yield from (found.span() for found in _IDENTIFIER.finditer(text))


def pointers(text: str) -> Iterator[tuple[int, int]]:
    if _HAS_POINTER.search(text.lower()) or any(phrase in text for phrase in _POINTS_AT_ALL):
        yield from (found.span() for found in _POINTER.finditer(text))


def citations(text: str) -> Iterator[tuple[int, int]]:
    if "[" in text or "【" in text:
        yield from (found.span() for found in _BRACKETED.finditer(text) if not _is_a_value(found))


def authors(text: str) -> Iterator[tuple[int, int]]:
    if "(" in text or "[" in text:
        for found in _AUTHORS.finditer(text):
            if not found["work"] or found["work"].split()[0].rstrip(",").lower() not in words.NOT_AUTHORS:
                yield found.span()


def _is_a_value(found: re.Match[str]) -> bool:
    """A citation can be left out of its sentence, and counts upwards. "The range is [1, 5]" and "[7, 3]" are values."""
    numbers = [int(number) for number in re.findall(r"\d+", found["numbers"] or "")]
    if len(numbers) < 2:
        return False
    before = _WORD_BEFORE.search(found.string, max(0, found.start() - 12), found.start())
    is_introduced = before is not None and (before[1] in "=:" or before[1].lower() in words.BEFORE_A_VALUE)
    return is_introduced or numbers != sorted(set(numbers))
