"""Gives the rows and columns of a grid their parts: headers, labels, sections, units and totals."""

import re

from solver.symbolic.language.layout import CURRENCY_KEYS, RANK_HEADERS, UNIT_KEYS, YEAR_HEADERS
from solver.symbolic.layout.blocks import Cell, Row, Table
from solver.symbolic.layout.contents import AMOUNT, GAP, TEXT, TIME, holds, names_a_total
from solver.symbolic.layout.headers import column_headers, count_header_rows, is_subheading, spread
from solver.symbolic.layout.notes import is_unit_note
from solver.symbolic.layout.page import Grid, words_of

LONGEST_LABEL = 300  # characters; a header is repeated for each column under it, and a label for each row
_MOST_LABEL_COLUMNS = 3
_LONGEST_SUM = 30  # rows
_OPENING_SIGNS = ("$", "€", "£", "($", "$(", "(")
_CLOSING_SIGNS = (")", "%", ")%", "%)")
_SIGNS = frozenset(_OPENING_SIGNS + _CLOSING_SIGNS)
_DIGITS = re.compile(r"\d{1,15}(?:\.\d{1,9})?")


def shape(grid: Grid) -> Table:
    width = max(map(len, grid.rows))
    declared = sum(map(_has_text, grid.rows[: grid.header_rows]))
    rows = [_with_signs(row) + [_blank(row[-1].end)] * (width - len(row)) for row in grid.rows if _has_text(row)]
    texts = [[words_of(cell.text)[:LONGEST_LABEL] for cell in row] for row in rows]
    kinds = [list(map(holds, row)) for row in texts]
    count = count_header_rows(texts, kinds, declared)
    columns, spanning = column_headers(texts[:count], width)
    if count < len(texts) - 1 and not any(texts[count][1:]) and is_unit_note(texts[count][0]) and width > 1:
        spanning.append(texts[count][0])  # "(In thousands)" is no section: it holds for all of them
        count += 1
    labels = _count_label_columns(columns, kinds[count:])
    caption = " ".join(filter(None, [grid.caption, *spanning]))
    body = _Body(columns, labels)
    for cells, row in zip(rows[count:], texts[count:], strict=True):
        body.add(cells, row)
    return Table("table", grid.start, grid.end, columns, tuple(body.rows), labels, caption)


def _has_text(row: list[Cell]) -> bool:
    return any(cell.text.strip() for cell in row)


def _blank(offset: int) -> Cell:
    return Cell("", offset, offset)


def _with_signs(row: list[Cell]) -> list[Cell]:
    """Filings set "$", ")" and "%" in cells of their own, to line up the digits. Give them back to their figures."""
    if _SIGNS.isdisjoint([cell.text.strip() for cell in row]):
        return row
    row = list(row)
    for c in range(1, len(row)):
        left, right = row[c - 1], row[c]
        opens = left.text.strip() in _OPENING_SIGNS and holds(right.text) in (AMOUNT, GAP)
        closes = right.text.strip() in _CLOSING_SIGNS and holds(left.text) == AMOUNT
        if (opens or closes) and left.end <= right.start:
            joined = Cell(left.text.ljust(right.start - left.start) + right.text, left.start, right.end)
            row[c - 1 : c + 1] = (_blank(left.start), joined) if opens else (joined, _blank(right.end))
    return row


def _count_label_columns(columns: tuple[str, ...], kinds: list[list[int]]) -> int:
    """The leading columns that name a row: text, years or dates, and a rank or number before those."""
    count = 0
    for c, header in enumerate(columns[: min(_MOST_LABEL_COLUMNS, len(columns) - 1)]):
        held = [row[c] for row in kinds if row[c] > GAP]
        is_first = c == 0 and (held.count(AMOUNT) * 2 <= len(held) or header.lower() in (*RANK_HEADERS, ""))
        is_time = not YEAR_HEADERS.isdisjoint(header.lower().split()) and held.count(TIME) * 2 > len(held)
        if not (is_first or is_time or held.count(TEXT) * 2 > len(held)):
            break
        count += 1
    has_amounts = any(AMOUNT in row[count:] for row in kinds)
    return count if has_amounts else min(count, 1)


class _Body:
    """The rows so far, and what holds for the next."""

    def __init__(self, columns: tuple[str, ...], labels: int) -> None:
        self.labels = labels
        self.unit_columns = [c for c, header in enumerate(columns) if header.lower() in UNIT_KEYS | CURRENCY_KEYS][:2]
        self.rows: list[Row] = []
        self.names = [""] * labels
        self.units: tuple[str, ...] = ()
        self.section = self.subheading = ""
        self.follows_a_section = False

    def add(self, cells: list[Cell], texts: list[str]) -> None:
        if self.labels and _gives_units(texts):
            self.units = tuple(spread(texts, list(range(1, len(texts)))))
            self.subheading = self.units[1] if len(set(self.units[1:])) == 1 else ""
        elif self.labels and _is_a_section(texts):
            self.section = (f"{self.section} {texts[0]}" if self.follows_a_section else texts[0])[-LONGEST_LABEL:]
            self.follows_a_section, self.names = True, [""] * self.labels
        else:
            self._add_row(cells, texts)

    def _add_row(self, cells: list[Cell], texts: list[str]) -> None:
        own = texts[: self.labels]
        is_total = any(map(names_a_total, own)) or (bool(own) and not any(own) and _sums_up(texts, self.rows))
        first = next((c for c, text in enumerate(own) if text), self.labels)
        self.names = own if is_total else self.names[:first] + own[first:]
        label = ", ".join(filter(None, self.names))
        unit = " ".join(texts[c] for c in self.unit_columns if holds(texts[c]) == TEXT)
        section = " / ".join(filter(None, [self.section, self.subheading]))
        self.rows.append(Row(tuple(cells), label, section, is_total, (unit,) * len(cells) if unit else self.units))
        self.follows_a_section = False
        if is_total and self.section.lower().rstrip(":") in label.lower():
            self.section = ""  # "Total operating expenses" closes "Operating expenses:"


def _gives_units(texts: list[str]) -> bool:
    if texts[0]:
        return False
    return (is_subheading(texts) and holds(texts[1]) == TEXT) or all(is_unit_note(text) for text in texts if text)


def _is_a_section(texts: list[str]) -> bool:
    """A first cell alone, or written again in every column that it spans."""
    if not any(texts[1:]):
        return True
    return len(texts) > 2 and len(set(texts)) == 1 and holds(texts[0]) == TEXT


def _sums_up(texts: list[str], above: list[Row]) -> bool:
    """Accounts leave a subtotal unlabelled. It is one if its first amount is the sum of the rows just above."""
    c = next((c for c, text in enumerate(texts) if holds(text) == AMOUNT), 0)
    target, total = _rough_value(texts[c]), 0.0
    for count, row in enumerate(reversed(above[-_LONGEST_SUM:]), 1):
        total += _rough_value(row.cells[c].text)
        if count > 1 and target and abs(total - target) <= abs(target) / 1000:
            return True
    return False


def _rough_value(text: str) -> float:
    found = _DIGITS.search(text.replace(",", ""))
    return float(found[0]) * (-1 if "(" in text or "-" in text else 1) if found else 0.0
