"""What a header, label or note says of the figures that it covers, and a figure with that added."""

import re
from functools import lru_cache
from typing import NamedTuple

from solver.symbolic.language import layout as words
from solver.symbolic.layout.citations import any_of
from solver.symbolic.layout.notes import Scale, currency_in, scale_in
from solver.symbolic.reader import read
from solver.symbolic.reader.exact import magnitude, tidy
from solver.symbolic.reader.units import is_money
from solver.symbolic.reading import Exact, Interval, Mention, Unit

PER_HEAD = re.compile(
    r"\bper[ -](?:\w+ ){0,2}(?:share|unit|capita|employee|ads)\b|\beps\b|\b(?:exercise|share|stock|average) price"
    r"|\baverage (?:[\w-]+ ){0,2}fair value"
)
_PERCENT = re.compile(r"(?<!\d)(?<!\d )(?:%|\b(?:per ?cent(?:age)?s?|pct)\b)")
_POINTS = re.compile(r"(?:percentage|%) points?\b")
_DECLARES_PERCENT = re.compile(r"\((?:in )?(?:%|per ?cent(?:age)?s?)\)|\bin (?:%|per ?cent)|^(?:%|percent(?:age)?)$")
_UNIT_PLACE = re.compile(r"[(\[] ?(?:in )?([^()\[\]\d]{1,25}[23]?) ?[)\]]:?$|(?:, | / | in )([^(),\d]{1,25})$")
_SMALL_CHANGE = re.compile(r"\b(?:cents|pence)\b")
_SHARES_IN = re.compile(
    r"(?<!per )(?<!per-)\bshares?(?: (?:data|amounts|counts?|are|which|reflected|shown)){0,3} (in \w+)"
)
_OF_MONEY_ONLY = re.compile(r"(?:dollars?(?: amounts)?|\$) in ")
_OWN_SCALE = re.compile(rf"{any_of(words.SCALES)}|\d ?{any_of(words.SCALE_LETTERS)}\b", re.IGNORECASE)
_LONGEST_LABEL = 600  # characters


class Measure(NamedTuple):
    scale: Scale | None = None
    currency: Unit | None = None
    unit: Unit | None = None
    kind: str = ""  # "percent" or "points"
    declares_percent: bool = False  # "(%)", where a caption that only speaks of percentages does not
    is_each: bool = False  # per share or per head, which a table's scale leaves alone
    is_count: bool = False
    is_shares: bool = False
    is_time: bool = False
    share_scale: Scale | None = None  # for counts of shares, which accounts often scale otherwise, or not at all


NOTHING = Measure()


def measure_in(label: str) -> Measure:
    return _measure_in(label[-_LONGEST_LABEL:]) if label else NOTHING


@lru_cache(maxsize=4096)
def _measure_in(label: str) -> Measure:
    lower = label.lower()
    main = lower.partition("except")[0]
    terms = re.findall(r"[a-z]+", main)
    sign = currency_in(label)
    scale, share_scale = _scales(label, lower)
    is_each = PER_HEAD.search(main) is not None and "shares" not in terms
    is_shares = not sign and not is_each and not words.SHARE_WORDS.isdisjoint(terms) and _counts(terms)
    is_count = "number" in terms or not words.COUNT_WORDS.isdisjoint(terms[-1:])
    may_be_a_share = "%" in main or "cent" in main or "pct" in main
    return Measure(
        scale=scale or (share_scale if is_shares else None),
        currency=unit_of(f"{sign} 7") if sign else None,
        unit=_unit_in(label, main) if not sign else None,
        kind=_kind_in(main) if may_be_a_share and not scale else "",
        declares_percent=may_be_a_share and _DECLARES_PERCENT.search(main) is not None,
        is_each=is_each,
        is_count=is_count and not sign and not is_shares and _counts(terms),
        is_shares=is_shares,
        is_time=not scale and not sign and _names_years(terms, main),
        share_scale=share_scale,
    )


def _counts(terms: list[str]) -> bool:
    """ "Shares outstanding" counts shares. "Proceeds from shares" and "Amounts due from customers" are money."""
    return (
        "number" in terms
        or (words.MONEY_KEYS | words.PAYMENT_WORDS).isdisjoint(set(terms) - {"total"})
        or terms[0] in ("shares", "weighted")
    )


