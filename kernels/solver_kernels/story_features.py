"""The hashed features of a word problem, and the linear scorer over them.

A token is one integer: its lemma's hash, its written form's hash, and flags. A problem is its story's tokens followed
by its claim's. Every amount is one token flagged OPERAND, and the claimed amount is one flagged ASKED.
No value is here.
"""

import numpy as np
from numpy.typing import NDArray

from solver_kernels.jit import kernel

LEMMA_BITS, FORM_BITS = 22, 18
FLAG_SHIFT = LEMMA_BITS + FORM_BITS
(GAIN, LOSS, NEED, SHARE, MONEY, THAN, RATE, START, NOW, TOTAL, NEGATION, TIMES, MORE, FEWER) = (
    1 << bit for bit in range(14)
)
_CUES = 14
CONTENT, NAME, PRONOUN, END, BREAK, OPERAND, VAGUE, ASKED, RARE = (1 << bit for bit in range(_CUES, _CUES + 9))

BUCKETS = 1 << 17
_LEMMA, _FORM = (1 << LEMMA_BITS) - 1, (1 << FORM_BITS) - 1
_MOST_TRAITS = 96

Ints = NDArray[np.int64]


@kernel
def _mix(kind: int, a: int, b: int) -> int:
    # Masked at each step, so that no product overflows.
    value = (kind * 1_000_003 + a) % 2_147_483_629
    value = (value * 998_244_353 + b) & 0x3FFFFFFF
    return ((value ^ (value >> 13)) * 1_540_483_477 >> 11) & 0x3FFFFFFF


@kernel
def _put(out: Ints, value: int) -> None:
    """Append to a list whose length is kept in its first cell."""
    if out[0] + 1 < len(out):
        out[0] += 1
        out[out[0]] = value


@kernel
def _put_cues(out: Ints, kind: int, flags: Ints, start: int, end: int) -> None:
    mask = 0
    for at in range(start, end):
        mask |= flags[at]
    for bit in range(_CUES):
        if mask >> bit & 1:
            _put(out, _mix(kind, bit, 0))


@kernel
def _seek(flags: Ints, start: int, end: int, step: int, wanted: int) -> int:
    """The first token from `start` towards `end` (excluded) with one of the wanted flags, or `end`."""
    for at in range(start, end, step):
        if flags[at] & wanted:
            return at
    return end


@kernel
def _places(flags: Ints, wanted: int) -> Ints:
    """Where the tokens with this flag are. With `np.nonzero`, every start would import SciPy's linear algebra."""
    found, count = np.empty(len(flags), dtype=np.int64), 0
    for at in range(len(flags)):
        if flags[at] & wanted:
            found[count] = at
            count += 1
    return found[:count]


@kernel
def _head(flags: Ints, at: int, end: int) -> int:
    """The first content word that follows closely, past any "more" or "of", or -1."""
    for near in range(at + 1, min(at + 5, end)):
        if flags[near] & (END | BREAK | OPERAND | THAN | RATE):
            break
        if flags[near] & CONTENT and not flags[near] & (MORE | FEWER | TIMES | TOTAL):
            return near
    return -1


@kernel
def _same(lemmas: Ints, one: int, other: int) -> int:
    """0 if either word is absent, 1 if they differ, 2 if they agree."""
    return 0 if one < 0 or other < 0 else 1 + (lemmas[one] == lemmas[other])


@kernel
def _echoes(lemmas: Ints, flags: Ints, claim: int, than: int) -> Ints:
    """For each word, where the other text has it: 1 in the story or before the claim's "than", 2 after it, 3 both."""
    echoes = np.zeros(len(lemmas), dtype=np.int64)
    for at in range(claim):
        if flags[at] & CONTENT:
            for other in range(claim, len(lemmas)):
                if lemmas[other] == lemmas[at]:
                    echoes[at] |= 1 if other < than else 2
                    echoes[other] = 1
    return echoes


@kernel
def _clauses(flags: Ints, places: Ints, claim: int) -> Ints:
    """Each operand's clause and sentence, as four token positions."""
    spans = np.empty((len(places), 4), dtype=np.int64)
    for i, at in enumerate(places):
        start = _seek(flags, at - 1, -1, -1, END | BREAK | OPERAND)
        spans[i, 0] = max(start + 1, at - 1) if start >= 0 and flags[start] & OPERAND else start + 1
        spans[i, 1] = _seek(flags, at + 1, claim, 1, END | BREAK | OPERAND)
        spans[i, 2] = _seek(flags, at - 1, -1, -1, END) + 1
        spans[i, 3] = _seek(flags, at + 1, claim, 1, END)
    return spans


