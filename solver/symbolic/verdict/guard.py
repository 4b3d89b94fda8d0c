"""The one guard: whether a text asserts a figure, and whether comparing two figures compares their sentences.

"Over 50" implies "over 20", but "orders over $50 ship free" does not imply "orders over $20 ship free".
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile
from operator import attrgetter

from solver.finding import CONTRADICTION
from solver.symbolic.facts.clauses import breaks_between, sentence_around
from solver.symbolic.language import doubt
from solver.symbolic.language.clauses import JOINS
from solver.symbolic.language.doubt import CONDITIONS, HEARSAY
from solver.symbolic.language.negation import FALSEHOODS, NEAR_NEGATIONS, NEGATIONS, NEGATIVE_SUBJECTS, REFUTING
from solver.symbolic.language.numbers import ARTICLES, DEFINITE, MODALS, PLURAL_MULTIPLIERS, PREPOSITIONS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.tokens import DIGITS, IDIOM, NUMBER_WORD
from solver.symbolic.reading import TIME_KINDS, Mention, Reading, Word

DENIED, HEARD, SUPPOSED, FORECAST = "denied", "hearsay", "supposed", "forecast"
IN_WORDS = {
    DENIED: "stands under a denial",
    HEARD: "is only hearsay",
    SUPPOSED: "is only supposed",
    FORECAST: "is only a forecast or a plan",
}

_CONTEXT = 80  # tokens on either side of a quantity that may govern it
_SHORT_CLAUSE = 8  # tokens: in a longer one, the bound seldom belongs to the subject's verb
_PRESENT = wordset("is are am has does 'm 're 've ca wo n't nt")
_PUZZLE = wordset("how what find calculate which ?")
_DENIALS = (NEGATIONS | NEAR_NEGATIONS | REFUTING | {"false", "untrue"}) - {"n't", "nt", "nothing", "cannot"}
_KEEPS_A_DOUBT = (
    HEARSAY
    | CONDITIONS
    | doubt.REPORTING
    | doubt.POSSIBILITIES
    | wordset("would could should when once provided approval")
)
_OPEN_CONDITIONS = tuple(" ".join([*phrase, ""]) for phrase in doubt.OPEN_CONDITIONS)
_ORDERS = wordset("spend buy order pay earn score save collect")
_POSSIBILITIES = doubt.POSSIBILITIES | wordset("sometimes occasionally")
_TURNS = wordset("but ; however whereas although though instead actually")  # what follows these stands on its own
_MAY_BE_THINGS = wordset("project plan target outlook aim promise wish")  # "the project cost $5m"
_AFTER_CLAIMING = wordset("that to he she it they")
_DETERMINERS = ARTICLES | DEFINITE
_UNCERTAIN = doubt.FORECASTS - {"want"}  # what a problem's people want to do, they go on to do
_KEPT_BY = {
    DENIED: frozenset[str](),
    HEARD: HEARSAY | doubt.REPORTING,
    SUPPOSED: _KEEPS_A_DOUBT,
    FORECAST: doubt.FORECASTS | MODALS | {"need"},
}
# A sentence with none of these asserts its figures.
CUES = frozenset(
    {*NEGATIONS, *REFUTING, *FALSEHOODS, *HEARSAY, *CONDITIONS, *doubt.POSSIBILITIES, *doubt.FORECASTS, *doubt.FUTURE}
    | {"could", "claim", "provide", "assume", "suppose", "imagine", "?"}
)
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
_LAST = attrgetter("last")


@dataclass(slots=True)
class _Setting:
    """The words around the premise's quantity, in its sentence."""

    before: list[Word]
    clause: list[Word]  # the end of `before`, from the last break
    after: list[Word]
    subject: Mention | None  # a quantity that opens the same clause
    given: Mention
    # All that the rules need to know of the claim's quantity:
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

    @property
    def governing(self) -> list[Word]:
        """The end of `before`, from the last word that turns to a statement of its own."""
        return list(takewhile(lambda word: word.lower not in _TURNS, reversed(self.before)))[::-1]

    @property
    def following(self) -> list[Word]:
        return list(takewhile(lambda word: word.lower not in _TURNS, self.after))


def is_past(word: Word) -> bool:
    return word.lemma != word.lower and not word.is_plural and word.lower not in _PRESENT


def status(reading: Reading, mention: Mention) -> str | None:
    """ "denied", "hearsay", "supposed" or "forecast"; None for a figure that the text asserts."""
    if mention.negated:
        return DENIED
    start, end = _window(reading, mention)
    if _is_taken_back(reading.words[end : end + 5]):
        return DENIED
    if not has_a_cue(reading.words[start:end]):
        return None
    setting = _setting(reading, mention)
    return next((name for applies, name in _STATUSES if applies(setting)), None)


