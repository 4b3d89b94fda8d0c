"""The figures in a table's cells, with the scale and unit that the table gives them."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solver.symbolic.facts.measures import NOTHING, Measure, key_unit, measure_in, negative, unit_of, with_measure
from solver.symbolic.language.layout import PER_SHARE_WORDS
from solver.symbolic.layout.blocks import Row, Table
from solver.symbolic.layout.contents import AMOUNT, TIME, holds, is_nothing
from solver.symbolic.layout.notes import Scale
from solver.symbolic.reader import may_have_a_quantity, read
from solver.symbolic.reader.exact import tidy
from solver.symbolic.reading import Exact, Interval, Mention, Unit

_BARE = re.compile(r"(-?)([1-9]\d{0,14}|0|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.(\d{1,12}))?")
_SIGN = r"(?:(?:[A-Z]{0,3}[$€£¥₹]|[A-Z]{3}) *)?"
_BRACKETED = re.compile(rf"{_SIGN}\( *{_SIGN}\.?\d[\d,.]* *(?:(?:%|[a-zA-Z]{{1,8}}) *)?\)(?: *(?:%|[a-zA-Z]{{1,8}}))?")
# Text taken from filings gives a figure twice: "-27 ( 27 )", "21.7% ( 21.7 % )".
_ECHO = re.compile(r"[$ ]*-?([\d,.]+)%?( \( \1(?: %)? \))")
_MINUS_BEHIND = re.compile(rf"{_SIGN}(?!(?:1[5-9]|20)\d\d-)\d[\d,.]*%?[-−]")  # as ledgers print it; "2019-" is a period
# Cells that fit only one notation. A short one such as "1,2" may be a list instead.
_ONLY_POINT = re.compile(r"\D*(?:0\.\d+|\d+\.(?:\d\d?|\d{4,})|\d+,\d{3}(?:\.\d+|,\d{3}[\d,.]*))\D*")
_ONLY_COMMA, _SHORT_COMMA = re.compile(r"\D*\d{1,3}(?:\.\d{3})+,\d+\D*"), re.compile(r"\D*\d+,\d\d?\D*")
_THOUSANDS_COMMA = re.compile(r"\d,\d{3}")
_NO_BRACKETS = str.maketrans("()", "  ")
_YEARS = range(1500, 2101)
_STEPS = [Fraction(1, 10**decimals) for decimals in range(13)]


class CellFigure(NamedTuple):
    row: int
    column: int
    mention: Mention  # scaled, signed and with its unit. Its offsets are into the cell's text; its `text` is as written
    scale: Exact = 1  # what the written figure was multiplied by
    scale_words: str = ""  # where that comes from, as written: "in millions", "£'000"


class _Column(NamedTuple):
    header: Measure
    has_amounts: bool
    has_years: bool
    currency: Unit | None  # accounts write a sign on a column's first row and on its totals only
    is_percent: bool  # likewise


class _Labels(NamedTuple):
    """What speaks of a cell, the nearest first."""

    label: Measure
    units: Measure
    header: Measure
    section: Measure


def cell_figures(table: Table, decimal_comma: bool, tolerance: float) -> list[CellFigure]:
    """The figures of all cells, those of the label columns too, in reading order."""
    whole, decimal_comma = _table_measure(table), decimal_comma or _has_decimal_commas(table)
    columns = [_column(table, c, whole) for c in range(len(table.columns))]
    figures = []
    # Most rows say nothing of their figures, and so have the same measure in each column.
    alike: dict[object, dict[tuple[int, str, bool], Measure]] = {}
    for r, row in enumerate(table.rows):
        written = [
            _written(cell.text, column.has_amounts, decimal_comma and not cell.is_literal, tolerance)
            for cell, column in zip(row.cells, columns, strict=True)
        ]
        if not any(written):
            continue
        label, section = _key_measure(row.label, table.kind == "record"), measure_in(row.section)
        if section.unit and any(map(str.isdigit, row.label)):
            section = section._replace(unit=None)  # under "Age (years)", it is the unit of the label "18 to 24"
        measures = alike.setdefault((label, section, row.units, row.label.lower() in PER_SHARE_WORDS), {})
        for c, (mentions, column) in enumerate(zip(written, columns, strict=True)):
            is_label = c < table.label_columns
            for m in mentions:
                if (column.has_years or (label.is_time and not is_label)) and _may_be_a_year(m):
                    figures.append(CellFigure(r, c, m.but(kind="year")))
                elif is_label or m is not mentions[0] or m.kind not in ("number", "money"):
                    figures.append(CellFigure(r, c, m))  # "45 (12)": the header's unit is that of the first
                else:
                    if (key := (c, m.kind, _has_cents(m))) not in measures:
                        labels = _Labels(label, _units(row, c), column.header, section)
                        measures[key] = _measure_of(m, row, labels, column, whole)
                    figures.append(CellFigure(r, c, *with_measure(m, measures[key])))
    return figures


def _has_decimal_commas(table: Table) -> bool:
    """Whether other cells show that "15.200" is over a thousand in this table."""
    texts = [cell.text for row in table.rows for cell in row.cells]
    with_commas = [text for text in texts if "," in text]
    is_shown = any(map(_ONLY_COMMA.fullmatch, with_commas)) or (
        not any(map(_THOUSANDS_COMMA.search, with_commas))
        and sum(1 for text in with_commas if _SHORT_COMMA.fullmatch(text)) > 1
    )
    return is_shown and not any(map(_ONLY_POINT.fullmatch, texts))


def _table_measure(table: Table) -> Measure:
    """What holds for all cells: from the corner cell, the caption or a note."""
    corner = table.columns[0] if table.label_columns else ""
    found = [measure_in(text) for text in (corner, table.caption, table.notes)]
    scaled = next((measure for measure in found if measure.scale or measure.share_scale), NOTHING)
    # A caption may name a currency for one column of many, unless it does so beside a scale or in brackets.
    declared = [*found[:1], scaled, measure_in("".join(re.findall(r"\([^()]*\)|\b[Ii]n .{1,20}$", table.caption)))]
    currency = next((measure.currency for measure in declared if measure.currency), None)
    is_percent = scaled is NOTHING and not currency and any(measure.declares_percent for measure in found[:2])
    unit = found[1].unit if table.kind == "table" and table.caption.endswith(")") else None
    scale = None if scaled.is_shares and scaled.scale == scaled.share_scale else scaled.scale
    return Measure(scale, currency, unit, "percent" if is_percent else "", share_scale=scaled.share_scale)


def _key_measure(label: str, may_be_a_key: bool) -> Measure:
    measure = measure_in(label)
    unit = key_unit(label) if may_be_a_key and not measure.unit else None
    return measure._replace(unit=unit) if unit else measure


def _units(row: Row, c: int) -> Measure:
    if not row.units or not row.units[c]:
        return NOTHING
    measure = measure_in(row.units[c])
    is_understood = measure.scale or measure.currency or measure.kind or measure.unit
    return measure if is_understood else measure._replace(unit=unit_of(f"7 {row.units[c][:30]}"))


def _column(table: Table, c: int, whole: Measure) -> _Column:
    header = _key_measure(table.columns[c], table.columns[c].islower() and "/" not in table.columns[c])
    if c < table.label_columns:
        has_years = header.is_time or all(holds(row.cells[c].text) != AMOUNT for row in table.rows)
        return _Column(header, False, has_years, None, False)
    texts = (row.cells[c].text for row in table.rows) if table.kind == "table" else iter(())
    first = next((text for text in texts if holds(text) == AMOUNT), "")
    last = table.rows[-1].cells[c].text if first else ""
    sign = re.match(r"[ (-]*([A-Z]{0,3}[$€£¥₹])", first)
    # In a table of plans, "Price: $19" stands over "Seats: 3". Accounts have a scale, periods, or a signed last row.
    is_accounts = bool(whole.scale or header.scale) or _is_a_period(table.columns[c]) or (sign and sign[1] in last)
    is_percent = "%" in first and "%" in last and not whole.scale and not any("$" in text for text in texts)
    currency = unit_of(f"{sign[1]} 7") if sign and is_accounts else None
    return _Column(header, bool(first), header.is_time, currency, is_percent and table.rows[-1].is_total)


def _is_a_period(header: str) -> bool:
    return any(holds(part) == TIME for part in header.split(" / "))


def _measure_of(m: Mention, row: Row, labels: _Labels, column: _Column, whole: Measure) -> Measure:
    """The nearest word wins: the row's label or the column's header, then the section, then the whole table."""
    label, units, header, _ = labels
    is_money = m.kind == "money"
    own = next((x for x in labels if x.scale or x.unit or x.currency or (x.kind and not is_money)), NOTHING)
    kind = header.kind or label.kind or units.kind or own.kind or ("percent" if column.is_percent else "")
    if kind and not is_money:
        return Measure(kind=kind)
    if own.unit:
        return Measure(own.scale, unit=own.unit)
    counts = not is_money and any(x.is_count or x.is_shares for x in (label, units, header))
    if own is NOTHING and not (is_money or counts) and (whole.kind or whole.unit):
        return whole
    currency = next((x.currency for x in (*labels, whole) if x.currency), column.currency)
    is_shares = not is_money and _counts_shares(labels)
    return Measure(_scale_of(m, row, labels, whole, is_shares), None if counts or is_shares else currency)


def _counts_shares(labels: _Labels) -> bool:
    label, _, header, section = labels
    return label.is_shares or header.is_shares or (section.is_shares and not label.is_each and not label.currency)


def _scale_of(m: Mention, row: Row, labels: _Labels, whole: Measure, is_shares: bool) -> Scale | None:
    label, units, header, section = labels
    if label.scale or (units.scale and not label.is_each):
        return label.scale or units.scale
    # A section goes on until the next, so "Per share:" may stand over later rows of totals. Those have no cents.
    is_basic_or_diluted = not is_shares and row.label.lower() in PER_SHARE_WORDS
    if label.is_each or ((section.is_each or is_basic_or_diluted) and _has_cents(m)):
        return None
    if header.is_each or (label.is_count and m.kind != "money" and (header.currency or not header.scale)):
        return header.scale if header.is_each else None
    if header.scale or section.scale:
        return header.scale or section.scale
    if m.kind != "money" and (header.is_count or units.is_count):
        return None if whole.currency or whole.scale != whole.share_scale else whole.scale
    return whole.share_scale if is_shares else whole.scale


def _has_cents(m: Mention) -> bool:
    top, bottom = m.step.as_integer_ratio()
    return 0 < 100 * top <= bottom


def _may_be_a_year(m: Mention) -> bool:
    return m.kind == "number" and len(m.text) == 4 and isinstance(m.value, int) and m.value in _YEARS


def _written(text: str, among_amounts: bool, decimal_comma: bool, tolerance: float) -> list[Mention]:
    """A cell's figures as they stand, before the table has its say."""
    visible = text.strip()
    start = len(text) - len(text.lstrip())
    end = start + len(visible)
    if (bare := _BARE.fullmatch(text, start, end)) and not (decimal_comma and not visible.lstrip("-").isdecimal()):
        sign, digits, decimals = bare.groups("")
        return [_bare_number(sign, digits, decimals, start)]
    if not visible or is_nothing(visible):
        zero = Mention("percent" if "%" in text else "number", 0, Interval(0, 0), 0, 1, 0, 1, start, end, text=visible)
        return [zero] if visible and among_amounts else []
    if ")" in visible and (echo := _ECHO.fullmatch(text)):
        text = text[: echo.start(2)]
    elif _BRACKETED.fullmatch(visible) or (among_amounts and _MINUS_BEHIND.fullmatch(visible)):
        inner = read(text.rstrip(" -−").translate(_NO_BRACKETS), decimal_comma, tolerance).mentions
        if len(inner) == 1 and inner[0].value is not None:
            return [negative(inner[0], start, end, text)]
    return read(text, decimal_comma, tolerance).mentions if may_have_a_quantity(text) else []


@lru_cache(maxsize=4096)  # small figures recur, and a Fraction is slow to make
def _bare_number(sign: str, digits: str, decimals: str, start: int) -> Mention:
    value: Exact = int(sign + digits.replace(",", "") + decimals)
    step: Exact = 0
    text = sign + digits
    if decimals:
        step, text = _STEPS[len(decimals)], f"{text}.{decimals}"
        value = tidy(Fraction(value, step.denominator))
    return Mention("number", value, Interval(value, value), 0, 1, 0, 1, start, start + len(text), step=step, text=text)
