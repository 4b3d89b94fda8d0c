"""What keeps the restatement rule from comparing two sentences by comparing their figures.

"Over 50" implies "over 20", but "orders over $50 ship free" does not imply "orders over $20 ship free".
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from solver.finding import CONTRADICTION
from solver.symbolic.language import doubt
from solver.symbolic.language.doubt import CONDITIONS
from solver.symbolic.language.negation import NEAR_NEGATIONS, NEGATIONS, REFUTING
from solver.symbolic.language.numbers import ARTICLES
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reading import TIME_KINDS, Mention, Reading, Word
from solver.symbolic.verdict.surroundings import OPEN_CONDITIONS, PUZZLE, Surroundings, is_asked, is_past, surroundings

_SHORT_CLAUSE = 8  # tokens: in a longer one, the bound seldom belongs to the subject's verb
_DENIALS = (NEGATIONS | NEAR_NEGATIONS | REFUTING | {"false", "untrue"}) - {"n't", "nt", "nothing", "cannot"}
_ORDERS = wordset("spend buy order pay earn score save collect")
_POSSIBILITIES = doubt.POSSIBILITIES | wordset("sometimes occasionally")
_UNIVERSALS = wordset("all every any each only anyone everyone anybody anything everything those whoever")
_ANYONE = _UNIVERSALS - wordset("all each only")
_BEFORE_A_CLASS = wordset("all to for on from")
_AFTER_A_GERUND = wordset(", is can will may")
_RESTRICTS = wordset("with who that whose aged")
_PRONOUNS = wordset("it he she they we")
_OPENS_A_CLAUSE = _PRONOUNS | wordset("be have")
_OF_A_RULE = wordset("""
    result mean lead require need incur trigger qualify disqualify constitute count suffice enough sufficient too
    consider deem allow permit recommend
