"""Tables whose columns are lined up with spaces, as in a terminal or in text taken from a PDF."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from solver.symbolic.layout.blocks import Cell
from solver.symbolic.layout.contents import AMOUNT, TIME, holds
from solver.symbolic.layout.delimited_tables import runs_of_rows
from solver.symbolic.layout.page import Grid, Line, Page, is_too_ragged

_FIELD = re.compile(r"(?:[$€£] +(?=[\d(—–-]))?\S+(?: \S+)*")
_LEADER = re.compile(r"\.{4,}|(?: \.){4,}")  # "Rent ........ 500"
_RULE = re.compile(r"[-=_─ ]+")
_LIST_MARKER = re.compile(r"[-*+•◦▪]|\(?\w{1,3}[.)]")
_SENTENCE_END = re.compile(r"[a-z]{4}[.!?]$")

Extent = tuple[int, int]  # in a line


def aligned_tables(page: Page, lines: list[Line]) -> Iterator[Grid]:
    for run in runs_of_rows(lines, [_is_a_row(line.text) for line in lines]):
        rows = [(line, _extents(line.text)) for line in run if not _is_a_rule(line.text)]
        if len(rows) > 1 and _is_a_table(rows):
            edges = _column_edges([extents for _, extents in rows])
            yield Grid(run[0].start, run[-1].end, [_cells(page, *row, edges) for row in rows], 0)


def _is_a_rule(text: str) -> bool:
    return _RULE.fullmatch(text) is not None and len(text.strip()) > 2


def _extents(text: str) -> list[Extent]:
    return [field.span() for field in _FIELD.finditer(_LEADER.sub(lambda dots: " " * len(dots[0]), text))]


def _is_a_row(text: str) -> bool:
    if "  " not in text and ".." not in text and " ." not in text:
        return _is_a_rule(text)
    fields = [text[start:end] for start, end in _extents(text)]
    if len(fields) == 2 and (_LIST_MARKER.fullmatch(fields[0]) or ":" in fields[0]):
        return False
    is_prose = any(_SENTENCE_END.search(field[-5:]) and field.count(" ") > 2 for field in fields)
    is_spanning_header = len(fields) == 1 and text.startswith(" " * 12) and len(fields[0]) < 40
    return _is_a_rule(text) or (not is_prose and (len(fields) > 1 or is_spanning_header))


def _is_a_table(rows: list[tuple[Line, list[Extent]]]) -> bool:
    lengths = [len(extents) for _, extents in rows]
    kinds = [{holds(line.text[start:end]) for start, end in extents[1:]} for line, extents in rows]
    with_figures = sum(AMOUNT in held or TIME in held for held in kinds)
    is_enough = with_figures > 1 or (with_figures == 1 and min(lengths) > 2)
    return is_enough and with_figures * 3 >= len(rows) and not is_too_ragged(lengths)


def _column_edges(rows: list[list[Extent]]) -> list[float]:
    """The middle of each gap between two columns, from the rows that have a cell in all of them."""
    width = max(map(len, rows))
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    starts, ends = [min(s for s, _ in column) for column in columns], [max(e for _, e in column) for column in columns]
    return sorted((end + start) / 2 for end, start in zip(ends, starts[1:], strict=False))


def _cells(page: Page, line: Line, extents: list[Extent], edges: list[float]) -> list[Cell]:
    """A row with cells missing has each of the others in the column where it stands."""
    width = len(edges) + 1
    cells = [Cell("", line.end, line.end)] * width
    c = -1
    for i, (start, end) in enumerate(extents):
        is_label = i == 0 and start < edges[0] / 2 and (len(extents) == 1 or holds(line.text[start:end]) != TIME)
        nearest = 0 if is_label else bisect_left(edges, (start + end) / 2)
        is_header_without_corner = (
            i == 0
            and len(extents) == width - 1
            and holds(line.text[start:end]) == TIME == holds(line.text[slice(*extents[-1])])
        )
        c = min(max(nearest, c + 1, is_header_without_corner), width - len(extents) + i)
        cells[c] = page.cell(line.start + start, line.start + end)
    return cells
