"""Years, decades and dates."""

import calendar
import re

from solver.symbolic.language.cues import (
    AFTER_A_BARE_COUNT,
    AFTER_A_DAY,
    AFTER_A_FRACTION,
    AFTER_AN_AMOUNT,
    BETWEEN_DAYS,
    OPENS_A_SPAN,
    OPENS_DAYS,
    PLURAL_VERBS,
    YEAR_PREFIXES,
)
from solver.symbolic.language.numbers import (
    ARTICLES,
    DASHES,
    DECADES,
    DEFINITE,
    MONTHS,
    ONES,
    ORDINALS,
    POSSESSIVES,
    SMALL,
)
from solver.symbolic.language.time import (
    BEFORE_A_DAY,
    BEFORE_A_MONTH,
    BEFORE_A_YEAR,
    BEFORE_AN_AMOUNT,
    DATED_PLURALS,
    DATING,
    ERAS,
    MONTHS_THAT_ARE_WORDS,
    PARTS_OF_A_DECADE,
    QUARTERS_AND_HALVES,
    SIZES,
)
from solver.symbolic.reader.cardinals import below_hundred
from solver.symbolic.reader.clocks import MAY_FOLLOW_AN_HOUR, clock_at, spoken_clock
from solver.symbolic.reader.cursor import Cursor, UnreadError, exactly, spanning
from solver.symbolic.reader.units import is_money, named, unit_at
from solver.symbolic.reading import Date, Interval, Mention

_DAY = re.compile(r"([0-3]?[0-9])(?:st|nd|rd|th)?")
_DECADE = re.compile(r"([12][0-9][0-9]0|[1-9]0)'?s")
_NUMERIC_DATE = re.compile(r"([0-9]{1,4})([-/.])([0-9]{1,2})\2([0-9]{4}|[0-9]{1,2})(?![0-9]|[-/.][0-9])")
_DAY_MONTH_YEAR = re.compile(r"[0-3]?[0-9]([-/])([A-Za-z]{3,9})\1([0-9]{4}|[0-9]{2})\b")
_TWO_PARTS = re.compile(r"([0-3]?[0-9])/((?:19|20)[0-9]{2}|[0-3]?[0-9])(?![0-9/]|[.,][0-9])")
_FISCAL = re.compile(r"\D+(\d+)(?:-(\d+))?")
_LAST_SHORT_YEAR = 49  # "49" is 2049, and "50" is 1950
_LONGEST_SHORT_SPAN = 30  # "1998-05" is a span of years, and "2024-03" is a month


def time_at(c: Cursor, i: int) -> Mention | None:
    """Read the time that starts with the digits at token `i`."""
    token, following = c.words[i].lower, c.words[i + 1].lower
    if following in MAY_FOLLOW_AN_HOUR and (clock := clock_at(c, i)):
        return clock
    if (following in ("/", "-") or token.count(".") == 2) and (date := _numeric_date(c, i)):
        return date
    if (following in MONTHS or following in AFTER_A_DAY) and (date := _day_first(c, i)):
        return date
    if token[-1] == "s":
        return decade_at(c, i)
    if token[-1].isalpha():
        return _century(c, i)
    if following in ERAS and token.isdecimal() and len(token) <= 5 and c.words[i + 1].is_title:
        return exactly("year", ERAS[following] * int(token), i, i + 2)
    if len(token) == 2 and token.isdecimal() and _opens_short_year(c, i):
        return _years(_full_year(token), *_end_of_span(c, i, _full_year(token)), first=i)
    return _year(c, i) if len(token) == 4 else None


def _opens_short_year(c: Cursor, i: int) -> bool:
    """Whether two digits are a year, as in "FY 19", "Q3 '24" and "class of '99"."""
    if c.words[i - 1].lower != "'":
        return c.words[i - 1].lower == "fy"
    before = c.words[i - 2].lower
    is_quoted = c.words[i + 1].lower == "'" or not (c.words[i + 1].is_stop or c.words[i + 1].is_punct)
    return before in QUARTERS_AND_HALVES or before == "fy" or (before in BEFORE_A_MONTH and not is_quoted)


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


