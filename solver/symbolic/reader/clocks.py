"""Times of day, as minutes since midnight."""

import re

from solver.symbolic.language.numbers import DASHES, SMALL
from solver.symbolic.language.time import MERIDIEM, PARTS_OF_AN_HOUR
from solver.symbolic.reader.cursor import Cursor, exactly
from solver.symbolic.reading import Mention

_NOON = 720
_HOUR = r"([0-2]?[0-9])(?:[:.]([0-5][0-9]))?"
_CLOCK = re.compile(rf"{_HOUR}(?:\s?([ap])\.?m\b|\s(o['’]clock)|(?![0-9:]))", re.IGNORECASE)
_CLOSING_TIME = re.compile(rf"\s?(?:[-–—]|to|until|till)\s?{_HOUR}\s?([ap])\.?m\b", re.IGNORECASE)
_UNPADDED = r"([01]?[0-9]|2[0-4]):([0-5]?[0-9])"
_OPENING_HOURS = re.compile(rf"{_UNPADDED} ?[-–] ?{_UNPADDED}(?![0-9:])")
MAY_FOLLOW_AN_HOUR = MERIDIEM | DASHES | {":", "to", "until", "till"}


def clock_at(c: Cursor, i: int) -> Mention | None:
    """Read "9:15", "5 p.m.", or either end of "9-5pm" or "11:0-21:0"."""
    match = _CLOCK.match(c.text, c.starts[i])
    if not match:
        return _unpadded(c, i)
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    closing = None if half or not 0 < hour <= 12 else _CLOSING_TIME.match(c.text, match.end())
    if not (half or closing or match[4] or ":" in match[0]) or hour > (12 if half else 24):
        return None
    minutes = _minutes(hour, minute, half or (closing[3] if closing else None))
    if closing and minutes > _minutes(int(closing[1]), int(closing[2] or 0), closing[3]):
        minutes = (minutes + _NOON) % (2 * _NOON)
    return exactly("clock", minutes, i, c.token_after(i, match.end()))


def _minutes(hour: int, minute: int, half: str | None) -> int:
    return hour % 12 * 60 + _NOON * (half.lower() == "p") + minute if half else hour * 60 + minute


def _unpadded(c: Cursor, i: int) -> Mention | None:
    """Alone, "11:0" may be a score. In a pair it is a time."""
    opening = i - 4 if i >= 4 and c.words[i - 1].lower in DASHES else i
    if c.words[i + 1].lower != ":" or not _OPENING_HOURS.match(c.text, c.starts[opening]):
        return None
    hour, minute = c.words[i].lower, c.words[i + 2].lower
    return exactly("clock", int(hour) * 60 + int(minute), i, i + 3) if (hour + minute).isdecimal() else None


def spoken_clock(c: Cursor, i: int) -> Mention | None:
    """Read "five o'clock", "half past five" or "a quarter to six". "Five to six" is more often a range."""
    word, link = c.words[i].lower, c.words[i + 1].lower
    if link == "o'clock" and word in SMALL:
        return exactly("clock", SMALL[word] * 60, i, i + 2)
    minutes = PARTS_OF_AN_HOUR.get((word, link), SMALL.get(word) if link == "past" else None)
    hour = SMALL.get(c.words[i + 2].lower, 0)
    if minutes is None or not 1 <= hour <= 12:
        return None
    return exactly("clock", hour * 60 + minutes, i - (c.words[i - 1].lower == "a" and i > c.floor), i + 3)
