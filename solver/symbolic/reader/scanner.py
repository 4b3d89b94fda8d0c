"""One pass over a text, which stops only at the words where something may start."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from solver.errors import LimitError
from solver.finding import Notice
from solver.limits import MAX_QUANTITIES
from solver.symbolic.language.cues import BEFORE_A_BARE_SCALE, BEFORE_A_POINT, BEFORE_A_RANK, LINKS, OPENS_A_RANK
from solver.symbolic.language.numbers import ABBREVIATIONS, ARTICLES, MULTIPLIERS, ONES, SCALES, TITLES
from solver.symbolic.reader import dates, idioms, tokens
from solver.symbolic.reader.amounts import amount, mark_difference, take_currency, take_unit
from solver.symbolic.reader.cursor import Cursor, UnreadError
from solver.symbolic.reader.lookalikes import code_end, ends_a_name, is_lookalike, is_no_rank, is_second_score
from solver.symbolic.reader.nouns import take_noun
from solver.symbolic.reader.numbers import number_at
from solver.symbolic.reader.periods import OPENS_A_PERIOD, take_period
from solver.symbolic.reader.quantifiers import negate_by_verb, quantify
from solver.symbolic.reader.ranges import extend_to_range, scale_brackets, share_units
from solver.symbolic.reader.remnants import is_tail, unread_end
from solver.symbolic.reading import BREAK, Interval, Mention, Reading

_HAVE_NOUNS = ("number", "vague", "measure", "percent")
_CLOSERS = ('"', "'", "”", ")", "]", ".", "!", "?")

Stop = Sequence[int]  # a token where something may start, and then whatever a short cut knows of it
ShortCut = Callable[[Cursor, Stop], Mention | None]


def scan(text: str, decimal_comma: bool, tolerance: float) -> Reading:
    """Read one text with the grammar alone, which needs no kernel to be loaded."""

    def scan_block(block: str) -> Reading:
        words, starts = tokens.tokenise(block)
        stops = [(i,) for i, word in enumerate(words) if word.role]
        return scan_stops(Cursor(block, words, starts, decimal_comma, tolerance), stops)

    if BREAK not in text:
        return scan_block(text)
    return joined(text, ((offset, scan_block(block)) for offset, block in blocks_of(text)))


def blocks_of(text: str) -> Iterator[tuple[int, str]]:
    """The stretches between breaks that are not blank, each with its offset and without the space around it."""
    offset = 0
    for block in text.split(BREAK):
        if visible := block.lstrip():
            yield offset + len(block) - len(visible), visible.rstrip()
        offset += len(block) + 1


def joined(text: str, parts: Iterable[tuple[int, Reading]]) -> Reading:
    """The reading of a text, from the offsets and readings of its blocks."""
    whole = Reading(text, [], [], [], [])
    notices: list[Notice] = []
    for offset, part in parts:
        _append(whole, part, offset)
        notices += part.warnings
    whole.warnings = tuple(dict.fromkeys(notices))
    return whole


def _append(whole: Reading, part: Reading, offset: int) -> None:
    before = len(whole.words)
    for m in part.mentions:
        m.first, m.last, m.start, m.end = m.first + before, m.last + before, m.start + offset, m.end + offset
        m.number_first, m.number_last = m.number_first + before, m.number_last + before
        m.outside = tuple(i + before for i in m.outside)
        m.period_tokens = range(m.period_tokens.start + before, m.period_tokens.stop + before)
    whole.words += part.words
    whole.starts += [start + offset for start in part.starts]
    whole.sentences += [first + before for first in part.sentences]
    whole.mentions += part.mentions
    _check_count(len(whole.mentions))


def _check_count(mentions: int) -> None:
    if mentions > MAX_QUANTITIES:
        raise LimitError(f"the text has more than {MAX_QUANTITIES:,} quantities, which is the limit")


def scan_stops(c: Cursor, stops: Iterable[Stop], short_cut: ShortCut | None = None) -> Reading:
    """Read one block. The short cut may decline a stop, which the grammar then reads."""
    text, words, starts = c.text, c.words, c.starts
    sentences = [0] if c.size else []
    mentions: list[Mention] = []
    negator = -1
    for stop in stops:
        i = stop[0]
        if i < c.floor or i < c.sentence:
            continue
        role = words[i].role
        if role == tokens.FULL_STOP:
            if i + 1 < c.size and (start := _next_sentence(c, i)):
                c.sentence = start
                sentences.append(start)
        elif role == tokens.NEGATOR:
            negator = i
        elif m := (short_cut and short_cut(c, stop)) or _mention_at(c, i, role):
            if negator >= 0:
                negate_by_verb(c, m, negator)
            m.start, m.end = starts[m.first], starts[m.last - 1] + len(words[m.last - 1].text)
            m.text = text[m.start : m.end]
            c.floor, c.previous = m.last, m
            if mentions:
                _check_count(len(mentions) + 1)
            mentions.append(m)
    if len(mentions) > 1:
        share_units(c, mentions)
    del words[c.size :]
    return Reading(text, words, starts, sentences, mentions, tuple(dict.fromkeys(c.warnings)) if c.warnings else ())


def _next_sentence(c: Cursor, i: int) -> int | None:
    """Return where a new sentence starts after the mark at token `i`, if one does."""
    j = i + 1
    while c.words[j].lower in _CLOSERS and c.glued(j) and j < i + 5:
        j += 1
    if j >= c.size:
        return None
    before, following = c.words[i - 1], c.words[j]
    if c.words[i].lower == ".":
        is_initial = len(before.text) == 1 and before.is_title and i != c.floor and c.words[i - 2].is_title
        if before.lower in TITLES or is_initial or (before.lower == "c" and following.role == tokens.DIGITS):
            return None
        if not following.is_title and (before.lower in ABBREVIATIONS or c.glued(j)):
            return None
    return j


def _mention_at(c: Cursor, i: int, role: int) -> Mention | None:
    c.pending = None
    try:
        m = _core(c, i, role)
    except UnreadError as unread:
        c.floor = min(unread.last, c.size)
        c.warn("unread_number", unread.first, c.floor, "could not be read as a number")
        return None
    if m is None:
        return None
    first = m.first
    if m.unit is None and m.kind in ("number", "ordinal") and m.value is not None:
        if _as_rank(c, m):
            return m
        if is_lookalike(c, m) if m.kind == "number" else is_no_rank(c, m):
            c.floor = m.last
            return None
    if m.kind == "number" and (end := unread_end(c, m)):
        c.floor = end
        c.warn("unread_number", m.first, end, "starts as a number, but goes on in a way that could not be read")
        return None
    head_end = take_noun(c, m) if m.kind in _HAVE_NOUNS and not is_second_score(c, m) else m.last
    quantify(c, m, head_end)
    if m.first < first and (m.unit is None or m.kind == "money"):  # "$ less than 50"
        take_currency(c, m)
    if m.unit and m.unit.offset:
        mark_difference(c, m)
    if c.words[max(head_end, m.last)].lower in OPENS_A_PERIOD and m.kind in ("money", "count"):
        take_period(c, m, max(head_end, m.last))
    return m


def _core(c: Cursor, i: int, role: int) -> Mention | None:
    """Read the mention at token `i`, without its quantifiers."""
    if role == tokens.DIGITS:
        if ends_a_name(c, i) or is_tail(c, i):
            c.floor = i + 1
            return None
        if time := dates.time_at(c, i):
            return time
        if end := code_end(c, i):
            c.floor = end
            return None
        return _numeric(c, i)
    if role == tokens.NUMBER_WORD:
        return dates.spoken_time(c, i) or _spelled(c, i)
    if role == tokens.FISCAL_YEAR:
        return dates.fiscal_year(c, i)
    if role == tokens.MONTH:
        return dates.month_first(c, i)
    m = idioms.idiom_at(c, i) if role == tokens.IDIOM else idioms.article_as_one(c, i)
    if m and m.kind in ("vague", "number"):
        take_unit(c, m)
    return m


def _spelled(c: Cursor, i: int) -> Mention | None:
    """A spelled number may start one word early: "a hundred", "a third", "point five"."""
    before, word = c.words[i - 1].lower, c.words[i].lower
    if word in ONES and before in ("point", "oh") and (m := _from_point(c, i)):
        return m
    if before in ARTICLES and i > c.floor and (m := _numeric(c, i - 1)):
        return m
    if word in MULTIPLIERS and before in BEFORE_A_BARE_SCALE and c.words[i + 1].lower != "and":
        return None
    if word in SCALES and before[-1:].isdecimal() and not c.words[i - 1].role:  # "Q5 million" is not one million
        raise UnreadError(i - 1, i + 1)
    return _numeric(c, i)


def _from_point(c: Cursor, i: int) -> Mention | None:
    """Read "point five", "point oh five" or "oh point five", given the first digit word other than "oh"."""
    point = i - 1
    while c.words[point].lower == "oh":
        point -= 1
    first = point - (c.words[point - 1].lower == "oh")
    if c.words[point].lower != "point" or first < c.floor:
        return None
    m = _numeric(c, point) if first < point or c.words[point - 1].lemma in BEFORE_A_POINT else None
    if m:
        m.first, m.number_first = min(m.first, first), first
    return m


def _numeric(c: Cursor, i: int) -> Mention | None:
    number = number_at(c, i)
    if number is None:
        if c.words[i].role == tokens.DIGITS and c.words[i].lower[-1] != "s":
            raise UnreadError(i, i + 1)
        return None
    m = amount(c, number)
    if c.words[m.first - 1].lower == "between" and c.words[m.last].lower != "and":
        number = number_at(c, i, join_and=False) or number  # "between one hundred and two thousand"
        m = amount(c, number)
    if c.words[m.last].lower in LINKS:
        extend_to_range(c, m, number)
        if m.bound and c.words[m.last].lower == ")" and c.words[m.first - 1].lower == "(" and m.first > c.floor:
            scale_brackets(c, m)
    return m


def _as_rank(c: Cursor, m: Mention) -> bool:
    """Read "top ten", "number one" and "No. 1" as places in an order."""
    i = m.first - 1 - (c.words[m.first - 1].lower in ("-", "."))
    word = c.words[i].lower
    if word not in OPENS_A_RANK or i < c.floor or m.kind != "number":
        return False
    if not isinstance(m.value, int) or m.value < 1 or c.matches(m.first - 1, "no"):
        return False
    if word == "top":
        m.value, m.interval, m.bound = None, Interval(1, m.value), "range"
    elif m.value != 1 and c.words[i - 1].lemma not in BEFORE_A_RANK:
        return False
    m.kind, m.first = "ordinal", i
    return True
