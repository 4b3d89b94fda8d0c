"""The one guard: whether a text asserts a figure, or only denies, reports, supposes or forecasts it."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from solver.symbolic.language import doubt
from solver.symbolic.language.doubt import CONDITIONS, HEARSAY
from solver.symbolic.language.negation import FALSEHOODS, NEGATIONS, NEGATIVE_SUBJECTS, REFUTING
from solver.symbolic.language.numbers import ARTICLES, DEFINITE, MODALS, PLURAL_MULTIPLIERS, PREPOSITIONS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reader.tokens import DIGITS, IDIOM, NUMBER_WORD
from solver.symbolic.reading import Mention, Reading, Word
from solver.symbolic.verdict.surroundings import OPEN_CONDITIONS, PUZZLE, Surroundings, is_asked, surroundings, window

DENIED, HEARD, SUPPOSED, FORECAST = "denied", "hearsay", "supposed", "forecast"
IN_WORDS = {
    DENIED: "stands under a denial",
    HEARD: "is only hearsay",
    SUPPOSED: "is only supposed",
    FORECAST: "is only a forecast or a plan",
}

_KEEPS_A_DOUBT = (
    HEARSAY
    | CONDITIONS
    | doubt.REPORTING
    | doubt.POSSIBILITIES
    | wordset("would could should when once provided approval")
)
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


def status(reading: Reading, mention: Mention) -> str | None:
    """ "denied", "hearsay", "supposed" or "forecast"; None for a figure that the text asserts."""
    if mention.negated:
        return DENIED
    start, end = window(reading, mention)
    if _is_taken_back(reading.words[end : end + 5]):
        return DENIED
    if not has_a_cue(reading.words[start:end]):
        return None
    around = surroundings(reading, mention)
    return next((name for applies, name in _STATUSES if applies(around)), None)


def operand_status(reading: Reading, mention: Mention, claim: Reading) -> str | None:
    """The status that keeps a figure out of the calculation for a word problem's claim, if it has one.

    Such a problem gives its facts with "if", "could" and "will", and its claim may keep the doubt.
    """
    found = None if mention.negated else status(reading, mention)  # "not 5" enters a calculation as any amount
    if found is None or not _KEPT_BY[found].isdisjoint(word.lemma for word in claim.words):
        return None
    around = surroundings(reading, mention)
    if found == SUPPOSED:
        return None if _is_given(around) else found
    if found == FORECAST:
        return found if any(word.lemma in _UNCERTAIN for word in around.clause + around.after[:4]) else None
    return found


def has_a_scale_note(reading: Reading) -> bool:
    """Whether the text says that its figures stand for more than they read: "amounts are in thousands"."""
    words = reading.words
    scales = [m.first for m in reading.mentions if m.value is None and words[m.first].lower in PLURAL_MULTIPLIERS]
    return bool(scales) and any(word.lower == "in" for at in scales for word in words[max(at - 2, 0) : at])


def has_a_cue(words: Sequence[Word]) -> bool:
    """A quick test that most texts fail: whether any of these words could give a figure a status."""
    return not CUES.isdisjoint([word.lemma for word in words])


def _is_a_thing(words: Sequence[Word], at: int) -> bool:
    """Whether the word names or describes something, as in "the dispute" or "Hope Street"."""
    return at > 0 and (words[at].is_title or words[at - 1].lower in _DETERMINERS | PREPOSITIONS - {"to", "that"})


def _is_taken_back(following: Sequence[Word]) -> bool:
    """Whether the next sentence is "That is false" or "This was not true"."""
    if len(following) < 3 or following[0].lower not in ("that", "this") or following[1].lemma != "be":
        return False
    verdict = [word.lemma for word in following[2:]]
    return not FALSEHOODS.isdisjoint(verdict) or (verdict[0] in NEGATIONS and "true" in verdict)


def _is_called_false(s: Surroundings) -> bool:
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


def _has_a_negative_subject(s: Surroundings) -> bool:
    """ "Nobody scored 50", but not "none of the 50 passed"."""
    words = [word.lower for word in s.clause]
    return "of" not in words and ("never" in words or not NEGATIVE_SUBJECTS.isdisjoint(words[:1]))


def _is_hearsay(s: Surroundings) -> bool:
    words = s.governing
    if not HEARSAY.isdisjoint(word.lemma for word in words + s.following):
        return True
    return any(a.lemma == "claim" and b.lower in _AFTER_CLAIMING for a, b in pairwise(words))


def _is_supposed(s: Surroundings) -> bool:
    before = [word.lower for word in s.governing]
    if " ".join([*before, ""]).startswith(OPEN_CONDITIONS) or not CONDITIONS.isdisjoint(before):
        return True
    is_possible = any(word.text in doubt.POSSIBILITIES or word.text == "could" for word in s.clause)
    is_conditional = any(word.lower in ("if", "unless") for word in s.following)
    return is_possible or (is_conditional and any(word.lower in MODALS for word in s.clause)) or is_asked(s)


def _is_given(s: Surroundings) -> bool:
    """Whether a supposed figure is one of a puzzle's facts: "If Ann has 3 and buys 2", "the tray could hold 9"."""
    if is_asked(s) or any(word.text in doubt.POSSIBILITIES for word in s.clause):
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
    return not is_foretold or _has_a_figure(consequence) or not PUZZLE.isdisjoint(w.lower for w in consequence)


def _has_a_figure(words: Sequence[Word]) -> bool:
    return any(word.role in (DIGITS, NUMBER_WORD, IDIOM) for word in words)


def _is_forecast(s: Surroundings) -> bool:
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