@kernel
def _overlaps(lemmas: Ints, flags: Ints, echoes: Ints, spans: Ints) -> Ints:
    """Per operand, its clause's distinctive words that the claim has before "than", has after it, and lacks."""
    counts = np.zeros((len(spans), 3), dtype=np.int64)
    for i in range(len(spans)):
        for at in range(spans[i, 0], spans[i, 1]):
            if not flags[at] & CONTENT:
                continue
            holders = 0
            for j in range(len(spans)):
                for other in range(spans[j, 0], spans[j, 1]):
                    if lemmas[other] == lemmas[at]:
                        holders += 1
                        break
            if holders < len(spans):
                counts[i, 0] += echoes[at] == 1
                counts[i, 1] += echoes[at] == 2
                counts[i, 2] += echoes[at] == 0
    return counts


@kernel
def _side(echoes: Ints, at: int, found: bool) -> int:
    return 1 + echoes[at] if found else 0


@kernel
def _traits(out: Ints, i: int, lemmas: Ints, flags: Ints, echoes: Ints, places: Ints, spans: Ints, links: Ints) -> None:
    """What kind of amount operand i is, and how it stands to the claim and to the other operands."""
    at, n, size = places[i], len(places), len(flags)
    start, end, opening, close = spans[i]
    asked_head, asked_per = links[n, 0], links[n, 1]
    head, per = links[i, 0], links[i, 1]
    _put(out, _mix(1, i, n))
    _put(out, _mix(2, flags[at] & VAGUE, at + 1 < size and flags[at + 1] & (MORE | FEWER | TIMES)))
    _put_cues(out, 3, flags, start, end)
    _put_cues(out, 4, flags, opening, start)
    _put_cues(out, 5, flags, end, close)
    _put(out, _mix(6, _same(lemmas, head, asked_head), _side(echoes, head, head >= 0)))
    _put(
        out, _mix(7, _same(lemmas, per, asked_head), _same(lemmas, head, asked_per) * 3 + _same(lemmas, per, asked_per))
    )
    alike = counted = counts = 0
    for j in range(n):
        if j != i:
            alike += _same(lemmas, head, links[j, 0]) == 2
            counted |= _same(lemmas, head, links[j, 1]) == 2
            counts |= _same(lemmas, per, links[j, 0]) == 2
    _put(out, _mix(8, min(alike, 2), counted * 2 + counts))
    _put(out, _mix(9, i > 0 and spans[i - 1, 2] == opening, i + 1 < n and spans[i + 1, 2] == opening))

    verb = _seek(flags, at, opening - 1, -1, GAIN | LOSS | NEED)
    if verb < opening:
        verb = _seek(flags, at, end, 1, GAIN | LOSS | NEED)
    has_verb = opening <= verb < end
    change = flags[verb] & (GAIN | LOSS | NEED) if has_verb else 0
    _put(out, _mix(10, change, _side(echoes, verb, has_verb)))

    owner = _seek(flags, at, opening - 1, -1, NAME)
    owner_side = _side(echoes, owner, owner >= opening)
    than = _seek(flags, at, close, 1, THAN)
    rival = _seek(flags, than, close, 1, NAME)
    direction = 0
    for near in range(at + 1, min(at + 3, end)):
        direction |= flags[near] & (MORE | FEWER | TIMES)
    _put(out, _mix(11, owner_side, change))
    if direction:
        _put(out, _mix(12, direction * 2 + (than < close), owner_side * 5 + _side(echoes, rival, rival < close)))


@kernel
def _words(out: Ints, kind: int, lemmas: Ints, forms: Ints, flags: Ints, at: int, start: int, end: int) -> None:
    """The words around a number, in place and as a bag. Names and rare words would only be memorised."""
    for near in range(start, end):
        if near != at and not flags[near] & RARE:
            _put(out, _mix(kind, lemmas[near], near < at))
            if abs(near - at) <= 3:
                _put(out, _mix(kind + 1, forms[near], near - at + 3))
            if near + 1 < end and not flags[near + 1] & RARE and not flags[near] & flags[near + 1] & CONTENT:
                _put(out, _mix(kind + 2, forms[near], forms[near + 1]))


@kernel
def _cross(out: Ints, kind: int, these: Ints, those: Ints) -> None:
    for i in range(1, these[0] + 1):
        for j in range(1, those[0] + 1):
            _put(out, _mix(kind, these[i], those[j]))


