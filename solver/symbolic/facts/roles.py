"""What the words beside a figure make of it: a level, an earlier level or a change."""

from typing import NamedTuple

from solver.symbolic.language.comparatives import COMPARATIVES
from solver.symbolic.language.earlier import EARLIER, SETS_AGAINST
from solver.symbolic.language.verbs import CHANGES
from solver.symbolic.reading import Mention, Reading, Word

_BEFORE, _AFTER = 10, 3  # tokens in which a word of change bears on a figure
_DIRECTED = frozenset([*CHANGES, *COMPARATIVES])
_SIGNS = {"+": 1, "-": -1, "−": -1}


class Role(NamedTuple):
    name: str
    direction: int


def direction_of(word: Word) -> int:
    return CHANGES.get(word.lemma) or CHANGES.get(word.lower) or COMPARATIVES.get(word.lower, 0)


def role_of(reading: Reading, mention: Mention, sentence: range) -> Role:
    before = reading.words[max(sentence.start, mention.first - _BEFORE) : mention.first][::-1]
    after = reading.words[mention.last : min(sentence.stop, mention.last + _AFTER)]
    leading, following = [word.lower for word in before[:3]] or [""], [word.lower for word in after]
    if mention.kind in ("percent", "points") and (sign := _SIGNS.get(mention.text[:1])):
        return Role("change", sign)
    if before and direction_of(before[0]):  # "rose 5%"
        return Role("change", direction_of(before[0]))
    if after and direction_of(after[0]):  # "a 5% rise", "5 fewer"
        return Role("change", direction_of(after[0]))
    directed = [word for word in before + after if word.lemma in CHANGES or word.lower in _DIRECTED]
    direction = next(filter(None, map(direction_of, directed)), 0)
    is_rise_of = leading[0] == "of" and len(before) > 1 and direction_of(before[1])
    if direction and (leading[0] == "by" or is_rise_of):
        return Role("change", direction)
    if leading[0] == "from" or not SETS_AGAINST.isdisjoint(leading) or not EARLIER.isdisjoint(following):
        return Role("earlier", direction)
    return Role("level", direction)
