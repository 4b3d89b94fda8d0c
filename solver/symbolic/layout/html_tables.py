"""HTML tables. Of nested ones, the innermost are tables, and the others only arrange the page."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import NamedTuple

from solver.symbolic.layout.blocks import Cell
from solver.symbolic.layout.contents import AMOUNT, holds
from solver.symbolic.layout.page import Grid, Page, is_too_ragged, words_of

_TABLE_TAG = re.compile(r"<(/?)table\b[^<>]*>", re.IGNORECASE)
_HIDDEN = re.compile(r"<(?:(!--)|(script|style)\b[^<>]*>|!doctype[^<>]*>)", re.IGNORECASE)
_WIDEST_SPAN = 100
_PLACES_A_CHARACTER = 2  # spans may not make a table larger than this


class _Written(NamedTuple):
    cell: Cell
    is_header: bool
    columns: int
    rows: int


def hidden(text: str) -> Iterator[tuple[int, str]]:
    """Spaces to put over comments, scripts and styles."""
    position = 0
    while found := _HIDDEN.search(text, position):
        position = found.end()
        if found[1] or found[2]:
            close = re.compile("-->" if found[1] else f"</{found[2]}>", re.IGNORECASE).search(text, position)
            if not close:
                return
            position = close.end()
        yield found.start(), " " * (position - found.start())


def html_tables(page: Page, start: int, end: int) -> Iterator[Grid]:
    for tag, following in pairwise([*_TABLE_TAG.finditer(page.text, start, end), None]):
        if tag and not tag[1] and (following is None or following[1]):
            parser = _TableParser(page, tag.start(), following.end() if following else end)
            if rows := _placed(parser.rows, _PLACES_A_CHARACTER * (parser.end - tag.start())):
                header_rows = next((r for r, row in enumerate(parser.rows) if not _is_header(row)), 0)
                yield Grid(tag.start(), parser.end, rows, header_rows, parser.caption)


def _is_header(row: list[_Written]) -> bool:
    return all(written.is_header or not written.cell.text.strip() for written in row)


class _TableParser(HTMLParser):
    """Cuts one table into the stretches of its cells. End tags may be left out, as HTML allows."""

    def __init__(self, page: Page, start: int, end: int) -> None:
        super().__init__()
        source = page.text[start:end].replace("<![", "   ")  # html.parser fails on a marked section it does not know
        self.page, self.end = page, end
        self.line_starts = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=start))
        self.rows: list[list[_Written]] = []
        self.caption = ""
        self.opened: tuple[str, int, dict[str, str | None]] | None = None
        self.in_head = self.in_row = False
        self.reached = start
        self.feed(source)
        if not source.lower().endswith("</table>"):  # cut off: an unclosed cell may hold half a figure
            self.end = self.reached
        self.rows = [row for row in self.rows if row]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in ("td", "th", "caption", "tr", "thead", "tbody", "tfoot"):
            return
        position = self._close_cell()
        if tag in ("td", "th", "caption"):
            self.opened = tag, position + len(self.get_starttag_text() or ""), dict(attrs)
        else:
            self.in_row, self.in_head = False, self.in_head if tag == "tr" else tag == "thead"

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "caption", "tr", "thead", "table"):
            self._close_cell()
            self.in_row = self.in_row and tag in ("td", "th")
            self.in_head = self.in_head and tag != "thead"

    def _close_cell(self) -> int:
        line, column = self.getpos()
        self.reached = self.line_starts[line - 1] + column
        if self.opened:
            (tag, start, attributes), self.opened = self.opened, None
            cell = self.page.cell(min(start, self.reached), self.reached)
            if tag == "caption":
                self.caption = words_of(cell.text)
                return self.reached
            if not self.in_row:
                self.rows.append([])
                self.in_row = True
            spans = _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
            self.rows[-1].append(_Written(cell, tag == "th" or self.in_head, *spans))
        return self.reached


def _span(written: str | None) -> int:
    return min(max(int(written), 1), _WIDEST_SPAN) if written and written.isdecimal() and len(written) < 6 else 1


def _placed(rows: list[list[_Written]], most_places: int) -> list[list[Cell]]:
    """Words fill every place that they span. An amount stands once, so that it is never counted twice."""
    places: list[dict[int, Cell]] = [{} for _ in rows]
    for r, row in enumerate(rows):
        c = 0
        for cell, _, columns, height in row:
            while c in places[r]:
                c += 1
            most_places -= columns * min(height, len(rows) - r)
            if most_places < 0:
                return []
            stands_once = columns * height > 1 and (holds(cell.text) == AMOUNT or len(cell.text) > 1000)
            filler = Cell("", cell.end, cell.end) if stands_once else cell
            for spanned in places[r : r + height]:
                spanned.update(dict.fromkeys(range(c, c + columns), filler))
            c += columns
            places[r][c - 1] = cell
    if not rows or is_too_ragged([len(row) for row in places] + [max(map(max, places))]):
        return []
    blanks = [Cell("", row[-1].cell.end, row[-1].cell.end) for row in rows]
    return [[row.get(c, blank) for c in range(max(row) + 1)] for row, blank in zip(places, blanks, strict=True)]
