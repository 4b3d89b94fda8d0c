"""Finds evidence that gives two different figures for the very thing that a claim is about."""

from itertools import combinations

from solver.finding import CONTRADICTION, Notice
from solver.settings import Settings
from solver.symbolic.arithmetic import operations as op
from solver.symbolic.arithmetic.relations import relate
from solver.symbolic.choosers.candidates import Case
from solver.symbolic.choosers.candidates.claim import Target
from solver.symbolic.facts.fact import Fact
from solver.symbolic.facts.terms import terms_in, terms_of
from solver.symbolic.language.doubt import REPORTING
from solver.symbolic.verdict.describing import tidied

CONFLICT = "conflicting_evidence"
_LEAST_TERMS = 2  # fewer do not say what a figure is about


def find_conflict(case: Case, settings: Settings) -> Notice | None:
    for target, options in case.checks:
        if not target.is_figure or target.is_time:
            continue
        stated = sorted(o.candidate.operands[0] for o in options if o.candidate.operation is op.STATED)
        in_prose = [fact for at in stated if (fact := case.index.facts[at]).column < 0]
        for first, second in combinations(in_prose, 2):
            if _are_about_one_thing(first, second, target, case):
                # Each way round, since one may be a rounding of the other.
                relations = relate([(first.mention, second.mention), (second.mention, first.mention)], settings)
                if all(relation and relation.label == CONTRADICTION for relation in relations):
                    figures = f"{tidied(first.mention.text)} and {tidied(second.mention.text)}"
                    return Notice(CONFLICT, f"The evidence gives both {figures} for the same thing")
    return None


def _are_about_one_thing(first: Fact, second: Fact, target: Target, case: Case) -> bool:
    """Two sentences that say the same, but for the figure and for who is quoted, and that have the claim's words."""
    if first.piece == second.piece:
        return False
    if (first.period, first.role, first.status) != (second.period, second.role, second.status):
        return False
    parents = [case.index.pieces[fact.piece].parent for fact in (first, second)]
    if parents[0] != parents[1]:  # their headings tell them apart
        return False
    said = _what_is_said(first, case)
    if len(said) < _LEAST_TERMS or not said <= case.index.pieces[second.piece].terms.keys():
        return False
    claimed = set(case.claim.terms).difference(terms_in(target.mention.text))
    return said == _what_is_said(second, case) and len(claimed - said) <= len(claimed) / 3


def _what_is_said(fact: Fact, case: Case) -> set[str]:
    tokens, mention, words = case.index.pieces[fact.piece].tokens, fact.mention, case.evidence.reading.words
    quoted = [at + 1 for at in range(tokens.start, mention.first) if words[at].lemma in REPORTING]
    return set(
        terms_of([*words[max(quoted, default=tokens.start) : mention.first], *words[mention.last : tokens.stop]])
    )