def _years(year: int, end: int | None, last: int, first: int) -> Mention:
    return exactly("year", year, first, last) if end is None else spanning("year", Interval(year, end), first, last)


def fiscal_year(c: Cursor, i: int) -> Mention | None:
    """Read "FY19", "FY2018-19", or the year of "3Q24". The quarter stays a word, so that two quarters differ."""
    match = _FISCAL.fullmatch(c.words[i].lower)
    is_quarter = c.words[i].lower[0] in "qh"
    if not match or (is_quarter and not (c.glued(i) and c.words[i - 1].lower in ("1", "2", "3", "4"))):
        return None
    year = _full_year(match[1])
    if match[2] and _full_year(match[2]) > year:
        return _years(year, _full_year(match[2]), i + 1, i)
    return _years(year, *_end_of_span(c, i, year), first=i)


def _year_number(c: Cursor, i: int) -> int | None:
    token = c.words[i].lower
    return int(token) if len(token) == 4 and token.isdecimal() and 1000 <= int(token) < 2200 else None


def _year(c: Cursor, i: int) -> Mention | None:
    year = _year_number(c, i)
    if year is None:
        return None
    end, last = _end_of_span(c, i, year)
    if end and end - year > _LONGEST_SHORT_SPAN and len(c.words[i + 2].lower) == 2 and c.glued(i + 2):
        return _date(Date(year, end % 100, None), i, last) or _years(year, end, last, i)
    is_year = not _is_measured(c, i, last, year) and (end == year + 1 or _reads_as_year(c, i, last, year))
    return _years(year, end, last, i) if is_year else None


def _is_measured(c: Cursor, i: int, last: int, year: int) -> bool:
    """Whether a unit or its like follows, though not as in "in 2019 dollars" or "in 2019 more than 40 left"."""
    is_dated = year > 1900 and c.words[i - 1].lower in ("in", "constant")
    if found := unit_at(c, c.past(last, "-")):
        return not (is_dated and is_money(found[0]))
    following = c.words[last].lower
    return following in AFTER_AN_AMOUNT and not (is_dated and following == "more")


def _reads_as_year(c: Cursor, i: int, last: int, year: int) -> bool:
    before, following = c.words[i - 1], c.words[last]
    if before.lower in ("about", "around") and c.words[i - 2].lower in (*BEFORE_A_YEAR, "from"):
        return not following.is_plural
    if before.lower in BEFORE_A_YEAR or (before.lower == "-" and c.words[i - 2].lower in YEAR_PREFIXES):
        return year >= 1800 or not following.is_plural
    if before.lower in ARTICLES or before.lower == "the" or before.lower in POSSESSIVES:
        is_a_size = following.lower in SIZES and not c.words[last + 1].is_stop and not c.words[last + 1].is_punct
        return not is_a_size and (year >= 1900 or not following.is_plural)
    is_dated = following.lower in DATED_PLURALS or (not following.is_stop and c.words[last + 1].lower in DATED_PLURALS)
    if is_dated and 1980 < year < 2050 and year != 2000 and before.lemma not in BEFORE_AN_AMOUNT:
        return True
    describes = not (following.is_stop or following.is_punct or following.is_title)
    if following.is_plural or (describes and c.words[last + 1].is_plural) or before.lemma in BEFORE_AN_AMOUNT:
        return False
    if _stands_for_things(c, i, last):
        return False
    if 1800 <= year <= 2100 or (before.lower == "by" and i - 1 == c.sentence):
        return True
    if before.lower in OPENS_A_SPAN:  # Amounts are more often round than years are.
        return year % 10 != 0 or (_year_number(c, i + 2) or 0) % 10 != 0
    opening = _year_number(c, i - 2) if before.lower in ("to", "and") else None
    return opening is not None and (opening % 10 != 0 or (year % 10 != 0 and c.floor == i - 1))


