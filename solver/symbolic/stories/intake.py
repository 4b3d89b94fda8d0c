"""Which pairs the word-problem stage takes, and which it hands on after all."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.finding import Finding
from solver.symbolic.reading import ReadPair
from solver.symbolic.stories import genre
from solver.symbolic.stories.answers import Answer
from solver.symbolic.stories.calculation import is_exact
from solver.symbolic.stories.problem import Problem, pose

# Log-odds of being a word problem. Between these two, the scorers keep only what they calculate and are FAIRLY_SURE of.
MAYBE_A_STORY, SURELY_A_STORY = -1.2, 0.8
BEYOND_DOUBT = 1.5  # needed by a pair that has the marks of a report
FAIRLY_SURE = 0.65
_MANY_FIGURES = 7


class Story(NamedTuple):
    pair: ReadPair
    problems: list[Problem]
    doubtful: bool


def _has_the_marks_of_a_report(problem: Problem) -> bool:
    """Real evidence has many figures, and a claim about it tends to round one, repeat one or give it as a share."""
    claimed, given = problem.question.claimed, [operand.mention for operand in problem.operands]
    if len(given) >= _MANY_FIGURES:
        return True
    return bool(claimed.text) and (not is_exact(claimed) or any(mention.value == claimed.value for mention in given))


def _story(pair: ReadPair, odds: float) -> Story | None:
    if odds <= MAYBE_A_STORY or len(pair.passages) > 1 or not (problems := pose(pair)):
        return None
    _, question, operands = problems[0]
    if len(operands) == 1 and operands[0].mention.kind != "vague" and not question.comparing:
        return None  # there is nothing to calculate
    if any(operand.mention.unit and operand.mention.unit.offset for operand in operands):
        return None  # temperatures do not add up as amounts do
    if question.claimed.parts and not (question.claimed.unit or any(operand.mention.parts for operand in operands)):
        return None  # the scorers are trained on shares given as percentages only
    if odds < BEYOND_DOUBT and _has_the_marks_of_a_report(problems[0]):
        return None
    return Story(pair, problems, odds < SURELY_A_STORY)


def recognise(pairs: Sequence[ReadPair]) -> list[Story | None]:
    """The pairs that read as word problems."""
    return list(map(_story, pairs, genre.log_odds(pairs)))


def yields(story: Story, best: Answer, finding: Finding) -> bool:
    """Whether the claims stage will judge the pair better."""
    question = story.problems[0].question
    if len(best.operands) == 1 and not question.comparing and best.operands[0].mention.kind != "vague":
        return True  # the claim restates a figure, and the question is what it is about
    if question.claimed.text and not is_exact(question.claimed) and best.probability < 0.5:
        return True  # many a wrong equation meets a bound
    if best.tree and best.result is None and question.claimed.kind != "money":
        return True  # unlike measures in one equation are the mark of a report
    if story.doubtful and len(best.operands) < len(story.problems[0].operands) - 1:
        return True  # so are figures that the equation has no use for
    return story.doubtful and (
        best.tree is None or best.stranger is not None or max(finding.probabilities) < FAIRLY_SURE
    )
