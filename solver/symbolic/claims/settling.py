"""When the rules may decide alone: the figures are clear, and the rest of the claim says nothing more."""

from solver.finding import CONTRADICTION, ENTAILMENT
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.checks import Case, Check
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.claims.features import Features, outcome
from solver.symbolic.scope import is_past

_MIN_CONFIDENCE = 0.9
_MIN_SHARE = 0.8
_NAME_TIE = 0.5
_CLOSE_TIE = 0.8
_SUBJECT_WORDS = 4
_TELLING = lexicon.RESTRICTIONS | lexicon.DOUBTS | lexicon.DIRECTED
_MOVING = {"than", *lexicon.COMPARATIVES, *lexicon.CHANGES.keys() - lexicon.WEAK_CHANGES}
_MOODS = lexicon.NEGATIONS | lexicon.FUTURE | lexicon.DISTRIBUTIVES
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
    if not (_small_words_agree(claim, evidence, fact) and _has_the_same_subject(claim, target, evidence, fact)):
        return False
    if not _forms_agree(target, fact):
        return False
    if (label != ENTAILMENT or target.mention.interval.low is None) and _is_narrower(claim, evidence, fact):
        return False
    if label != ENTAILMENT:
        return True
    return _names_keep_their_order(claim, evidence, fact) and not _swaps_sides(claim, target, evidence, fact)


def _small_words_agree(claim: Text, evidence: Text, fact: Fact) -> bool:
    """Negation, tense, direction and the like are no concepts, so the alignment has not looked at them."""
    stated = _small_words(evidence, *evidence.sentences[fact.sentence])
    claimed = _small_words(claim, 0, len(claim.concepts))
    added = claimed - stated
    if not (stated - claimed).isdisjoint(lexicon.REPORTING):
        return False
    if not added.isdisjoint(_TELLING) or not (claimed ^ stated).isdisjoint(_MOODS):
        return False
    return added.isdisjoint(_MOVING) or any(target.role.direction for target in claim.facts)


def _forms_agree(target: Fact, fact: Fact) -> bool:
    """ "Tom was paid" is not "Tom paid", and "the men" are not "the man"."""
    claimed, stated = _forms(target), _forms(fact)
    return all(stated.get(lemma, form) == form for lemma, form in claimed.items())


def _forms(fact: Fact) -> dict[str, tuple[bool, bool]]:
    """Whether each word before the figure is plural, and whether it is passive."""
    head = fact.reading.words[fact.clause[0] : fact.mention.first]
    return {
        word.lemma: (word.is_plural, at > 0 and head[at - 1].lemma == "be" and is_past(word))
        for at, word in enumerate(head)
        if not word.is_stop
    }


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


def _small_words(text: Text, first: int, last: int) -> set[str]:
    """The lemmas of a stretch, less those that belong to a figure, as the "not" of "not more than 5" does."""
    figures = [fact.mention for fact in text.facts if first <= fact.mention.first < last]
    inside = {at for mention in figures for at in (*range(mention.first, mention.last), *mention.outside)}
    return {text.reading.words[at].lemma for at in range(first, last) if at not in inside}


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