def _stands_for_things(c: Cursor, i: int, last: int) -> bool:
    """A count may leave out its noun: "used 1874 of them", "sold 1874.", "1874 are red", "and 1874 on Monday"."""
    before, following = c.words[i - 1], c.words[last]
    if last > i + 1 or following.lower == "'s":
        return False
    if following.lower == "of":
        return c.words[last + 1].lower in DEFINITE or c.words[last + 1].lower == "them"
    if i == c.sentence or before.lower in ("and", "but"):
        follows_a_year = any(_year_number(c, at) for at in range(max(i - 3, 0), i))
        goes_on = PLURAL_VERBS if i == c.sentence else AFTER_A_BARE_COUNT
        return following.lower in goes_on and not follows_a_year
    is_verb = before.lemma != before.lower and not (before.is_plural or before.is_stop or before.is_title)
    return is_verb and before.lemma not in DATING and (following.is_stop or following.is_punct)


def _end_of_span(c: Cursor, i: int, year: int) -> tuple[int | None, int]:
    """Read the end of "1914–1918" or "2019/20". "Between 1914 and 1918" stays two years, each of which may matter."""
    token = c.words[i + 2].lower
    if (c.words[i + 1].lower in DASHES or c.words[i + 1].lower == "/") and token.isdecimal() and len(token) in (2, 4):
        end = int(token) if len(token) == 4 else year + (int(token) - year) % 100
        if year < end < 2200:
            return end, i + 3
    return None, i + 1


def spoken_time(c: Cursor, i: int) -> Mention | None:
    return spoken_clock(c, i) or _spoken_year(c, i) or _century(c, i)


def _century(c: Cursor, i: int) -> Mention | None:
    """Read "the 19th century" in its everyday sense, as the years 1800 to 1899."""
    j = c.past(i + 1, "-")
    word = c.words[i].lower
    if c.words[j].lower != "century" or c.words[j + 1].lower in ERAS:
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
    part = PARTS_OF_A_DECADE.get(c.words[j].lower) if j >= c.floor else None
    first, before = (j, c.words[j - 1].lower) if part else (i, c.words[j].lower)
    low, high = part or (0, 9)
    if start < 100 and before in POSSESSIVES:
        age = spanning("measure", Interval(start + low, start + high + 1, True, False), first, i + 1)
        age.unit = named("year")
        return age
    if start < 100 and before != "the" and c.words[i - 1].lower != "'":
        return None
    size = 10 if start % 100 == 0 and start < 1900 and start >= 100 else 1  # "the 1800s" are a century
    start += 1900 if start < 100 else 0
    return spanning("year", Interval(start + low * size, start + (high + 1) * size - 1), first, i + 1)


def _day_number(c: Cursor, i: int) -> int | None:
    match = _DAY.fullmatch(c.words[i].lower)
    return int(match[1]) if match and 1 <= int(match[1]) <= 31 else None


def _day_first(c: Cursor, i: int) -> Mention | None:
    """Read "4 July", "4th of July 1990", "11-Jun-2012", "17-20 May", or the first day of "3 and 4 May"."""
    day = _day_number(c, i)
    if day is None:
        return None
    if (match := _DAY_MONTH_YEAR.match(c.text, c.starts[i])) and match[2].lower() in MONTHS:
        return _date(Date(_full_year(match[3]), MONTHS[match[2].lower()], day), i, c.token_after(i, match.end()))
    end = _day_number(c, i + 2) if c.words[i + 1].lower in AFTER_A_DAY else None
    j = c.past(i + 3 if end else i + 1, "of")
    month = MONTHS.get(c.words[j].lower)
    if month is None or (end and end <= day):
        return None
    year, last = _year_after(c, j + 1)
    if not (year or _is_month(c, j, i)):
        return None
    if end and c.words[i + 1].lower == "and":
        return _date(Date(year, month, day), i, i + 1) if _opens_days(c, i) else None
    if end and c.words[i + 1].lower == "to" and not _opens_days(c, i):
        return None
    return _days(Date(year, month, day), end, i, last)


def _opens_days(c: Cursor, i: int) -> bool:
    return c.words[i - 1].lower in OPENS_DAYS


def _is_month(c: Cursor, i: int, first: int) -> bool:
    """Whether a month's name is sure to be one, in a date that starts at token `first` and has no year."""
    word = c.words[i]
    return word.is_title or word.lower not in MONTHS_THAT_ARE_WORDS or c.words[first - 1].lower in BEFORE_A_DAY


