"""Finds where a table's header ends, and what it says of each column."""

from itertools import pairwise

from solver.symbolic.layout.contents import AMOUNT, BLANK, GAP, TEXT, TIME
from solver.symbolic.layout.notes import is_unit_note, scale_in

_MOST_HEADER_ROWS = 6
_MOST_YEARS_APART = 10  # between neighbouring columns


def count_header_rows(texts: list[list[str]], kinds: list[list[int]], declared: int) -> int:
    """The true header often goes on in the first rows of the body: words or years that stand over amounts."""
    over_amounts = {c for row in kinds[1:] for c, kind in enumerate(row) if kind == AMOUNT and c}
    count = declared or int(_opens_with_a_header(texts, kinds))
    while 0 < count < min(len(texts) - 1, _MOST_HEADER_ROWS):
        filled = [c for c, kind in enumerate(kinds[count]) if c and kind != BLANK]
        if over_amounts.isdisjoint(filled) or not _goes_on(texts[count - 1], texts[count], kinds[count], filled):
            break
        count += 1
    return count


def _opens_with_a_header(texts: list[list[str]], kinds: list[list[int]]) -> bool:
    if len(texts) < 2 or AMOUNT in kinds[0][1:] or _are_amounts_like_years(texts[0][1:]):
        return False
    if len(texts[0]) != 2 or not texts[0][0]:
        return True
    below = [row[1] for row in kinds[1:]]  # two columns may be keys and values, with no header
    return below.count(TEXT) == 0 and (kinds[0][1] == TEXT or TIME not in below)


def _are_amounts_like_years(texts: list[str]) -> bool:
    """2000 beside 1850 is an amount; 2000 beside 1999 is a year."""
    numbers = [int(text) for text in texts if len(text) == 4 and text.isdecimal()]
    return any(abs(a - b) > _MOST_YEARS_APART for a, b in pairwise(numbers))


def _goes_on(above: list[str], row: list[str], kinds: list[int], filled: list[int]) -> bool:
    if is_subheading(row) and all(above[1:]):
        return False  # it holds only until the next one
    if any(kinds[c] in (AMOUNT, GAP) for c in filled):
        return not row[0] and all(kinds[c] != AMOUNT or row[c].lower().endswith("weeks") for c in filled)
    if _are_amounts_like_years(row[1:]):
        return False
    if not row[0] or is_unit_note(row[0]) or (len(filled) > 1 and all(is_unit_note(row[c]) for c in filled)):
        return True
    is_unfinished = "" in above[1:] or len(set(above[1:])) < len(above) - 1
    return is_unfinished and len(filled) > 1


def is_subheading(row: list[str]) -> bool:
    """Words in the first column of figures alone, which hold for all of them: "percent"."""
    return len(row) > 2 and not row[0] and row[1][:1].isalpha() and not any(row[2:])


def column_headers(rows: list[list[str]], width: int) -> tuple[tuple[str, ...], list[str]]:
    """Each column's header, and the header rows that span the whole table."""
    spanning: list[str] = []
    levels: list[list[str]] = []
    for r, row in reversed(list(enumerate(rows))):
        distinct = set(row) - {""}
        text = next(iter(distinct), "")
        is_title = row[0] and width > 1 and r < len(rows) - 1
        is_note = r > 0 and row.count("") > 1 and is_unit_note(text) and scale_in(text) and "(" in text
        if len(distinct) == 1 and (is_title or is_note):
            spanning.insert(0, text)
        else:
            levels.insert(0, spread(row, _filled_in_any(levels)) if levels else row)
    columns = (dict.fromkeys(level[c] for level in levels if level[c]) for c in range(width))
    return tuple(" / ".join(parts) for parts in columns), spanning


def _filled_in_any(rows: list[list[str]]) -> list[int]:
    return [c for c, column in enumerate(zip(*rows, strict=True)) if c and any(column)]


def spread(row: list[str], under: list[int]) -> list[str]:
    """A header that spans some of the columns `under` it is written once, at their left or in their middle."""
    filled = [c for c, text in enumerate(row) if c and text]
    if not filled or len(under) <= len(filled):
        return row
    result = list(row)
    size, left_over = divmod(len(under), len(filled))
    groups = [under[i : i + size] for i in range(0, len(under), size)]
    if not left_over and all(group[0] <= c <= group[-1] for c, group in zip(filled, groups, strict=True)):
        for c, group in zip(filled, groups, strict=True):
            for column in group:
                result[column] = row[c]
    else:
        for before, c in pairwise(under):
            result[c] = row[c] or result[before]
    return result
