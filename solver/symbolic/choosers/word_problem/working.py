"""Shows a verdict's working to a person, and points to the text that it came from."""

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL, Figure, Finding, Span
from solver.settings import Settings
from solver.symbolic.arithmetic import bounds
from solver.symbolic.arithmetic.expressions import layout
from solver.symbolic.choosers.word_problem import calculation, questions, wording_match
from solver.symbolic.choosers.word_problem.conclusion import Draft, Outcome
from solver.symbolic.choosers.word_problem.masking import amounts
from solver.symbolic.choosers.word_problem.problem import Problem
from solver.symbolic.choosers.word_problem.solutions import Answer
from solver.symbolic.reader.exact import show
from solver.symbolic.reader.tokens import DIGITS, NUMBER_WORD
from solver.symbolic.reading import Interval, Mention, Reading
from solver.symbolic.verdict.guard import IN_WORDS

_SHOWN_WORDS = 3


def _end(mention: Mention, reading: Reading) -> int:
    """Where the amount ends, with its counted noun if that follows closely."""
    if mention.kind in ("count", "vague"):
        for at, word in enumerate(reading.words[mention.last : mention.last + _SHOWN_WORDS], mention.last):
            if word.role in (DIGITS, NUMBER_WORD):  # in "24 and 30 points", the noun comes with another amount
                break
            if word.lemma == mention.noun:
                return reading.starts[at] + len(word.text)
    return mention.end


def _span(mention: Mention, reading: Reading, source: str) -> Span:
    end = _end(mention, reading)
    return Span(source, 0, mention.start, end, reading.text[mention.start : end])


def _quoted(mention: Mention, reading: Reading) -> str:
    """The text of its span, without the runs of spaces that markup leaves."""
    return " ".join(reading.text[mention.start : _end(mention, reading)].split())


def _describe(interval: Interval) -> str:
    low, high, low_closed, high_closed = interval
    if low is not None and low == high:
        return show(low)
    ends = [] if low is None else [f"{'at least' if low_closed else 'more than'} {show(low)}"]
    ends += [] if high is None else [f"{'at most' if high_closed else 'less than'} {show(high)}"]
    return " and ".join(ends) or "an unknown amount"


def _what_is_missing(problem: Problem) -> str:
    claimed = problem.question.claimed
    given = ", ".join(_quoted(mention, reading) for mention, reading, _ in problem.operands)
    wanted = repr(claimed.text) if claimed.text else "comparison"
    return f"An amount is missing: the claim's {wanted} cannot be worked out from {given}"


def _in_the_claims_words(result: Interval, claimed: Mention, claim: Reading) -> str:
    """The result, with the claim's currency sign, unit or counted noun."""
    if not (claimed.text and bounds.is_point(result)):
        return _describe(result)
    last = claimed.number_last - 1
    has_sign = claimed.kind == "money" and claimed.last == claimed.number_last
    sign = claim.words[claimed.number_first - 1].text if has_sign else ""
    ending = claim.text[claim.starts[last] + len(claim.words[last].text) : _end(claimed, claim)]
    return " ".join((sign + _describe(result) + ending).split())


def _what_is_claimed(claimed: Mention, claim: Reading, denied: bool) -> str:
    if not claimed.text:
        return "there is no difference" if bounds.is_point(claimed.interval) else "this difference is above 0"
    return ("not " if denied and claimed.outside else "") + _quoted(claimed, claim)


def _why_it_is_open(problem: Problem, answer: Answer, said: str) -> str:
    loose = [operand.mention for operand in answer.operands if not calculation.is_exact(operand.mention)]
    if loose:
        return f"and {loose[0].text!r} is not an exact amount"
    unused = [condition.mention for condition in problem.question.conditions if condition not in answer.operands]
    return f"which leaves out the claim's {unused[0].text!r}" if unused else f"which does not settle {said}"


def _how_it_strays(problem: Problem) -> str:
    new = ", ".join(dict.fromkeys(repr(word.text) for word in wording_match.new_words(problem)))
    return "the claim says something that the premise does not" + (f" ({new})" if new else "")


def _calculation(answer: Answer) -> str:
    assert answer.tree is not None
    return layout(answer.tree).format(*[_quoted(mention, reading) for mention, reading, _ in answer.operands])


