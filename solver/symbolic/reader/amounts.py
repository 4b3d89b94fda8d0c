"""A number with what belongs to it: sign, currency, unit and counted noun."""

from fractions import Fraction

from solver.symbolic.language.cues import (
    AFTER_A_COMPOUND,
    AFTER_A_HEIGHT,
    AFTER_A_PRICE,
    ALWAYS_SCALES,
    BEFORE_A_PLUS_SIGN,
    BEFORE_A_RESULT,
    BEFORE_A_SPACED_MINUS,
    CONTINUES_AN_AMOUNT,
    HAVE_SMALL_CHANGE,
    IN_A_REMARK,
    IN_PIECES,
    LOSSES,
    MONEY_SYMBOLS,
    OPENS_A_LATE_QUANTIFIER,
    PLURAL_PRONOUNS,
)
from solver.symbolic.language.numbers import (
    ABBREVIATIONS,
    AFTER_MILLIONS,
    ARTICLES,
    BEFORE_AN_AGE,
    BEFORE_MILLIONS,
    DASHES,
    DEFINITE,
    MINUS,
    MULTIPLIER_ENDINGS,
    PREPOSITIONS,
    SCALE_LETTERS,
    SCALE_SUFFIXES,
    SCALES,
)
from solver.symbolic.language.quantifiers import AFTER_A_DIFFERENCE, BEFORE_A_DIFFERENCE, BEFORE_AN_EXTRA_UNIT, PAYING
from solver.symbolic.language.units import CURRENCIES, LETTER_SIGNS, SCALED_CODES
from solver.symbolic.language.wordlists import phrases
from solver.symbolic.reader.cardinals import Number, and_a_part, apply_scales
from solver.symbolic.reader.cursor import Cursor, exactly
from solver.symbolic.reader.exact import ratio, tidy
from solver.symbolic.reader.idioms import as_multiple
from solver.symbolic.reader.numbers import number_at
from solver.symbolic.reader.quantifiers import quantifier_after
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reader.units import is_money, named, unit_at
from solver.symbolic.reading import Exact, Interval, Mention, Unit

SIGNS = {phrase: code for code, (signs, _) in CURRENCIES.items() for phrase in phrases(signs)}
SIGNS |= {(code.lower(),): code for code in CURRENCIES if code != "TRY"}
SIGNS |= {(code.lower(), "$"): code for code in CURRENCIES if code != "TRY"}
SIGN_ENDS = frozenset(phrase[-1] for phrase in SIGNS) | {letter.lower() for letter in LETTER_SIGNS}
_SHARES: dict[tuple[str, ...], tuple[str, Exact]] = {
    **dict.fromkeys(phrases("percentage points, percentage point, percent points, % points, pp, ppt"), ("points", 1)),
    **dict.fromkeys(phrases("percentage-point, percentage-points, pct points, per cent points, ppts"), ("points", 1)),
    **dict.fromkeys(
        phrases("basis points, basis point, basis-point, basis-points, bps, bp"), ("points", Fraction(1, 100))
    ),
    **dict.fromkeys(phrases("%, percent, per cent, per - cent, per-cent, pct, percents, pc, p.c."), ("percent", 1)),
    **dict.fromkeys(phrases("‰, per mille"), ("percent", Fraction(1, 10))),
}
SHARE_STARTS = frozenset(phrase[0] for phrase in _SHARES)
# The smaller units that may follow a larger one in a single amount: "6 ft 9 in".
_SMALLER = {
    "year": "month week day", "month": "week day", "week": "day", "day": "hour minute", "hour": "minute second",
    "minute": "second", "mile": "yard foot", "yard": "foot inch", "foot": "inch", "stone": "pound", "pound": "ounce",
    "kilometer": "meter", "meter": "centimeter", "centimeter": "millimeter", "kilogram": "gram", "liter": "milliliter",
    "USD": "cent", "EUR": "cent", "GBP": "penny", "INR": "paisa",
}  # fmt: skip
_UNSAID = {"foot": "inch", "stone": "pound", "meter": "centimeter"}  # "six foot two", "11 stone 4"
_RACES = (100, 200, 400, 800, 1500)  # "100m runners" are not a hundred million