@kernel
def extract(tokens: Ints, claim: int, out: Ints) -> int:
    """Fill row 0 of `out` with the whole problem's features, and row i + 1 with operand i's. Returns the row count."""
    lemmas, forms, flags = tokens & _LEMMA, tokens >> LEMMA_BITS & _FORM, tokens >> FLAG_SHIFT
    size = len(tokens)
    places = _places(flags, OPERAND)
    n = len(places)
    asked = _seek(flags, claim, size, 1, ASKED)
    than = _seek(flags, asked, size, 1, THAN)
    echoes = _echoes(lemmas, flags, claim, than)
    spans = _clauses(flags, places, claim)
    overlaps = _overlaps(lemmas, flags, echoes, spans)

    links = np.empty((n + 1, 2), dtype=np.int64)  # what each number counts, and per what; the claim's comes last
    for i in range(n + 1):
        at, start, end = (asked, claim, size) if i == n else (places[i], spans[i, 0], spans[i, 1])
        rate = _seek(flags, start, end, 1, RATE)
        links[i, 0], links[i, 1] = _head(flags, at, end), _head(flags, rate, end)

    question = np.zeros(_MOST_TRAITS, dtype=np.int64)
    _put(question, 0)
    _put_cues(question, 20, flags, claim, size)
    _put(question, _mix(21, _side(echoes, links[n, 0], links[n, 0] >= 0), 0))
    unknown_words = unknown_names = 0
    for at in range(claim, size):
        if flags[at] & CONTENT and not echoes[at]:
            unknown_names |= flags[at] & NAME != 0
            unknown_words += not flags[at] & (NAME | NOW | TOTAL | START | MORE)
    _put(question, _mix(22, min(unknown_words, 3), unknown_names))
    story = np.zeros(_MOST_TRAITS, dtype=np.int64)
    _put_cues(story, 23, flags, 0, claim)
    _put(story, _mix(24, n, len(_places(flags, VAGUE))))

    whole = out[0]
    whole[0] = 0
    _words(whole, 30, lemmas, forms, flags, asked, claim, size)
    _cross(whole, 33, question, question)
    _cross(whole, 34, question, story)
    _cross(whole, 35, story, story)
    for at in range(claim):
        if not flags[at] & RARE:
            _put(whole, _mix(36, lemmas[at], 0))
            if at and not flags[at - 1] & (CONTENT | OPERAND) and flags[at] & (CONTENT | MORE):
                _put(whole, _mix(37, forms[at - 1], flags[at] & MORE))

    traits = np.zeros(_MOST_TRAITS, dtype=np.int64)
    for i in range(n):
        traits[0] = 0
        _traits(traits, i, lemmas, flags, echoes, places, spans, links)
        for side in range(3):
            ahead = 0
            for j in range(n):
                ahead += overlaps[j, side] > overlaps[i, side]
            _put(traits, _mix(13 + side, min(overlaps[i, side], 2), min(ahead, 2)))
        own = out[i + 1]
        own[0] = 0
        _words(own, 40, lemmas, forms, flags, places[i], spans[i, 0], spans[i, 1])
        _cross(own, 43, traits, question)
        _cross(own, 44, traits, story)
        for one in range(1, traits[0] + 1):
            for other in range(1, one):
                _put(own, _mix(45, traits[one], traits[other]))
        for at in range(claim, size):
            if not flags[at] & RARE:
                _put(own, _mix(46, forms[at], traits[1]))
    for row in range(n + 1):
        out[row, 1 : out[row, 0] + 1] &= BUCKETS - 1
    return n + 1


@kernel
def embed(
    tokens: Ints, bounds: Ints, offsets: Ints, table: NDArray[np.int8], scratch: Ints
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Sum the table's rows over each problem's features, and over each operand's.

    bounds[p] holds where problem p's story starts, where its claim starts, and where that ends.
    """
    width = table.shape[1]
    wholes = np.empty((len(bounds), width), dtype=np.float32)
    operands = np.empty((offsets[-1], width), dtype=np.float32)
    total = np.empty(width, dtype=np.int32)
    for p in range(len(bounds)):
        start, claim, end = bounds[p]
        for row in range(extract(tokens[start:end], claim - start, scratch)):
            total[:] = 0
            for at in range(1, scratch[row, 0] + 1):
                weights = table[scratch[row, at]]
                for column in range(width):
                    total[column] += weights[column]
            target = wholes[p] if row == 0 else operands[offsets[p] + row - 1]
            for column in range(width):
                target[column] = total[column]
    return wholes, operands


@kernel
def project(rows: NDArray[np.float32], matrix: NDArray[np.float32]) -> NDArray[np.float32]:
    """A matrix product that, unlike BLAS's, starts no threads and gives a row the same result in any batch."""
    out = np.zeros((len(rows), matrix.shape[1]), dtype=np.float32)
    for row in range(len(rows)):
        for inner in range(matrix.shape[0]):
            factor = rows[row, inner]
            for column in range(matrix.shape[1]):
                out[row, column] += factor * matrix[inner, column]
    return out
