"""Sets aside the markup inside a line or paragraph. Every step keeps the text's length."""

import html
import re
from collections.abc import Iterable

from solver.symbolic.language.layout import BLOCK_TAGS, INLINE_TAGS, INVISIBLE
from solver.symbolic.layout import citations
from solver.symbolic.layout.citations import any_of
from solver.symbolic.reading import BREAK

# Stands in for what a reader would not see, until `close_ranks` joins the characters on its two sides.
GONE = "\u200b"
ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?"""

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_TAG = re.compile(rf"</?(?:(?P<block>{any_of(BLOCK_TAGS)})|{any_of(INLINE_TAGS)}){ATTRIBUTES}>", re.IGNORECASE)
_RAISED = re.compile(r"<sup>([^<>]{1,20})</sup>", re.IGNORECASE)
_TAKES_A_POWER = re.compile(r"(?:(?<![\d.,])10|(?<![^\W\d])(?:[kcm]?m|ft|in|mi|yd|s))$")
_POWER = re.compile(r"[-−]?\d{1,3}")
_RAISE = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z\d]{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_TARGET = r"\((?:[a-z]+:|[/#.]|www\.|[\w-]+[./][a-z])(?:[^\s()]|\([^\s()]*\)){0,2000}(?: \"[^\"\n]{0,200}\")?\)"
_LINK = re.compile(rf"(!?)\[((?:[^\[\]\n]|\[\d{{1,3}}\]){{0,300}})\](?:{_TARGET}|\((?:url|link)?\))")
_ESCAPE = re.compile(r"\\(?=[$%*_#|.+~<>&`\[\]()-])")
_DELIMITER = re.compile(r"\*+|_+|`+|~~")
_STRUCK = "~~"
_CHUNK_WITH_A_GAP = re.compile(rf"(?<!\S)[^\s{GONE}]*{GONE}\S*")
_DIGIT = re.compile(r"\d")
_CLOSING_MARK = re.compile(rf"{GONE}*(?:[.,;:!?)](?!\d)|[-–%])")
_EMPTY_BRACKETS = re.compile(rf"\((?:(?i:see|sources?:?) ?)?{GONE}[{GONE} ,;]*\)")
_COLOUR = re.compile(r"(?:\x1b\[[0-9;]*[mK])+")
_EDGES = '\n\r\t|{}[]":;,'  # of a line, a cell or a JSON value
_BETWEEN_CITATIONS = re.compile(rf"[ {GONE}]*[,;–-]?[ {GONE}]*")


def clean(text: str, offset: int, moved: dict[int, int]) -> str:
    """The text as a reader sees it. It stands at `offset` in the whole; characters that move are noted in `moved`."""
    if not text.isascii():
        text = _INVISIBLE.sub(GONE, text)
    if "<" in text:
        text = _TAG.sub(_without_tag, _RAISED.sub(_power_or_footnote, text))
    if "](" in text:
        text = _LINK.sub(_link_text, text)
    text = _drop(text, citations.identifiers(text))
    text = _without_emphasis(text)
    for find in (citations.pointers, citations.citations, citations.authors):
        text = _drop(text, find(text))
    if "\\" in text:
        text = _ESCAPE.sub(GONE, text)
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if GONE not in text:
        return text
    text = _drop(text, (found.span() for found in _EMPTY_BRACKETS.finditer(text)))
    return close_ranks(text, offset, moved)


def without_colours(text: str) -> str:
    """A terminal's colour codes go before any table is looked for."""

    def unseen(code: re.Match[str]) -> str:
        is_at_an_edge = text[code.start() - 1 : code.start()] in _EDGES or text[code.end() : code.end() + 1] in _EDGES
        return (" " if is_at_an_edge else GONE) * len(code[0])

    return _COLOUR.sub(unseen, text)


