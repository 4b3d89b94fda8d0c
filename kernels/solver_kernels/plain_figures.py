"""Reads the commonest quantities, and leaves to the grammar whatever stands near a word that might change one.

A plain figure is one token, with at most a dollar sign and one quantifier before it, and a unit, a percent sign or a
counted noun after it. A text is given as its tokens' traits, followed by blanks on which both of its ends land.
"""

import numpy as np
from numpy.typing import NDArray

from solver_kernels.jit import kernel
from solver_kernels.tokens import LENGTH, SYMBOL, TRAITS

Ints = NDArray[np.int64]
Tree = NDArray[np.int16]

# The traits of a token, as bits. solver/symbolic/reader/traits.py says which words have each.
(
    GLUED, STOP, NEEDS_AN_ARTICLE, ARTICLE, TITLE, PUNCTUATION, PAUSE, NUMERIC, LINK, OF, DEFINITE,
    FIGURE, SPELLED, ONE, YEARLIKE,
    DOLLAR, SIGN, BINDS, LABEL, DATES_MONEY, BEFORE_AN_AMOUNT, TAKES_A_PARTICLE,
    PERCENT, UNIT, TIME_UNIT, MAY_BE_UNIT, EXTRA, CONTINUES_A_NUMBER, CONTINUES_A_UNIT,
    ABBREVIATION, OPENS_A_SPELLING, IN_A_SPELLING,
    BEFORE_THE_NOUN, ENDS_A_PHRASE, PLURAL, NUMBER_WORD, INFLECTED, GERUND, PARTICIPLE, NOUN,
) = (1 << bit for bit in range(40))  # fmt: skip

# A tree of phrases has a row for each node: its meaning, then its child for each word's symbol. Node 1 is the root,
# and node 0 is a dead end. A meaning is 0 where no phrase ends, and otherwise a number shifted past these bits.
UNSURE, MAY_BE_A_PARTICLE, MAY_BE_A_PERIOD = 1, 2, 4
MEANING_SHIFT = 3

# The columns of a stop, which is a token where the reader has work to do. The rest hold only if its FORM is not 0.
TOKEN, FORM, FIRST, LAST, HEAD, MEANING, STOP_COLUMNS = range(7)
AS_NUMBER, AS_DOLLARS, AS_PERCENT, AS_MEASURE = range(1, 5)

_BLANKS = 12
_NOUN_REACH, _LINK_REACH = 4, 5  # tokens


@kernel
def _longest_phrase(tree: Tree, symbols: Ints, at: int, direction: int) -> tuple[int, int]:
    """The meaning and the far token of the longest phrase that is read from token `at` in this direction."""
    meaning, far, node = 0, at, tree[1, symbols[at]] if symbols[at] else 0
    while node:
        if tree[node, 0]:
            meaning, far = tree[node, 0], at
        at += direction
        node = tree[node, symbols[at]] if symbols[at] else 0
    return meaning, far


@kernel
def _is_bound_to_what_follows(traits: Ints, at: int) -> bool:
    """True of the words before the figures of "minus 5", "S&P 500", "No. 1" and "the age of 5"."""
    return bool(traits[at] & BINDS or (traits[at] & (PAUSE | OF) and traits[at - 1] & (BINDS | SIGN | LABEL)))


@kernel
def _leads_to_a_number(traits: Ints, at: int) -> bool:
    """Whether token `at` may join another number on: "5 to 7", "2 hours, 10 minutes", "4 of July"."""
    if not traits[at] & (LINK | PAUSE | OF):
        return False
    is_a_lone_pause = traits[at] & PAUSE and not traits[at + 1] & (LINK | PUNCTUATION)
    reach = 1 if traits[at] & OF or is_a_lone_pause else _LINK_REACH
    near = 0
    for later in range(at + 1, at + 1 + reach):
        near |= traits[later]
    return bool(near & NUMERIC)


@kernel
def _form(traits: Ints, at: int) -> int:
    """What the figure is, by the tokens on either side of it; 0 if the grammar has to say."""
    own, before, after, then = traits[at], traits[at - 1], traits[at + 1], traits[at + 2]
    opening = at - 1 if before & DOLLAR else at
    lead = traits[opening - 1]
    if traits[opening] & GLUED or (lead & PUNCTUATION and not lead & PAUSE) or (opening < at and lead & SIGN):
        return 0
    if _is_bound_to_what_follows(traits, opening - 1) or (own & SPELLED and before & (ARTICLE | DOLLAR)):
        return 0
    if after & (PERCENT | UNIT):
        is_longer = then & CONTINUES_A_UNIT or (after & OPENS_A_SPELLING and then & IN_A_SPELLING)
        may_be_a_rate = then & ARTICLE and not after & TIME_UNIT
        may_keep_its_stop = after & ABBREVIATION and then & PAUSE and not traits[at + 3] & PAUSE
        may_be_a_power = traits[at + 3] & GLUED and traits[at + 3] & CONTINUES_A_UNIT
        if opening < at or is_longer or may_be_a_rate or may_keep_its_stop or may_be_a_power:
            return 0
        if _leads_to_a_number(traits, at + 2) or (own & YEARLIKE and before & DATES_MONEY):
            return 0
        return AS_PERCENT if after & PERCENT else AS_MEASURE
    if after & (CONTINUES_A_NUMBER | MAY_BE_UNIT | TITLE) or (after & (GLUED | PUNCTUATION) and not after & PAUSE):
        return 0
    if (after & EXTRA and then & MAY_BE_UNIT) or (after & ARTICLE and then & GLUED):  # "3 more miles", "5 a.m"
        return 0
    if _leads_to_a_number(traits, at + 1) or (own & YEARLIKE and not before & BEFORE_AN_AMOUNT):
        return 0
    if opening < at:
        return AS_DOLLARS
    may_be_in_a_name = before & (LABEL | TITLE) or (own & TITLE and not before & PAUSE)
    return 0 if may_be_in_a_name or (own & SPELLED and own & ONE) else AS_NUMBER


