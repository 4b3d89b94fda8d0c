"""Parts lines of prose into headings, list items, lines that stand alone, and paragraphs."""

import re
from typing import NamedTuple

from solver.symbolic.language.layout import OPEN_ENDINGS
from solver.symbolic.layout.page import Line

_WRAPPED = 50  # characters: nobody wraps prose at less
_FENCE = re.compile(r"\s*(?:```|~~~)[\w+-]*\s*")
_RULE = re.compile(r"\s*(?:[-*_=] ?){3,}\s*|\s*\[[\w-]{1,30}\]: +(?:https?://|www\.)\S+\s*")
_NUMBER = r"(?:\*\*)?(?:(?P<number>\d{1,3})[.)]|\((?:\d{1,2}|[a-h]|[ivx]{1,4})\)|[a-h]\))(?:\*\*)?"
_MARKER = re.compile(
    r"\s*(?:>+ (?![\d$€£]))*(?:(?P<heading>#{1,6}) +(?!of\b)(?:\d{1,2}[.)] +|\d{1,2}(?:\.\d{1,2})+\.? +(?=[A-Z][a-z]))?"
    rf"|(?P<item>(?:[-*+–]\s+|[•◦▪‣●○■]\s*)(?:\[[ xX]\] +)?|{_NUMBER}\s+)(?=\S))?"
)
_KEYED = re.compile(r"[*_]{0,2}[^\W\d][^:.!?,]{0,50}:[*_]{0,2}(?:\s|$)")
_BOLD_LINE = re.compile(r"\*\*[^*]{1,80}[^*.!?]\*\*:?|<h([1-6])\b.*")
_SIGNED = re.compile(r"[-+–] [$€£]?\d[\d.,]* ?(?:°|degrees\b|[-+*/=x×] )")


class Stretch(NamedTuple):
    kind: str
    start: int
    end: int
    depth: int = 0  # a heading's level, or an item's indent


def stretches(lines: list[Line]) -> list[Stretch]:
    """The blocks of these lines, without their markers."""
    found: list[Stretch] = []
    previous = ""  # the line that the last block ends with, while that block may go on
    in_code = False
    for line in lines:
        text = line.text.strip()
        if _FENCE.fullmatch(text):
            in_code, previous = not in_code, ""
        elif not text or _RULE.fullmatch(text):
            if previous and text[:1] in ("=", "-") and found[-1].kind == "paragraph" and previous[-1] not in ".!?":
                found[-1] = found[-1]._replace(kind="heading", depth=1 if text[0] == "=" else 2)
            previous = ""
        else:
            block = _opened_by(line, previous, "code" if in_code else "paragraph")
            if block.kind == "paragraph" and previous and _goes_on(previous, text):
                found[-1] = found[-1]._replace(end=block.end)
            elif block.start < block.end:
                found.append(block._replace(kind="line") if _is_keyed(block, text, lines) else block)
            previous = text if found and found[-1].kind not in ("heading", "code") else ""
    return found


def _is_keyed(block: Stretch, text: str, lines: list[Line]) -> bool:
    return block.kind == "paragraph" and len(lines) > 1 and len(text) < 200 and _KEYED.match(text) is not None


def _opened_by(line: Line, previous: str, plain_kind: str) -> Stretch:
    text, end = line.text.strip(), line.start + len(line.text.rstrip())
    indent = len(line.text) - len(line.text.lstrip())
    marker = _MARKER.match(line.text)
    assert marker  # every part of it is optional
    if marker["heading"]:
        return Stretch("heading", line.start + marker.end(), end, len(marker["heading"]))
    if marker["item"]:
        ends_a_sentence = marker["number"] and _is_open(previous) and marker["number"] != "1"  # "rose to\n40. Then"
        if ends_a_sentence or (not previous and _SIGNED.match(text)):
            return Stretch(plain_kind, line.start + indent, end)
        return Stretch("item", line.start + marker.end(), end, indent)
    if bold := _BOLD_LINE.fullmatch(text):
        return Stretch("heading", line.start + indent, end, int(bold[1] or 7))
    return Stretch(plain_kind, line.start + marker.end(), end)


def _is_open(line: str) -> bool:
    return line.rpartition(" ")[2] in OPEN_ENDINGS


def _goes_on(previous: str, line: str) -> bool:
    """Whether a line break only wraps the text."""
    if _is_open(previous):
        return True
    if previous.endswith(":") or (_KEYED.match(line) and (line[0].isupper() or _KEYED.match(previous))):
        return False
    if previous.endswith(","):
        return True
    if previous[-1] in ".!?":
        return not _KEYED.match(previous)
    if line[0].islower():
        return True
    is_full = len(previous) >= _WRAPPED and not _KEYED.match(previous)
    return (
        is_full and previous[-1].isalpha() and line[0] not in "([" and (not line[0].isupper() or "." in line + previous)
    )
