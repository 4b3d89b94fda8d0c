"""Puts a case into words, with the spans that it rests on."""

from solver.finding import CONTRADICTION, ENTAILMENT, Span
from solver.symbolic.claims.checks import MOST_FIGURES, Case, Check, Match
from solver.symbolic.claims.facts import Fact
from solver.symbolic.claims.features import deciding_check, outcome

_DOUBTS = {
    "other_period": "is for another period",
    "owner_missed": "belongs to something else",
    "forecast_for_actual": "is a forecast",
    "actual_for_forecast": "is not a forecast",
    "level_for_change": "is a level where the claim has a change, or the reverse",
    "other_noun": "counts something else",
}
_SHOWN_CHECKS = 6
_LONGEST_QUOTE = 100


def explain(case: Case, label: int) -> tuple[str, tuple[Span, ...]]:
    """What the figures show, worded for the verdict `label`."""
    if case.ranking:
        verdict = "as the claim has it" if case.ranking.label == ENTAILMENT else "against the claim"
        return f"{case.ranking.reason}, {verdict}", _spans(case, list(case.ranking.operands), [])
    deciding = deciding_check(case)
    if deciding is None:
        too_many = len(case.claim.facts) + len(case.claim.times) > MOST_FIGURES
        return (
            f"The claim has {f'more than {MOST_FIGURES} figures, too many' if too_many else 'no figure'} to check",
            (),
        )
    checks = case.checks[:_SHOWN_CHECKS] if label == outcome(case) == ENTAILMENT else [deciding]
    chosen = [(check, _match_for(check, label)) for check in checks]
    text = "; ".join(_clause(check, match, label) for check, match in chosen)
    sources = [source for _, match in chosen if match for source in match.fact.sources]
    return text[0].upper() + text[1:], _spans(case, sources, [check.target for check in checks])


def _match_for(check: Check, label: int) -> Match | None:
    """The best match, unless the verdict went with a close second."""
    close = (match for match in check.matches if match.label == label and match.share > 0.15)
    return next(close, check.matches[0] if check.matches else None)


def _clause(check: Check, match: Match | None, label: int) -> str:
    claimed = check.target.mention.text
    if match is None:
        return f'the evidence has no figure to set against "{claimed}"'
    derivation = match.fact.derivation
    if match.label == label:
        return f"{derivation.equation}, and {match.reason}" if derivation else match.reason + _context(match.fact)
    figure = derivation.equation if derivation else match.fact.mention.text
    doubt = next((text for name, text in _DOUBTS.items() if getattr(match.signals, name)), None)
    if doubt is None and match.label == ENTAILMENT:
        return f'{figure} fits "{claimed}", but the rest of the claim is not borne out'
    if doubt is None and match.label != CONTRADICTION:
        return match.reason
    return f'the closest figure to "{claimed}" is {figure}, which {doubt or "may be about something else"}'


def _context(fact: Fact) -> str:
    """The clause that a stated figure stands in, if it is short and says anything more."""
    reading, (first, last) = fact.reading, fact.clause
    end = reading.starts[last - 1] + len(reading.words[last - 1].text)
    clause = reading.text[reading.starts[first] : end].strip(" ,;:.")
    return f', going by "{clause}"' if len(fact.mention.text) < len(clause) <= _LONGEST_QUOTE else ""


def _spans(case: Case, sources: list[Fact], targets: list[Fact]) -> tuple[Span, ...]:
    def span(source: str, passage: int, fact: Fact) -> Span:
        start, end = fact.mention.start, fact.mention.end
        return Span(source, passage, start, end, fact.reading.text[start:end])

    stated = sorted({span("premise", case.passage_of(fact), fact) for fact in sources})
    return (*stated, *(span("hypothesis", 0, target) for target in targets))
