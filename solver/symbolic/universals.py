"""Tells a bound on each of several things ("both walls are over 3 m") from one on their total."""

from solver.symbolic.reading import Mention, Reading

_UNIVERSALS = frozenset({"all", "both", "each", "every"})
_LEADS = frozenset({"in", "on", "at", "during"})
_COLLECTIVES = frozenset({"total", "together", "altogether", "combined", "overall", "told", "average", "averaged"})
_RATES = frozenset({"each", "every", "per", "apiece"})


def bounds_each(claim: Reading, claimed: Mention, evidence: Reading, stated: Mention) -> bool:
    """Whether the claim bounds every item of the list that `stated` is in. Rates ("$5 each") make no such list."""
    words = claim.words
    if claimed.bound in (None, "=") or claimed.negated:
        return False
    is_universal = any(
        word.lower in _UNIVERSALS and not words[at + 1].is_punct and (at == 0 or words[at - 1].lower in _LEADS)
        for at, word in enumerate(words[:-1])
    )
    if not is_universal or any(word.lower in _COLLECTIVES or word.lemma == "add" for word in words):
        return False
    first = max(start for start in evidence.sentences if start <= stated.first)
    last = min((start for start in evidence.sentences if start > stated.first), default=len(evidence.words))
    return not any(word.lower in _RATES for word in evidence.words[first:last])
