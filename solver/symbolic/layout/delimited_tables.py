"""Tables whose cells are parted by tabs, commas or semicolons."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby

from solver.symbolic.layout.blocks import Cell
from solver.symbolic.layout.contents import AMOUNT, TEXT, TIME, holds
from solver.symbolic.layout.page import Grid, Line, Page
from solver.symbolic.reading import BREAK

_LONGEST_HEADER = 8  # words
_LONGEST_SECTION = 60  # characters
_MOST_LINES_IN_A_FIELD = 20
_TABBED_ITEM = re.compile(r"\s*(?:[-*+•◦▪]|\(?\w{1,3}[.)])\t[^\t]*")
_OPENS_A_FIELD = re.compile(r'(?:^|[,;\t])"')
_GROUPED_DIGITS = re.compile(r"(?<![\d.])\d{1,3},\d{3}(?!\d)")


def tabbed_tables(page: Page, lines: list[Line]) -> Iterator[Grid]:
    lines = _without_empty_rows(list(_records(page, lines)), "\t")
    for run in runs_of_rows(lines, ["\t" in line.text and not _TABBED_ITEM.fullmatch(line.text) for line in lines]):
        if sum("\t" in line.text.strip() for line in run) < max(2, len(run) / 2):
            continue  # indented prose
        rows = [_fields(page, line, "\t") or [page.cell(line.start, line.end)] for line in run]
        if len(rows[0]) == len(rows[-1]) - 1 and rows[0][0].text:  # a header with no corner cell
            is_of_years = holds(rows[0][0].text) == TIME
            rows[0] = [Cell("", run[0].start, run[0].start)] * is_of_years + rows[0]
        yield Grid(run[0].start, run[-1].end, rows, 0)


def runs_of_rows(lines: list[Line], are_rows: list[bool]) -> Iterator[list[Line]]:
    """Neighbouring rows, with the short section titles that stand between them."""
    marks = list(are_rows)
    for i in range(1, len(lines) - 1):
        text = lines[i].text.strip()
        marks[i] |= are_rows[i - 1] and are_rows[i + 1] and 0 < len(text) <= _LONGEST_SECTION and text[-1] != "."
    for is_row, run in groupby(zip(lines, marks, strict=True), lambda pair: pair[1]):
        if is_row:
            yield [line for line, _ in run]


def separated_tables(page: Page, lines: list[Line]) -> Iterator[Grid]:
    """Prose has commas too, so these must have as many in every line, and a column of figures."""
    records = list(_records(page, lines))
    for separator in ";,":
        rest = []
        records = _without_empty_rows(records, separator)
        for width, group in groupby(records, lambda line: len(_split(line.text, separator))):  # noqa: B023
            run = list(group)
            if width > 1 and len(run) > 1 and _is_a_table(run, separator):
                yield Grid(run[0].start, run[-1].end, [_fields(page, line, separator) for line in run], 0)
                run = [Line(BREAK, run[0].start, run[0].start)]
            rest += run
        records = rest


def _records(page: Page, lines: list[Line]) -> Iterator[Line]:
    """The lines, with those that a quoted field runs over made one."""
    i = 0
    while i < len(lines):
        line, last = lines[i], i
        if line.text.count('"') % 2 and _OPENS_A_FIELD.search(line.text):
            later = range(i + 1, min(len(lines), i + _MOST_LINES_IN_A_FIELD))
            last = next((k for k in later if lines[k].text.count('"') % 2), i)
        yield line if last == i else Line(page.text[line.start : lines[last].end], line.start, lines[last].end)
        i = last + 1


def _without_empty_rows(lines: list[Line], separator: str) -> list[Line]:
    """Blank lines are inside a table if a row of figures follows, as wide as the one before. A header starts anew."""
    kept: list[Line] = []
    blank: list[Line] = []
    for line in lines:
        if not line.text.strip(" "):
            blank.append(line)
            continue
        fields = _split(line.text, separator) if blank and kept else []
        goes_on = AMOUNT in map(holds, fields[1:]) and len(fields) == len(_split(kept[-1].text, separator))
        kept += [line] if goes_on else [*blank, line]
        blank = []
    return kept + blank


def _split(text: str, separator: str) -> list[str]:
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, strict=True))
    except csv.Error:  # quotation marks as prose has them
        return text.split(separator) if separator == "\t" else [text]


def _fields(page: Page, line: Line, separator: str) -> list[Cell]:
    cells, position = [], line.start
    for field in _split(line.text, separator):
        quoted = '"' + field.replace('"', '""') + '"'
        is_quoted = page.text.startswith(quoted, position, line.end) and not page.text.startswith(
            field + separator, position
        )
        size = len(quoted if is_quoted else field)
        cells.append(page.cell(position + is_quoted, min(position + size - is_quoted, line.end)))
        position = min(position + size + 1, line.end)
    return cells


def _is_a_table(run: list[Line], separator: str) -> bool:
    header, *body = (_split(line.text, separator) for line in run)
    while "" in header and len(body) > 1 and AMOUNT not in map(holds, body[0]):  # a title, or names of groups
        run, (header, *body) = run[1:], body
    is_spaced = all(field.startswith(" ") for field in header[1:])
    if run[0].text.rstrip().endswith((".", ":", "?", "!")) or any(len(f.split()) > _LONGEST_HEADER for f in header):
        return False
    has_header = all(holds(field) != AMOUNT for field in header)
    kinds = [set(map(holds, column)) for column in zip(*body, strict=True)]
    has_figures = any(TEXT not in held and (AMOUNT in held or (TIME in held and not is_spaced)) for held in kinds)
    if not has_figures or any(
        line.text.rstrip().endswith(".") and holds(row[-1]) == AMOUNT for line, row in zip(run[1:], body, strict=True)
    ):
        return False
    if is_spaced:
        return has_header and len(body) > 1 and all(field.startswith(" ") for row in body for field in row[1:])
    # In "Rent was 1,200" the comma only groups digits.
    groups_digits = all(len(_GROUPED_DIGITS.findall(line.text)) > 0 for line in run[1:]) and separator == ","
    return has_header or (len(body) > 1 and not groups_digits and not _GROUPED_DIGITS.search(run[0].text))