@kernel
def _head(traits: Ints, first: int, is_single: bool) -> int:
    """The noun that is counted by a figure that ends before token `first`, or 0."""
    if traits[first] & BEFORE_THE_NOUN:
        first += 1
    if traits[first] & OF:
        first += 2 if traits[first + 1] & DEFINITE else 1
    found = 0
    for at in range(first, first + _NOUN_REACH):
        own = traits[at]
        if own & ENDS_A_PHRASE:
            break
        if own & PLURAL:
            return found if is_single and found else at
        if own & NUMBER_WORD and at > first:
            break
        if own & INFLECTED and not (own & GERUND or (own & PARTICIPLE and not found)):
            break
        if own & NOUN and not found:
            found = at
    return found


@kernel
def _sketch(traits: Ints, symbols: Ints, before: Tree, after: Tree, stop: Ints) -> None:
    """Fill in the stop's row, if its figure is plain."""
    at = stop[TOKEN]
    form = _form(traits, at)
    if not form:
        return
    first = at - 1 if form == AS_DOLLARS else at
    last = at + 2 if form >= AS_PERCENT else at + 1
    is_money = form == AS_DOLLARS or (form == AS_MEASURE and traits[at + 1] & SIGN)
    has_a_noun = form == AS_NUMBER or (traits[last] & OF and not is_money)
    head = _head(traits, last, bool(traits[at] & ONE)) if has_a_noun else 0
    forwards, backwards = int(np.int64(1)), int(np.int64(-1))  # Numba would compile again for each literal.
    for end in (last, max(head + 1, last)):
        if _longest_phrase(after, symbols, end, forwards)[0]:
            return
    meaning, far = _longest_phrase(before, symbols, first - 1, backwards)
    if meaning:
        first = far
        is_a_particle = meaning & MAY_BE_A_PARTICLE and traits[first - 1] & TAKES_A_PARTICLE
        is_a_period = meaning & MAY_BE_A_PERIOD and traits[at + 1] & TIME_UNIT
        is_stacked = _longest_phrase(before, symbols, first - 1, backwards)[0]
        if meaning & UNSURE or is_a_particle or is_a_period or is_stacked:
            return
        if _is_bound_to_what_follows(traits, first - 1):
            return
    stop[FORM], stop[FIRST], stop[LAST], stop[HEAD], stop[MEANING] = form, first, last, head, meaning >> MEANING_SHIFT


@kernel
def find_stops(
    tokens: Ints, starts: Ints, ends: Ints, entries: Ints, before: Tree, after: Tree, stops: Ints, stop_ends: Ints
) -> None:
    """Fill the zeroed `stops` for all texts in turn, and say where each text's end. Entry 0 is the blank.

    `before` and `after` are the trees of quantifiers, read outwards from the figure.
    """
    all_traits, all_symbols = np.empty(len(tokens) + _BLANKS, np.int64), np.empty(len(tokens) + _BLANKS, np.int64)
    first = count = 0
    for text in range(len(ends)):
        size = ends[text] - first
        traits, symbols = all_traits[: size + _BLANKS], all_symbols[: size + _BLANKS]
        end_of_last = -1
        for at in range(size + _BLANKS):
            entry = tokens[first + at] if at < size else 0
            traits[at], symbols[at] = entries[entry, TRAITS], entries[entry, SYMBOL]
            if at < size:
                traits[at] |= GLUED if starts[first + at] == end_of_last else 0
                end_of_last = starts[first + at] + entries[entry, LENGTH]
        for at in range(size):
            own = traits[at]
            is_idle = (own & NEEDS_AN_ARTICLE and not traits[at - 1] & ARTICLE) or (own & PAUSE and at == size - 1)
            if own & STOP and not is_idle:
                stops[count, TOKEN] = at
                if own & FIGURE:
                    _sketch(traits, symbols, before, after, stops[count])
                count += 1
        first, stop_ends[text] = ends[text], count
