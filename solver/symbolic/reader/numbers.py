"""Whole number phrases: cardinals, with the fractions, ratios and ordinals that are built from them."""

import re

from solver.symbolic.language.cues import (
    AFTER_A_SHARE,
    AFTER_HALF_IN_A_WORD,
    BEFORE_WHOLE_QUARTERS,
    COUNTS_OF_SCORES,
    ENDS_A_LONG_DENOMINATOR,
    HOLDS_COINS,
    PICKS_A_PART,
)
from solver.symbolic.language.numbers import (
    ARTICLES,
    DEFINITE,
    DENOMINATORS,
    MULTIPLIERS,
    NUMBER_WORDS,
    ORDINALS,
    PLURAL_DENOMINATORS,
    PLURAL_MULTIPLIERS,
    SCALE_SUFFIXES,
    SMALL,
    TENS,
)
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.cardinals import Number, apply_scales, below_hundred, cardinal, opens_compound
from solver.symbolic.reader.cursor import Cursor, UnreadError
from solver.symbolic.reader.exact import ratio, tidy
from solver.symbolic.reader.figures import figure, whole
from solver.symbolic.reader.tokens import DIGITS, is_typeset_fraction
from solver.symbolic.reader.units import unit_at
from solver.symbolic.reading import Exact

_ORDINAL = re.compile(r"([\d,]+)(?:st|nd|rd|th)(s?)")
# Digits followed by anything else are the whole number, which spares most numbers the rest of this module.
CONTINUES = (
    NUMBER_WORDS
    | frozenset(PLURAL_MULTIPLIERS | SCALE_SUFFIXES)
    | wordset("- / , and point out in over x × * · times ^ ⁻ score")
)
_MIXED_DENOMINATORS = frozenset([*range(2, 17), 20, 25, 32, 64, 100])


def number_at(c: Cursor, i: int, join_and: bool = True) -> Number | None:
    token, following = c.words[i].lower, c.words[i + 1].lower
    if token.isdecimal() and following not in CONTINUES and not following[:1].isnumeric() and not c.words[i + 1].role:
        return Number(whole(token), i, i + 1)
    top = cardinal(c, i, join_and)
    number = _fraction(c, i, top) or _ordinal(c, i, top)
    if number is None and top is not None:
        number = _ratio(c, top) or _mixed(c, top, join_and) or _scores(c, top) or top
        _reject_run_on(c, number)
    if number is not None and number.parts:
        _scale_fraction(c, number)
    return number


def _fraction(c: Cursor, i: int, top: Number | None) -> Number | None:
    """Read "3/4", "½", "half", "a third" or "five eighths", given the cardinal at `i`."""
    word = c.words[i].lower
    if is_typeset_fraction(word) and (read := figure(word, False)):
        return Number(read.value, i, i + 1, parts=read.value.as_integer_ratio())
    if top and c.words[top.last].lower == "/" and c.words[i].role == DIGITS:
        return _slashed(c, top)
    if word in ("half", "quarter"):
        return _bare_part(c, i)
    if top is None and word not in ARTICLES:
        return None
    count, end = (top.value, top.last) if top else (1, i + 1)
    bottom = _denominator(c, c.past(end, "-"))
    if bottom is None or not isinstance(count, int):
        return None
    size, last, plural = bottom
    if not (_counts_parts(c, i, count, size, last) if plural else _is_one_part(c, i, count, end, last)):
        return None
    return Number(ratio(count, size), i, last, parts=(count, size))


def _slashed(c: Cursor, top: Number) -> Number | None:
    j = top.last + 1
    token = c.words[j].lower
    ordinal = _ORDINAL.fullmatch(token)  # "1/10th"
    bottom = figure(ordinal[1] if ordinal else token, c.decimal_comma) if c.words[j].role == DIGITS else None
    if bottom is None:
        return None
    if bottom.value == 0 or (c.words[j + 1].lower == "/" and c.words[j + 2].role == DIGITS):
        raise UnreadError(top.first, j + 1 if bottom.value == 0 else j + 3)
    return Number(ratio(top.value, bottom.value), top.first, j + 1, parts=(top.value, bottom.value))