def operand_status(reading: Reading, mention: Mention, claim: Reading) -> str | None:
    """The status that keeps a figure out of the calculation for a word problem's claim, if it has one.

    Such a problem gives its facts with "if", "could" and "will", and its claim may keep the doubt.
    """
    found = None if mention.negated else status(reading, mention)  # "not 5" enters a calculation as any amount
    if found is None or not _KEPT_BY[found].isdisjoint(word.lemma for word in claim.words):
        return None
    setting = _setting(reading, mention)
    if found == SUPPOSED:
        return None if _is_given(setting) else found
    if found == FORECAST:
        return found if any(word.lemma in _UNCERTAIN for word in setting.clause + setting.after[:4]) else None
    return found


def has_a_scale_note(reading: Reading) -> bool:
    """Whether the text says that its figures stand for more than they read: "amounts are in thousands"."""
    words = reading.words
    scales = [m.first for m in reading.mentions if m.value is None and words[m.first].lower in PLURAL_MULTIPLIERS]
    return bool(scales) and any(word.lower == "in" for at in scales for word in words[max(at - 2, 0) : at])


def has_a_cue(words: Sequence[Word]) -> bool:
    """A quick test that most texts fail: whether any of these words could give a figure a status."""
    return not CUES.isdisjoint([word.lemma for word in words])


def obstacle(reading: Reading, given: Mention, claimed: Mention, label: int) -> str | None:
    """Name what keeps `label`, which holds between two quantities, from holding between their sentences."""
    is_bounded = bool(given.bound or claimed.bound)
    is_plain = not (is_bounded or given.negated or claimed.negated)
    is_a_rival = is_plain and label == CONTRADICTION and given.unit == claimed.unit
    is_reversed = given.negated != claimed.negated and not is_bounded and given.value != claimed.value
    return _obstacle(reading, given, is_bounded, is_a_rival, is_reversed, are_tallies(given, claimed))


@lru_cache(maxsize=16)  # one premise often meets many claims
def _obstacle(reading: Reading, given: Mention, *change: bool) -> str | None:
    setting = _Setting(*_surroundings(reading, given), given, *change)
    for applies, reason in _OBSTACLES:
        if applies(setting):
            return reason
    return None


def _window(reading: Reading, mention: Mention) -> tuple[int, int]:
    """The mention's sentence, or as much of a very long one as may govern it."""
    sentence = sentence_around(reading, mention.first)
    return max(sentence.start, mention.first - _CONTEXT), min(sentence.stop, mention.last + _CONTEXT)


def _setting(reading: Reading, mention: Mention) -> _Setting:
    """That of a figure which is compared with no other."""
    return _Setting(*_surroundings(reading, mention), mention, bool(mention.bound), False, False, False)


def _surroundings(reading: Reading, given: Mention) -> tuple[list[Word], list[Word], list[Word], Mention | None]:
    words = reading.words
    start, end = _window(reading, given)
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
    return lead + clause, clause, words[given.last : end], subject


def _is_past_tense(word: Word, before: list[Word]) -> bool:
    is_participle = word.lower[-3:] == "ing" or any(earlier.lower in ("is", "are", "be") for earlier in before)
    return is_past(word) and not is_participle


def _is_asked(s: _Setting) -> bool:
    """A question that takes yes or no. One that asks "how many" gives its facts."""
    if not s.before or not s.after or s.after[-1].lower != "?":
        return False
    return s.before[0].lemma in ("be", "do", "have") or s.before[0].lower in MODALS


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
        is_open = " ".join([*clause, ""]).startswith(_OPEN_CONDITIONS) or _opens_with_a_verb(before)
        found = is_open or (not doubt.TIME_CONDITIONS.isdisjoint(clause) and s.is_general)
    return found and _PUZZLE.isdisjoint(word.lower for word in s.before + s.after)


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
    (_is_asked, "is only asked about"),
    (_is_denied, "stands under a denial"),
    (_is_a_condition, "is part of a condition"),
    (_is_a_limit, "is a limit"),
    (_is_counted_by, "picks out a group"),
    (_picks_a_group, "picks out a group"),
    (_bounds_a_noun, "picks out a group"),
    (_is_a_generic_subject, "is the subject of a rule"),
    (_is_another_tally, "has its own total"),
)


def _is_a_thing(words: Sequence[Word], at: int) -> bool:
    """Whether the word names or describes something, as in "the dispute" or "Hope Street"."""
    return at > 0 and (words[at].is_title or words[at - 1].lower in _DETERMINERS | PREPOSITIONS - {"to", "that"})


