"""Which pairs the word-problem stage takes, and which it hands on after all."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.finding import NEUTRAL, Finding
from solver.symbolic.choosers.universals import bounds_each
from solver.symbolic.choosers.word_problem import genre, sense
from solver.symbolic.choosers.word_problem.answers import Answer
from solver.symbolic.choosers.word_problem.calculation import is_exact
from solver.symbolic.choosers.word_problem.formulas import steps
from solver.symbolic.choosers.word_problem.problem import Problem, pose
from solver.symbolic.reading import ReadPair

# Log-odds of being a word problem: by the words, and then by the encoder.
POSSIBLE, PLAUSIBLE, EVEN, LIKELY, CERTAIN = -2.5, -1.2, 0.0, 1.5, 2.5
ENCODER_IS_SURE, ENCODER_IS_CERTAIN = 4.0, 9.0
_CLEAR_EQUATION = 0.6  # its probability
_MANY_FIGURES = 7


class Story(NamedTuple):
    pair: ReadPair
    problems: list[Problem]
    odds: float  # by the words


def _has_one_figure(problem: Problem) -> bool:
    _, question, operands = problem
    return len(operands) == 1 and operands[0].mention.kind != "vague" and not question.comparing


def _has_the_marks_of_a_report(problem: Problem) -> bool:
    """Real evidence has many figures or just one, and a claim about it tends to round one or to repeat one."""
    claimed, given = problem.question.claimed, [operand.mention for operand in problem.operands]
    if len(given) >= _MANY_FIGURES or _has_one_figure(problem):
        return True
    return bool(claimed.text) and (not is_exact(claimed) or any(mention.value == claimed.value for mention in given))


def _story(pair: ReadPair, odds: float, for_encoder: bool) -> Story | None:
    if odds <= (POSSIBLE if for_encoder else PLAUSIBLE) or len(pair.passages) > 1 or not (problems := pose(pair)):
        return None
    _, question, operands = problem = problems[0]
    if any(operand.mention.unit and operand.mention.unit.offset for operand in operands):
        return None  # temperatures do not add up as amounts do
    if question.claimed.parts and not (question.claimed.unit or any(operand.mention.parts for operand in operands)):
        return None  # the scorers are trained on shares given as percentages only
    # With one figure there is nothing to calculate, but the encoder may see that another is missing.
    if not for_encoder and (_has_one_figure(problem) or (odds < EVEN and _has_the_marks_of_a_report(problem))):
        return None
    return Story(pair, problems, odds)


def recognise(pairs: Sequence[ReadPair], for_encoder: bool = False) -> list[Story | None]:
    """The pairs that read as word problems. The encoder is also shown unlikely ones, and says what they are."""
    return [_story(pair, odds, for_encoder) for pair, odds in zip(pairs, genre.log_odds(pairs), strict=True)]


def is_plainly_a_story(story: Story) -> bool:
    """Whether the words leave no need to ask the encoder."""
    return story.odds >= (CERTAIN if _has_the_marks_of_a_report(story.problems[0]) else LIKELY)


def is_confirmed(story: Story, encoder_odds: float, best: Answer, finding: Finding) -> bool:
    """Whether the words and the encoder together show a word problem. The scorers find gaps in most real evidence."""
    if encoder_odds < ENCODER_IS_CERTAIN and best.probability < _CLEAR_EQUATION and not best.stranger:
        return False  # a recipe or a contract reads much like a story, but no equation stands out
    if encoder_odds < ENCODER_IS_SURE:
        return encoder_odds > 0 and story.odds >= CERTAIN
    if not _has_the_marks_of_a_report(story.problems[0]):
        return True
    is_neutral = finding.probabilities[NEUTRAL] == max(finding.probabilities)
    return story.odds >= (LIKELY if is_neutral else PLAUSIBLE)


def _bounds_a_list(story: Story, best: Answer) -> bool:
    is_sum = best.tree is not None and all(step.operation in ("+", "slot") for step in steps(best.tree))
    claimed = story.problems[0].question.claimed
    return is_sum and all(bounds_each(story.pair.claim, claimed, o.reading, o.mention) for o in best.operands)


def yields(story: Story, best: Answer) -> bool:
    """Whether the claims stage will judge the pair better, word problem or not."""
    question = story.problems[0].question
    if len(best.operands) == 1 and not question.comparing and best.operands[0].mention.kind != "vague":
        return True  # the claim restates a figure, and the question is what it is about
    if question.claimed.text and not is_exact(question.claimed) and best.probability < 0.5:
        return True  # many a wrong equation meets a bound
    if best.tree and sense.adds_unlike_amounts(best.tree, best):
        return True  # the scorers found nothing better
    if len(best.operands) > 1 and _bounds_a_list(story, best):
        return True  # each figure has to meet the bound, and there is nothing to calculate
    # Unlike measures in one equation are the mark of a report.
    return bool(best.tree and best.result is None and question.claimed.kind != "money")
