"""Scales and units that stand apart from their figures: in a header, a label or a note."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from solver.symbolic.language import layout as words
from solver.symbolic.layout.notes import Scale, currency_in, scale_in
from solver.symbolic.reader import read
from solver.symbolic.reader.exact import tidy
from solver.symbolic.reading import Exact, Mention, Reading, Unit

_PER_HEAD = re.compile(r"\bper[ -](?:\w+ ){0,2}(?:share|unit|capita|employee|ads)\b|\beps\b|\b(?:exercise|share) price")
_PERCENT = re.compile(r"(?<![\d ])%|(?<!\d) %|^%|(?<!\d )\b(?:per ?cent(?:age)?s?|pct)\b")
_DECLARES_PERCENT = re.compile(r"\((?:in )?(?:%|per ?cent(?:age)?s?)\)|\bin (?:%|per ?cent)|^(?:%|percent(?:age)?)$")
_UNIT_PLACE = re.compile(r"\( ?(?:in )?([^()\d]{1,25}[23]?) ?\)$|(?:, | / | in )([^(),\d]{1,25})$")


class Measure(NamedTuple):
    """What a label says of the figures under it."""

    scale: Scale | None = None
    currency: Unit | None = None
    unit: Unit | None = None
    is_percent: bool = False
    declares_percent: bool = False  # "(%)", where a caption that only speaks of percentages does not
    is_each: bool = False  # per share or per head, which a table's scale leaves alone
    is_count: bool = False
    is_shares: bool = False
    is_time: bool = False
    exceptions: str = ""  # what follows "except"


@lru_cache(maxsize=4096)
def measure_in(label: str) -> Measure:
    main, _, exceptions = label.lower().partition("except")
    terms = re.findall(r"[a-z]+", main)
    scale, sign = scale_in(label), currency_in(label)
    is_each = _PER_HEAD.search(main) is not None and "shares" not in terms
    return Measure(
        scale=scale,
        currency=_unit_of(f"{sign} 7") if sign else None,
        unit=None if sign else _unit_in(label),
        is_percent=not scale and _PERCENT.search(main) is not None,
        declares_percent=_DECLARES_PERCENT.search(main) is not None,
        is_each=is_each,
        is_count=not sign
        and ("number" in terms or not words.COUNT_WORDS.isdisjoint(terms[-1:]))
        and words.SHARE_WORDS.isdisjoint(terms),
        is_shares=not sign and not is_each and not words.SHARE_WORDS.isdisjoint(terms),
        is_time=len(terms) < 4
        and not scale
        and not words.YEAR_HEADERS.isdisjoint(terms)
        and not re.search(r"\d|ended", main),
        exceptions=exceptions.replace("-", " "),
    )


def _unit_in(label: str) -> Unit | None:
    found = _UNIT_PLACE.search(label)
    return _unit_of(f"7 {(found[1] or found[2]).strip()}") if found else None


def _unit_of(figure: str) -> Unit | None:
    """The unit that the reader finds in a made-up figure, if it takes all of it."""
    mentions = read(figure).mentions
    return mentions[0].unit if len(mentions) == 1 and mentions[0].text == figure and mentions[0].value == 7 else None


def with_measure(m: Mention, measure: Measure) -> tuple[Mention, Exact, str]:
    """The mention with what its label adds, the factor, and that factor's words. What a figure says itself stands."""
    if m.kind == "number":
        if measure.is_percent:
            return replace(m, kind="percent"), 1, ""
        if unit := measure.unit or measure.currency:
            m = replace(m, kind="money" if unit is measure.currency else "measure", unit=unit)
    elif m.kind != "money":
        return m, 1, ""
    if not measure.scale or _has_own_scale(m):
        return m, 1, ""
    factor = measure.scale.factor
    low, high = (None if end is None else tidy(end * factor) for end in m.interval[:2])
    value = None if m.value is None else tidy(m.value * factor)
    scaled = replace(
        m, value=value, interval=m.interval._replace(low=low, high=high), step=tidy((m.step or 1) * factor)
    )
    return scaled, factor, measure.scale.words


def _has_own_scale(m: Mention) -> bool:
    return re.search(r"\d ?[a-zA-Z]", m.text) is not None


def scaled_mentions(reading: Reading) -> dict[int, tuple[Mention, Exact, str]]:
    return {}
