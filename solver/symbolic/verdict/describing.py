"""Words a candidate: for the explanation, and for the network that is shown it."""

from collections.abc import Iterable, Sequence
from functools import partial

from solver.symbolic.arithmetic import operations as op
from solver.symbolic.arithmetic.evaluator import as_figure, exactly
from solver.symbolic.choosers.candidates import Case
from solver.symbolic.choosers.candidates.claim import Target
from solver.symbolic.choosers.candidates.counts import RowCount
from solver.symbolic.choosers.candidates.ranker import time_order
from solver.symbolic.choosers.candidates.shortlist import Option
from solver.symbolic.facts.fact import Fact
from solver.symbolic.language.numbers import SCALE_NAMES
from solver.symbolic.reader.exact import magnitude

_LISTED = 6  # operands or labels that are written out
_LABEL = 90  # characters
_COMPARES = {1: "is more than", -1: "is less than", 0: "is not above or below"}
_MOVES = {1: "up ", -1: "down ", 0: ""}
_GAPS = (op.DIFFERENCE, op.PERCENT_ABOVE, op.PERCENT_BELOW)


def tidied(text: str, most: int = 0) -> str:
    """On one line, and cut to about `most` characters if that is given."""
    text = " ".join(text.split())
    return f"{text[:most].rsplit(' ', 1)[0]} ..." if 0 < most < len(text) else text


def scale_word(fact: Fact) -> str:
    name = SCALE_NAMES.get(int(fact.scale))
    return f" {name}" if name else ""


def _listed(items: Sequence[str], separator: str) -> str:
    return separator.join(items if len(items) <= _LISTED else [*items[:2], "...", items[-1]])


def _distinct(items: Iterable[str]) -> list[str]:
    return [item for item in dict.fromkeys(items) if item]


def row_and_column(case: Case, fact: Fact) -> tuple[str, str]:
    """Both empty in prose."""
    piece = case.index.pieces[fact.piece]
    if piece.table is None:
        return "", ""
    row = piece.table.rows[piece.row]
    label = "" if fact.start < piece.start else row.label or ("total" if row.is_total else row.section)
    return tidied(label, _LABEL), tidied(piece.table.columns[fact.column].replace(", / ", ", "), _LABEL)


def provenance(case: Case, facts: Sequence[Fact]) -> str:
    """Such as 'row "Revenue", columns "2025" and "2024", in millions'. Empty for plain figures in prose."""
    if all(fact.column < 0 and fact.scale == 1 for fact in facts):
        return ""
    places = [row_and_column(case, fact) for fact in facts]
    parts = []
    for noun, names in (("row", _distinct(row for row, _ in places)), ("column", _distinct(c for _, c in places))):
        if names:
            quoted = [f'"{name}"' for name in names]
            parts.append(f"{noun}{'s' * (len(names) > 1)} {_listed(quoted, ' and ' if len(names) == 2 else ', ')}")
    return ", ".join([*parts, *_distinct(tidied(fact.scale_words) for fact in facts if fact.scale != 1)])


def facts_of(case: Case, option: Option) -> list[Fact]:
    return [case.index.facts[at] for at in option.candidate.operands]


def value_of(case: Case, option: Option) -> str:
    """What the evidence gives for the claimed thing."""
    figure, facts = option.result.figure, facts_of(case, option)
    if option.candidate.operation is op.STATED:
        stated = facts[0].mention
        if facts[0].scale == 1 or stated.value is None:
            return tidied(stated.text)
        return "-" * (stated.value < 0) + as_figure(exactly(magnitude(stated.value)), stated).text
    return figure.text


