"""Years, decades, dates and times of day."""

import calendar
import re

from solver.symbolic.language.numbers import (
    DASHES,
    DECADES,
    DEFINITE,
    MONTHS,
    MULTIPLIERS,
    ONES,
    ORDINALS,
    POSSESSIVES,
    SMALL,
)
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.cardinals import below_hundred
from solver.symbolic.reader.cursor import Cursor, exactly, spanning
from solver.symbolic.reader.units import named, unit_at
from solver.symbolic.reading import Date, Interval, Mention

_DAY = re.compile(r"([0-3]?[0-9])(?:st|nd|rd|th)?")
_DECADE = re.compile(r"([12][0-9][0-9]0|[1-9]0)'?s")
_NUMERIC_DATE = re.compile(r"([0-9]{1,4})([-/.])([0-9]{1,2})\2([0-9]{4}|[0-9]{1,2})(?![0-9]|[-/.][0-9])")
_CLOCK = re.compile(r"([0-2]?[0-9])(?:[:.]([0-5][0-9]))?(?:\s?([ap])\.?m\b|\s(o['’]clock)|(?![0-9:]))", re.IGNORECASE)
_MERIDIEM = wordset(": am pm a.m. p.m. a.m p.m a p o'clock")
_BEFORE_A_YEAR = wordset(
    "in since before after until till during circa year early late mid spring summer autumn winter"
)
_BEFORE_AN_AMOUNT = wordset(
    "be have than least most exactly over under about nearly approximately only total get score $ £ €"
)
_DATING = wordset("""
    bear die marry found establish form incorporate build complete open close release publish record revise update date
    retrieve access launch introduce create elect appoint retire start begin end call name title mark celebrate enter
    span cover include exclude follow precede approach reach describe declare
""")  # verbs whose object may be a year
_SIZES = wordset("page word piece seat bed room person strong point calorie")  # "a 1250 page book"
_AFTER_AN_AMOUNT = frozenset(MULTIPLIERS) | wordset("% percent more / x ×")
_ERAS = {"bc": -1, "bce": -1, "b.c.": -1, "ad": 1, "ce": 1, "a.d.": 1}
_PARTS_OF_AN_HOUR = {("half", "past"): 30, ("quarter", "past"): 15, ("quarter", "to"): -15}
_PARTS_OF_A_DECADE = {"early": (0, 4), "mid": (3, 7), "late": (6, 9)}


def time_at(c: Cursor, i: int) -> Mention | None:
    """Read the time that starts with the digits at token `i`."""
    token, following = c.words[i].lower, c.words[i + 1].lower
    if following in _MERIDIEM and (clock := _clock(c, i)):
        return clock
    if (following in ("/", "-") or token.count(".") == 2) and (date := _numeric_date(c, i)):
        return date
    if (following in MONTHS or following == "of") and (date := _day_first(c, i)):
        return date
    if token[-1] == "s":
        return decade_at(c, i)
    if token[-1].isalpha():
        return _century(c, i)
    if following in _ERAS and token.isdecimal() and len(token) <= 5 and c.words[i + 1].is_title:
        return exactly("year", _ERAS[following] * int(token), i, i + 2)
    return _year(c, i) if len(token) == 4 else None


def _year_number(c: Cursor, i: int) -> int | None:
    token = c.words[i].lower
    return int(token) if len(token) == 4 and token.isdecimal() and 1000 <= int(token) < 2200 else None


def _year(c: Cursor, i: int) -> Mention | None:
    year = _year_number(c, i)
    if year is None:
        return None
    end, last = _end_of_span(c, i, year)
    if unit_at(c, c.past(last, "-")) or c.words[last].lower in _AFTER_AN_AMOUNT or not _reads_as_year(c, i, last, year):
        return None
    return exactly("year", year, i, last) if end is None else spanning("year", Interval(year, end), i, last)


