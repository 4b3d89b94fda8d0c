"""The figures in a table's cells, with the scale and unit that the table gives them."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from solver.symbolic.facts.scales import Measure, measure_in, with_measure
from solver.symbolic.language.layout import NOTHING_MARKS
from solver.symbolic.layout.blocks import Table
from solver.symbolic.layout.tables import AMOUNT, holds
from solver.symbolic.reader import read
from solver.symbolic.reader.exact import tidy
from solver.symbolic.reading import Exact, Interval, Mention, Unit

_BARE = re.compile(r"(-?)([1-9]\d{0,14}|0|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.(\d{1,12}))?")
_SIGN = r"[A-Z]{0,3}[$€£¥₹]"
_BRACKETED = re.compile(rf" *(?:{_SIGN} *)?\( *(?:{_SIGN} *)?\.?\d[\d,.]* *(?:%|[a-zA-Z]{{1,8}})? *\) *%? *")
# Text taken from filings gives a figure twice: "-27 ( 27 )", "21.7% ( 21.7 % )".
_ECHO = re.compile(r"[$ ]*-?([\d,.]+)%?( \( \1(?: %)? \))")
_NO_BRACKETS = str.maketrans("()", "  ")
_YEARS = range(1500, 2101)


class CellFigure(NamedTuple):
    row: int
    column: int
    mention: Mention  # scaled, signed and with its unit. Its offsets are into the cell's text; its `text` is as written
    scale: Exact = 1  # what the written figure was multiplied by
    scale_words: str = ""  # where that comes from, as written: "in millions", "£'000"


def cell_figures(table: Table, decimal_comma: bool, tolerance: float) -> list[CellFigure]:
    """The figures of all cells, those of the label columns too, in reading order."""
    whole = _table_measure(table)
    headers = [measure_in(header) for header in table.columns]
    carried: dict[int, Unit] = {}  # accounts write a currency sign on a column's first row only
    of_amounts = [_is_of_amounts(table, c) for c in range(len(headers))]
    of_years = [_is_of_years(table, c, header) for c, header in enumerate(headers)]
    figures = []
    for r, row in enumerate(table.rows):
        label, section = measure_in(row.label), measure_in(row.section)
        is_accounts = bool(whole.scale or section.scale)
        for c, cell in enumerate(row.cells):
            mentions = _written(cell.text, of_amounts[c], decimal_comma, tolerance)
            for m in mentions:
                if _is_year(m, of_years[c] or (label.is_time and c >= table.label_columns)):
                    figures.append(CellFigure(r, c, replace(m, kind="year")))
                elif c < table.label_columns or len(mentions) > 2:
                    figures.append(CellFigure(r, c, m))
                else:
                    if m.kind == "money" and m.unit and (r == 0 or is_accounts):
                        carried[c] = m.unit
                    measure = _measure_of(m, headers[c], label, section, whole, carried.get(c))
                    figures.append(CellFigure(r, c, *with_measure(m, measure)))
    return figures


def _table_measure(table: Table) -> Measure:
    """What holds for all cells: from the corner cell, the caption or a note."""
    corner = table.columns[0] if table.label_columns else ""
    found = [measure_in(text) for text in (corner, table.caption, table.notes)]
    scaled = next((measure for measure in found if measure.scale), Measure())
    currency = next((measure.currency for measure in found if measure.currency), None)
    is_percent = not scaled.scale and not currency and any(measure.declares_percent for measure in found[:2])
    return Measure(scaled.scale, currency, is_percent=is_percent, exceptions=scaled.exceptions)


def _measure_of(
    m: Mention, header: Measure, label: Measure, section: Measure, whole: Measure, carried: Unit | None
) -> Measure:
    """The nearest word wins: the row's label or the column's header, then the section, then the whole table."""
    near = (label, header, section)
    if header.is_percent or label.is_percent:
        return Measure(is_percent=True)
    own = next((measure for measure in near if measure.scale or measure.unit or measure.is_percent), None)
    if own and own.is_percent:
        return own
    currency = next((measure.currency for measure in (*near, whole) if measure.currency), carried)
    if own and own.unit:
        return Measure(own.scale, unit=own.unit)
    is_count = m.kind != "money" and (label.is_count or header.is_count)
    is_shares = m.kind != "money" and (label.is_shares or header.is_shares)
    is_each = label.is_each or header.is_each or (section.is_each and not is_shares)
    if label.scale:
        scale = label.scale
    elif is_each or (is_count and own is not header):
        scale = None
    elif own:
        scale = own.scale
    else:
        scale = None if is_shares and "share " in whole.exceptions.replace("per share", "") else whole.scale
    if whole.is_percent and not (own or currency or is_count):
        return whole
    return Measure(scale, None if is_count or is_shares else currency)


def _is_of_amounts(table: Table, c: int) -> bool:
    return (
        c >= table.label_columns and table.kind == "table" and any(holds(r.cells[c].text) == AMOUNT for r in table.rows)
    )


def _is_of_years(table: Table, c: int, header: Measure) -> bool:
    if header.is_time:
        return True
    texts = (row.cells[c].text.strip() for row in table.rows)
    return c < table.label_columns and any(len(text) == 4 and text.isdecimal() for text in texts)


def _is_year(m: Mention, among_years: bool) -> bool:
    return among_years and m.kind == "number" and len(m.text) == 4 and m.value in _YEARS


def _written(text: str, among_amounts: bool, decimal_comma: bool, tolerance: float) -> list[Mention]:
    """A cell's figures as they stand, before the table has its say."""
    bare = _BARE.fullmatch(text)
    if bare and not (decimal_comma and not bare[0].lstrip("-").isdecimal()):
        return [_bare_number(bare)]
    if text.strip("$€£% ").lower() in NOTHING_MARKS:
        kind = "percent" if "%" in text else "number"
        return [Mention(kind, 0, Interval(0, 0), 0, 1, 0, 1, 0, len(text), text=text)] if among_amounts else []
    if echo := _ECHO.fullmatch(text):
        text = text[: echo.start(2)]
    if _BRACKETED.fullmatch(text):
        inner = read(text.translate(_NO_BRACKETS), decimal_comma, tolerance).mentions
        if len(inner) == 1 and inner[0].value is not None:
            value, start, end = -inner[0].value, len(text) - len(text.lstrip()), len(text.rstrip())
            kind = "number" if inner[0].kind == "year" else inner[0].kind
            return [
                replace(
                    inner[0],
                    kind=kind,
                    value=value,
                    interval=Interval(value, value),
                    start=start,
                    end=end,
                    text=text[start:end],
                )
            ]
    return read(text, decimal_comma, tolerance).mentions


def _bare_number(found: re.Match[str]) -> Mention:
    sign, digits, decimals = found.groups("")
    value: Exact = int(sign + digits.replace(",", "") + decimals)
    step: Exact = 0
    if decimals:
        step = Fraction(1, 10 ** len(decimals))
        value = tidy(Fraction(value, step.denominator))
    return Mention("number", value, Interval(value, value), 0, 1, 0, 1, 0, found.end(), step=step, text=found[0])
