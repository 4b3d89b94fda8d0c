"""When the rules may decide alone: the figures are clear, and the rest of the claim says nothing more."""

from solver.finding import CONTRADICTION, ENTAILMENT
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.checks import Case, Check
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.features import Features, outcome

_MIN_CONFIDENCE = 0.9
_MIN_SHARE = 0.8
_NAME_TIE = 0.5
_SETTING = 0.8
_SUBJECT_WORDS = 4
_MOODS = lexicon.NEGATIONS | lexicon.FUTURE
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
)


def is_settled(case: Case, features: Features, label: int, confidence: float) -> bool:
    if not case.checks or label != outcome(case) or confidence < _MIN_CONFIDENCE:
        return False
    if not features["no new words"] or len(case.claim.sentences) > 1 or any(features[name] for name in _WARNING_SIGNS):
        return False
    checks = [check for check in case.checks if label != CONTRADICTION or check.odds()[label] >= _MIN_SHARE]
    return bool(checks) and all(
        _is_clear(check, case.claim.names) and _says_no_more(case, check, label) for check in checks
    )


def _is_clear(check: Check, names: frozenset[str]) -> bool:
    if not check.matches or check.matches[0].share < _MIN_SHARE:
        return False
    best = check.matches[0]
    tied = all(best.fact.terms.get(term, 0) >= (_NAME_TIE if term in names else _SETTING) for term in check.target.own)
    return tied and not any(getattr(best.signals, name) for name in _MISFITS)


def _says_no_more(case: Case, check: Check, label: int) -> bool:
    """Whether the small words and the word order leave the claim saying what the fact's sentence says."""
    claim, fact = case.claim, check.matches[0].fact
    evidence = case.text_of(fact)
    first, last = evidence.sentences[fact.sentence]
    stated, claimed = _small_words(evidence, first, last), _small_words(claim, 0, len(claim.concepts))
    if (claimed - stated) & (lexicon.RESTRICTIONS | lexicon.DOUBTS) or (claimed ^ stated) & _MOODS:
        return False
    if any(word in stated for word in ("each", "per", "every")) and not claimed & lexicon.DISTRIBUTIVES:
        return False
    subjects = {*evidence.concepts[first : first + _SUBJECT_WORDS], *evidence.concepts[: 2 * _SUBJECT_WORDS]}
    if not (claim.names & check.target.own) <= fact.own | subjects | {
        t for t, tie in fact.terms.items() if tie >= _SETTING and not _has_pronoun(fact)
    }:
        return False
    if label != ENTAILMENT:
        return True
    stated_names = dict.fromkeys(term for term in evidence.concepts[first:last] if term in claim.names)
    in_order = list(stated_names) == list(dict.fromkeys(term for term in claim.concepts if term in stated_names))
    return in_order and (fact.derivation is not None or not _swaps_sides(claim, check.target, evidence, fact))


def _has_pronoun(fact: Fact) -> bool:
    return any(word.lower in lexicon.PRONOUNS for word in fact.reading.words[fact.clause[0] : fact.mention.first])


def _small_words(text: Text, first: int, last: int) -> set[str]:
    """The lemmas of a stretch, less those that belong to a figure, as the "not" of "not more than 5" does."""
    figures = [fact.mention for fact in text.facts if first <= fact.mention.first < last]
    inside = {at for mention in figures for at in (*range(mention.first, mention.last), *mention.outside)}
    return {text.reading.words[at].lemma for at in range(first, last) if at not in inside}


def _swaps_sides(claim: Text, target: Fact, evidence: Text, fact: Fact) -> bool:
    """ "Three cats chased the dog" has the words of "The dog chased three cats". A word beside the figure may move."""
    (claim_head, claim_tail), (head, tail) = _sides(claim, target), _sides(evidence, fact)
    return bool((claim_head & tail) - head or (claim_tail & head) - tail)


def _sides(text: Text, fact: Fact) -> tuple[set[str], set[str]]:
    head = list(filter(None, text.concepts[fact.clause[0] : fact.mention.first]))
    tail = list(filter(None, text.concepts[fact.mention.last : fact.clause[1]]))
    return set(head), set(tail[1:])
