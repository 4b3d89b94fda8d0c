"""The times that a text names: the reader's years, dates and clock times, and periods such as "the third quarter"."""

import calendar
from dataclasses import dataclass, replace
from itertools import pairwise

from solver.symbolic.reading import Interval, Mention, Reading

TIME_KINDS = frozenset({"year", "date", "clock"})

# What is known of a time, by field: year, month, day, minute, quarter, half, weekday, season, or a count or an
# offset under the name of its unit ("week 12", "last year").
Period = dict[str, int]

_MONTH_NAMES = "january february march april may june july august september october november december"
_WEEKDAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday"
_NAMED: dict[str, Period] = {
    **{name: {"month": n} for n, name in enumerate(_MONTH_NAMES.split(), 1)},
    **{name: {"weekday": n} for n, name in enumerate(_WEEKDAY_NAMES.split())},
    **{name: {"season": n} for n, name in enumerate(("spring", "summer", "autumn", "winter"))},
    **{f"q{n}": {"quarter": n} for n in range(1, 5)},
}
_NTH = {"first": 1, "second": 2, "third": 3, "fourth": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_PARTS_OF_A_YEAR = {"quarter": 4, "half": 2}
_OFFSETS = {"last": -1, "previous": -1, "this": 0, "next": 1, "following": 1}
_OFFSET_UNITS = frozenset({"year", "month", "week", "season", "quarter", "night"})
_COUNTED = frozenset({"week", "day"})
_OPENERS = frozenset({*_NAMED, *_NTH, *_OFFSETS, *_COUNTED, "ago", "earlier"})
_RANGE_LINKS = frozenset({"-", "–", "—", "to", "until", "till", "through"})


@dataclass(slots=True, eq=False)
class Moment:
    """A time named by the tokens from `first` up to `last`."""

    first: int
    last: int
    period: Period
    mention: Mention | None = None  # None for a named period
    opens_range: bool = False  # the next moment closes it: "from 1936 to 1961"
    is_reference: bool = False  # a change is measured against it: "since 2010", "than in May"


def find_moments(reading: Reading) -> list[Moment]:
    """Every time that the text names, in order."""
    moments = [moment for m in reading.mentions if m.kind in TIME_KINDS for moment in _read_moments(reading, m)]
    taken = {index for moment in moments for index in range(moment.first, moment.last)}
    for at, word in enumerate(reading.words):
        if word.lower in _OPENERS and at not in taken and (named := _named_period(reading, at)):
            moments.append(named)
    moments.sort(key=lambda moment: moment.first)
    for moment, following in pairwise(moments):
        if following.first == moment.last + 1:
            link, opener = reading.words[moment.last].lower, reading.words[moment.first - 1].lower
            moment.opens_range |= link in _RANGE_LINKS or (link, opener) == ("and", "between")
        elif following.first == moment.last and reading.words[following.first].lower in _RANGE_LINKS:
            moment.opens_range = True
    for moment in moments:
        lead = [word.lower for word in reading.words[max(0, moment.first - 2) : moment.first + 1]]
        moment.is_reference = moment.opens_range or "since" in lead or "than" in lead[:-1]
    return moments


def _read_moments(reading: Reading, mention: Mention) -> list[Moment]:
    """One moment, or one for each end of a range whose two years are both written out."""
    years = [
        at
        for at in range(mention.first, mention.last)
        if len(reading.words[at].lower) == 4 and reading.words[at].lower.isdecimal()
    ]
    if mention.kind == "year" and len(years) == 2:
        opening, closing = (_single_year(reading, mention, at) for at in years)
        opening.opens_range = True
        return [opening, closing]
    period: Period = {}
    if mention.bound not in ("<", ">"):  # "by 2030" and "since 2010" name a period, "before 2010" doesn't
        if mention.date:
            period = {name: value for name, value in mention.date._asdict().items() if value is not None}
        elif mention.value is not None:
            period = {"year" if mention.kind == "year" else "minute": int(mention.value)}
    return [Moment(mention.first, mention.last, period, mention)]


def _single_year(reading: Reading, whole: Mention, at: int) -> Moment:
    text, start = reading.words[at].text, reading.starts[at]
    year = int(text)
    place = {"first": at, "last": at + 1, "number_first": at, "number_last": at + 1, "start": start, "end": start + 4}
    mention = replace(whole, value=year, interval=Interval(year, year), bound=None, text=text, **place)  # type: ignore[arg-type]
    return Moment(at, at + 1, {"year": year}, mention)


def _named_period(reading: Reading, at: int) -> Moment | None:
    word = reading.words[at]
    following = [word.lower for word in reading.words[at + 1 : at + 3]] + ["", ""]
    if word.lower in _NAMED:
        is_month = "month" in _NAMED[word.lower]
        if is_month and not (word.is_title and (at > 0 or word.lower != "may")):
            return None
        return Moment(at, at + 1, _NAMED[word.lower])
    if word.lower in ("ago", "earlier"):  # "a year ago" is no amount. It marks its figure as the earlier one
        lead = [word.lower for word in reading.words[max(0, at - 2) : at]]
        return Moment(at - 2, at + 1, {}) if len(lead) == 2 and lead[0] == "a" and lead[1] in _OFFSET_UNITS else None
    if word.lower in _OFFSETS and following[0] in _OFFSET_UNITS:
        return Moment(at, at + 2, {f"{following[0]} offset": _OFFSETS[word.lower]})
    if word.lower in _COUNTED and following[0].isdecimal() and len(following[0]) <= 3:
        return Moment(at, at + 2, {f"{word.lower} count": int(following[0])})
    hyphen = following[0] == "-"
    part = following[hyphen]
    if word.lower in _NTH and _NTH[word.lower] <= _PARTS_OF_A_YEAR.get(part, 0):
        return Moment(at, at + 2 + hyphen, {part: _NTH[word.lower]})
    return None


def agreement(stated: Period, claimed: Period) -> tuple[bool, bool, bool]:
    """Whether the periods agree in some field, clash in some field, and leave a claimed field unknown."""
    shared = [stated[name] == value for name, value in claimed.items() if name in stated]
    return any(shared), not all(shared), len(shared) < len(claimed)


def day_number(period: Period, default_year: int) -> int | None:
    """The position of a full date in the calendar, or None if there is no such day."""
    year, month, day = period.get("year", default_year), period["month"], period["day"]
    if not (1 <= year <= 9999 and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]):
        return None
    return calendar.timegm((year, month, day, 0, 0, 0)) // 86_400