def close_ranks(text: str, offset: int, moved: dict[int, int]) -> str:
    """Join what GONE parts, and make up the length with spaces. A chunk's first digit stays where it is."""

    def joined(found: re.Match[str]) -> str:
        chunk = found[0]
        if GONE not in chunk.strip(GONE):
            return chunk.replace(GONE, " ")
        kept = [i for i, character in enumerate(chunk) if character != GONE]
        visible = chunk.replace(GONE, "")
        digit = _DIGIT.search(visible)
        first = kept[digit.start()] - digit.start() if digit else kept[0]
        base = offset + found.start()
        moved.update({base + to: base + source for to, source in enumerate(kept, first) if to != source})
        return (" " * first + visible).ljust(len(chunk))

    return _CHUNK_WITH_A_GAP.sub(joined, text)


def _drop(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Take out stretches, so that punctuation after one joins the word before it, but two words never join."""
    pieces, done = [], 0
    for start, end in _runs(text, spans):
        before = text[done:start]
        filler = GONE * (end - start)
        if _CLOSING_MARK.match(text, end):
            before = before.rstrip(" " + GONE).ljust(len(before), GONE)
        elif text[end : end + 1].strip():
            filler = filler[:-1] + " "
        pieces += [before, filler]
        done = end
    return "".join(pieces) + text[done:] if pieces else text


def _runs(text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Neighbouring stretches as one, with the punctuation between them: "[1], [2]"."""
    runs: list[tuple[int, int]] = []
    for start, end in spans:
        if runs and start - runs[-1][1] < 4 and _BETWEEN_CITATIONS.fullmatch(text, runs[-1][1], start):
            runs[-1] = runs[-1][0], end
        else:
            runs.append((start, end))
    return runs


def _without_tag(tag: re.Match[str]) -> str:
    if not tag["block"]:
        return GONE * len(tag[0])
    return (" " if tag["block"].lower() in ("img", "td", "th") else BREAK).ljust(len(tag[0]))


def _power_or_footnote(raised: re.Match[str]) -> str:
    inner, size = raised[1], len(raised[0])
    if inner.lower() in ("st", "nd", "rd", "th"):
        return raised[0]
    if _POWER.fullmatch(inner) and _TAKES_A_POWER.search(raised.string, max(0, raised.start() - 3), raised.start()):
        return (GONE * len("<sup>") + inner.translate(_RAISE)).ljust(size, GONE)
    return _in_place_of(raised)


def _in_place_of(found: re.Match[str]) -> str:
    joins_a_word = found.string[found.end() : found.end() + 1].isalnum()
    return (" " if joins_a_word else GONE) * len(found[0])


def _link_text(link: re.Match[str]) -> str:
    if link[1] or citations.is_citation(link[2]):
        return _in_place_of(link)
    return (GONE + link[2]).ljust(len(link[0]), GONE)


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    if len(character) > 2:  # not an entity: "R&D;"
        return entity[0]
    character = _INVISIBLE.sub(GONE, character)
    return character.ljust(len(entity[0]), GONE)


def _without_emphasis(text: str) -> str:
    """Pair the delimiters of emphasis and code. Struck-out text goes with its marks: it is no longer asserted."""
    opened: dict[str, tuple[int, int]] = {}
    spans = []
    for found in _DELIMITER.finditer(text):
        mark, (start, end) = found[0], found.span()
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        is_operator = mark[0] == "*" and before.isdigit() and after.isdigit()
        is_in_a_name = mark[0] == "_" and before.isalnum() and after.isalnum()
        if is_operator or is_in_a_name or len(mark) > 3 or before == "\\":
            continue
        if mark in opened and not before.isspace():
            first = opened.pop(mark)
            spans += [(first[0], end)] if mark == _STRUCK else [first, (start, end)]
        elif not after.isspace() and (len(mark) > 1 or not before.isalnum()):
            opened[mark] = start, end
        elif mark in ("**", "***") and not before.isspace():
            spans.append((start, end))  # its partner was left behind when an answer was cut into sentences
    spans += [
        span for mark, span in opened.items() if mark in ("**", "***") and not text[span[0] - 1 : span[0]].strip()
    ]
    if not spans:
        return text
    characters = list(text)
    for start, end in spans:
        characters[start:end] = GONE * (end - start)
    return "".join(characters)
