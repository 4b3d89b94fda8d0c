"""Gives the rows and columns of a grid their parts: headers, labels, sections and totals."""

import re
from functools import lru_cache

from solver.symbolic.language.layout import MISSING_MARKS, NOTHING_MARKS, RANK_HEADERS, TOTAL_WORDS, YEAR_HEADERS
from solver.symbolic.language.numbers import MONTHS
from solver.symbolic.layout.blocks import Cell, Row, Table
from solver.symbolic.layout.citations import any_of
from solver.symbolic.layout.notes import is_unit_note
from solver.symbolic.layout.page import Grid, words_of

BLANK, GAP, TEXT, TIME, AMOUNT = range(5)  # what a cell holds; a GAP is a dash or "n/a"
LONGEST_LABEL = 300  # characters; a header is repeated for each column under it, and a label for each row
_MOST_HEADER_ROWS = 5
_MOST_LABEL_COLUMNS = 3

_YEAR = r"(?:1[5-9]|2[01])\d\d"
_TIME = re.compile(
    rf"(?:(?:fy|cy|fiscal|[qh][1-4]) ?)?{_YEAR}(?: ?[-–/] ?\d{{1,4}}){{0,2}}(?: ?(?:[aefp]|[qh][1-4]))?"
    rf"|(?:\d\d? )?{any_of(MONTHS)}\b[\d ,.]*|\d\d?[/.]\d\d?[/.]\d{{2,4}}"
)
_AMOUNT = re.compile(r"[-−–+(<>≤≥~≈ ]*(?:[a-z]{0,3}[$€£¥₹]|usd|eur|gbp)?[-−( ]*\.?\d[\d,. ]*(?P<rest>.*)", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]+")
_BAND = re.compile(r"\b(?:to|and|or|under|over)\b|^ ?[-–] ?\d+ [a-z]|^(?:st|nd|rd|th) |^(?:weeks|months) ended")


def shape(grid: Grid) -> Table:
    width = max(map(len, grid.rows))
    rows = [row for row in grid.rows if any(cell.text.strip() for cell in row)] or grid.rows[:1]
    declared = sum(any(cell.text.strip() for cell in row) for row in grid.rows[: grid.header_rows])
    kinds = [[holds(cell.text) for cell in row] for row in rows]
    count = _count_header_rows(rows, kinds, declared)
    columns, spanning = _headers(rows[:count], width)
    labels = count_label_columns(columns, kinds[count:])
    caption = " ".join(filter(None, [grid.caption, *spanning]))
    return Table("table", grid.start, grid.end, columns, _body(rows[count:], width, labels), labels, caption)


@lru_cache(maxsize=4096)
def holds(text: str) -> int:
    text = words_of(text).lower()
    if not text:
        return BLANK
    if text in MISSING_MARKS or text.strip("$€£% ") in NOTHING_MARKS:
        return GAP
    if _TIME.fullmatch(text):
        return TIME
    amount = _AMOUNT.fullmatch(text)
    if not amount or is_unit_note(text):
        return TEXT
    rest = amount["rest"]
    return TEXT if len(_WORD.findall(rest)) > 2 or _BAND.search(rest) else AMOUNT


def _count_header_rows(rows: list[list[Cell]], kinds: list[list[int]], declared: int) -> int:
    """The true header often goes on in the first rows of the body: words or years that stand over amounts."""
    over_amounts = {c for row in kinds[1:] for c, kind in enumerate(row) if kind == AMOUNT and c}
    count = declared or int(len(rows) > 1 and AMOUNT not in kinds[0][1:] and (bool(over_amounts) or len(rows[0]) > 2))
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS) and over_amounts:
        if not _goes_on_as_header(rows, kinds, count, over_amounts):
            break
        count += 1
    return count


def _goes_on_as_header(rows: list[list[Cell]], kinds: list[list[int]], r: int, over_amounts: set[int]) -> bool:
    filled = [c for c, kind in enumerate(kinds[r]) if c and kind != BLANK]
    if not filled or over_amounts.isdisjoint(filled):
        return False
    if all(is_unit_note(rows[r][c].text) for c in filled) and (kinds[r][0] == BLANK or len(filled) > 1):
        return True
    if any(kinds[r][c] in (AMOUNT, GAP) for c in filled):
        return kinds[r][0] == BLANK and all(is_unit_note(rows[r][c].text) or kinds[r][c] != AMOUNT for c in filled)
    if r == 0 or kinds[r][0] == BLANK or is_unit_note(rows[r][0].text):
        return True
    above = [cell.text.strip() for cell in rows[r - 1][1:]]
    is_unfinished = "" in above or len(set(above)) < len(above)
    return is_unfinished and len(filled) > 1