def amount(c: Cursor, number: Number, after_money: bool = False) -> Mention:
    """Read what belongs to a number. `after_money` says that it may end a range that starts with a sum."""
    m = exactly("ordinal" if number.is_ordinal else "number", number.value, number.first, number.last)
    if number.is_ordinal:
        if c.words[m.first].lower[-2:] == "st" and c.words[m.last + 1].lemma in ("lb", "lbs"):  # "11st 4lb"
            _take_measure(c, m, named("stone"), m.last)
        return m
    m.step, m.parts = number.step, number.parts
    before = c.words[m.first - 1].lower
    if before in MINUS:
        _take_minus(c, m)
    elif before == "(" and _brackets_a_figure(c, m):  # "$(5) million"
        number.last += 1
        apply_scales(c, number)
        m.value, m.step = number.value, number.step
        _take_brackets(c, m, number.last)
    if c.words[m.first - 1].lower in SIGN_ENDS and take_currency(c, m) and c.words[m.first - 1].lower in MINUS:
        _take_minus(c, m)
    if c.words[m.first - 1].lower == "+" and _is_plus_sign(c, m.first - 1):
        m.first -= 1
    if c.words[m.last].lower in SCALE_LETTERS and number.scale == 1 and (after_money or _is_scale_letter(c, m)):
        number.multiply(SCALE_LETTERS[c.words[m.last].lower], m.last + 1)
        _set_value(m, -number.value if m.value is not None and m.value < 0 else number.value)
        m.step, m.last, m.number_last = number.step, number.last, number.last
    take_unit(c, m)
    if m.kind != "measure" and number.scale == 1 and (scale := _take_money_scale(c, m)) > 1:
        number.multiply(scale, number.last)
        _set_value(m, tidy((m.value or 0) * scale))
        m.step = number.step
    if c.words[m.last].lower == ")" and m.kind in ("money", "percent") and _brackets_a_result(c, m):  # "($5 million)"
        _take_brackets(c, m, m.last + 1)
    return m


def _set_value(m: Mention, value: Exact) -> None:
    m.value, m.interval = value, Interval(value, value)


def _take_money_scale(c: Cursor, m: Mention) -> int:
    """Take in the ending of "90 USD million" or "65 MEUR", or the start of "MEUR 65". Return the scale, or 1."""
    following = c.words[m.last].lower
    if m.kind == "number":
        if found := SCALED_CODES.get(following):
            m.last += 1
        elif m.first > c.floor and (found := SCALED_CODES.get(c.words[m.first - 1].lower)):
            m.first -= 1
        else:
            return 1
        m.kind, m.unit = "money", named(found[0])
        return found[1]
    if m.kind != "money" or m.last == m.number_last or (c.words[m.last - 1].lower,) not in SIGNS:
        return 1
    scale = SCALES.get(following) or SCALE_SUFFIXES.get(following) or (10**6 if following == "m" else 1)
    m.last += scale > 1
    return scale


def _is_plus_sign(c: Cursor, i: int) -> bool:
    """Tell the sign of "(+30%)" from the sum in "2 +3"."""
    opens = not c.glued(i) or c.words[i - 1].lower in BEFORE_A_PLUS_SIGN
    return c.glued(i + 1) and opens and (i > c.floor or i == 0)


def _take_minus(c: Cursor, m: Mention) -> None:
    i = m.first - 1
    before = c.words[i - 1]
    if i < c.floor or m.value is None or (before.role in (DIGITS, NUMBER_WORD) and i == c.floor):
        return
    if c.words[i].lower in ("minus", "negative"):
        is_sign = i != c.floor or i == 0
    elif before.lower == "minus" and c.words[i].lower == "-" and c.glued(i):  # "minus-40"
        i, is_sign = i - 1, i > c.floor
    elif c.words[i].lower == "—":  # more often a break in the sentence
        is_sign = c.glued(i + 1) and not c.glued(i) and before.is_stop
    elif c.glued(i + 1):
        is_sign = not c.glued(i) or (before.is_punct and before.lower not in (")", "%"))
    else:
        is_sign = c.words[i].lower == "−" or before.lemma in BEFORE_A_SPACED_MINUS
    if is_sign:
        m.first = i
        _set_value(m, -m.value)


def _brackets_a_figure(c: Cursor, m: Mention) -> bool:
    """Whether the digits alone are in accountants' brackets, with their currency, scale or "%" outside."""
    if c.words[m.last].lower != ")" or c.words[m.first].role != DIGITS:
        return False
    following = c.words[m.last + 1].lower
    return c.words[m.first - 2].lower in MONEY_SYMBOLS or (
        (following == "%" or following in SCALES) and _brackets_a_result(c, m)
    )


