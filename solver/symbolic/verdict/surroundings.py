"""The words that may govern a figure: its sentence, cut at the figure and at the start of its clause."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter

from solver.symbolic.facts.clauses import breaks_between, sentence_around
from solver.symbolic.language import doubt
from solver.symbolic.language.clauses import JOINS
from solver.symbolic.language.numbers import MODALS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reading import Mention, Reading, Word

_CONTEXT = 80  # tokens on either side of a quantity that may govern it
_PRESENT = wordset("is are am has does 'm 're 've ca wo n't nt")
_TURNS = wordset("but ; however whereas although though instead actually")  # what follows these stands on its own
_LAST = attrgetter("last")

PUZZLE = wordset("how what find calculate which ?")
OPEN_CONDITIONS = tuple(" ".join([*phrase, ""]) for phrase in doubt.OPEN_CONDITIONS)


@dataclass(slots=True)
class Surroundings:
    given: Mention
    before: list[Word]
    clause: list[Word]  # the end of `before`, from the last break
    after: list[Word]
    subject: Mention | None  # a quantity that opens the same clause

    @property
    def governing(self) -> list[Word]:
        """The end of `before`, from the last word that turns to a statement of its own."""
        turns = _turns(self.before)
        return self.before[turns[-1] + 1 :] if turns else self.before

    @property
    def following(self) -> list[Word]:
        turns = _turns(self.after)
        return self.after[: turns[0]] if turns else self.after


def _turns(words: list[Word]) -> list[int]:
    return [at for at, word in enumerate(words) if word.lower in _TURNS]


def window(reading: Reading, mention: Mention) -> tuple[int, int]:
    """The mention's sentence, or as much of a very long one as may govern it."""
    sentence = sentence_around(reading, mention.first)
    return max(sentence.start, mention.first - _CONTEXT), min(sentence.stop, mention.last + _CONTEXT)


def surroundings(reading: Reading, given: Mention) -> Surroundings:
    words = reading.words
    start, end = window(reading, given)
    breaks = breaks_between(reading, start, given.first + 1)
    opening = max(breaks) if breaks else start
    opening += opening < given.first and words[opening].lower in JOINS
    last = given.first
    if given.unit and last > opening and words[last - 1].lower == "no":  # "no" determines things, not "5 feet"
        last -= 1
    lead, clause = words[start:opening], words[opening:last]
    if given.outside:
        lead = [word for i, word in enumerate(lead, start) if i not in given.outside]
        clause = [word for i, word in enumerate(clause, opening) if i not in given.outside]
    at = bisect_right(reading.mentions, opening, key=_LAST)
    first = reading.mentions[at] if at < len(reading.mentions) else given  # a caller may have found `given` itself
    subject = first if first.first == opening < given.first else None
    return Surroundings(given, lead + clause, clause, words[given.last : end], subject)


def is_past(word: Word) -> bool:
    return word.lemma != word.lower and not word.is_plural and word.lower not in _PRESENT


def is_asked(s: Surroundings) -> bool:
    """A question that takes yes or no. One that asks "how many" gives its facts."""
    if not s.before or not s.after or s.after[-1].lower != "?":
        return False
    return s.before[0].lemma in ("be", "do", "have") or s.before[0].lower in MODALS
