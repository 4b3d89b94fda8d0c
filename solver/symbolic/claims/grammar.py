"""Compares a claim with its fact's sentence in what the concepts leave out: small words, voice and word order."""

from itertools import pairwise

from solver.symbolic.arithmetic.order import exchanges
from solver.symbolic.choosers import universals
from solver.symbolic.claims import lexicon
from solver.symbolic.claims.facts import Fact, Text
from solver.symbolic.verdict.guard import is_only_supposed, is_past

_TELLING = lexicon.RESTRICTIONS | lexicon.DOUBTS | lexicon.DIRECTED
_MOVING = {"than", *lexicon.COMPARATIVES, *lexicon.CHANGES.keys() - lexicon.WEAK_CHANGES}
_MOODS = lexicon.NEGATIONS | lexicon.FUTURE | universals.DISTRIBUTIVES
_ALL = universals.TOTALS | {"all", "between"}
_UNSETTLED = lexicon.DOUBTS | lexicon.FORECASTS | lexicon.INTENTIONS


def small_words_agree(claim: Text, evidence: Text, fact: Fact) -> bool:
    """Negation, tense, direction and the like are no concepts, so the alignment has not looked at them."""
    stated = _small_words(evidence, *evidence.sentences[fact.sentence])
    claimed = _small_words(claim, 0, len(claim.concepts))
    added = claimed - stated
    if not (stated - claimed).isdisjoint(lexicon.REPORTING):
        return False
    if not added.isdisjoint(_TELLING) or not (claimed ^ stated).isdisjoint(_MOODS):
        return False
    return added.isdisjoint(_MOVING) or any(target.role.direction for target in claim.facts)


def _small_words(text: Text, first: int, last: int) -> set[str]:
    """The lemmas of a stretch, less those that belong to a figure, as the "not" of "not more than 5" does."""
    figures = [fact.mention for fact in text.facts if first <= fact.mention.first < last]
    inside = {at for mention in figures for at in (*range(mention.first, mention.last), *mention.outside)}
    return {text.reading.words[at].lemma for at in range(first, last) if at not in inside}


def forms_agree(target: Fact, fact: Fact) -> bool:
    """ "Tom was paid" is not "Tom paid", nor is "told Tom to pay", and "the men" are not "the man"."""
    claimed, stated = _forms(target), _forms(fact)
    return all(stated.get(lemma, form) == form for lemma, form in claimed.items())


def _forms(fact: Fact) -> dict[str, tuple[bool, bool, bool]]:
    """Whether each word before the figure is plural, whether it is passive, and whether it follows "to"."""
    head = fact.reading.words[fact.clause[0] : fact.mention.first]
    return {
        word.lemma: (word.is_plural, before == "be" and is_past(word), before == "to")
        for before, word in zip([None, *(word.lemma for word in head)], head, strict=False)
        if not word.is_stop
    }


def exchanges_roles(claim: Text, evidence: Text, fact: Fact) -> bool:
    first, last = evidence.sentences[fact.sentence]
    return exchanges(filter(None, evidence.concepts[first:last]), claim.concepts)


def _is_passive(fact: Fact) -> bool:
    words = fact.reading.words[slice(*fact.clause)]
    return any(first.lemma == "be" and is_past(second) for first, second in pairwise(words))


def _handover(fact: Fact) -> tuple[str, str, bool] | None:
    """The subject, the verb and whether it is passive, in "Tom paid $5" or "Tom was paid $5"."""
    head = fact.reading.words[fact.clause[0] : fact.mention.first]
    content = [word.lemma for word in head if not word.is_stop]
    if len(content) < 2 or head[-1].lemma not in lexicon.HANDING_OVER:
        return None
    return content[-2], content[-1], head[-2].lemma == "be" and not head[-1].lower.endswith("ing")


def _turns_a_handover(target: Fact, fact: Fact) -> bool:
    claimed, stated = _handover(target), _handover(fact)
    return bool(claimed and stated and claimed[:2] == stated[:2] and claimed != stated)


def differences(claim: Text, target: Fact, evidence: Text, fact: Fact) -> dict[str, float]:
    """The ways in which the same words may say another thing, as features."""
    stated = _small_words(evidence, *evidence.sentences[fact.sentence])
    claimed = _small_words(claim, 0, len(claim.concepts))
    exchanged, turned = exchanges_roles(claim, evidence, fact), _is_passive(target) != _is_passive(fact)
    sentence = evidence.reading.words[slice(*evidence.sentences[fact.sentence])]
    shares_out = [not words.isdisjoint(universals.DISTRIBUTIVES) for words in (stated, claimed)]
    says_all = [not words.isdisjoint(_ALL) for words in (stated, claimed)]
    return {
        "roles exchanged": exchanged and not turned and claim.vocabulary <= evidence.vocabulary,
        "words reordered": exchanged,
        "voice turned in place": turned and not exchanged,
        "other forms": not forms_agree(target, fact),
        "each for all": shares_out[0] != shares_out[1] and not fact.derivation,
        "only supposed": is_only_supposed(sentence, claim.reading.words),
        "each against all": (shares_out[0] and says_all[1] > says_all[0])
        or (shares_out[1] and says_all[0] > says_all[1]),
        "handover turned": _turns_a_handover(target, fact),
        "doubt dropped": not stated.isdisjoint(_UNSETTLED) and claimed.isdisjoint(_UNSETTLED),
    }