""")
_OF_A_STOCK = wordset("remain missing left available outstanding go come lie separate")
_PEOPLE = wordset("child person adult man woman kid student patient resident worker driver passenger customer")


@dataclass(slots=True)
class _Setting(Surroundings):
    """The words around the premise's quantity, and all that the rules need to know of the claim's."""

    is_bounded: bool  # one of the two has a bound
    is_a_rival: bool  # it contradicts the given one, as another plain figure in the same unit
    is_reversed: bool  # one figure is denied, and another is asserted
    is_retallied: bool  # see `are_tallies`

    @property
    def is_general(self) -> bool:
        """Whether the sentence may state a rule. One in the past tense reports an event."""
        words = self.before + self.after
        inflected = [i for i, word in enumerate(words) if word.lemma != word.lower]
        return not any(_is_past_tense(words[i], words[max(0, i - 2) : i]) for i in inflected)


def obstacle(reading: Reading, given: Mention, claimed: Mention, label: int) -> str | None:
    """Name what keeps `label`, which holds between two quantities, from holding between their sentences."""
    is_bounded = bool(given.bound or claimed.bound)
    is_plain = not (is_bounded or given.negated or claimed.negated)
    is_a_rival = is_plain and label == CONTRADICTION and given.unit == claimed.unit
    is_reversed = given.negated != claimed.negated and not is_bounded and given.value != claimed.value
    return _obstacle(reading, given, is_bounded, is_a_rival, is_reversed, are_tallies(given, claimed))


@lru_cache(maxsize=16)  # one premise often meets many claims
def _obstacle(reading: Reading, given: Mention, *change: bool) -> str | None:
    around = surroundings(reading, given)
    setting = _Setting(given, around.before, around.clause, around.after, around.subject, *change)
    for applies, reason in _OBSTACLES:
        if applies(setting):
            return reason
    return None


def _is_past_tense(word: Word, before: list[Word]) -> bool:
    is_participle = word.lower[-3:] == "ing" or any(earlier.lower in ("is", "are", "be") for earlier in before)
    return is_past(word) and not is_participle


def _is_denied(s: _Setting) -> bool:
    """Whether a denial governs it: "nobody scored over 50" turns the order of bounds round."""
    for i, word in enumerate(s.clause):
        if word.lemma in _DENIALS:
            is_a_name = word.is_title and word is not s.before[0]
            if not (is_a_name or (i and s.clause[i - 1].lower in ("the", "a", "an"))):
                return True
        if word.lower == "too" and any(later.lower == "to" for later in s.clause[i + 2 : i + 3]):
            return True
    # "Did not eat for over 3 days" may deny the length or the eating.
    return s.given.negated and bool(s.given.outside and s.clause) and s.clause[-1].lower == "for"


def _is_a_condition(s: _Setting) -> bool:
    """The "if" of a rule restricts it. The "if" of a puzzle gives its facts."""
    before = [word.lower for word in s.before]
    if not CONDITIONS.isdisjoint(before):
        found = True
    elif not s.is_bounded:
        return False
    else:
        clause = before[len(before) - len(s.clause) :]
        is_open = " ".join([*clause, ""]).startswith(OPEN_CONDITIONS) or _opens_with_a_verb(before)
        found = is_open or (not doubt.TIME_CONDITIONS.isdisjoint(clause) and s.is_general)
    return found and PUZZLE.isdisjoint(word.lower for word in s.before + s.after)


def _opens_with_a_verb(before: list[str]) -> bool:
    """The conditions with no "if": "should sales exceed 500", "spend over $50 and get a gift"."""
    return before[:1] == ["should"] or (len(before) == 1 and before[0] in _ORDERS)


def _is_a_possibility(s: _Setting) -> bool:
    """Whether both figures can hold: "some boxes hold 5 pens", "it may cost $5"."""
    if not s.is_a_rival:
        return False
    is_some = len(s.clause) > 1 and s.clause[0].lower == "some" and s.clause[1].is_plural
    return is_some or not _POSSIBILITIES.isdisjoint([word.text for word in s.clause])


def _is_a_limit(s: _Setting) -> bool:
    """Whoever can lift 50 kg can lift 40."""
    return s.is_reversed and any(word.lower in ("can", "could") for word in s.clause)


def _is_counted_by(s: _Setting) -> bool:
    """Whether the subject says how few meet the bound: "only Tom", "20% of pupils", "the first to score over 90"."""
    if not s.is_bounded or not 2 <= len(s.clause) <= _SHORT_CLAUSE:
        return False
    if s.clause[0].lower in ("only", "few") or "first to" in " ".join([word.lower for word in s.clause]):
        return True
    if s.subject is None or s.subject.kind not in ("count", "percent"):
        return False
    return s.subject.kind == "percent" or s.subject.bound in ("<", "<=", "=", "up to")


def _picks_a_group(s: _Setting) -> bool:
    """Whether the quantity restricts a noun, as in "films with over 5 reviews"."""
    before = s.before
    for link in range(len(before) - 1, max(len(before) - 5, 0), -1):
        if before[link].lower in _RESTRICTS or before[link].lower[-3:] == "ing":
            break
    else:
        return False
    head = before[:link]
    if head[-1].is_punct or head[-1].lemma == "be":
        return False
    between = before[link + 1 :]
    if any(word.lower in _PRONOUNS for word in between) or sum(not word.is_stop for word in between) > 1:
        return False
    if not _UNIVERSALS.isdisjoint(word.lower for word in head[-3:]):
        return True
    if len(head) == 2 and head[0].lower in ARTICLES and s.is_bounded:  # "a firm with over 50 staff must report"
        return s.is_general
    is_subject = not any(is_past(word) or word.lemma in _OPENS_A_CLAUSE or word.is_punct for word in head)
    is_counted = any(word.role in (DIGITS, NUMBER_WORD) for word in head[-3:])
    return head[-1].is_plural and (is_subject or is_counted or head[-1].lemma in _PEOPLE)


def _bounds_a_noun(s: _Setting) -> bool:
    """Whether the bound follows the noun of a rule: "children under 12", "orders of over $50", "driving over 70"."""
    if not s.given.bound or not s.clause:
        return False
    head = s.clause[:-1] if s.clause[-1].lower == "of" else s.clause
    if not head:
        return False
    noun, earlier = head[-1], head[-2].lower if len(head) > 1 else None
    if (noun.is_plural and noun.lemma in _PEOPLE and head is s.clause) or earlier in ("any", "every"):
        return True
    opens_sentence = len(head) == 1 and head[0] is s.before[0]
    if opens_sentence and noun.lower[-3:] == "ing":
        return next((word.lower for word in s.after if word.lower in _AFTER_A_GERUND), ",") != ","
    if len(s.before) == 2 and earlier in ARTICLES:  # "a score above 70 earns a prize"
        return _goes_on(s) and s.is_general
    is_object = earlier in _BEFORE_A_CLASS and head is s.clause
    is_noun = noun.is_plural and (is_object or (opens_sentence and _goes_on(s)))
    return (is_noun or noun.lower in _ANYONE) and s.is_general


def _is_a_generic_subject(s: _Setting) -> bool:
    """Whether the subject is any amount within the bound: "over 5 kg costs extra", not "over 50 people live here"."""
    if s.clause or not s.is_bounded or not s.after or s.given.kind in TIME_KINDS or not s.is_general:
        return False
    verb, predicate = s.after[0], s.after[:5]
    if verb.is_punct:
        return False
    if s.given.unit is None and s.given.noun:  # "more than 3 absences result in a fail"
        return s.given.kind == "count" and any(_states_a_rule(*pair) for pair in pairwise(predicate))
    if s.given.kind == "percent" and verb.lower == "of":
        return False
    if verb.lower == "of":  # "under 6 hours of sleep is harmful"
        predicate = s.after[2:7]
    if not predicate or any(word.lower in _OF_A_STOCK or word.lemma in _OF_A_STOCK for word in predicate[:3]):
        return False
    verb = predicate[0]
    if verb.lower in ("is", "are"):
        is_event = any(is_past(word) and word.lemma not in _OF_A_RULE for word in predicate[1:3])
        return not is_event and (verb.lower == "is" or s.given.unit is not None)
    return verb.is_plural or verb.lower in ("can", "may", "must", "will")


def _states_a_rule(earlier: Word, word: Word) -> bool:
    """ "Absences result in" and "cooks are too" state a rule. "People need" and "pupils qualify" state a fact."""
    return word.lemma in _OF_A_RULE and (earlier.lemma == "be" or word.lemma in ("result", "mean", "incur", "trigger"))


def are_tallies(given: Mention, claimed: Mention) -> bool:
    """Whether both may count actual things, out of different totals: "3 out of 4 games" and "6 out of 8 games"."""
    if not given.parts or not claimed.parts or given.parts[1] == claimed.parts[1]:
        return False
    return all(m.noun and "out of" in m.text and "every" not in m.text for m in (given, claimed))


def _is_another_tally(s: _Setting) -> bool:
    return s.is_retallied and not s.is_general


def _goes_on(s: _Setting) -> bool:
    """Whether a verb may still follow. In "Sales exceed 500" the quantity was the verb's."""
    return s.given.text[:6] not in ("exceed", "surpas") and sum(not word.is_punct for word in s.after) > 1


_OBSTACLES = (
    (_is_a_possibility, "is one possibility among others"),
    (is_asked, "is only asked about"),
    (_is_denied, "stands under a denial"),
    (_is_a_condition, "is part of a condition"),
    (_is_a_limit, "is a limit"),
    (_is_counted_by, "picks out a group"),
    (_picks_a_group, "picks out a group"),
    (_bounds_a_noun, "picks out a group"),
    (_is_a_generic_subject, "is the subject of a rule"),
    (_is_another_tally, "has its own total"),
)
