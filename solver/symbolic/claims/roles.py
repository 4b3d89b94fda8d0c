"""Tells a level from a change: "rose to 60", "rose by 12", "up from 48", "12 more than"."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from solver.symbolic.claims import lexicon
from solver.symbolic.claims.clauses import Clause
from solver.symbolic.reading import Mention, Word

_SKIPPED = frozenset({"a", "an", "the", "another", "further", "just", "only", "some", "sharply", "slightly"})
_LOOK_BACK = 12


class Role(NamedTuple):
    is_change: bool = False  # a change over time or a gap between two things, not a level
    direction: int = 0  # of the change that it measures or takes part in; 0 if none is named
    stage: int = 0  # -1 for the level before a change, 1 for the level after it
    continues: bool = False  # it has the subject of the figure before it
    years_back: int = 0
    is_gap: bool = False  # a change worded as a comparison: "12 more than"
    is_whole: bool = False  # other figures are parts of it: "of the 800 nurses"


def read_role(
    words: Sequence[Word], mention: Mention, clauses: Sequence[Clause], index: int, last: Role | None
) -> Role:
    """The role of the figure in `clauses[index]`. `last` is that of the sentence's previous figure."""
    clause = clauses[index]
    before = words[max(clause.first, mention.first - _LOOK_BACK) : mention.first]
    before = [word for word in before if word.lower not in _SKIPPED and not word.is_punct]
    after = words[mention.last : min(clause.last + 1, mention.last + _LOOK_BACK)]
    link = before[-1].lemma if before else ""
    verb = _change_word(before)
    bare = last is not None and all(word.is_stop or word.lemma in lexicon.LINKING for word in before)
    direction = lexicon.CHANGES[verb.lemma] if verb else last.direction if last and bare else 0
    if mention.kind == "multiple":
        return Role(True, 0)
    if gap := _comparative(mention, after[2:] if after and after[0].lower in ("a", "an", "per") else after):
        return Role(True, gap, continues=bare, is_gap=True)
    if link == "from" and (direction or any(word.lower == "to" for word in after)):
        return Role(False, direction, -1, bare, _years_back(after))
    if link == "to" and (direction or (last and bare)):
        return Role(False, direction, 1, bare)
    if _is_change(mention, before, after, verb) or (link == "by" and direction and bare):
        named = next((lexicon.CHANGES[word.lemma] for word in after[:2] if word.lemma in lexicon.CHANGE_NOUNS), 0)
        return Role(True, named or direction, continues=bare)
    lacks_a_verb = not verb and len(before) <= 2 and link not in ("at", "of", "to", "be")
    if last and last.is_change and lacks_a_verb and mention.kind == "percent":
        return Role(True, last.direction)  # "prices rose 7% here, against 2% nationally"
    if last and last.is_change and any(word.lower == "when" for word in before):
        return Role(False, last.direction, -1, True)  # "has tripled since 2010, when there were 45"
    if _is_earlier(before, after) or (index and not last and _opens_with_before(words, clauses[index - 1])):
        return Role(False, 0, -1, bare, _years_back([*before, *after]))
    if last and last.is_change and bare and link in ("at", "leave"):
        return Role(stage=1, continues=True)
    return Role(is_whole=_is_whole(words, clauses, index))


def _is_whole(words: Sequence[Word], clauses: Sequence[Clause], index: int) -> bool:
    """True of "of the 800", "90 of 360" and "of the club's 40", but not of "revenue of 800"."""
    figure, previous = clauses[index].figure, clauses[index - 1].figure if index else None
    assert figure
    lead = ["."] * 4 + [word.lower for word in words[max(0, figure[0] - 4) : figure[0]]]
    if lead[-1] in ("the", "its", "their", "'s", "'"):
        markers = lead[-4:] if lead[-1] in ("'s", "'") else lead[-2:]
        return not lexicon.WHOLE_MARKERS.isdisjoint(markers)
    follows_a_part = previous is not None and figure[0] - previous[1] <= 1
    opens = lead[-1] != "of" or follows_a_part or not lead[-2].isalpha() or lead[-2] in lexicon.SAMPLES
    return lead[-1] in lexicon.WHOLE_MARKERS and opens


def _change_word(words: Sequence[Word]) -> Word | None:
    for at in range(len(words) - 1, -1, -1):
        word = words[at]
        is_particle = at > 0 and word.lower in ("up", "down") and words[at - 1].lemma in lexicon.PARTICLE_VERBS
        if (
            word.lemma in lexicon.CHANGES
            and not is_particle
            and not (word.is_title and word.lemma in lexicon.WEAK_CHANGES)
        ):
            return word
    return None


def _comparative(mention: Mention, after: Sequence[Word]) -> int:
    """The direction of "300 fewer patients" or "seven points above", else 0."""
    for at, word in enumerate(after[:2]):
        compares = word.lower in lexicon.COMPARATIVES and word.lower not in ("later", "earlier")
        if compares and (at == 0 or not after[0].is_stop):
            fixed_point = any(other.lower in lexicon.FIXED_POINTS for other in after[at + 1 : at + 3])
            is_time = mention.unit is not None and mention.unit.dimension == "time"
            sign = -1 if is_time and word.lower in lexicon.SPEED_WORDS else 1
            return 0 if fixed_point else sign * lexicon.COMPARATIVES[word.lower]
    return 0


def _is_change(mention: Mention, before: Sequence[Word], after: Sequence[Word], verb: Word | None) -> bool:
    relative = mention.kind in ("percent", "points")
    if any(word.lemma in lexicon.CHANGE_NOUNS and word.lower == word.lemma for word in after[: 1 + relative]):
        return True
    if verb is None:
        return False
    link = before[-1].lemma
    if link == "by":
        return True
    if link in ("of", "be") and verb.lemma in lexicon.CHANGE_NOUNS:
        return verb.lemma == "growth" or verb is before[-2]
    if verb is not before[-1]:
        return relative and not before[-1].is_stop and verb in before[-3:]
    return relative or verb.lemma not in lexicon.WEAK_CHANGES or mention.noun in lexicon.RANK_STEPS


def _is_earlier(before: Sequence[Word], after: Sequence[Word]) -> bool:
    if any(word.lower in lexicon.EARLIER for word in (*before, *after)):
        return True
    if any((a.lemma, b.lower) in lexicon.EARLIER_PHRASES for a, b in pairwise(before)):
        return True
    for at, word in enumerate(after):
        if word.lower == "before":
            rest = [later for later in after[at + 1 : at + 5] if not later.is_punct]
            return not rest or any(later.lemma in lexicon.CHANGES or later.lemma in lexicon.EVENTS for later in rest)
    return False


def _opens_with_before(words: Sequence[Word], clause: Clause) -> bool:
    return _is_earlier((), words[clause.first : min(clause.last, clause.first + _LOOK_BACK)])


def _years_back(words: Sequence[Word]) -> int:
    lowers = {word.lower for word in words}
    return int("year" in lowers and (not lexicon.EARLIER.isdisjoint(lowers) or "before" in lowers))