def _explain(outcome: Outcome, claim: Reading) -> str:
    problem, answer, label = outcome.problem, outcome.answer, outcome.label
    claimed = problem.question.claimed
    if answer.stranger:
        return f"The claim is about {answer.stranger.text!r}, for which the premise gives no amount"
    if answer.tree is None:
        return _what_is_missing(problem)
    working = _calculation(answer)
    if outcome.unasserted:
        mention, status = outcome.unasserted
        return f"The claim needs {working}, but {mention.text!r} {IN_WORDS[status]}"
    if answer.result is None:
        return f"{working} cannot be given in the claim's unit: no fixed factor converts them"
    is_point, is_exact = bounds.is_point(answer.result), calculation.is_exact(claimed)
    if answer.tree.operation == "slot":
        working = f"The premise says {working}"
    elif is_point or label != NEUTRAL or not is_exact:
        working = f"{working} = {_in_the_claims_words(answer.result, claimed, claim)}"
    else:
        working = f"The claim needs {working}"
    said = _what_is_claimed(claimed, claim, outcome.is_denied)
    if outcome.is_astray:
        return f"{working}, but {_how_it_strays(problem)}"
    if label == NEUTRAL:
        return f"{working}, {_why_it_is_open(problem, answer, said)}"
    if label == CONTRADICTION:
        return f"{working}, but the claim says {said}"
    return f"{working}, {'as the claim says' if is_point and is_exact else f'and the claim says {said}'}"


def _evidence(outcome: Outcome, claim: Reading) -> list[Span]:
    claimed, answer = outcome.problem.question.claimed, outcome.answer
    spans = [] if answer.stranger else [_span(*operand) for operand in answer.operands]
    return [*spans, _span(claimed, claim, "hypothesis")] if claimed.text else spans


def _claimed_figure(outcome: Outcome, claim: Reading) -> Figure:
    claimed, answer = outcome.problem.question.claimed, outcome.answer
    own = Span("hypothesis", 0, claimed.start, claimed.end, claimed.text)
    if answer.tree is None or answer.stranger or outcome.is_astray or outcome.unasserted:
        return Figure(own, "unsupported")
    is_stated = answer.tree.operation == "slot"
    status = {ENTAILMENT: "stated" if is_stated else "derived", NEUTRAL: "unsupported", CONTRADICTION: "contradicted"}
    result = answer.result
    is_known = result is not None and (outcome.label != NEUTRAL or bounds.is_point(result))
    expected = _in_the_claims_words(result, claimed, claim) if result and is_known else None
    evidence = tuple(_span(*operand) for operand in answer.operands if operand.source == "premise")
    return Figure(own, status[outcome.label], expected, None if is_stated else _calculation(answer), evidence)


def _repeated_figures(problem: Problem, claim: Reading) -> list[Figure]:
    """The claim's other amounts, where they only name something of the story's: "each of the 6 guests"."""
    supposed = [condition.mention for condition in problem.question.conditions]
    others = (m for m in amounts(claim) if m.start not in [one.start for one in (problem.question.claimed, *supposed)])
    return [
        Figure(Span("hypothesis", 0, m.start, m.end, m.text), "stated", same.mention.text, None, (_span(*same),))
        for m in others
        if (same := questions.repeated_by(m, problem.operands))
    ]


def _figures(outcome: Outcome, claim: Reading) -> tuple[Figure, ...]:
    """A bare comparison claims no figure, and a condition ("in 4 days") only supposes one."""
    if not outcome.problem.question.claimed.text:
        return ()
    figures = [_claimed_figure(outcome, claim), *_repeated_figures(outcome.problem, claim)]
    return tuple(sorted(figures, key=lambda figure: figure.claimed.start))


def finding(draft: Draft, settings: Settings, settled: bool = True) -> Finding:
    claim = draft.story.pair.claim
    explanation = "; ".join([_explain(outcome, claim) for outcome in draft.shown])
    evidence = tuple(dict.fromkeys([span for outcome in draft.shown for span in _evidence(outcome, claim)]))
    figures = _figures(draft.deciding, claim) if settings.breakdown else ()
    return Finding(draft.deciding.probabilities, explanation, evidence, (), settled, figures)