def _reads_as_year(c: Cursor, i: int, last: int, year: int) -> bool:
    before, following = c.words[i - 1], c.words[last]
    if before.lower in ("about", "around") and c.words[i - 2].lower in (*_BEFORE_A_YEAR, "from"):
        return not following.is_plural
    if before.lower in _BEFORE_A_YEAR or (before.lower == "-" and c.words[i - 2].lower in ("mid", "pre", "post")):
        return year >= 1800 or not following.is_plural
    if before.lower in ("the", "a", "an") or before.lower in POSSESSIVES:
        is_a_size = following.lower in _SIZES and not c.words[last + 1].is_stop and not c.words[last + 1].is_punct
        return not is_a_size and (year >= 1900 or not following.is_plural)
    describes = not (following.is_stop or following.is_punct or following.is_title)
    if following.is_plural or (describes and c.words[last + 1].is_plural) or before.lemma in _BEFORE_AN_AMOUNT:
        return False
    if _stands_for_things(c, i, last):
        return False
    opens_span = before.lower in ("from", "between", "(") and year % 10 != 0
    ends_span = before.lower in ("to", "and") and (_year_number(c, i - 2) or 0) % 10 != 0
    return 1800 <= year <= 2100 or opens_span or ends_span


def _stands_for_things(c: Cursor, i: int, last: int) -> bool:
    """A count may leave out its noun: "used 1874 of them", "sold 1874.", "1874 are red", "and 1874 on Monday"."""
    before, following = c.words[i - 1], c.words[last]
    if last > i + 1 or following.lower == "'s":
        return False
    if following.lower == "of":
        return c.words[last + 1].lower in DEFINITE or c.words[last + 1].lower == "them"
    if i == c.sentence or before.lower in ("and", "but"):
        follows_a_year = any(_year_number(c, at) for at in range(max(i - 3, 0), i))
        goes_on = ("are", "were", "have") if i == c.sentence else ("are", "were", "have", "in", "on", "at")
        return following.lower in goes_on and not follows_a_year
    is_verb = before.lemma != before.lower and not (before.is_plural or before.is_stop or before.is_title)
    return is_verb and before.lemma not in _DATING and (following.is_stop or following.is_punct)


def _end_of_span(c: Cursor, i: int, year: int) -> tuple[int | None, int]:
    """Read the end of "1914–1918" or "2019/20". "Between 1914 and 1918" stays two years, each of which may matter."""
    token = c.words[i + 2].lower
    if (c.words[i + 1].lower in DASHES or c.words[i + 1].lower == "/") and token.isdecimal() and len(token) in (2, 4):
        end = int(token) if len(token) == 4 else year + (int(token) - year) % 100
        if year < end < 2200:
            return end, i + 3
    return None, i + 1


def spoken_time(c: Cursor, i: int) -> Mention | None:
    return _spoken_clock(c, i) or _spoken_year(c, i) or _century(c, i)


def _spoken_clock(c: Cursor, i: int) -> Mention | None:
    """Read "five o'clock", "half past five" or "a quarter to six". "Five to six" is more often a range."""
    word, link = c.words[i].lower, c.words[i + 1].lower
    if link == "o'clock" and word in SMALL:
        return exactly("clock", SMALL[word] * 60, i, i + 2)
    minutes = _PARTS_OF_AN_HOUR.get((word, link), SMALL.get(word) if link == "past" else None)
    hour = SMALL.get(c.words[i + 2].lower, 0)
    if minutes is None or not 1 <= hour <= 12:
        return None
    return exactly("clock", hour * 60 + minutes, i - (c.words[i - 1].lower == "a" and i > c.floor), i + 3)


def _century(c: Cursor, i: int) -> Mention | None:
    """Read "the 19th century" in its everyday sense, as the years 1800 to 1899."""
    j = c.past(i + 1, "-")
    word = c.words[i].lower
    if c.words[j].lower != "century" or c.words[j + 1].lower in _ERAS:
        return None
    number = int(word[:-2]) if _DAY.fullmatch(word) and not word.isdecimal() else ORDINALS.get(word, 0)
    return spanning("year", Interval(number * 100 - 100, number * 100 - 1), i, j + 1) if 2 < number < 30 else None


def _spoken_year(c: Cursor, i: int) -> Mention | None:
    """Read "nineteen eighty-four" or "twenty oh five"."""
    century = SMALL.get(c.words[i].lower, 0)
    if not 15 <= century <= 20:
        return None
    if c.words[i + 1].lower == "oh" and c.words[i + 2].lower in ONES:
        return exactly("year", century * 100 + ONES[c.words[i + 2].lower], i, i + 3)
    rest = below_hundred(c, i + 1)
    if rest is None or rest.value < 10 or unit_at(c, c.past(rest.last, "-")) or c.words[rest.last].is_plural:
        return None
    return exactly("year", century * 100 + rest.value, i, rest.last)


