"""What marks a pair as a word problem, or as something else. The router holds the thresholds."""

from collections.abc import Sequence
from functools import lru_cache

from solver.symbolic.arithmetic.expressions import steps
from solver.symbolic.choosers import restatement
from solver.symbolic.choosers.universals import bounds_each
from solver.symbolic.choosers.word_problem import genre, plausibility
from solver.symbolic.choosers.word_problem.calculation import is_exact
from solver.symbolic.choosers.word_problem.conclusion import Draft
from solver.symbolic.choosers.word_problem.masking import AMOUNT
from solver.symbolic.choosers.word_problem.problem import Story, is_short, pose, told
from solver.symbolic.language.stories import PARTICLES, STATING
from solver.symbolic.language.verbs import CHANGES
from solver.symbolic.reading import Reading, ReadPair, Word
from solver.symbolic.verdict.guard import has_a_scale_note

_TENTHS_OF_A_MILLION = 100_000  # the last place of "4.5 million"


def recognise(pairs: Sequence[ReadPair], least_odds: float) -> list[Story | None]:
    """The pairs that can be posed as word problems, among those whose words give more than these log-odds."""
    short = [is_short(pair) for pair in pairs]
    odds = iter(genre.log_odds([pair for pair, fits in zip(pairs, short, strict=True) if fits]))
    return [
        _story(pair, own) if fits and (own := next(odds)) > least_odds else None
        for pair, fits in zip(pairs, short, strict=True)
    ]


def _story(pair: ReadPair, odds: float) -> Story | None:
    if not (problems := pose(pair)) or restatement.is_quoted(pair):
        return None
    if _moves_to_a_level(pair.claim) or _misleads_the_scorers(pair.premise):
        return None
    _, question, operands = problems[0]
    if len(operands) == 1 and not question.comparing and question.claimed.interval == operands[0].mention.interval:
        return None  # the claim repeats the only figure, and the question is what it is about
    if any(mention.unit.offset for mention, _, _ in operands if mention.unit):
        return None  # temperatures do not add up as amounts do
    if question.claimed.parts and not (question.claimed.unit or any(operand.mention.parts for operand in operands)):
        return None  # the scorers are trained on shares given as percentages only
    return Story(pair, problems, odds)


@lru_cache(maxsize=256)  # one premise often meets many claims
def _misleads_the_scorers(premise: Reading) -> bool:
    return _repeats_a_sentence(premise) or _moves_to_a_level(premise) or has_a_scale_note(premise)


def _repeats_a_sentence(premise: Reading) -> bool:
    """Passages that say one thing twice, or that disagree on its figure, give nothing to add up."""
    if len(premise.sentences) < 2:
        return False
    with_amounts = [words for words in told(premise)[0].sentences if AMOUNT in words]
    return len(with_amounts) > 1 and len(set(map(_gist, with_amounts))) < len(with_amounts)


def _gist(sentence: list[Word]) -> tuple[str, ...]:
    """The sentence without what passages word differently: "the hall has", "the hall holds a total of"."""
    return tuple([word.lemma for word in sentence if word.lemma not in STATING])


def _moves_to_a_level(reading: Reading) -> bool:
    """Whether a figure is the level of "rose to" or "fell from", which the scorers would take for a change."""
    words = reading.words
    for m in reading.mentions:
        is_a_level = m.first and words[m.first - 1].lower in ("to", "from")
        if is_a_level and any(map(_is_a_change, words[max(m.first - 5, 0) : m.first - 1])):
            return True
    return False


def _is_a_change(word: Word) -> bool:
    return word.lemma in CHANGES and word.lower not in PARTICLES


def is_told_as_news(story: Story) -> bool:
    """School problems seldom name a date, or count in millions."""
    amounts = [operand.mention for operand in story.problems[0].operands]
    starts = {mention.start for mention in amounts}  # "sent 1950 to a garage" names no year
    is_dated = any(m.kind in ("year", "date") and m.start not in starts for m in story.pair.premise.mentions)
    return is_dated or any(mention.step >= _TENTHS_OF_A_MILLION for mention in amounts)


def has_one_figure(story: Story) -> bool:
    """Only the encoder can tell whether another figure is missing, or is supplied by a word such as "week"."""
    _, question, operands = story.problems[0]
    return len(operands) == 1 and operands[0].mention.kind != "vague" and not question.comparing


def rounds_or_repeats(story: Story) -> bool:
    """A claim about real evidence tends to do one or the other."""
    _, question, operands = story.problems[0]
    claimed = question.claimed
    return bool(claimed.text) and (not is_exact(claimed) or any(o.mention.value == claimed.value for o in operands))


def claims_a_bound(story: Story) -> bool:
    claimed = story.problems[0].question.claimed
    return bool(claimed.text) and not is_exact(claimed)


def is_no_calculation(draft: Draft) -> bool:
    """Whether the likeliest equation shows that the claim calls for none."""
    best, question = draft.best, draft.story.problems[0].question
    is_one_amount = best.tree is not None and best.tree.operation in ("slot", "negate") and len(best.operands) == 1
    if is_one_amount and not question.comparing and best.operands[0].mention.kind != "vague":
        return True  # the claim restates a figure, and the question is what it is about
    if best.tree and plausibility.adds_unlike_amounts(best.tree, best):
        return True  # the scorers found nothing better
    if len(best.operands) > 1 and _bounds_a_list(draft):
        return True  # each figure has to meet the bound
    # Unlike measures in one equation are the mark of a report.
    return bool(best.tree and best.result is None and question.claimed.kind != "money")


def _bounds_a_list(draft: Draft) -> bool:
    story, best = draft.story, draft.best
    is_sum = best.tree is not None and all(step.operation in ("+", "slot") for step in steps(best.tree))
    claimed = story.problems[0].question.claimed
    return is_sum and all(bounds_each(story.pair.claim, claimed, o.reading, o.mention) for o in best.operands)