def month_first(c: Cursor, i: int) -> Mention | None:
    """Read "March 15, 2020", "March 15-17" or "March 2020". A month alone is a word like any other."""
    month = MONTHS[c.words[i].lower]
    j = c.past(i + 1, ".") if len(c.words[i].lower) <= 4 else i + 1
    day = _day_number(c, j)
    end = _last_day(c, j, day) if day else None
    year, last = _year_after(c, j + 3 if end else j + 1 if day else c.past(c.past(j, "of"), "-"))
    if year is None and (day is None or not _is_month(c, i, i) or _counts(c, i, last)):
        return None
    return _days(Date(year, month, day), end, i, last)


def _counts(c: Cursor, month: int, i: int) -> bool:
    """Whether the number before token `i` is an amount: "in May 12 cars left", but not "the May 12 attacks"."""
    if unit_at(c, i) or (c.words[i].lower in AFTER_AN_AMOUNT and c.words[i].lower != "/"):
        return True
    before = c.words[month - 1].lower
    is_day = before in DEFINITE or before in BEFORE_A_DAY or not c.words[i - 1].lower.isdecimal()
    return c.words[i].is_plural and not is_day


def _last_day(c: Cursor, i: int, day: int) -> int | None:
    """Read the 20 of "May 17-20" or "between May 17 and 20", given the first day at token `i`."""
    link, end, following = c.words[i + 1].lower, _day_number(c, i + 2), c.words[i + 3]
    is_linked = link in BETWEEN_DAYS or (link == "and" and "between" in (word.lower for word in c.before(i, 3)))
    if not is_linked or end is None or end <= day or following.lower in MONTHS or following.lower == ":":
        return None
    is_amount = following.is_plural or following.lower in AFTER_AN_AMOUNT or unit_at(c, i + 3)
    return None if is_amount or (link == "to" and not _opens_days(c, i - 1)) else end


def _days(date: Date, end: int | None, first: int, last: int) -> Mention | None:
    start = _date(date, first, last)
    finish = _date(date._replace(day=end), first, last) if end else None
    if start and finish:
        start.value, start.bound, start.interval = None, "range", Interval(start.value, finish.value)
        start.date = date._replace(day=None)
    return start


def _year_after(c: Cursor, i: int) -> tuple[int | None, int]:
    j = c.past(i, ",")
    year = _year_number(c, j)
    return (year, j + 1) if year and not (j > i and year < 1800 and c.words[j + 1].is_plural) else (None, i)


def _numeric_date(c: Cursor, i: int) -> Mention | None:
    match = _NUMERIC_DATE.match(c.text, c.starts[i])
    if not match:
        return _two_part_date(c, i)
    first, second = int(match[1]), int(match[3])
    last = c.token_after(i, match.end())
    if len(match[1]) == 4:
        return _date(Date(first, second, int(match[4])), i, last)
    if len(match[4]) != 4 and (match[2] != "/" or len(match[4]) != 2):  # "5-6-1" is a team's record
        return None
    year = _full_year(match[4])
    if first != second and 0 < first <= 12 and 0 < second <= 12:
        c.warn("ambiguous_date", i, last, "may have the day or the month first, so only its year was read")
        return exactly("year", year, i, last)
    return _date(Date(year, min(first, second), max(first, second)), i, last)


def _two_part_date(c: Cursor, i: int) -> Mention | None:
    """Read "in 11/2025" and "on 11/28", which anywhere else are fractions."""
    match = _TWO_PARTS.match(c.text, c.starts[i])
    before, following = c.words[i - 1].lower, c.words[i + 3]
    if not match or following.lower in AFTER_A_FRACTION or not (following.is_stop or following.is_punct):
        return None
    first, second = int(match[1]), int(match[2])
    if second > 31:
        return _date(Date(second, first, None), i, i + 3) if before in BEFORE_A_MONTH else None
    if before not in BEFORE_A_DAY:
        return None
    if first != second and max(first, second) <= 12:
        raise UnreadError(i, i + 3)
    return _date(Date(None, min(first, second), max(first, second)), i, i + 3)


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
