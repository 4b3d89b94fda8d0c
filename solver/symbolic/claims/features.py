"""Describes a case by numbers, for the fitted scorers."""

from collections.abc import Sequence
from itertools import pairwise
from math import log, prod

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Probabilities
from solver.symbolic.claims import grammar, lexicon
from solver.symbolic.claims.alignment import Signals
from solver.symbolic.claims.checks import Case, Check
from solver.symbolic.claims.facts import Fact
from solver.symbolic.claims.terms import cover

Features = dict[str, float]  # a name that is left out counts as 0

_SIGNALS = [name for name in Signals._fields if not name.startswith("nothing")]
_UNSURE = 0.02


def odds(case: Case) -> Probabilities:
    """The chance of each label on the figures alone. All must hold for entailment, and one that fails refutes."""
    if case.ranking:
        sure = 0.5 + case.ranking.contrast / 2
        return (sure, 1 - sure, 0) if case.ranking.label == ENTAILMENT else (0, 1 - sure, sure)
    if not case.checks:
        return 0, 0, 0
    each = [check.odds() for check in case.checks]
    entailed, refuted = prod(p[ENTAILMENT] for p in each), 1 - prod(1 - p[CONTRADICTION] for p in each)
    return entailed, max(0, 1 - entailed - refuted), refuted


def deciding_check(case: Case) -> Check | None:
    """The check that refutes the claim, or else the one that supports it least."""
    refuting = [check for check in case.checks if check.matches and check.matches[0].label == CONTRADICTION]
    if refuting:
        return max(refuting, key=lambda check: check.odds()[CONTRADICTION])
    return min(case.checks, key=lambda check: check.odds()[ENTAILMENT], default=None)


def outcome(case: Case) -> int | None:
    """The label if each figure is about its best match, or None if some figure has no match at all."""
    if case.ranking:
        return case.ranking.label
    labels = {check.matches[0].label if check.matches else None for check in case.checks}
    if CONTRADICTION in labels:
        return CONTRADICTION
    return None if None in labels or not labels else NEUTRAL if NEUTRAL in labels else ENTAILMENT


def supporting_facts(case: Case) -> list[Fact]:
    if case.ranking:
        return list(case.ranking.operands)
    return [source for check in case.checks if check.matches for source in check.matches[0].fact.sources]


def describe(case: Case) -> Features:
    features = _wording(case)
    label = outcome(case)
    has_figures = bool(case.checks or case.ranking)
    features["has figures"] = has_figures
    if has_figures:
        for name, chance in zip(("entailed", "open", "refuted"), odds(case), strict=True):
            features[f"{name} odds"] = chance
            features[f"{name} log odds"] = log(chance + _UNSURE) / 4
        features[{None: "no match", ENTAILMENT: "entailed", NEUTRAL: "open", CONTRADICTION: "refuted"}[label]] = 1
        features |= _together(case.checks)
    if case.ranking:
        features["ranking"] = 1
        features["cover"] = cover(dict.fromkeys(case.claim.vocabulary & case.vocabulary, 1), case.ranking.terms)
    if check := deciding_check(case):
        features |= _alignment(check)
        if check.matches:
            fact = check.matches[0].fact
            features |= grammar.differences(case.claim, check.target, case.text_of(fact), fact)
        features["other currency"] = not check.matches and check.target.mention.kind == "money" and _has_money(case)
    return features


def _has_money(case: Case) -> bool:
    return any(fact.mention.kind == "money" for passage in case.passages for fact in passage.facts)


def _together(checks: Sequence[Check]) -> Features:
    """How the figures of one claim bear on each other."""
    best = [check.matches[0] for check in checks if check.matches]
    failed = [check.target for check in checks if check.matches and check.matches[0].label == CONTRADICTION]
    return {
        "several figures": len(checks) > 1,
        "one fact for two": len({id(match.fact) for match in best}) < len(best),
        "an item fails": any(
            len(check.items) > 1 and match.label == CONTRADICTION and match.fact in check.items and match.share > 0.5
            for check in checks
            for match in check.matches[:1]
        ),
        "a setting fails": len(checks) > 1 and any(map(_is_a_setting, failed)),
    }


def _is_a_setting(target: Fact) -> bool:
    """A time, or "after 40 games", may say when the claim holds. If it does not fit, the evidence is silent."""
    return target.moment is not None or target.reading.words[target.mention.first - 1].lower == "after"


def _wording(case: Case) -> Features:
    """How far the claim's words, figures aside, are those of the evidence."""
    claim = case.claim
    new = claim.vocabulary - case.vocabulary
    around = {
        word.lemma
        for fact in supporting_facts(case)
        for word in fact.reading.words[max(0, fact.clause[0] - 20) : fact.clause[1] + 5]
    }
    return {
        "new words": min(len(new), 5) / 5,
        "new share": len(new) / (len(claim.vocabulary) or 1),
        "no new words": not new,
        "new name": not claim.inner_names.isdisjoint(new),
        "swapped word": bool(new) and _swaps_a_word(case, new),
        "negated claim": not lexicon.NEGATIONS.isdisjoint(claim.lemmas),
        "doubted evidence": not lexicon.DOUBTS.isdisjoint(around - claim.lemmas),
    }


def _swaps_a_word(case: Case, new: frozenset[str]) -> bool:
    """Whether a new word stands where the evidence has another: "gross margin" for "operating margin"."""
    concepts = case.claim.concepts
    heads = {head for word, head in pairwise(concepts) if word in new and head in case.vocabulary}
    leads = {lead for lead, word in pairwise(concepts) if word in new and lead in case.vocabulary}
    for fact in supporting_facts(case):
        text = case.text_of(fact)
        for first, second in pairwise(text.concepts[max(0, fact.clause[0] - 20) : fact.clause[1]]):
            if first and second and second in heads and first not in case.claim.vocabulary:
                return True
            if first and second and first in leads and second not in case.claim.vocabulary:
                return True
    return False


def _alignment(check: Check) -> Features:
    target = check.target
    features: Features = {
        "unmatched": check.unmatched,
        "time": target.moment is not None,
        "rank": target.family == "ordinal",
        "claims a bound": target.mention.bound not in (None, "="),
        "claims a change": target.role.is_change,
    }
    if not check.matches:
        return features
    best, stated = check.matches[0], check.matches[0].fact.mention
    features |= {name: float(value) for name, value in zip(_SIGNALS, best.signals, strict=False)}
    rivals = [match for match in check.matches if match.label != best.label]
    return features | {
        "share": best.share,
        "margin": min(4, best.score - rivals[0].score) / 4 if rivals else 1,
        "entailed elsewhere": any(match.label == ENTAILMENT for match in rivals),
        "states a bound": stated.bound not in (None, "=") or stated.negated,
    }
