"""Rules for comparisons, and for amounts given in terms of each other. They keep books, or decline when in doubt."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from solver.symbolic.arithmetic.evaluator import UnlikeAmounts
from solver.symbolic.arithmetic.expressions import Node
from solver.symbolic.choosers.ledger import comparison_sides, two_unknowns
from solver.symbolic.choosers.ledger.entries import HELD, Entry, action, read_entries, terms
from solver.symbolic.choosers.word_problem import calculation
from solver.symbolic.choosers.word_problem.masking import ASKED, VAGUE
from solver.symbolic.choosers.word_problem.problem import Problem, cues
from solver.symbolic.choosers.word_problem.solutions import Answer
from solver.symbolic.reading import Word
from solver_kernels import story_features as flag

Sum = dict[int, int]  # how many times each operand is added
# These stand in a sum for amounts that the story never gives: the base of its relations, and one tied to nothing.
_UNKNOWN, _UNLINKED = -1, -2
_RELIABILITY = 0.95  # about how often the rules agree with the labels of the dev half
_TIME = flag.START | flag.NOW
_FRAMING = _TIME | flag.MORE | flag.MONEY | flag.THAN  # a claim may bring these words of its own


def _add(one: Sum, other: Sum, sign: int = 1) -> Sum:
    total = one.copy()
    for index, times in other.items():
        total[index] = total.get(index, 0) + sign * times
    return {index: times for index, times in total.items() if times}


def _cues_of(words: Iterable[Word]) -> int:
    return reduce(or_, map(cues, words), 0)


def _kind(side: list[Word], nouns: set[str]) -> set[str]:
    return terms(comparison_sides.noun_phrase(side[side.index(ASKED) + 1 :], nouns)[0])


def _of_kind(entries: list[Entry], kind: set[str]) -> list[Entry]:
    """The entries that may be of this kind of thing: "red figs" are "figs", and so may be those with no noun."""
    return [entry for entry in entries if kind <= entry.kind or entry.kind <= kind]


def _related(story: list[Word], entries: list[Entry], side: list[Word], nouns: set[str]) -> Sum | None:
    """A person's amount, where the story gives just amounts and "more than" or "fewer than" between people."""
    own = _of_kind(entries, _kind(side, nouns))
    people = {name for entry in own for name in (entry.owner, entry.rival) if name}
    asked = [word.lemma for word in side if word.lemma in people or cues(word) & (flag.NAME | flag.PRONOUN)]
    stated = [entry for entry in own if entry.rival is None]
    verbs = {entry.verb for entry in own} | {action(side, side.index(ASKED))}
    if len(asked) != 1 or len(verbs) > 1 or not all(entry.owner for entry in own):
        return None
    amounts: dict[str | None, Sum] = {entry.owner: {entry.operand: 1} for entry in stated}
    if len(amounts) < len(stated) or not own:
        return None
    amounts = amounts or {own[0].owner: {_UNKNOWN: 1}}
    for entry in [entry for entry in own if entry.rival] * len(own):
        for known, other, sign in ((entry.rival, entry.owner, 1), (entry.owner, entry.rival, -1)):
            if known in amounts and other not in amounts:
                amounts[other] = _add(amounts[known], {entry.operand: sign * (entry.change or 0)})
    named = {word.lemma for word in story if cues(word) & flag.NAME}
    return amounts.get(asked[0], {_UNLINKED: 1} if asked[0] in people <= named else None)


def _holding(entries: list[Entry], at_first: bool) -> Sum | None:
    """What is held at the start or the end, after each gain and loss. A later count replaces the running total."""
    total: Sum | None = {}
    for before, entry in zip([None, *entries], entries, strict=False):
        listed = before is not None and (before.sentence, before.change) == (entry.sentence, entry.change)
        if at_first and before and not listed:
            break
        if entry.change == HELD and not listed:
            total = {entry.operand: 1}
        elif total is not None:
            known = entry.change is not None or before is None
            total = _add(total, {entry.operand: entry.change or 1}) if known and (total or entry.change != -1) else None
    return total or None


def _balancing(gap: Entry, entries: list[Entry]) -> Sum | None:
    """A vague change, from the counts before and after and the other changes."""
    first, *changes, last = entries if len(entries) > 2 else [gap, gap]
    if (first.change, last.change) != (HELD, HELD) or not all(entry.change for entry in changes) or not gap.change:
        return None
    others = {entry.operand: entry.change or 0 for entry in changes if entry is not gap}
    return _add({}, _add({last.operand: 1, first.operand: -1}, others, -1), gap.change)


def _state(entries: list[Entry], side: list[Word], kind: set[str], scene: set[str]) -> Sum | None:
    """What a side holds. The claim's other words, such as a place, must be those of the opening scene."""
    rest = terms([word for word in side if not cues(word) & (_TIME | flag.NAME)]) - kind
    owners = {entry.owner for entry in entries} - {None}
    if not rest <= scene or not (kind <= scene or any(kind & e.kind for e in entries)) or len(owners) > 1:
        return None
    return _holding(entries, bool(_cues_of(side) & flag.START))


