"""Two unknowns tied by a total and a relation: "30 stamps together", and "Ann has 6 more than Ben"."""

from solver.symbolic.arithmetic.expressions import Node, parse
from solver.symbolic.choosers.word_problem.masking import AMOUNT, find
from solver.symbolic.choosers.word_problem.problem import Problem, cues
from solver.symbolic.language import stories
from solver.symbolic.language.comparatives import OPPOSITES
from solver.symbolic.reading import Word
from solver_kernels import story_features as flag

# With the total as a and the relation's figure as b: the amount of the relation's subject, and that of the other.
# The tests check these against sympy.
SOLUTIONS = {
    "more": (parse("(a+b)/2"), parse("(a-b)/2")),
    "less": (parse("(a-b)/2"), parse("(a+b)/2")),
    "times": (parse("a*b/(b+1)"), parse("a/(b+1)")),
}
_NOT_A_PARTY = flag.MORE | flag.FEWER | flag.TIMES | flag.THAN


def _sentence(story: list[Word], at: int) -> list[Word]:
    start = max((place + 1 for place in range(at) if cues(story[place]) & flag.END), default=0)
    end = next((place for place in range(at, len(story)) if cues(story[place]) & flag.END), len(story))
    return story[start:end]


def _party(words: list[Word]) -> str | None:
    named = (word for word in words if cues(word) & flag.CONTENT and not cues(word) & _NOT_A_PARTY)
    return next((word.lemma for word in named if word.lower not in ("many", "much")), None)


def _relation(words: list[Word]) -> tuple[str, str | None, str | None] | None:
    """The sentence's kind of relation, and the two that it relates."""
    at = words.index(AMOUNT)
    links = [place for place in range(at, len(words)) if words[place].lower in ("than", "as")]
    if not links:
        return None
    if words[at + 1].lower == "times":
        kind = "times"
    elif (comparative := find(words, stories.COMPARATIVES, at + 1, at + 4)) >= 0:
        kind = "less" if words[comparative].lower in OPPOSITES else "more"
    else:
        return None
    return kind, _party(words[: links[-1]]), _party(words[links[-1] :])


def equation(problem: Problem) -> tuple[Node, list[int]] | None:
    """The formula for the one of the two that the claim is about, and its operands."""
    story, claim = problem.story, problem.question.words
    if len(problem.operands) != 2 or story.count(AMOUNT) != 2 or any(cues(word) & flag.TOTAL for word in claim):
        return None
    sentences = [_sentence(story, at) for at, word in enumerate(story) if word is AMOUNT]
    for index, (related, total) in enumerate((sentences, sentences[::-1])):
        relation = _relation(related) if related.count(AMOUNT) == 1 else None
        if relation is None or _relation(total) or not any(cues(word) & flag.TOTAL for word in total):
            continue
        kind, *parties = relation
        in_total, in_claim = ([any(w.lemma == party for w in words) for party in parties] for words in (total, claim))
        if all(parties) and in_total[0] == in_total[1] and in_claim[0] != in_claim[1]:
            return SOLUTIONS[kind][in_claim[1]], [1 - index, index]
    return None
