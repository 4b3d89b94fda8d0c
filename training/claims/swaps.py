"""Makes hard false statements from true ones: with a neighbouring figure, or without the evidence for the right one."""

import random
import re
from collections.abc import Iterator

from solver.finding import CONTRADICTION, NEUTRAL
from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates import Case
from solver.symbolic.choosers.candidates.checks import SUPPORTS
from solver.symbolic.choosers.candidates.shortlist import Check, Option
from solver.symbolic.facts.index import size_of
from training.claims.corpus import Row

_DIGITS = re.compile(r"\d(?:[\d,]*\d)?(?:\.\d+)?")
_SPELLED = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve")
_LEAST_LOG_CHANCE = -5.0  # of the right candidate: a less likely match may be a coincidence
_FEWEST_PIECES = 3
_FACTORS = (0.5, 0.8, 0.9, 1.1, 1.2, 1.5, 2, 10)


def swapped(row: Row, case: Case, chance: random.Random) -> Row | None:
    """The statement with one figure changed. The caller checks that the change does make it false."""
    grounded = [(check, right) for check in case.checks if check.target.is_figure and (right := _right(check))]
    amounts = [(check, right) for check, right in grounded if not check.target.is_time]
    if not grounded:
        return None
    check, right = chance.choice(amounts if amounts and chance.random() < 0.9 else grounded)
    mention, text = check.target.mention, row.pair.hypothesis
    found = list(_DIGITS.finditer(text, mention.start, mention.end))
    if found:
        start, end = (digits := chance.choice(found)).span()
        new = chance.choice(
            [other for other in _others(digits[0], check, right, case, chance) if other != digits[0]] or [""]
        )
    else:
        start = case.claim.reading.starts[mention.number_first]
        end = start + len(case.claim.reading.words[mention.number_first].text)
        new = chance.choice(_SPELLED) if text[start:end].lower() in _SPELLED else ""
    if not new:
        return None
    shift = len(new) - (end - start)
    borrowed = tuple((a + shift * (a > start), b + shift * (b > start)) for a, b in row.pair.borrowed)
    pair = row.pair._replace(hypothesis=text[:start] + new + text[end:], borrowed=borrowed)
    return row._replace(pair=pair, label=CONTRADICTION, truth=row.pair)


def bereft(row: Row, case: Case, chance: random.Random) -> Row | None:
    """The statement against evidence that lacks the sentence or table row with one of its figures."""
    rights = [right for check in case.checks if not check.target.is_time and (right := _right(check))]
    stated = [right for right in rights if right.candidate.operation is op.STATED and right.relation]
    if not stated or len(case.index.pieces) < _FEWEST_PIECES:
        return None
    fact = case.index.facts[chance.choice(stated).candidate.operands[0]]
    piece = case.index.pieces[fact.piece]
    span = case.evidence.span(piece.start, piece.end)
    text, start, end = row.pair.passages[span.passage], span.start, span.end
    if piece.table:
        start, end = text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text)
        if fact.role == "label" or fact.is_total or end - start > 2 * len(span.text) + 20:  # no row of its own
            return None
    passages = list(row.pair.passages)
    passages[span.passage] = text[:start] + text[end:]
    if not passages[span.passage].strip():
        return None
    return row._replace(pair=row.pair._replace(passages=tuple(passages)), label=NEUTRAL, truth=row.pair)


def _right(check: Check) -> Option | None:
    return next((o for o in check.options if o.bearing == SUPPORTS and o.log_chance > _LEAST_LOG_CHANCE), None)


def _others(digits: str, check: Check, right: Option, case: Case, chance: random.Random) -> Iterator[str]:
    value, index, way = float(digits.replace(",", "")), case.index, chance.random()
    if check.target.is_time:
        yield from (str(int(value) + step) for step in (-3, -2, -1, 1, 2, 5) if value + step > 0)
        return
    facts = [index.facts[at] for at in right.candidate.operands]
    if way < 0.2 or not facts:  # a slip of the pen
        yield from (_like(digits, value * factor) for factor in _FACTORS)
        yield from (_like(digits, value + step * 10 ** -len(digits.partition(".")[2])) for step in (-1, 1, 2, 3))
    elif way < 0.4 or right.candidate.operation is not op.STATED:  # another cell or calculation that the words allow
        per_size = value / (abs(size_of(check.target.mention)) or 1)
        yield from (_like(digits, abs(size_of(option.result.figure)) * per_size) for option in check.options)
    else:  # any figure of its row or column, or of the text
        fact = facts[0]
        places = chance.choice([index.in_piece[fact.piece], index.in_column.get(index.column_of(fact), [])])
        for at in places if fact.column >= 0 else range(len(index.facts)):
            other = index.facts[at].mention
            if other.kind not in ("year", "date", "clock") and (written := _DIGITS.search(other.text)):
                yield written[0]


def _like(digits: str, value: float) -> str:
    return f"{abs(value):{',' * (',' in digits)}.{len(digits.partition('.')[2])}f}"