def _brackets_a_result(c: Cursor, m: Mention) -> bool:
    """Whether the brackets hold what the sentence needs, and so are no aside: "net income was ($5)"."""
    if c.words[m.first - 1].lower != "(" or m.first - 2 < c.floor or c.words[m.number_first].role != DIGITS:
        return False
    nearby = c.words[max(c.sentence, m.first - 6) : m.first]
    is_signed = (m.value or 0) <= 0 or any(word.lemma in LOSSES for word in nearby)
    return c.words[m.first - 2].lemma in BEFORE_A_RESULT and not is_signed


def _take_brackets(c: Cursor, m: Mention, last: int) -> None:
    m.first, m.last = m.first - 1, last
    _set_value(m, -(m.value or 0))
    c.warn("ambiguous_number", m.first, last, "was read as negative, as brackets are in accounts")


def take_currency(c: Cursor, m: Mention) -> bool:
    """Take in the sign or code before a mention: "$", "US $", "Rs.", "EUR"."""
    i = m.first
    if c.words[i - 1].lower not in SIGN_ENDS:
        return False
    if c.words[i - 1].text in LETTER_SIGNS and c.glued(i) and i > c.floor:
        m.first, m.kind, m.unit = i - 1, "money", named(LETTER_SIGNS[c.words[i - 1].text])
        return True
    for first in (i - 2, i - 1):
        code = SIGNS.get(tuple(c.words[k].lower for k in range(first, i))) if first >= c.floor else None
        # In "a $5 note", the "a" is not Australia's.
        if (
            code
            and (i - first == 1 or len(c.words[first].text) > 1 or c.glued(first + 1))
            and c.words[first].text != "us"
        ):
            m.first, m.kind, m.unit = first, "money", named(code)
            return True
    return False


def _is_scale_letter(c: Cursor, m: Mention) -> bool:
    """Whether the "m" of "5m" is millions: it is in "$5m", "5M" and "5m viewers"."""
    letter, following = c.words[m.last], c.words[m.last + 1]
    opens_range = (following.lower in DASHES or following.lower == "to") and c.words[m.last + 2].role == DIGITS
    if c.words[m.number_first].role != DIGITS or (following.lower == "-" and not opens_range and m.kind != "money"):
        return False
    if m.kind == "money" or letter.text == "M" or letter.lower in ALWAYS_SCALES:
        return True
    if letter.text in ("B", "b", "T"):
        return c.glued(m.last) or following.is_punct
    if letter.text != "m":
        return False
    last = m.last + 3 if opens_range and c.words[m.last + 3].text == "m" else m.last  # "5m-7m viewers"
    if unit_at(c, last + 1) or any(word.lower in BEFORE_MILLIONS for word in c.before(m.first, 4)):
        return True
    return c.glued(last) and _counts_things(c, last + 1) and (m.value not in _RACES or not following.is_plural)


def _counts_things(c: Cursor, i: int) -> bool:
    """Whether token `i` starts "viewers", "new homes", "of them" or "of its kettles", and not "of rope"."""
    word, following = c.words[i], c.words[i + 1]
    if word.lower != "of":
        return word.is_plural or (word.lower in AFTER_MILLIONS and following.is_plural)
    if following.lower in PLURAL_PRONOUNS:
        return True
    head = c.words[i + 2]
    is_plural = head.is_plural or (not head.is_stop and not head.is_punct and c.words[i + 3].is_plural)
    return following.lower in DEFINITE and is_plural


