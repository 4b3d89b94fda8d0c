"""Words an answer for a person, and points to the text that it came from."""

from solver.finding import CONTRADICTION, NEUTRAL, Span
from solver.symbolic.choosers.word_problem import bounds, calculation, echo, questions
from solver.symbolic.choosers.word_problem.answers import Answer
from solver.symbolic.choosers.word_problem.formulas import layout
from solver.symbolic.choosers.word_problem.problem import Problem
from solver.symbolic.reader.exact import show
from solver.symbolic.reading import Interval, Mention, Reading

_SHOWN_WORDS = 3


def _end(mention: Mention, reading: Reading) -> int:
    """Where the amount ends, with its counted noun if that follows closely."""
    if mention.kind in ("count", "vague"):
        for at, word in enumerate(reading.words[mention.last : mention.last + _SHOWN_WORDS], mention.last):
            if word.lemma == mention.noun:
                return reading.starts[at] + len(word.text)
    return mention.end


def _span(mention: Mention, reading: Reading, passage: int) -> Span:
    end = _end(mention, reading)
    source = "hypothesis" if passage < 0 else "premise"
    return Span(source, max(passage, 0), mention.start, end, reading.text[mention.start : end])


def _describe(interval: Interval) -> str:
    low, high, low_closed, high_closed = interval
    if low is not None and low == high:
        return show(low)
    ends = [] if low is None else [f"{'at least' if low_closed else 'more than'} {show(low)}"]
    ends += [] if high is None else [f"{'at most' if high_closed else 'less than'} {show(high)}"]
    return " and ".join(ends) or "an unknown amount"


def _what_is_missing(problem: Problem) -> str:
    claimed = problem.question.claimed
    given = ", ".join(_span(*operand).text for operand in problem.operands)
    wanted = repr(claimed.text) if claimed.text else "comparison"
    return f"An amount is missing: the claim's {wanted} cannot be worked out from {given}"


def _in_the_claims_words(result: Interval, claimed: Mention, claim: Reading) -> str:
    """The result, with the claim's currency sign, unit or counted noun."""
    if not (claimed.text and bounds.is_point(result)):
        return _describe(result)
    last = claimed.number_last - 1
    has_sign = claimed.kind == "money" and claimed.last == claimed.number_last
    sign = claim.words[claimed.number_first - 1].text if has_sign else ""
    return (
        sign + _describe(result) + claim.text[claim.starts[last] + len(claim.words[last].text) : _end(claimed, claim)]
    )


def _what_is_claimed(claimed: Mention, claim: Reading, denied: bool) -> str:
    if not claimed.text:
        return "there is no difference" if claimed is questions.ZERO else "this difference is above 0"
    return ("not " if denied and claimed.outside else "") + _span(claimed, claim, -1).text


def _why_it_is_open(problem: Problem, answer: Answer, said: str) -> str:
    loose = [operand.mention for operand in answer.operands if not calculation.is_exact(operand.mention)]
    if loose:
        return f"and {loose[0].text!r} is not an exact amount"
    unused = [condition.mention for condition in problem.question.conditions if condition not in answer.operands]
    return f"which leaves out the claim's {unused[0].text!r}" if unused else f"which does not settle {said}"


def _how_it_strays(problem: Problem) -> str:
    new = ", ".join(dict.fromkeys(repr(word.text) for word in echo.new_words(problem)))
    return "the claim says something that the premise does not" + (f" ({new})" if new else "")


def explain(
    problem: Problem, claim: Reading, answer: Answer, label: int, denied: bool, is_astray: bool
) -> tuple[str, list[Span]]:
    claimed = problem.question.claimed
    spans = [_span(*operand) for operand in answer.operands]
    own = [_span(claimed, claim, -1)] if claimed.text else []
    if answer.stranger:
        return f"The claim is about {answer.stranger.text!r}, for which the premise gives no amount", own
    if answer.tree is None:
        return _what_is_missing(problem), own
    working = layout(answer.tree).format(*[span.text for span in spans])
    if answer.result is None:
        return f"{working} cannot be given in the claim's unit: no fixed factor converts them", spans + own
    is_point, is_exact = bounds.is_point(answer.result), calculation.is_exact(claimed)
    if answer.tree.operation == "slot":
        working = f"The premise says {working}"
    elif is_point or label != NEUTRAL or not is_exact:
        working = f"{working} = {_in_the_claims_words(answer.result, claimed, claim)}"
    else:
        working = f"The claim needs {working}"
    said = _what_is_claimed(claimed, claim, denied)
    if is_astray:
        return f"{working}, but {_how_it_strays(problem)}", spans + own
    if label == NEUTRAL:
        return f"{working}, {_why_it_is_open(problem, answer, said)}", spans + own
    if label == CONTRADICTION:
        return f"{working}, but the claim says {said}", spans + own
    return f"{working}, {'as the claim says' if is_point and is_exact else f'and the claim says {said}'}", spans + own
