"""Rules for comparisons, and for amounts given in terms of each other. They keep books, and decline when in doubt."""

from collections import Counter
from collections.abc import Iterable

from solver.symbolic.reading import Word
from solver.symbolic.stories import calculation, sides
from solver.symbolic.stories.answers import Answer
from solver.symbolic.stories.entries import HELD, Entry, action, read_entries, terms
from solver.symbolic.stories.formulas import Node
from solver.symbolic.stories.problem import Problem, cues
from solver.symbolic.stories.questions import ASKED, VAGUE
from solver_kernels import story_features as flag

Sum = dict[int, int]  # how many times each operand is added
_UNKNOWN = -1  # stands in a sum for an amount that the story never gives, and has to cancel
_RELIABILITY = 0.93
_TIME = flag.START | flag.NOW
_OUT_OF_SCOPE = flag.TIMES | flag.NEED | flag.NEGATION | flag.SHARE


def _add(one: Sum, other: Sum, sign: int = 1) -> Sum:
    total = Counter(one)
    total.update({index: sign * times for index, times in other.items()})
    return {index: times for index, times in total.items() if times}


def _any_cue(words: Iterable[Word], wanted: int) -> bool:
    return any(cues(word) & wanted for word in words)


def _kind(side: list[Word], nouns: set[str]) -> set[str]:
    return terms(sides.noun_phrase(side[side.index(ASKED) + 1 :], nouns)[0])


def _of_kind(entries: list[Entry], kind: set[str]) -> list[Entry]:
    """The entries that may be of this kind of thing: "red figs" are "figs", and so may be those with no noun."""
    return [entry for entry in entries if kind <= entry.kind or entry.kind <= kind]


def _related(entries: list[Entry], side: list[Word], nouns: set[str]) -> Sum | None:
    """A person's amount, where the story gives just amounts and "more than" or "fewer than" between people."""
    own = _of_kind(entries, _kind(side, nouns))
    people = {name for entry in own for name in (entry.owner, entry.rival) if name}
    asked = [word.lemma for word in side if word.lemma in people or cues(word) & (flag.NAME | flag.PRONOUN)]
    stated = [entry for entry in own if entry.rival is None]
    if (
        len(asked) != 1
        or len({entry.verb for entry in own} | {action(side, side.index(ASKED))}) > 1
        or not all(entry.owner for entry in own)
    ):
        return None
    amounts: dict[str | None, Sum] = {entry.owner: {entry.operand: 1} for entry in stated}
    if len(amounts) < len(stated) or not own:
        return None
    amounts = amounts or {own[0].owner: {_UNKNOWN: 1}}
    for entry in [entry for entry in own if entry.rival] * len(own):
        for known, other, sign in ((entry.rival, entry.owner, 1), (entry.owner, entry.rival, -1)):
            if known in amounts and other not in amounts:
                amounts[other] = _add(amounts[known], {entry.operand: sign * (entry.change or 0)})
    return amounts.get(asked[0])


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
    if not rest <= scene or not any(kind & entry.kind for entry in entries) or len(owners) > 1:
        return None
    return _holding(entries, _any_cue(side, flag.START))


def _side(problem: Problem, entries: list[Entry], side: list[Word], other: list[Word], nouns: set[str]) -> Sum | None:
    """One side of a comparison: the entries that have the words that set it apart from the other side."""
    told = set().union(*(entry.terms for entry in entries))
    own, theirs = (
        terms([w for w in words if not cues(w) & _TIME or w.lemma in told & {"first"}]) for words in (side, other)
    )
    kind, verb, owners = _kind(side, nouns), action(side, side.index(ASKED)), own & {entry.owner for entry in entries}
    alike = _of_kind(entries, kind) if any(kind & entry.kind for entry in entries) else entries
    found = [entry for entry in alike if (not owners or entry.owner in owners) and verb in (None, entry.verb)]
    if verb is None and (own - theirs <= kind | owners):
        scene = set().union(*(entry.terms for entry in entries if entry.sentence == entries[0].sentence))
        return _state(found, side, kind, scene)
    holders = Counter(term for entry in alike for term in entry.terms | {entry.owner})
    leads = [sum(((t in own) - (t in theirs)) / holders[t] for t in entry.terms | {entry.owner}) for entry in found]
    chosen = [entry for lead, entry in zip(leads, found, strict=True) if lead == max(leads) > 0]
    if len(chosen) == 1 and problem.operands[chosen[0].operand].mention.kind == "vague":
        return _balancing(chosen[0], alike)
    listed = 1 + sum(word.lower == "and" for word in side)  # "on Monday and Tuesday"
    return dict.fromkeys((entry.operand for entry in chosen), 1) if len(chosen) == listed else None


def _as_answer(problem: Problem, total: Sum) -> Answer | None:
    signed = sorted(
        ((index, times > 0) for index, times in total.items() for _ in range(abs(times))),
        key=lambda s: (not s[1], s[0]),
    )
    if not signed or _UNKNOWN in total:
        return None
    operands = [problem.operands[index] for index, _ in signed]
    tree = Node("slot") if signed[0][1] else Node("negate", (Node("slot"),))
    for slot, (_, added) in enumerate(signed[1:], 1):
        tree = Node("+" if added else "-", (tree, Node("slot", number=slot)))
    if any(operand.mention.kind in ("percent", "points", "multiple", "vague") for operand in operands):
        return None
    try:
        return Answer(_RELIABILITY, tree, operands, calculation.calculate(tree, operands, problem.question.claimed))
    except calculation.UnlikeAmounts:
        return None


def answer(problem: Problem) -> Answer | None:
    question, story = problem.question, problem.story
    is_relative = _any_cue(story, flag.THAN)
    if not (question.comparing or is_relative) or question.conditions or _any_cue(question.words, _OUT_OF_SCOPE):
        return None
    told = {word.lemma for word in story}
    if any(
        cues(w) & flag.CONTENT and not cues(w) & (_TIME | flag.MORE | flag.MONEY | flag.THAN) and w.lemma not in told
        for w in question.words
    ):
        return None
    if _any_cue(story, flag.RATE | flag.TIMES | flag.NEED) and not _any_cue(question.words, flag.RATE):
        return None
    if is_relative and _any_cue(story, flag.TOTAL):
        return None
    nouns = {operand.mention.noun for operand in problem.operands if operand.mention.noun}
    entries = read_entries(problem, nouns)
    if not question.comparing:
        total = (
            _related(entries, question.words, nouns) if not _any_cue(question.words, flag.TOTAL | flag.MORE) else None
        )
        return _as_answer(problem, total) if total and len(total) > 1 else None
    if not (halves := sides.split(question, nouns)):
        return None
    own, rival = halves[::-1] if question.reversed else halves
    if is_relative:
        one, other = _related(entries, own, nouns), _related(entries, rival, nouns)
    else:
        one, other = _side(problem, entries, own, rival, nouns), _side(problem, entries, rival, own, nouns)
        # Sides share entries only when one is the other at a later time, or is worked out from it.
        may_share = _kind(own, nouns) == _kind(rival, nouns) and (_any_cue(question.words, _TIME) or VAGUE in story)
        if one and other and one.keys() & other.keys() and not may_share:
            return None
    return _as_answer(problem, _add(one, other, -1)) if one and other else None