def _bare_part(c: Cursor, i: int) -> Number | None:
    """Read "half" and "quarter" with no numerator, but not "the second half", "half-time" or "last quarter"."""
    before = c.words[i - 2 if c.words[i - 1].lower == "-" else i - 1].lower
    j = c.past(i + 1, "-")
    following = c.words[j].lower
    measures = following in MULTIPLIERS or following in ARTICLES or unit_at(c, j) is not None
    if before in ORDINALS or before in PICKS_A_PART:
        return None
    if c.words[i].lower == "quarter":
        if not measures and not (following == "of" and c.words[j + 1].lower in ARTICLES):
            return None
    elif not measures and (j > i + 1 or before in DEFINITE or following in AFTER_HALF_IN_A_WORD):
        return None
    size = DENOMINATORS[c.words[i].lower]
    return Number(ratio(1, size), i, i + 1, parts=(1, size))


def _denominator(c: Cursor, i: int) -> tuple[int, int, bool] | None:
    """Read "fifths", "twenty-fifth" or "ten-thousandths": the size, the end, and whether it is plural."""
    lead = below_hundred(c, i)
    if lead and c.words[c.past(lead.last, "-")].lower in MULTIPLIERS:
        rank = _ordinal(c, i, cardinal(c, i))  # "one hundred and fifth"
        return (int(rank.value), rank.last, False) if rank else None
    j = c.past(lead.last, "-") if lead else i
    word = c.words[j].lower
    size = DENOMINATORS.get(word) or PLURAL_DENOMINATORS.get(word)
    if lead and lead.value in TENS.values() and word in ENDS_A_LONG_DENOMINATOR:
        size = 2 if word == "second" else 1
    if size is None:
        return None
    if lead and lead.value and size >= 100:
        size *= int(lead.value)
    elif lead and size < 10 and lead.value in TENS.values() and word.rstrip("s") in ORDINALS:
        size += int(lead.value)
    elif lead:
        return None
    return size, j + 1, word[-1] == "s"


def _counts_parts(c: Cursor, i: int, count: int, size: int, last: int) -> bool:
    """Whether "three quarters" is a fraction, and not coins, school terms or halves of a game."""
    if c.words[last - 1].lower not in ("quarters", "halves"):
        return True
    if c.words[last - 2].lower == "-" or (
        c.words[last].lower == "of" and count < size and c.words[i - 1].lower not in ORDINALS
    ):
        return True
    if c.words[i].role == DIGITS or c.words[i - 1].lemma in HOLDS_COINS or c.words[i - 2].lemma in ("give", "and"):
        return False
    return count == 3 and c.words[i - 1].lower not in BEFORE_WHOLE_QUARTERS


def _is_one_part(c: Cursor, i: int, count: int, end: int, last: int) -> bool:
    """Whether "a third" is a fraction, and not the start of "a third time" or the end of "the one hundredth"."""
    if c.words[i - 1].lower in DEFINITE and c.words[last - 1].lower != "half" and c.words[end].lower != "-":
        return False
    if count != 1:  # "a two-third majority"
        return c.words[end].lower == "-" and count < 10 and c.words[last - 1].lower not in ("hundredth", "thousandth")
    if c.words[i].lower not in ARTICLES or c.words[last - 1].lower == "half":
        return not (c.words[i].lower in ARTICLES and opens_compound(c, last - 1) and not unit_at(c, last + 1))
    following = c.words[c.past(last, "-")]
    if following.lower in MULTIPLIERS or (c.words[last - 1].lower == "quarter" and unit_at(c, c.past(last, "-"))):
        return True
    if c.words[last].lower == "-":
        return False
    return following.is_stop or following.is_punct or following.lower in AFTER_A_SHARE or following.lower[-2:] == "ed"


def _ordinal(c: Cursor, i: int, lead: Number | None) -> Number | None:
    """Read "21st", "third" or "one hundred and twenty-first", given the cardinal at `i`."""
    if c.words[i].role == DIGITS:
        match = _ORDINAL.fullmatch(c.words[i].lower)
        read = figure(match[1], False) if match and not match[2] else None
        return Number(read.value, i, i + 1, is_ordinal=True) if read else None
    if lead is None:
        value = ORDINALS.get(c.words[i].lower)
        return Number(value, i, i + 1, is_ordinal=True) if value else None
    j = c.past(c.past(lead.last, "and") if lead.value % 100 == 0 else lead.last, "-")
    value = ORDINALS.get(c.words[j].lower)
    if value is None or (value == 2 and c.words[i - 1].lower not in DEFINITE and not _ends_phrase(c, j + 1)):
        return None
    if value >= 100:
        # Only the "five" of "six thousand five hundredth" is multiplied.
        group = lead.value % (1000 if value == 100 else 1000 * value) or lead.value
        return Number(lead.value + group * (value - 1), i, j + 1, is_ordinal=True)
    if lead.value >= 20 and lead.value % (10 if value < 10 else 100) == 0:
        return Number(lead.value + value, i, j + 1, is_ordinal=True)
    return None


