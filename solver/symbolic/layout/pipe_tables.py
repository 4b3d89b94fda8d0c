"""Markdown tables, and rows parted by "|" that lack the rule under the header."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from solver.symbolic.layout.blocks import Cell
from solver.symbolic.layout.page import Grid, Line, Page

_PIPE = re.compile(r"\|(?<!\\.)")
_RULE = re.compile(r"[\s|:+]*[-=][\s|:+=-]*")
_MARKDOWN_RULE = re.compile(r"[ |:]*---[ |:-]*")
_MOST_HEADER_ROWS = 3
_BORDER = re.compile(r"\s*\+[-=+:]+\+\s*")


def pipe_tables(page: Page, lines: list[Line]) -> Iterator[Grid]:
    for is_row, run in groupby(lines, lambda line: "|" in line.text or _BORDER.fullmatch(line.text) is not None):
        for part in _one_table_each(list(run)) if is_row else ():
            if grid := _grid(page, part):
                yield grid


def _one_table_each(lines: list[Line]) -> Iterator[list[Line]]:
    """A Markdown rule stands under a table's first line, so what is above that line is something else."""
    firsts = [i - 1 for i, line in enumerate(lines) if i > _MOST_HEADER_ROWS and _MARKDOWN_RULE.fullmatch(line.text)]
    is_ruled_throughout = any(b - a <= 2 for a, b in pairwise(firsts))
    edges = [0, *([] if is_ruled_throughout else [i for i in firsts if i < len(lines) - 3]), len(lines)]
    return (lines[first:last] for first, last in pairwise(edges))


def _grid(page: Page, lines: list[Line]) -> Grid | None:
    rows: list[list[Cell]] = []
    header_rows = 0
    for line in lines:
        # A later row of single dashes is a row of nothings.
        if _RULE.fullmatch(line.text) and ("--" in line.text or "==" in line.text or len(rows) == 1):
            header_rows = header_rows or len(rows)
        else:
            rows.append(_cells(page, line))
    is_fenced = all(line.text.lstrip()[0] in "|+" and line.text.rstrip()[-1] in "|+" for line in lines)
    is_regular = len(rows) > 1 and len({len(row) for row in rows}) == 1
    has_body = len(rows) > header_rows
    if not has_body or not (header_rows or (len(rows[0]) > 1 and (is_regular or (is_fenced and len(rows) > 1)))):
        return None
    return Grid(lines[0].start, lines[-1].end, rows, header_rows if header_rows <= _MOST_HEADER_ROWS else 0)


def _cells(page: Page, line: Line) -> list[Cell]:
    edges = [pipe.start() for pipe in _PIPE.finditer(line.text)]
    if not edges or line.text[: edges[0]].strip():
        edges.insert(0, -1)
    if line.text[edges[-1] + 1 :].strip() or len(edges) == 1:
        edges.append(len(line.text))
    return [page.cell(line.start + left + 1, line.start + right) for left, right in pairwise(edges)]