def _is_taken_back(following: Sequence[Word]) -> bool:
    """Whether the next sentence is "That is false" or "This was not true"."""
    if len(following) < 3 or following[0].lower not in ("that", "this") or following[1].lemma != "be":
        return False
    verdict = [word.lemma for word in following[2:]]
    return not FALSEHOODS.isdisjoint(verdict) or (verdict[0] in NEGATIONS and "true" in verdict)


def _is_called_false(s: _Setting) -> bool:
    """ "It is false that", "she denied taking", "nobody believes", "the report of 40 deaths was wrong"."""
    words = s.governing
    for at, word in enumerate(words):
        if word.lemma not in CUES and word.lower not in NEGATIONS:
            continue
        later = [other.lemma for other in words[at + 1 : at + 5]]
        if word.lemma in FALSEHOODS and ("that" in later[:3] or word.lower.endswith("ly")):
            return True
        is_in_reach = "that" in later or at >= len(words) - len(s.clause)
        if word.lemma in REFUTING and is_in_reach and not _is_a_thing(words, at):
            return True
        if word.lower in NEGATIONS and not doubt.BELIEVING.isdisjoint(later[:3]):
            return True
    return any(a.lemma == "be" and b.lemma in FALSEHOODS - {"wrongly"} for a, b in pairwise(s.following))


def _has_a_negative_subject(s: _Setting) -> bool:
    """ "Nobody scored 50", but not "none of the 50 passed"."""
    words = [word.lower for word in s.clause]
    return "of" not in words and ("never" in words or not NEGATIVE_SUBJECTS.isdisjoint(words[:1]))


def _is_hearsay(s: _Setting) -> bool:
    words = s.governing
    if not HEARSAY.isdisjoint(word.lemma for word in words + s.following):
        return True
    return any(a.lemma == "claim" and b.lower in _AFTER_CLAIMING for a, b in pairwise(words))


def _is_supposed(s: _Setting) -> bool:
    before = [word.lower for word in s.governing]
    if " ".join([*before, ""]).startswith(_OPEN_CONDITIONS) or not CONDITIONS.isdisjoint(before):
        return True
    is_possible = any(word.text in doubt.POSSIBILITIES or word.text == "could" for word in s.clause)
    is_conditional = any(word.lower in ("if", "unless") for word in s.following)
    return is_possible or (is_conditional and any(word.lower in MODALS for word in s.clause)) or _is_asked(s)


def _is_given(s: _Setting) -> bool:
    """Whether a supposed figure is one of a puzzle's facts: "If Ann has 3 and buys 2", "the tray could hold 9"."""
    if _is_asked(s) or any(word.text in doubt.POSSIBILITIES for word in s.clause):
        return False
    opening = next((at for at, word in enumerate(s.before) if word.lower in CONDITIONS), None)
    if opening is None:  # "she will have 7 if she wins" rests on a condition with no figure
        condition = list(dropwhile(lambda word: word.lower not in CONDITIONS, s.after))
        return not condition or _has_a_figure(condition)
    condition = list(takewhile(lambda word: word.lower != ",", s.before[opening:]))
    if len(condition) < len(s.before) - opening:
        return _has_a_figure(condition)
    # In "If Ann has 7, she will win", the figure is what is in doubt.
    consequence = list(dropwhile(lambda word: word.lower != ",", s.after))
    is_foretold = any(word.lower in doubt.FUTURE for word in consequence)
    return not is_foretold or _has_a_figure(consequence) or not _PUZZLE.isdisjoint(w.lower for w in consequence)


def _has_a_figure(words: Sequence[Word]) -> bool:
    return any(word.role in (DIGITS, NUMBER_WORD, IDIOM) for word in words)


def _is_forecast(s: _Setting) -> bool:
    words = s.clause
    for at, word in enumerate(words):
        if word.lower in doubt.FUTURE and (at == 0 or not word.is_title) and word.text != "Will":
            return True
        if word.lemma in doubt.FORECASTS and not (at and words[at - 1].lower in ("than", "as")):
            leads_on = all(other.lower in ("to", "of", "for", "that") for other in words[at + 1 : at + 2])
            is_verb = word.lower.endswith(("ed", "ing")) and word.lemma in doubt.PREDICTIONS
            if leads_on or is_verb or (word.lemma not in _MAY_BE_THINGS and not (at and word.is_title)):
                return True
    return any(a.lemma == "be" and b.lemma in doubt.PREDICTIONS for a, b in pairwise(s.after[:4]))


_STATUSES = (
    (_is_called_false, DENIED),
    (_has_a_negative_subject, DENIED),
    (_is_hearsay, HEARD),
    (_is_supposed, SUPPOSED),
    (_is_forecast, FORECAST),
)
