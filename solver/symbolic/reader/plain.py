"""Reads many texts at once, with their plain figures found by a kernel. A test shows that the grammar agrees."""

from collections.abc import Sequence

from solver.errors import LimitError
from solver.symbolic.reader.cursor import Cursor
from solver.symbolic.reader.figures import Figure, figure
from solver.symbolic.reader.lexicon import Tokenised, tokenise_all
from solver.symbolic.reader.periods import OPENS_A_PERIOD, take_period
from solver.symbolic.reader.quantifiers import apply_quantifier
from solver.symbolic.reader.scanner import blocks_of, joined, scan_stops
from solver.symbolic.reader.traits import MEANINGS, SPELLED_FIGURES, sure_unit
from solver.symbolic.reader.units import is_money, named
from solver.symbolic.reading import BREAK, Interval, Mention, Reading, Unit
from solver_kernels.plain_figures import AS_DOLLARS, AS_MEASURE, AS_NUMBER

_LONG_GAP = " " * 20
_SPELLED = {word: Figure(value, 0) for word, value in SPELLED_FIGURES.items()}


def scan_all(texts: Sequence[str], decimal_comma: bool, tolerance: float) -> list[Reading | LimitError]:
    """What `scan` returns or raises for each text."""
    if not texts:
        return []
    # A table leaves a long run of spaces, which would be tokenised one by one.
    blocks = {text: list(blocks_of(text)) for text in texts if BREAK in text or _LONG_GAP in text}
    whole = texts if not blocks else [block for text in texts for _, block in blocks.get(text, [(0, text)])]
    tokenised = zip(whole, tokenise_all(whole), strict=True)

    def scan(block: str, found: Tokenised) -> Reading:
        words, starts, stops = found
        return scan_stops(Cursor(block, words, starts, decimal_comma, tolerance), stops, _plain_mention)

    readings: list[Reading | LimitError] = []
    for text in texts:
        try:
            if text in blocks:
                parts = [(offset, next(tokenised)) for offset, _ in blocks[text]]  # all taken, though one may raise
                readings.append(joined(text, ((offset, scan(*part)) for offset, part in parts)))
            else:
                readings.append(scan(text, next(tokenised)[1]))
        except LimitError as error:
            readings.append(error)
    return readings


def _plain_mention(c: Cursor, stop: Sequence[int]) -> Mention | None:
    """The mention that the kernel sketched, unless it touches the one before it."""
    at, form, first, last, head, meaning = stop
    if not form or first <= c.floor > 0:
        return None
    words = c.words
    token = words[at].lower
    read = _SPELLED.get(token) or figure(token, c.decimal_comma)
    if read is None:
        return None
    value, step = read
    unit: Unit | None
    if form == AS_NUMBER:
        kind, unit = "count" if head else "number", None
    elif form == AS_MEASURE and (unit := sure_unit(words[at + 1].text)):
        kind = "money" if is_money(unit) else "measure"
    elif form == AS_DOLLARS:
        kind, unit = "money", named("USD")
    else:
        kind, unit, step = "percent", None, step or 1
    noun = words[head].lemma if head else None
    m = Mention(kind, value, Interval(value, value), first, last, at, at + 1, 0, 0, unit, noun)
    m.step = step
    if quantifier := MEANINGS[meaning]:
        m.is_maximum = quantifier == "up to"
        apply_quantifier(c, m, quantifier)
    end = head + 1 if head else last
    if words[end].lower in OPENS_A_PERIOD and kind in ("money", "count"):
        take_period(c, m, end)
    return m