def take_unit(c: Cursor, m: Mention) -> None:
    """Take in whatever says what the number measures, and set the mention's kind."""
    i = c.past(m.last, "-")
    word = c.words[i].lower
    if m.kind == "number" and word in MULTIPLIER_ENDINGS and as_multiple(c, m):
        return
    late = quantifier_after(c, m.last) if word in OPENS_A_LATE_QUANTIFIER and m.value is not None else None
    if late and (unit_at(c, late[0]) or c.words[late[0]].lower in SHARE_STARTS):  # "5 or more miles"
        m.last, c.pending = late
        i, word = m.last, c.words[m.last].lower
    if m.parts and word in ARTICLES and _take_share(c, m, i + 1):  # "half a percentage point"
        return
    if word in SHARE_STARTS and m.unit is None and _take_share(c, m, i):
        return
    if m.parts or m.kind == "vague":  # "half an hour", "three quarters of a mile", "hundreds of miles"
        j = c.past(i, "of")
        i = c.past(j + 1, "-") if c.words[j].lower in ARTICLES else j
    elif word in BEFORE_AN_EXTRA_UNIT:
        _note_unit_after_word(c, m, i + 1)
        return
    found = unit_at(c, i) or (c.words[i].is_punct and (_bracketed_unit(c, i) or _tick(c, i)))
    if found and (m.unit is None or is_money(found[0]) or found[0].name == "pound"):
        _take_measure(c, m, *found)
    elif word == "below" and c.words[i + 1].lower == "zero" and m.kind == "number":
        _take_measure(c, m, named("degree"), i)
    elif m.kind == "number" and (c.words[m.first - 1].lower in BEFORE_AN_AGE or c.matches(m.first - 2, "age", "of")):
        m.kind, m.unit = "measure", named("year")


def _note_unit_after_word(c: Cursor, m: Mention, i: int) -> None:
    """Note the unit of "3 more miles". The phrase ends before "more", which the rules have to see."""
    found = unit_at(c, i)
    if found and m.unit is None:
        m.unit = found[0]
        m.kind = "money" if is_money(m.unit) else "measure"
        m.outside += tuple(range(i, found[1]))


def _take_share(c: Cursor, m: Mention, i: int) -> bool:
    if c.words[i].lower == "pc" and (c.words[i].is_title or (not c.glued(i) and c.words[i + 1].lower in IN_PIECES)):
        return False
    for phrase, (kind, factor) in _SHARES.items():
        if c.words[i].lower == phrase[0] and c.matches(i, *phrase):
            m.kind, m.last, m.parts = kind, i + len(phrase), None
            if m.value is not None:
                m.step = tidy((m.step or int(m.value.denominator == 1)) * factor)
                _set_value(m, tidy(m.value * factor))
            return True
    return False


def _bracketed_unit(c: Cursor, i: int) -> tuple[Unit, int] | None:
    found = unit_at(c, i + 1) if c.words[i].lower in ("(", "[") else None
    return (found[0], found[1] + 1) if found and c.words[found[1]].lower in (")", "]") else None


def _tick(c: Cursor, i: int) -> tuple[Unit, int] | None:
    """Read the marks of 5'11", unless they may close a quotation."""
    mark = c.words[i].lower
    if mark not in ("'", '"') or not c.glued(i) or c.words[i - 1].role != DIGITS:
        return None
    if mark == "'":
        return (named("foot"), i + 1) if c.words[i + 1].role == DIGITS else None
    opened = c.text.count('"', max(0, c.starts[i] - 200), c.starts[i]) % 2
    return (named("inch"), i + 1) if c.words[i - 2].lower == "'" or not opened else None


def _take_measure(c: Cursor, m: Mention, unit: Unit, last: int) -> None:
    if unit.name == "pound" and c.words[last - 1].lemma == "pound" and _pounds_are_money(c, m, last):
        unit = named("GBP")
    if m.unit is None or m.unit.name == "USD":
        m.unit = unit
    m.last, m.parts = last, None
    if m.kind != "vague":
        m.kind = "money" if is_money(m.unit) else "measure"
    if m.value is None:
        return
    part, end = and_a_part(c, m.last)
    if part and not unit_at(c, end):  # "an hour and a half"
        _set_value(m, m.value + part)
        m.last = end
    while m.unit.name in _SMALLER and _take_smaller(c, m):
        pass
    if c.words[m.last].lower == "below" and c.words[m.last + 1].lower in ("zero", "0"):
        _set_value(m, -m.value)
        m.last += 2
        if m.unit.name == "degree" and (scale := unit_at(c, m.last)):
            m.unit, m.last = scale


def mark_difference(c: Cursor, m: Mention) -> None:
    """Drop the scale's zero from a change of temperature: a rise of 10 °C is one of 18 °F, not 50 °F."""
    before = c.words[m.first - 2 if c.words[m.first - 1].lower == "of" else m.first - 1]
    if m.unit and (before.lemma in BEFORE_A_DIFFERENCE or c.words[m.last].lower in AFTER_A_DIFFERENCE):
        m.unit = m.unit._replace(offset=0)


