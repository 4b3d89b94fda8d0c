"""What a number counts, found from word forms alone."""

from dataclasses import replace

from solver.symbolic.language.cues import BEFORE_THE_NOUN, NOT_NOUNS
from solver.symbolic.language.numbers import DEFINITE
from solver.symbolic.language.quantifiers import ADJECTIVES
from solver.symbolic.language.units import COUNTED_UNITS
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reader.units import named
from solver.symbolic.reading import Mention, Reading

_REACH = 4  # words


def take_noun(c: Cursor, m: Mention) -> int:
    """Set the mention's noun, if it has one. Return the token after it."""
    i = m.last
    if (m.unit or m.kind == "percent") and c.words[i].lower != "of":
        return i
    i += c.words[i].lower == "-" and c.glued(i)
    i += c.words[i].lower in BEFORE_THE_NOUN
    if c.words[i].lower == "of":
        i += 1 + (c.words[i + 1].lower in DEFINITE)
    head = _head(c, i, m.value == 1)
    if head is None:
        return m.last
    m.noun = c.words[head].lemma
    if m.kind == "number":
        m.kind = "count"
    return head + 1


def with_counted_units(reading: Reading) -> Reading:
    """The reading with "2 cups" as a measure and not a count, or the same object if it has nothing of the kind."""
    measured = reading
    for place, m in enumerate(reading.mentions):
        if m.noun in COUNTED_UNITS and m.kind == "count" and reading.words[m.last].lemma == m.noun:
            if measured is reading:
                measured = replace(reading, mentions=reading.mentions.copy())
            end = reading.starts[m.last] + len(reading.words[m.last].text)
            unit, text = named(COUNTED_UNITS[m.noun]), reading.text[m.start : end]
            measured.mentions[place] = replace(m, kind="measure", unit=unit, last=m.last + 1, end=end, text=text)
    return measured


def _head(c: Cursor, first: int, is_single: bool) -> int | None:
    """The first plural of the phrase, or else its first word that may be a noun."""
    found = None
    for i in range(first, first + _REACH):
        word = c.words[i]
        if word.is_stop or word.is_punct or word.role == DIGITS or word.lower == "x":
            break
        if word.is_plural:
            return found if is_single and found else i  # the "costs" of "1 ticket costs" is a verb
        if word.role == NUMBER_WORD and i > first:
            break
        if word.lemma != word.lower:  # A participle may describe the noun: "78 confirmed cases".
            if not (word.lower.endswith("ing") or (found is None and word.lower.endswith("ed"))):
                break
        elif found is None and word.lower not in ADJECTIVES and word.role != NUMBER_WORD:
            found = None if word.lower in NOT_NOUNS else i
    return found
