"""The verdicts on an answer's statements, as one verdict on the answer."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.answers.statements import Statement, statements
from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Figure, Finding, Probabilities, Span
from solver.router import Decision

_LONGEST_QUOTATION = 100  # characters


class Claim(NamedTuple):
    """A judged statement. Its spans are offsets into the hypothesis as it was sent."""

    span: Span
    decision: Decision

    @property
    def label(self) -> int:
        probabilities = self.decision.finding.probabilities
        return probabilities.index(max(probabilities))


def as_claim(hypothesis: str, statement: Statement, decision: Decision) -> Claim:
    """What the router's decision on `statement.text` means for that part of the answer."""

    def quoted(start: int, end: int) -> Span:
        return Span("hypothesis", 0, start, end, hypothesis[start:end])

    def placed(span: Span) -> Span | None:
        if span.source == "premise":
            return span
        place = statement.locate(span.start, span.end)
        return place and quoted(*place)

    own, finding = quoted(statement.start, statement.end), decision.finding
    # "Yes." claims the figures of a question that was given apart, and so stands for them.
    figures = tuple(figure._replace(claimed=placed(figure.claimed) or own) for figure in finding.figures)
    finding = finding._replace(evidence=tuple(filter(None, map(placed, finding.evidence))), figures=figures)
    return Claim(own, decision._replace(finding=_denied(finding, statement.text) if statement.denies else finding))


def _denied(finding: Finding, text: str) -> Finding:
    entailment, neutral, contradiction = finding.probabilities
    swapped = contradiction, neutral, entailment
    figures: Sequence[Figure] = finding.figures
    if (label := swapped.index(max(swapped))) == ENTAILMENT:
        # One false figure makes a denial true, whatever the others are.
        figures = [figure._replace(status="derived") for figure in figures if figure.status == "contradicted"]
    elif label == CONTRADICTION:
        figures = [figure._replace(status="contradicted") for figure in figures]
    explanation = f'The answer denies "{_shortened(text)}". {finding.explanation}'
    return finding._replace(probabilities=swapped, explanation=explanation, figures=tuple(figures))


def broken_down(whole: Claim) -> list[Claim]:
    """The statements of an answer that was judged whole, as a copy of the evidence. If it follows, so does each."""
    hypothesis = whole.span.text
    if whole.label != ENTAILMENT or len(found := statements(hypothesis)) == 1:
        return [whole]
    finding, parts = whole.decision.finding, []
    for start, end, *_ in found:
        figures = tuple(figure for figure in finding.figures if start <= figure.claimed.start < end)
        span = Span("hypothesis", 0, start, end, hypothesis[start:end])
        parts.append(Claim(span, whole.decision._replace(finding=finding._replace(figures=figures))))
    return parts


def joined(claims: Sequence[Claim]) -> Decision:
    """A contradiction if one statement is, else neutral if one is, else an entailment."""
    if len(claims) == 1:
        return claims[0].decision
    findings = [claim.decision.finding for claim in claims]
    label = max(claim.label for claim in claims)  # the labels are numbered in that order
    place = _deciding(claims, label)
    deciding = findings[place]
    which = f'{place + 1} of {len(claims)}, "{_shortened(claims[place].span.text)}"'
    lead = f"Every statement follows. The least sure is {which}" if label == ENTAILMENT else f"Statement {which}"
    shown = findings if label == ENTAILMENT else [deciding]
    finding = Finding(
        _probabilities(findings, deciding, label),
        f"{lead}: {deciding.explanation}",
        tuple(dict.fromkeys(span for finding in shown for span in finding.evidence)),
        tuple(dict.fromkeys(notice for finding in findings for notice in finding.warnings)),
        # Only a contradiction stands whatever the other statements turn out to be.
        deciding.settled if label == CONTRADICTION else all(finding.settled for finding in findings),
    )
    return claims[place].decision._replace(finding=finding)


def _deciding(claims: Sequence[Claim], label: int) -> int:
    """The place of an entailment's weakest statement, or else of the surest statement that has the answer's label."""
    findings = {place: claim.decision.finding for place, claim in enumerate(claims) if claim.label == label}
    choose = min if label == ENTAILMENT else max
    return choose(findings, key=lambda place: (findings[place].settled, findings[place].probabilities[label]))


def _probabilities(findings: Sequence[Finding], deciding: Finding, label: int) -> Probabilities:
    """An answer is no likelier to follow than its weakest statement is."""
    weakest = min((finding.probabilities for finding in findings), key=lambda three: three[ENTAILMENT])
    if label == ENTAILMENT:
        return weakest
    entailment, (_, neutral, contradiction) = weakest[ENTAILMENT], deciding.probabilities
    if label == NEUTRAL:
        return entailment, 1 - entailment - contradiction, contradiction
    return entailment, neutral, 1 - entailment - neutral


def _shortened(text: str) -> str:
    text = " ".join(text.split()).rstrip(".")
    return text if len(text) <= _LONGEST_QUOTATION else text[: _LONGEST_QUOTATION - 3] + "..."
