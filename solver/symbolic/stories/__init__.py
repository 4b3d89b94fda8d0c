"""Solves word problems: the words choose an equation, and only then does its result meet the claimed value."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from solver.finding import Finding
from solver.settings import Settings
from solver.symbolic.reading import ReadPair
from solver.symbolic.stories import genre, ledger, linear, strangers, verdicts
from solver.symbolic.stories.answers import Answer, solve
from solver.symbolic.stories.calculation import is_exact
from solver.symbolic.stories.formulas import Node, inventory
from solver.symbolic.stories.problem import Problem, Scores, pose

SURE = 0.95  # the linear scorer settles a pair at this confidence
# Log-odds of being a word problem. Between these two, the scorers keep only what they calculate and are FAIRLY_SURE of.
MAYBE_A_STORY, SURELY_A_STORY = -1.2, 0.8
BEYOND_DOUBT = 1.5  # needed by a pair that has the marks of a report
FAIRLY_SURE = 0.65
# In nats. The training problems have more irrelevant amounts, and more claims that repeat a figure, than most do.
OPERAND_BONUS, REPEAT_PENALTY = 0.8, 1.2
LINEAR_SHARE = 0.4  # of the scores, when the encoder has been run too

Scorer = Callable[[Sequence[Problem]], Scores]


class Story(NamedTuple):
    pair: ReadPair
    problems: list[Problem]
    doubtful: bool


def _has_the_marks_of_a_report(problem: Problem) -> bool:
    """Real evidence has many figures, and a claim about it tends to round one, repeat one or give it as a share."""
    claimed, given = problem.question.claimed, [operand.mention for operand in problem.operands]
    if len(given) > 6:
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


def _yields(story: Story, best: Answer, finding: Finding) -> bool:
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


def _score(problems: list[Problem], encoder: Scorer | None) -> Scores:
    formulas, slots = linear.score(problems)
    if encoder is not None:
        careful = encoder(problems)
        formulas = LINEAR_SHARE * formulas + (1 - LINEAR_SHARE) * careful.formulas
        slots = LINEAR_SHARE * slots + (1 - LINEAR_SHARE) * careful.slots
    formulas[:, inventory().trees.index(Node("slot"))] -= REPEAT_PENALTY
    return Scores(formulas, slots + OPERAND_BONUS)


def _conclude(stories: Sequence[Story], answers: list[list[Answer]], settings: Settings) -> list[Finding]:
    """Each story's finding, from the answers to all their problems in turn."""
    problems = [problem for story in stories for problem in story.problems]
    solved = zip(problems, answers, verdicts.label_answers(problems, answers, settings), strict=True)
    return [
        verdicts.all_hold([verdicts.conclude(story.pair.claim, *part) for part in islice(solved, len(story.problems))])
        for story in stories
    ]


def judge_by_rule(stories: Sequence[Story], settings: Settings) -> list[Finding | None]:
    """The findings that the ledger's rules give, and None where they decline."""
    ruled = [[ledger.answer(problem) for problem in story.problems] for story in stories]
    taken = [story for story, answers in zip(stories, ruled, strict=True) if all(answers)]
    answers = [[answer] for own in ruled if all(own) for answer in own if answer]
    findings = iter(_conclude(taken, answers, settings))
    return [next(findings) if all(own) else None for own in ruled]


def judge_by_scorer(
    stories: Sequence[Story], settings: Settings, encoder: Scorer | None = None
) -> list[Finding | None]:
    """The findings of the linear scorer, or of it and the encoder. None where the claims stage will do better."""
    problems = [problem for story in stories for problem in story.problems]
    if not problems:
        return []
    answers = list(map(strangers.mark, problems, solve(problems, _score(problems, encoder))))
    findings: list[Finding | None] = []
    first = 0
    for story, finding in zip(stories, _conclude(stories, answers, settings), strict=True):
        best = answers[first][0]
        first += len(story.problems)
        if encoder is None and max(finding.probabilities) < SURE:
            findings.append(finding._replace(settled=False))
        else:
            findings.append(None if _yields(story, best, finding) else finding)
    return findings