def _ends_phrase(c: Cursor, i: int) -> bool:
    return c.words[i].is_punct or c.words[i].lower == "of"


def _ratio(c: Cursor, top: Number) -> Number | None:
    """Read "3 out of 4", "one in every five" or "three over four"."""
    j = c.past(top.last, "-")
    link = c.words[j].lower
    if link == "out" and c.words[c.past(j + 1, "-")].lower == "of":
        j = c.past(j + 1, "-")
    elif link not in ("in", "over"):
        return None
    j = c.past(c.past(j + 1, "-"), "every")
    bottom = cardinal(c, j)
    if bottom is None or bottom.value == 0 or (link != "over" and top.value > bottom.value):
        return None
    if link == "over" and not _ends_phrase(c, bottom.last):
        return None
    if link == "in" and c.words[j - 1].lower != "every" and not _are_odds(c, top.value, bottom):
        return None
    return Number(ratio(top.value, bottom.value), top.first, bottom.last, parts=(top.value, bottom.value))


def _are_odds(c: Cursor, top: Exact, bottom: Number) -> bool:
    """Tell "1 in 5" from "48 in 2012" and "3 in 10 minutes"."""
    token = c.words[bottom.first].lower
    if unit_at(c, bottom.last) or (len(token) == 4 and token.isdecimal() and token != "1000" and token < "2200"):
        return False
    return top == 1 or bottom.value in (3, 4, 5, 10, 20, 100, 1000, 10**4, 10**5, 10**6)


def _mixed(c: Cursor, lead: Number, join_and: bool) -> Number | None:
    """Read "2 1/4", "2½" or "two and fifty-four hundredths"."""
    j = lead.last
    if (c.words[j].lower == "and" and join_and) or (c.words[j].lower == "-" and c.glued(j)):
        j += 1
    if not isinstance(lead.value, int) or not (c.words[j].role or c.words[j].lower in ARTICLES):
        return None
    if c.words[j - 1].lower != "and" and (c.words[j].role != DIGITS or c.words[lead.first].role != DIGITS):
        return None
    warned = len(c.warnings)
    part = _fraction(c, j, cardinal(c, j))
    del c.warnings[warned:]
    if part is None or part.parts is None or part.value >= 1 or c.words[j].lower in ("half", "quarter"):
        return None
    if c.words[j - 1].lower != "and" and part.parts[1] not in _MIXED_DENOMINATORS:  # "grade 3 1/48" is a tally
        return None
    number = Number(tidy(lead.value + part.value), lead.first, part.last)
    apply_scales(c, number)
    return number


def _scores(c: Cursor, lead: Number) -> Number | None:
    """Read "three score and ten"."""
    if c.words[lead.last].lower != "score" or c.words[lead.first].lower not in COUNTS_OF_SCORES:
        return None
    rest = below_hundred(c, lead.last + 2) if c.words[lead.last + 1].lower == "and" else None
    if rest is None and c.words[lead.last + 1].lower != "years":
        return None
    return Number(lead.value * 20 + (rest.value if rest else 0), lead.first, rest.last if rest else lead.last + 1)


def _scale_fraction(c: Cursor, number: Number) -> None:
    """Take in the scale of "half a million" or "three quarters of a billion"."""
    j = c.past(c.past(number.last, "-"), "of")
    k = c.past(c.past(j, "a"), "-")
    if c.words[k].lower in MULTIPLIERS and (k > j or c.words[j - 1].lower != "of"):
        number.multiply(MULTIPLIERS[c.words[k].lower], k + 1, rounded=False)


def _reject_run_on(c: Cursor, number: Number) -> None:
    """Refuse "two fifty", which may be 250, 2.50 or ten to three, and the half-spelled "two.five"."""
    rest = below_hundred(c, number.last) if c.words[number.last - 1].lower in SMALL else None
    if c.words[number.last].lower == "." and c.glued(number.last + 1) and c.words[number.last + 1].text in SMALL:
        raise UnreadError(number.first, number.last + 2)
    if rest and not opens_compound(c, rest.last - 1):
        last = rest.last
        while c.words[last].lower in SMALL or c.words[last].lower in MULTIPLIERS:
            last += 1
        raise UnreadError(number.first, last)