def _side(problem: Problem, entries: list[Entry], side: list[Word], other: list[Word], nouns: set[str]) -> Sum | None:
    """One side of a comparison: the entries that have the words that set it apart from the other side."""
    has_a_first = any("first" in entry.terms for entry in entries)
    own, theirs = (
        terms([w for w in words if not cues(w) & _TIME or (has_a_first and w.lemma == "first")])
        for words in (side, other)
    )
    kind, verb, owners = _kind(side, nouns), action(side, side.index(ASKED)), own & {entry.owner for entry in entries}
    alike = _of_kind(entries, kind) if any(kind & entry.kind for entry in entries) else entries
    found = [entry for entry in alike if (not owners or entry.owner in owners) and verb in (None, entry.verb)]
    if verb is None and (own - theirs <= kind | owners):
        scene = set().union(*(entry.terms for entry in entries if entry.sentence == entries[0].sentence))
        return _state(found, side, kind, scene)
    apart = own ^ theirs
    holders = {term: sum([term in e.terms or term == e.owner for e in alike]) for term in apart}
    leads = [sum([(1 if t in own else -1) / holders[t] for t in e.terms | {e.owner} if t in apart]) for e in found]
    best = max(leads, default=0)
    chosen = [entry for lead, entry in zip(leads, found, strict=True) if lead == best > 0]
    if len(chosen) == 1 and problem.operands[chosen[0].operand].mention.kind == "vague":
        return _balancing(chosen[0], alike)
    listed = 1 + sum(word.lower == "and" for word in side)  # "on Monday and Tuesday"
    return dict.fromkeys((entry.operand for entry in chosen), 1) if len(chosen) == listed else None


def _as_answer(problem: Problem, total: Sum) -> Answer | None:
    signed = sorted((times < 0, index) for index, times in total.items() for _ in range(abs(times)))
    if _UNKNOWN in total or _UNLINKED in total:
        is_plain = all(operand.mention.value is not None for operand in problem.operands)
        return Answer(_RELIABILITY, None, [], None) if is_plain else None
    tree = Node("negate", (Node("slot"),)) if signed[0][0] else Node("slot")
    for slot, (taken, _) in enumerate(signed[1:], 1):
        tree = Node("-" if taken else "+", (tree, Node("slot", number=slot)))
    kinds = {problem.operands[index].mention.kind for index in total}
    is_plain = kinds.isdisjoint(("percent", "points", "multiple", "vague"))
    return _worked(problem, tree, [index for _, index in signed]) if is_plain else None


def _worked(problem: Problem, tree: Node, indices: list[int]) -> Answer | None:
    operands = [problem.operands[index] for index in indices]
    try:
        return Answer(_RELIABILITY, tree, operands, calculation.calculate(tree, operands, problem.question.claimed))
    except UnlikeAmounts:
        return None


def _has_the_claims_words(problem: Problem) -> bool:
    told = problem.story.lemmas
    new = [cues(word) for word in problem.question.words if word.lemma not in told]
    return all(own & _FRAMING for own in new if own & flag.CONTENT)


def _in_scope(problem: Problem, is_relative: bool) -> bool:
    """Whether the story only adds and takes away, and has every word that matters in the claim."""
    claim, story = _cues_of(problem.question.words), problem.story.cues
    if problem.question.conditions or claim & (flag.TIMES | flag.NEED | flag.NEGATION | flag.SHARE):
        return False
    if story & (flag.RATE | flag.TIMES | flag.NEED) and not claim & flag.RATE:
        return False
    return _has_the_claims_words(problem) and not (is_relative and story & flag.TOTAL)


def _difference(problem: Problem, entries: list[Entry], nouns: set[str], is_relative: bool) -> Sum | None:
    question = problem.question
    if not (halves := comparison_sides.split(question, nouns)):
        return None
    own, rival = halves[::-1] if question.reversed else halves
    if is_relative:
        one, other = _related(problem.story, entries, own, nouns), _related(problem.story, entries, rival, nouns)
        return _add(one, other, -1) if one and other else None
    one, other = _side(problem, entries, own, rival, nouns), _side(problem, entries, rival, own, nouns)
    if not (one and other):
        return None
    # Sides share entries only when one is the other at a later time, or is worked out from it.
    has_a_gift = len(entries) > len(problem.operands)  # which is on both people's books
    if not (has_a_gift or one.keys().isdisjoint(other)):
        is_in_time = _cues_of(question.words) & _TIME or VAGUE in problem.story
        if not is_in_time or _kind(own, nouns) != _kind(rival, nouns):
            return None
    return _add(one, other, -1)


def answer(problem: Problem) -> Answer | None:
    question = problem.question
    links = problem.story.forms & {"than", "times"}
    if (
        links
        and not question.comparing
        and (system := two_unknowns.equation(problem))
        and _has_the_claims_words(problem)
    ):
        return _worked(problem, *system)
    is_relative = "than" in links
    if not (question.comparing or is_relative) or not _in_scope(problem, is_relative):
        return None
    entries, nouns = read_entries(problem.operands[0].reading)  # in scope, the claim adds no amount to the story's
    if question.comparing:
        total = _difference(problem, entries, nouns, is_relative)
        return _as_answer(problem, total) if total else None
    total = (
        None
        if _cues_of(question.words) & (flag.TOTAL | flag.MORE)
        else _related(problem.story, entries, question.words, nouns)
    )
    return _as_answer(problem, total) if total and (len(total) > 1 or min(total) < 0) else None
