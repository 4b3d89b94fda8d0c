"""Numbers that are no quantities: names, labels, codes and the pronoun "one"."""

import re

from solver.symbolic.language.cues import (
    AFTER_A_COUNT,
    AFTER_ONE_IN_A_WORD,
    AFTER_THE_PRONOUN,
    BEFORE_A_HOLDER,
    BEFORE_ANOTHER_HOLDER,
    BEFORE_THE_PRONOUN,
    BEFORE_THE_UNIT_SECOND,
    NOT_BEFORE_THE_PRONOUN,
    OCCASIONS,
    PICKS_ONE,
    SHORT_LABELS,
    WORKS,
)
from solver.symbolic.language.numbers import DASHES, DEFINITE, ORDINALS, SMALL
from solver.symbolic.language.quantifiers import ADJECTIVES, GIVING, LABELS, NAMES, NUMBERED_NAMES
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.tokens import DIGITS
from solver.symbolic.reader.units import unit_at
from solver.symbolic.reading import Mention

_SERIAL = r"\d+(?:-\d+){2,}|\d+(?:\.\d+){2,}|\d+(?:/\d+){2,}|0x[\dA-Fa-f]+"
_TELEPHONE = r"\d{3}-(?!\d{3}0)\d{4}\b|\d{3}\) ?\d{3}-\d{4}|(?<=\+)\d{1,3}(?: \d{2,4}){1,3} \d{4,6}\b"
_RACE_TIME = r"\d+(?::\d\d){2}"
_ADDRESS = r"\d{1,5}[A-Za-z]? (?:[A-Z][a-z]+ ){1,2}(?:Street|Road|Avenue|Lane|Boulevard)\b(?! [a-z]+s\b)"
_SET_PHRASE = r"(?:24/7|9/11|50/50)\b(?!/)|40[13] ?\([kb]\)|401[kK]s?\b|501 ?\(c\)(?: ?\(\d\))?|[47][69]ers\b"
_CODE = re.compile("|".join((_SERIAL, _TELEPHONE, _RACE_TIME, _ADDRESS, _SET_PHRASE)))
_URL_ESCAPE = re.compile(r"\d[A-F]")
_LONGEST_HEADLINE = 24  # tokens
_GROUPED = re.compile(r"\d{1,3}(?:\.\d{3})+")
_LABELS = LABELS | NAMES


def code_end(c: Cursor, i: int) -> int | None:
    """Return the end of the code that starts with the digits at token `i`."""
    if c.words[i - 1].lower == "%" and _URL_ESCAPE.match(c.words[i].text):
        return i + 1
    if c.words[i + 1].lower == "-" and c.words[i + 2].is_title and c.words[i + 2].lower in SMALL:  # "7-Eleven"
        return i + 3
    match = _CODE.match(c.text, c.starts[i])
    if not match or _GROUPED.fullmatch(match[0]):
        return None
    return c.token_after(i, match.end())


def ends_a_name(c: Cursor, i: int) -> bool:
    """Whether the digits are those of "S&P 500" or "Russell 2000"."""
    name = c.words[i - 2 if c.words[i - 1].lower == "-" else i - 1].lower
    is_listed = (name, c.words[i].lower) in NUMBERED_NAMES
    return is_listed and c.words[i + 1].lower != "%" and not unit_at(c, i + 1)  # "a hot 100 degrees"


def is_second_score(c: Cursor, m: Mention) -> bool:
    """Whether a number is the 3 of "a 16-3 Green Bay lead", which counts nothing that follows it."""
    return m.first == c.floor + 1 and _joins_scores(c, c.floor) and not c.words[m.last].is_plural


def _joins_scores(c: Cursor, i: int) -> bool:
    return c.words[i].lower in DASHES and c.words[i - 1].lower.isdecimal() and c.words[i + 1].lower.isdecimal()


def _is_headline(c: Cursor) -> bool:
    """Whether the text is one line whose words all have capitals, which then mark no names."""
    if c.size > _LONGEST_HEADLINE or c.words[c.size - 1].lower == ".":
        return False
    words = [word for word in c.words[: c.size] if word.text[:1].isalpha() and not word.is_stop and len(word.text) > 3]
    return len(words) >= 3 and all(word.is_title for word in words)


def is_no_rank(c: Cursor, m: Mention) -> bool:
    """Whether an ordinal is part of a name, the unit in "per second", or the adverb in "at first"."""
    word, before, following = c.words[m.first].lower, c.words[m.first - 1].lower, c.words[m.last]
    if c.words[m.first].is_title and m.first > c.sentence and c.words[m.first - 1].is_title and following.is_title:
        return not _is_headline(c)
    if word == "second" and before in BEFORE_THE_UNIT_SECOND:
        return before in ("per", "/") or following.is_stop or following.is_punct
    return (word == "first" and before == "at" and following.is_stop) or (
        m.first == c.sentence and following.lower == ","
    )