def decade_at(c: Cursor, i: int) -> Mention | None:
    """Read "the early 1990s", or the age in "in her thirties"."""
    match = _DECADE.fullmatch(c.words[i].lower)
    start = int(match[1]) if match else DECADES.get(c.words[i].lower)
    if start is None:
        return None
    j = i - 1 - (c.words[i - 1].lower in ("-", "'"))
    part = _PARTS_OF_A_DECADE.get(c.words[j].lower) if j >= c.floor else None
    first, before = (j, c.words[j - 1].lower) if part else (i, c.words[j].lower)
    low, high = part or (0, 9)
    if start < 100 and before in POSSESSIVES:
        age = spanning("measure", Interval(start + low, start + high + 1, True, False), first, i + 1)
        age.unit = named("year")
        return age
    if start < 100 and before != "the":
        return None
    size = 10 if start % 100 == 0 and start < 1900 and start >= 100 else 1  # "the 1800s" are a century
    start += 1900 if start < 100 else 0
    return spanning("year", Interval(start + low * size, start + (high + 1) * size - 1), first, i + 1)


def _day_number(c: Cursor, i: int) -> int | None:
    match = _DAY.fullmatch(c.words[i].lower)
    return int(match[1]) if match and 1 <= int(match[1]) <= 31 else None


def _day_first(c: Cursor, i: int) -> Mention | None:
    j = c.past(i + 1, "of")
    day, month = _day_number(c, i), MONTHS.get(c.words[j].lower)
    if day is None or month is None:
        return None
    year, last = _year_after(c, j + 1)
    return _date(Date(year, month, day), i, last) if year or c.words[j].is_title else None


def month_first(c: Cursor, i: int) -> Mention | None:
    """Read "March 15, 2020", "March 15" or "March 2020". A month alone is a word like any other."""
    month = MONTHS[c.words[i].lower]
    j = c.past(i + 1, ".") if len(c.words[i].lower) <= 4 else i + 1
    day = _day_number(c, j)
    year, last = _year_after(c, j + 1 if day else c.past(j, "of"))
    if year is None and (day is None or not c.words[i].is_title or c.words[last].is_plural or unit_at(c, last)):
        return None
    return _date(Date(year, month, day), i, last)


def _year_after(c: Cursor, i: int) -> tuple[int | None, int]:
    j = c.past(i, ",")
    year = _year_number(c, j)
    return (year, j + 1) if year and not (j > i and year < 1800 and c.words[j + 1].is_plural) else (None, i)


def _numeric_date(c: Cursor, i: int) -> Mention | None:
    match = _NUMERIC_DATE.match(c.text, c.starts[i])
    if not match:
        return None
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    last = _token_after(c, i, match.end())
    if len(match[1]) == 4:
        return _date(Date(first, second, third), i, last)
    if len(match[4]) != 4:
        return None
    if first != second and first <= 12 and second <= 12:
        c.warn("ambiguous_date", i, last, "may have the day or the month first, so only its year was read")
        return exactly("year", third, i, last)
    return _date(Date(third, min(first, second), max(first, second)), i, last)


def _date(date: Date, first: int, last: int) -> Mention | None:
    if not 1 <= date.month <= 12:
        return None
    days = calendar.monthrange(date.year or 2000, date.month)[1]
    base = (date.year or 0) * 10_000 + date.month * 100
    if date.day is None:
        mention = spanning("date", Interval(base + 1, base + days), first, last)
    elif 1 <= date.day <= days:
        mention = exactly("date", base + date.day, first, last)
    else:
        return None
    mention.date = date
    return mention


def _clock(c: Cursor, i: int) -> Mention | None:
    match = _CLOCK.match(c.text, c.starts[i])
    if not match or not (match[3] or match[4] or ":" in match[0]) or int(match[1]) > (12 if match[3] else 24):
        return None
    hour = int(match[1]) % 12 + 12 * (match[3].lower() == "p") if match[3] else int(match[1])
    return exactly("clock", hour * 60 + int(match[2] or 0), i, _token_after(c, i, match.end()))


def _token_after(c: Cursor, i: int, offset: int) -> int:
    while i < c.size and c.starts[i] < offset:
        i += 1
    return i