def _headers(rows: list[list[Cell]], width: int) -> tuple[tuple[str, ...], list[str]]:
    """Each column's header, and the header rows that span the whole table."""
    parts: list[list[str]] = [[] for _ in range(width)]
    spanning = []
    texts = [[words_of(cell.text)[:LONGEST_LABEL] for cell in row] + [""] * (width - len(row)) for row in rows]
    for r, row in enumerate(texts):
        is_last = r == len(texts) - 1
        distinct = set(row) - {""}
        is_title = row[0] and len(distinct) == 1 and width > 1 and not is_last
        is_note = len(distinct) == 1 and r > 0 and row.count("") > 1 and _is_scale_note(next(iter(distinct)))
        if is_title or is_note:
            spanning += distinct
            continue
        for column, text in zip(parts, row if is_last else _spread(row, texts[r + 1]), strict=True):
            if text and text not in column:
                column.append(text)
    return tuple(" / ".join(column) for column in parts), spanning


def _is_scale_note(text: str) -> bool:
    return is_unit_note(text) and len(text) > 5 and "%" not in text


def _spread(row: list[str], below: list[str]) -> list[str]:
    """A spanning header is written once, at the left or in the middle of its columns, and its neighbours are blank."""
    filled = [c for c, text in enumerate(row) if c and text]
    under = [c for c, text in enumerate(below) if c and text]
    if not filled or len(under) <= len(filled):
        return row
    spread = list(row)
    size, left_over = divmod(len(under), len(filled))
    groups = [under[i : i + size] for i in range(0, len(under), size)]
    if not left_over and all(group[0] <= c <= group[-1] for c, group in zip(filled, groups, strict=True)):
        for c, group in zip(filled, groups, strict=True):
            for column in group:
                spread[column] = row[c]
        return spread
    for c in range(filled[0] + 1, len(row)):
        spread[c] = row[c] or (spread[c - 1] if below[c] else "")
    return spread


def count_label_columns(columns: tuple[str, ...], kinds: list[list[int]]) -> int:
    """The leading columns that name a row: text, years or dates, and a rank or number before those."""
    if len(columns) < 2:
        return 0
    count = 0
    for c, header in enumerate(columns[: min(_MOST_LABEL_COLUMNS, len(columns) - 1)]):
        held = [row[c] for row in kinds if c < len(row) and row[c] > GAP]
        is_named = held.count(TEXT) * 2 > len(held) or (c == 0 and held.count(AMOUNT) * 2 <= len(held))
        is_time = not YEAR_HEADERS.isdisjoint(header.lower().split()) and held.count(TIME) * 2 > len(held)
        if not (is_named or is_time or (c == 0 and header.lower() in (*RANK_HEADERS, ""))):
            break
        count += 1
    has_amounts = any(AMOUNT in row[count:] for row in kinds)
    return count if has_amounts else min(count, 1)


def _body(rows: list[list[Cell]], width: int, labels: int) -> tuple[Row, ...]:
    body: list[Row] = []
    section, above = "", [""] * labels
    follows_a_section = False
    for cells in rows:
        texts = [words_of(cell.text) for cell in cells]
        if width > 1 and (title := _section_title(texts, labels)):
            section = (f"{section} {title}" if follows_a_section else title)[-LONGEST_LABEL:]
            follows_a_section, above = True, [""] * labels
            continue
        follows_a_section = False
        own = [text[:LONGEST_LABEL] for text in texts[:labels]] + [""] * (labels - len(texts))
        is_bare_sum = labels > 0 and not any(own) and _sums_up(cells, body)
        first = next((c for c, text in enumerate(own) if text), labels)
        is_total = is_bare_sum or any(map(names_a_total, own))
        above = own if is_total else above[:first] + own[first:]
        padding = (Cell("", cells[-1].end, cells[-1].end),) * (width - len(cells))
        body.append(Row((*cells, *padding), ", ".join(filter(None, above)), section, is_total))
        if is_total and section and section.lower().rstrip(":") in body[-1].label.lower():
            section = ""  # "Total operating expenses" closes "Operating expenses:"
    return tuple(body)


def _section_title(texts: list[str], labels: int) -> str:
    distinct = set(texts) - {""}
    if len(distinct) != 1:
        return ""
    title = distinct.pop()
    if texts[0]:
        return title if labels and (not any(texts[1:]) or (len(texts) > 2 and holds(title) == TEXT)) else ""
    return title if is_unit_note(title) else ""


def names_a_total(label: str) -> bool:
    words = label.lower().replace(",", " ").replace(":", " ").split()
    return bool(words) and (words[0] in TOTAL_WORDS or words[-1] in TOTAL_WORDS)


def _sums_up(cells: list[Cell], body: list[Row]) -> bool:
    """Accounts leave a subtotal unlabelled. It is one if its last amount is the sum of the rows just above."""
    c = next((c for c in reversed(range(len(cells))) if holds(cells[c].text) == AMOUNT and "%" not in cells[c].text), 0)
    target, total = _rough_value(cells[c].text), 0.0
    for count, row in enumerate(reversed(body[-30:]), 1):
        total += _rough_value(row.cells[c].text)
        if count > 1 and target and abs(total - target) <= abs(target) / 1000:
            return True
    return False


def _rough_value(text: str) -> float:
    found = re.search(r"\d{1,15}(?:\.\d{1,9})?", text.replace(",", ""))
    return float(found[0]) * (-1 if "(" in text or "-" in text else 1) if found else 0.0