def _scales(label: str, lower: str) -> tuple[Scale | None, Scale | None]:
    """The scale of amounts, and that of shares."""
    if "share" in lower and (shares := _SHARES_IN.search(lower)) and " and share" not in lower[: shares.end()]:
        return scale_in(label[: shares.start()] + label[shares.end() :]), scale_in(shares[1])
    if (scale := scale_in(label)) is None:
        return None, None
    exceptions = lower.partition("except")[2].replace("-", " ").replace("per share", "")
    spares_shares = "share" in exceptions or _OF_MONEY_ONLY.search(lower)
    return scale, None if spares_shares else scale


def _kind_in(main: str) -> str:
    """Of a header of several rows, the lowest decides: "Percent of workers / number" heads numbers."""
    if main.rpartition(" / ")[2] in ("number", "amount", "$"):
        return ""
    return "points" if _POINTS.search(main) else "percent" if _PERCENT.search(main) else ""


def _names_years(terms: list[str], main: str) -> bool:
    if main in words.SPAN_HEADERS:
        return True
    is_dated = not words.YEAR_HEADERS.isdisjoint(terms) and words.NOT_YEAR_HEADERS.isdisjoint(terms)
    return is_dated and len(terms) < 6 and words.MONEY_KEYS.isdisjoint(terms) and not re.search(r"\d", main)


def _unit_in(label: str, main: str) -> Unit | None:
    if found := _SMALL_CHANGE.search(main):
        return unit_of(f"7 {found[0]}")
    if not (found := _UNIT_PLACE.search(label)):
        return None
    spelling = (found[1] or found[2]).strip()
    is_doubtful = len(spelling) == 1 or spelling.lower() in words.DOUBTFUL_UNITS
    if is_doubtful and words.MEASURING_WORDS.isdisjoint(re.findall(r"[a-z]+", main)):
        return None
    return unit_of(f"7 {spelling}")


def key_unit(key: str) -> Unit | None:
    """The unit that a key ends in: "weight kg"."""
    name, _, suffix = key.replace("_", " ").rpartition(" ")
    spelling = words.KEY_SUFFIXES.get(suffix.lower()) if name else None
    return unit_of(f"7 {spelling}") if spelling else None


@lru_cache(maxsize=1024)
def unit_of(figure: str) -> Unit | None:
    """The unit that the reader finds beside a made-up 7, if it takes all of the text."""
    mentions = read(figure).mentions
    return mentions[0].unit if len(mentions) == 1 and mentions[0].text == figure and mentions[0].value == 7 else None


def with_measure(m: Mention, measure: Measure) -> tuple[Mention, Exact, str]:
    """The mention with what its label adds, the factor, and that factor's words. What a figure says itself stands."""
    kind, unit = m.kind, m.unit
    is_a_proportion = measure.kind and m.text.startswith(".")  # a "win %" of .489
    if kind == "number" and not is_a_proportion:
        unit = None if measure.kind else measure.unit or measure.currency
        kind = measure.kind or (kind if unit is None else "money" if is_money(unit) else "measure")
    if not measure.scale or measure.kind or m.kind not in ("number", "money", "count") or has_own_scale(m):
        return (m if kind == m.kind else m.but(kind=kind, unit=unit)), 1, ""
    factor = measure.scale.factor
    low, high = (None if end is None else tidy(end * factor) for end in m.interval[:2])
    value = None if m.value is None else tidy(m.value * factor)
    interval = Interval(low, high, *m.interval[2:])
    step = tidy((m.step or 1) * factor)
    return m.but(kind=kind, unit=unit, value=value, interval=interval, step=step), factor, measure.scale.words


def has_own_scale(m: Mention) -> bool:
    return not m.text[-1:].isdigit() and _OWN_SCALE.search(m.text) is not None


def negative(m: Mention, start: int, end: int, text: str) -> Mention:
    """A figure that accountants' brackets, from `start` to `end` in its text, make negative."""
    value = -magnitude(m.value or 0)
    kind = "number" if m.kind == "year" else m.kind
    return m.but(kind=kind, value=value, interval=Interval(value, value), start=start, end=end, text=text[start:end])
