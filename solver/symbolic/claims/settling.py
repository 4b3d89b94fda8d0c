"""When the rules may decide alone: the figures are clear, and the rest of the claim says nothing more."""

from solver.finding import CONTRADICTION, ENTAILMENT
from solver.symbolic.claims import grammar, lexicon
from solver.symbolic.claims.checks import Case, Check
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.features import Features, outcome

_MIN_CONFIDENCE = 0.85
_MIN_SHARE = 0.8
_NAME_TIE = 0.5
_CLOSE_TIE = 0.8
_SUBJECT_WORDS = 4
_WARNING_SIGNS = ("doubted evidence", "one fact for two", "a setting fails")
_MISFITS = (
    "other_period",
    "unknown_period",
    "other_reference",
    "owner_missed",
    "other_noun",
    "level_for_change",
    "other_stage",
    "forecast_for_actual",
    "actual_for_forecast",
    "other_polarity",
    "unasked",
    "duration",
)


def is_settled(case: Case, features: Features, label: int, confidence: float) -> bool:
    if not case.checks or label != outcome(case) or confidence < _MIN_CONFIDENCE:
        return False
    if not features["no new words"] or len(case.claim.sentences) > 1 or any(features[name] for name in _WARNING_SIGNS):
        return False
    # One refuted figure refutes the claim, whatever becomes of the others.
    checks = [check for check in case.checks if label != CONTRADICTION or check.odds()[label] >= _MIN_SHARE]
    return bool(checks) and all(_is_clear(check, case.claim) and _says_the_same(case, check, label) for check in checks)


def _is_clear(check: Check, claim: Text) -> bool:
    if not check.matches or check.matches[0].share < _MIN_SHARE or check.matches[0].obstacle:
        return False
    if check.target.mention.bound == "range" and check.target.mention.interval.high is None:
        return False  # millions are more than "dozens", but nobody calls them that
    best = check.matches[0]
    ties = best.fact.terms
    tied = all(ties.get(term, 0) >= (_NAME_TIE if term in claim.names else _CLOSE_TIE) for term in check.target.own)
    return tied and not any(getattr(best.signals, name) for name in _MISFITS)


def _says_the_same(case: Case, check: Check, label: int) -> bool:
    """Whether, figures aside, the claim says what the fact's sentence says."""
    claim, target, fact = case.claim, check.target, check.matches[0].fact
    evidence = case.text_of(fact)
    if not (grammar.small_words_agree(claim, evidence, fact) and _has_the_same_subject(claim, target, evidence, fact)):
        return False
    if not grammar.forms_agree(target, fact) or grammar.exchanges_roles(claim, evidence, fact):
        return False
    if (label != ENTAILMENT or target.mention.interval.low is None) and _is_narrower(claim, evidence, fact):
        return False
    if label != ENTAILMENT:
        return True
    return _names_keep_their_order(claim, evidence, fact) and not _swaps_sides(claim, target, evidence, fact)


def _has_the_same_subject(claim: Text, target: Fact, evidence: Text, fact: Fact) -> bool:
    """A pronoun may stand for the subject of its sentence or its passage, but not for any other name."""
    first = evidence.sentences[fact.sentence][0]
    subjects = {*fact.own, *evidence.concepts[first : first + _SUBJECT_WORDS], *evidence.concepts[: 2 * _SUBJECT_WORDS]}
    if not any(word.lower in lexicon.PRONOUNS for word in fact.reading.words[fact.clause[0] : fact.mention.first]):
        subjects.update(term for term, tie in fact.terms.items() if tie >= _CLOSE_TIE)
    return claim.names & target.own <= subjects


def _is_narrower(claim: Text, evidence: Text, fact: Fact) -> bool:
    """ "340 red vans" and "340 vans a day" put no ceiling on all vans."""
    following = evidence.concepts[fact.mention.last : min(fact.clause[1], fact.mention.last + 3)]
    return not claim.vocabulary.issuperset(filter(None, following))


def _names_keep_their_order(claim: Text, evidence: Text, fact: Fact) -> bool:
    first, last = evidence.sentences[fact.sentence]
    stated = dict.fromkeys(term for term in evidence.concepts[first:last] if term in claim.names)
    return list(stated) == list(dict.fromkeys(term for term in claim.concepts if term in stated))


def _swaps_sides(claim: Text, target: Fact, evidence: Text, fact: Fact) -> bool:
    """ "Three cats chased the dog" has the words of "The dog chased three cats". A word beside the figure may move."""
    if fact.derivation:
        return False
    (claim_head, claim_tail), (head, tail) = _sides(claim, target), _sides(evidence, fact)
    return bool((claim_head & tail) - head or (claim_tail & head) - tail)


def _sides(text: Text, fact: Fact) -> tuple[set[str], set[str]]:
    head = list(filter(None, text.concepts[fact.clause[0] : fact.mention.first]))
    tail = list(filter(None, text.concepts[fact.mention.last : fact.clause[1]]))
    return set(head), set(tail[1:])