def is_lookalike(c: Cursor, m: Mention) -> bool:
    """Whether a number with no unit or quantifier belongs to a name, or is a pronoun."""
    i = m.first
    word, before, following = c.words[i], c.words[i - 1], c.words[m.last]
    if word.role != DIGITS:
        if word.is_title and i > c.sentence and not word.text.isupper() and not before.is_punct:
            is_in_name = (before.is_title and not before.is_stop) or following.is_title
            if not is_in_name or before.lower in NAMES or not _is_headline(c):
                return is_in_name
        return word.lower == "one" and m.last == i + 1 and _is_pronoun(c, i)
    if c.glued(m.last) and not following.is_punct:  # "3D", "5G"
        return following.is_title or following.lower == "s"
    if before.lower == "-" and c.glued(i) and c.glued(i - 1) and c.words[i - 2].text[-1:].isupper():
        return True
    if before.lower == "." and c.words[i - 2].lower in SHORT_LABELS:
        return True
    if i == c.sentence or m.last > i + 1:
        return False
    counts = following.is_plural or (not following.is_stop and not following.is_punct and c.words[m.last + 1].is_plural)
    if before.lower in _LABELS and before.lower != "no" and not _is_picked(c, i - 1):
        return (before.lower in NAMES and before.is_title) or not (counts or following.lower in ("more", "of"))
    if not before.is_title or _joins_scores(c, m.last):
        return False
    return (_ends_a_title(c, i) if counts else _follows_a_name(c, i)) and not _is_headline(c)


def _is_picked(c: Cursor, i: int) -> bool:
    """Whether it is said already which one is meant, so that the 80 of "on the first day 80" cannot label it."""
    word = c.words[i - 1]
    is_ordinal = word.lower in ORDINALS or (word.role == DIGITS and word.lower[-1].isalpha())
    return not c.words[i].is_title and (is_ordinal or (word.lower in PICKS_ONE and c.words[i].lower in ("day", "week")))


def _ends_a_title(c: Cursor, i: int) -> bool:
    """Whether the digit is a sequel's, as in "Toy Story 3 opens", where what looks like a plural is the verb."""
    first = i
    while first > max(c.sentence, i - 6) and c.words[first - 1].is_title:
        first -= 1
    if len(c.words[i].lower) > 1 or i - first < 2 or c.words[first].is_stop or c.words[i + 1].is_title:
        return False
    return c.words[i - 1].lower not in OCCASIONS and (first == c.sentence or c.words[first - 1].lower in WORKS)


def _follows_a_name(c: Cursor, i: int) -> bool:
    """True of "in Ligue 2", but not "gave Tom 5" or "and Tom 5"."""
    earlier, following = c.words[i - 2], c.words[i + 1]
    if c.words[i - 1].is_stop or i - 1 == c.sentence or not c.words[i].lower.isdecimal():
        return False
    if earlier.lemma in GIVING or earlier.lower in BEFORE_ANOTHER_HOLDER:
        return False
    return following.lower not in AFTER_A_COUNT and (following.is_stop or following.is_punct or following.is_title)


def _is_pronoun(c: Cursor, i: int) -> bool:
    before, following = c.words[i - 1].lower, c.words[i + 1].lower
    if following == "-":
        return c.words[i + 2].lower in AFTER_ONE_IN_A_WORD
    if before in BEFORE_THE_PRONOUN or before in ORDINALS or following in AFTER_THE_PRONOUN:
        return True
    if following == "of":
        return c.words[i + 2].lower == "the" or c.words[i - 1].lemma == "be"
    if c.matches(i + 1, "by", "one") or c.matches(i - 2, "one", "by"):
        return True
    described = not c.words[i - 1].is_stop and (c.words[i - 2].lower in DEFINITE or c.words[i - 2].lower in ("a", "an"))
    ends_phrase = c.words[i + 1].is_stop or c.words[i + 1].is_punct or c.words[i + 1].lower[-2:] == "ed"
    if ends_phrase and c.words[i - 2].lower == "the" and c.words[i - 3].lemma not in BEFORE_A_HOLDER:
        return True  # "the late one", but not "Ivo has two and the girl one"
    return before in ADJECTIVES and (described or ends_phrase) and before not in NOT_BEFORE_THE_PRONOUN
