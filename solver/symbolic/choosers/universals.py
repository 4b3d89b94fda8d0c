"""Tells a bound on each of several things ("both walls are over 3 m") from one on their total."""

from itertools import pairwise

from solver.symbolic.facts.clauses import sentence_around
from solver.symbolic.language.totals import AVERAGES, DISTRIBUTIVES, TOTAL_PHRASES, TOTALS
from solver.symbolic.language.wordlists import wordset
from solver.symbolic.reading import Mention, Reading

_UNIVERSALS = wordset("all both each every")
_LEADS = wordset("in on at during")


def bounds_each(claim: Reading, claimed: Mention, evidence: Reading, stated: Mention) -> bool:
    """Whether the claim bounds every item of the list that `stated` is in. Rates ("$5 each") make no such list."""
    words = claim.words
    if claimed.bound in (None, "=") or claimed.negated:
        return False
    is_universal = any(
        word.lower in _UNIVERSALS and not words[at + 1].is_punct and (at == 0 or words[at - 1].lower in _LEADS)
        for at, word in enumerate(words[:-1])
    )
    lemmas = [word.lemma for word in words]
    if not (is_universal and (TOTALS | AVERAGES).isdisjoint(lemmas) and TOTAL_PHRASES.isdisjoint(pairwise(lemmas))):
        return False
    sentence = sentence_around(evidence, stated.first)
    return not any(word.lower in DISTRIBUTIVES for word in evidence.words[sentence.start : sentence.stop])
