"""When the rules may decide alone: the figures are clear, and the rest of the claim says nothing more."""

from solver.finding import CONTRADICTION, ENTAILMENT
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.checks import Case, Check
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.features import Features, outcome, supporting_facts

_MIN_CONFIDENCE = 0.9
_MIN_SHARE = 0.8
_MIN_TIE = 0.5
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
    if not features["no new words"] or features["doubted evidence"] or len(case.claim.sentences) > 1:
        return False
    checks = [check for check in case.checks if label != CONTRADICTION or check.odds()[label] >= _MIN_SHARE]
    if not checks or not all(map(_is_clear, checks)):
        return False
    sentences = [_sentence(case, fact) for fact in supporting_facts(case)]
    stated = {word.lemma for text, (first, last) in sentences for word in text.reading.words[first:last]}
    if (lexicon.RESTRICTIONS | lexicon.DOUBTS) & (case.claim.lemmas - stated):
        return False
    return label != ENTAILMENT or all(_in_the_same_order(case.claim, *sentence) for sentence in sentences)


def _is_clear(check: Check) -> bool:
    if not check.matches or check.matches[0].share < _MIN_SHARE:
        return False
    best = check.matches[0]
    tied = all(best.fact.terms.get(term, 0) >= _MIN_TIE for term in check.target.own)
    return tied and not any(getattr(best.signals, name) for name in _MISFITS)


def _sentence(case: Case, fact: Fact) -> tuple[Text, tuple[int, int]]:
    text = next(passage for passage in case.passages if passage.reading is fact.reading)
    return text, text.sentences[fact.sentence]


def _in_the_same_order(claim: Text, evidence: Text, sentence: tuple[int, int]) -> bool:
    """ "Arden paid Loy" has the words of "Loy paid Arden". Only the model can tell if another order means the same."""
    names = claim.names & evidence.names
    stated = dict.fromkeys(term for term in evidence.concepts[sentence[0] : sentence[1]] if term in names)
    claimed = dict.fromkeys(term for term in claim.concepts if term in stated)
    return list(claimed) == list(stated)