def _pounds_are_money(c: Cursor, m: Mention, last: int) -> bool:
    if m.kind == "money":
        return True
    nearby = c.words[max(c.sentence, m.first - 4) : m.first]
    return c.words[last].lower != "of" and any(word.lemma in PAYING for word in nearby)


def _take_smaller(c: Cursor, m: Mention) -> bool:
    """Add the next part of "2 hours 24 minutes", "5 dollars and 20 cents" or "six foot two"."""
    i = c.past(m.last, ".") if c.words[m.last - 1].lower in ABBREVIATIONS else m.last
    has_comma = c.words[i].lower == ","
    i = c.past(c.past(i + has_comma, "and"), "-")
    if c.words[i].role not in (DIGITS, NUMBER_WORD) or m.unit is None or not isinstance(m.value, int):
        return False
    number = number_at(c, i)
    if number is None or number.is_ordinal:
        return False
    j = c.past(number.last, "-")
    found = unit_at(c, j) or _tick(c, j)
    if found is None and i == m.last and _is_unsaid(c, m.unit, j):
        found = named(_UNSAID[m.unit.name]), c.past(j, "in") if c.words[i - 1].lower == "ft" else number.last
    elif m.unit.name == "hour" and c.words[j].lower == "m":  # "1h30m"
        found = named("minute"), j + 1
    elif found is None and not has_comma and _is_small_change(c, m, number):
        if m.unit.name == "pound":
            m.kind, m.unit = "money", named("GBP")
        found = named(_SMALLER[m.unit.name]), number.last
    if found is None or found[0].name not in _SMALLER[m.unit.name].split():
        return False
    per_larger = ratio(m.unit.factor, found[0].factor)
    if number.value >= per_larger or (has_comma and _comma_separates(c, m, *found)):
        return False
    rest = -number.value if m.value < 0 else number.value
    if is_money(m.unit):
        _set_value(m, tidy(m.value + ratio(rest, per_larger)))
    else:
        _set_value(m, tidy(m.value * per_larger + rest))
        m.unit = found[0]
    m.last, m.step = found[1], number.step
    return True


def _comma_separates(c: Cursor, m: Mention, smaller: Unit, end: int) -> bool:
    """Whether "2 hours, 30 minutes", which ends at token `end`, is two amounts: items of a list, or of two clauses."""
    is_fronted = c.words[c.sentence].lower in PREPOSITIONS and m.first - c.sentence <= 3 and not c.words[end].is_punct
    is_remark = c.words[end + 1].lower in IN_A_REMARK and not c.words[end].is_punct
    is_listed = 0 < c.floor == m.first - 1 and c.words[c.floor].lower == ","
    if is_fronted or is_remark or is_listed or is_money(smaller):
        return True
    i = c.past(c.past(c.past(end, ","), "and"), "or")
    item = number_at(c, i) if c.words[i].role in (DIGITS, NUMBER_WORD) else None
    unit = unit_at(c, item.last) if item else None
    if unit and unit[0].dimension == smaller.dimension:
        return unit[0].factor >= smaller.factor
    following = c.words[end]  # "ran for 2 hours, 30 minutes on foot" goes on to say something of the second amount
    if following.is_punct or following.lower in AFTER_A_COMPOUND or not following.text:
        return False
    return c.words[m.last + 1].lower == "and" or following.lower not in CONTINUES_AN_AMOUNT


def _is_unsaid(c: Cursor, larger: Unit, i: int) -> bool:
    """Whether the smaller unit that would stand at token `i` is left to be understood."""
    if larger.name == "foot":
        return not c.words[i].is_plural
    return larger.name in _UNSAID and (c.words[i].is_punct or c.words[i].lower in AFTER_A_HEIGHT)


def _is_small_change(c: Cursor, m: Mention, number: Number) -> bool:
    """Whether the number is the "fifty" of "two dollars fifty", or the 50 of "5 pounds 50"."""
    following = c.words[number.last]
    is_named = c.words[m.last - 1].lemma in HAVE_SMALL_CHANGE
    fewest = 10 if m.kind == "money" else 16  # "weighs 7 pounds 12" is ounces
    if not is_named or not isinstance(number.value, int) or not fewest <= number.value < 100:
        return False
    if number.first > m.last:  # "6 dollars and 40" only where nothing else follows
        return m.kind == "money" and following.lower in (".", "!", "")
    if c.words[number.first].role == DIGITS:
        return following.lower in AFTER_A_PRICE
    return following.is_punct or following.is_stop
