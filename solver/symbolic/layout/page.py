"""A text while it is being laid out."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from solver.symbolic.layout.blocks import Cell
from solver.symbolic.layout.inline import clean
from solver.symbolic.layout.signs import may_have_markup
from solver.symbolic.reading import BREAK

_LINE = re.compile(rf"([^\n\r{BREAK}]*)(?:\r\n|[\n\r{BREAK}])?")
_PLAIN_CELL = re.compile(r"[0-9 ,.$%+–—-]{0,30}|[A-Za-z '-]*").fullmatch  # with no markup and no footnote
_NOTE = r"\( ?(?:\d(?:, ?\d){0,3}|[a-h]) ?\)"
_FOOTNOTE = re.compile(rf"(?<=[\w%):.])(?:(?: ?{_NOTE}){{1,3}}| ?[*†‡§]{{1,3}}|(?<=[\d%)])(?<!\b10)[¹²³⁴-⁹])(?= *$)")
_ENDS_OF_FOOTNOTES = tuple(")*†‡§¹²³⁴⁵⁶⁷⁸⁹")
_NEGATIVE_AFTER_A_CODE = re.compile(r"(?:USD|EUR|GBP) ?\(\d\)")
_MOST_PADDING = 8  # places in a table for each cell that is written


class Line(NamedTuple):
    text: str  # without its line ending
    start: int
    end: int


class Grid(NamedTuple):
    """A table's cells, before anything is known of their parts in it. Rows may differ in length."""

    start: int
    end: int
    rows: list[list[Cell]]
    header_rows: int  # how many the markup declares
    caption: str = ""


class Page:
    def __init__(self, text: str) -> None:
        self.text = text
        self.moved: dict[int, int] = {}

    def overwrite(self, pieces: Iterable[tuple[int, str]]) -> None:
        """Put each piece at its offset, in place of as many characters."""
        parts, done = [], 0
        for start, piece in sorted(pieces):
            parts += [self.text[done:start], piece]
            done = start + len(piece)
        self.text = "".join(parts) + self.text[done:]

    def clean(self, text: str, start: int) -> str:
        """A stretch without its markup. It may have been tried before as part of a table, and cleaned otherwise."""
        if self.moved:
            for offset in self.moved.keys() & range(start, start + len(text)):
                del self.moved[offset]
        return clean(text, start, self.moved) if may_have_markup(text) else text

    def lines(self, start: int, end: int) -> list[Line]:
        return [Line(line[1], *line.span(1)) for line in _LINE.finditer(self.text, start, end) if line[0]]

    def cell(self, start: int, end: int, written: str | None = None) -> Cell:
        """The cell in a stretch, less the space around it. `written` stands for the stretch where that has escapes."""
        raw = self.text[start:end] if written is None else written
        text = raw.strip()
        start += len(raw) - len(raw.lstrip())
        if _PLAIN_CELL(text) and not self.moved:
            return Cell(text, start, start + len(text))
        text = self.clean(text, start).replace(BREAK, " ")
        if text.rstrip().endswith(_ENDS_OF_FOOTNOTES) and not _NEGATIVE_AFTER_A_CODE.fullmatch(text):
            text = _FOOTNOTE.sub(lambda mark: " " * len(mark[0]), text)
        return Cell(text, start, start + len(text))


def is_too_ragged(lengths: list[int]) -> bool:
    """Whether rows of these lengths are no table: filling them out would take memory out of all proportion."""
    return max(lengths) * len(lengths) > _MOST_PADDING * sum(lengths) + 1000


def words_of(text: str) -> str:
    """The text with single spaces."""
    return " ".join(text.split())