def calculation(case: Case, option: Option) -> str | None:
    """The working, without its result. None for a stated figure."""
    if (operation := option.candidate.operation) is op.STATED:
        return None
    texts = [tidied(fact.mention.text) for fact in facts_of(case, option)]
    if count := option.candidate.rows:
        return _counted(count, count.wording)
    if operation is op.DURATION:
        return f"the time from {texts[0]} to {texts[1]}" if texts[1:] else f"the length of {texts[0]}"
    if operation is op.COMPARISON:
        return f"{texts[0]} {_COMPARES[option.result.direction]} {texts[1]}"
    if operation.formula is None:
        return f"the place of {texts[0]} from the {'highest' if option.result.direction > 0 else 'lowest'}"
    if option.candidate.given is not None:
        texts.append(tidied(option.result.operands[-1].text))
    return operation.written.format(*texts, all=_listed(texts, " + "), n=len(texts))


def _counted(count: RowCount, condition: str) -> str:
    if count.items:
        return f'the number of items in "{tidied(condition, _LABEL)}"'
    return f"the number of rows{' where ' * bool(condition)}{tidied(condition, _LABEL)}"


def note(case: Case, option: Option, target: Target) -> tuple[str, str]:
    """A computed value as a sentence for a network: what leads up to the value, and the value."""
    operation, result, facts = option.candidate.operation, option.result, facts_of(case, option)
    if count := option.candidate.rows:
        return f"{_counted(count, count.condition)} is ", result.figure.text
    subject, names = _names(case, facts)
    if operation is op.COMPARISON:
        return f"{subject}{names[0]} ", f"{_COMPARES[result.direction]} {names[1]}"
    if result.peer is not None:
        end = "highest" if result.direction > 0 else "lowest"
        if result.figure.value == 1:
            return f"{subject}{names[0]} is ", f"the {end}"
        return (
            f"{subject}{names[0]} is ",
            f"number {result.figure.value} from the {end}" if target.is_figure else f"not the {end}",
        )
    if operation in _GAPS:
        is_first_later = operation is not op.DIFFERENCE or time_order(*facts) >= 0
        later, earlier = names if is_first_later else names[::-1]
        if not time_order(*facts):
            return (
                f"{subject}{later} is {'below' if result.direction < 0 else 'above'} {earlier} by ",
                result.figure.text,
            )
        return f"{subject}from {earlier} to {later}, {_MOVES[result.direction]}by ", result.figure.text
    return subject + _LEADS.get(operation, "{working} is ").format(
        *names, all=_listed(names, ", "), working=calculation(case, option)
    ), result.figure.text


_LEADS = {
    op.SHARE: "{0} as a share of {1} is ",
    op.SHARE_OF_BOTH: "{0} as a share of itself and {1} is ",
    op.REST: "the rest, other than {0}, is ",
    op.RATIO: "the ratio of {0} to {1} is ",
    op.SUM: "the total of {all} is ",
    op.AVERAGE: "the average of {all} is ",
    op.EACH: "{0} over {1} is on average, each, ",
    op.BEFORE_RISE: "before the rise of {1} to {0}, it was ",
    op.BEFORE_FALL: "before the fall of {1} to {0}, it was ",
}


def _names(case: Case, facts: Sequence[Fact]) -> tuple[str, list[str]]:
    """What the operands have in common, and what tells each apart: its row or column, or in prose its figure."""
    places = [(row, "" if column == "Value" else column) for row, column in map(partial(row_and_column, case), facts)]
    rows, columns = {row for row, _ in places}, {column for _, column in places}
    common = _distinct([*(rows if len(rows) == 1 and len(facts) > 1 else ()), *(columns if len(columns) == 1 else ())])
    names = [
        ", ".join(_distinct(part for part in place if part not in common)) or tidied(fact.mention.text)
        for fact, place in zip(facts, places, strict=True)
    ]
    return (f"{', '.join(common)}: " if common else ""), _without_shared_headers(names)


def _without_shared_headers(names: list[str]) -> list[str]:
    """ "Group / 2019 / $m" and "Group / 2018 / $m" are told apart by their years."""
    parts = [name.split(" / ") for name in names]
    shared = set(parts[0]).intersection(*parts[1:]) if len(parts) > 1 else set()
    return [" ".join([part for part in own if part not in shared] or own) for own in parts]
