"""Marks down equations that make no sense of their amounts' kinds, which the scorers cannot see."""

from itertools import pairwise

from solver.symbolic.arithmetic.expressions import Node, steps
from solver.symbolic.choosers.word_problem.masking import is_a_spelt_fraction
from solver.symbolic.choosers.word_problem.problem import Problem
from solver.symbolic.choosers.word_problem.questions import Operand
from solver.symbolic.choosers.word_problem.solutions import Answer
from solver.symbolic.language import stories
from solver.symbolic.reading import Mention

_SENSELESS = 0.03  # what is left of such an equation's probability
_NO_THINGS = frozenset({None, *stories.COINS, *stories.LOOSE_MEASURES})
_DISTRIBUTIVES = frozenset({"each", "every", "per", "one"})


def _is_a_thing(mention: Mention) -> bool:
    return mention.kind == "count" and mention.noun not in _NO_THINGS


def _mentions(node: Node, answer: Answer) -> list[Mention]:
    return [answer.operands[child.number].mention for child in node.children if child.operation == "slot"]


def _is_a_share(mention: Mention) -> bool:
    return mention.kind == "percent" or is_a_spelt_fraction(mention)


def _has_a_measure(operands: list[Operand]) -> bool:
    for mention, _, _ in operands:  # noqa: SIM110  (a generator costs three times as much)
        if mention.unit or _is_a_share(mention):
            return True
    return False


def adds_unlike_amounts(tree: Node, answer: Answer) -> bool:
    """32 biscuits + 16 minutes, or 320 pages - half."""
    if not _has_a_measure(answer.operands):
        return False
    sums = (_mentions(step, answer) for step in steps(tree) if step.operation in ("+", "-"))
    return any(any(map(_is_a_thing, terms)) and any(term.unit or _is_a_share(term) for term in terms) for terms in sums)


def _shared_over(problem: Problem) -> set[str]:
    """The nouns of the claim's "each crate" and "every one of the crates"."""
    words = [word for word in problem.question.words if not word.is_stop or word.lower in _DISTRIBUTIVES]
    nouns = [second for first, second in pairwise(words) if first.lower in _DISTRIBUTIVES]
    return {form for noun in nouns for form in (noun.lemma, noun.lower)}  # the lemma of "painting" is "paint"


def _gives_all_for_each(tree: Node, answer: Answer, shared_over: set[str]) -> bool:
    """What each crate holds is not a multiple of the number of crates."""
    if tree.operation != "*" or not shared_over:
        return False
    return not shared_over.isdisjoint(m.noun or (m.unit and m.unit.name) for m in _mentions(tree, answer))


def reweigh(problem: Problem, answers: list[Answer]) -> list[Answer]:
    """The answers, best first, with the probability of the senseless ones shared among the others."""
    shared_over = _shared_over(problem)
    if not shared_over and not _has_a_measure(problem.operands):
        return answers
    weights = [
        _SENSELESS if a.tree and (adds_unlike_amounts(a.tree, a) or _gives_all_for_each(a.tree, a, shared_over)) else 1
        for a in answers
    ]
    if _SENSELESS not in weights:
        return sorted(answers, key=lambda answer: -answer.probability)
    total = 1 - sum(answer.probability * (1 - weight) for answer, weight in zip(answers, weights, strict=True))
    weighed = (a._replace(probability=a.probability * w / total) for a, w in zip(answers, weights, strict=True))
    return sorted(weighed, key=lambda answer: -answer.probability)
