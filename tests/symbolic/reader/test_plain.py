"""The kernel of plain figures reads what the grammar reads."""

import operator
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from solver.errors import LimitError
from solver.limits import MAX_DIGITS
from solver.symbolic.language import cues, numbers, quantifiers, time, units
from solver.symbolic.reader import lexicon, scanner
from solver.symbolic.reader.plain import scan_all
from solver.symbolic.reader.units import INDEX
from solver.symbolic.reading import BREAK, Mention

words = str.split
FIGURES = words("0 1 5 12 20 401 500 one six Six fifteen forty 1,250 1,000 3.5 1.0 1990 2500 48000 $5 $2.50 $1500 7%")
MARKS = words(". . , , ; : ! ? ( ) [ ' \" + - - $ % / ^ ⁻ · ² ~ s-1 000")
COMMON = words(
    "the a of and to or in more not no is had cats cat red painted running Ann Street km feet lbs days euros"
)
SHAPES = (
    "{w} {n} cats", "{w} {n}{u}", "It had {n} {w} {c} {c}.", "{c} {w} {n} {w}", "{w}{n} cats", "{n} {u} {w} {c}",
    "{w} {m} {n} {u} {m} {c}", "{w} {q} {n} {u}", "{c} {q} {n} {w}{m}", "{n} {c} {w} {c} {c}", "{n} {w} {m} {w}",
)  # fmt: skip
QUANTIFIERS = [" ".join(phrase) for phrase in (*quantifiers.BEFORE, *quantifiers.AFTER, *quantifiers.EXCEPTIONS)]
UNITS = [*(" ".join(spelling) for spelling in INDEX.spellings), *INDEX.symbols]
_FIELDS = operator.attrgetter(*Mention.__slots__)


def vocabulary():
    """Every word of every table, so that the kernel cannot miss the rule for a new word."""
    found = set(MARKS + COMMON)
    for module in (cues, numbers, quantifiers, time, units):
        for name, table in vars(module).items():
            for entry in table if name.isupper() and isinstance(table, frozenset | dict | list | tuple) else ():
                found.update(word for word in ([entry] if isinstance(entry, str) else entry) if isinstance(word, str))
    return sorted(word for word in found if word and " " not in word)


def around_each_word(rng):
    def pick():
        unit = rng.choice(rng.choice([words("km feet lbs days euros mm %"), UNITS]))
        quantifier = rng.choice(rng.choice([["more than", "over", "about", "no less than"], QUANTIFIERS]))
        return {"n": rng.choice(FIGURES), "c": rng.choice(COMMON), "m": rng.choice(MARKS), "u": unit, "q": quantifier}

    return [shape.format(w=word, **pick()) for word in vocabulary() for shape in SHAPES]


def jumbled(rng, count):
    kinds = [FIGURES, COMMON, MARKS, QUANTIFIERS, UNITS, vocabulary()]
    gaps = [" "] * 30 + ["", "", "", "  ", "\n", "\xa0", BREAK]
    return [
        "".join(rng.choice(kind) + rng.choice(gaps) for kind in rng.choices(kinds, [5, 7, 2, 2, 2, 2], k=12))
        for _ in range(count)
    ]


def contents(reading):
    if isinstance(reading, LimitError):
        return str(reading)
    spelled = [word.text for word in reading.words]
    return reading.text, spelled, reading.starts, reading.sentences, [*map(_FIELDS, reading.mentions)], reading.warnings


def by_the_grammar(text, decimal_comma=False, tolerance=1.0):
    try:
        return contents(scanner.scan(text, decimal_comma, tolerance))
    except LimitError as error:
        return contents(error)


def disagreements(texts, *options):
    readings = map(contents, scan_all(texts, *options))
    return [text for text, reading in zip(texts, readings, strict=True) if reading != by_the_grammar(text, *options)]


def test_every_word_of_the_tables_beside_a_figure():
    assert disagreements(around_each_word(random.Random(0)), False, 1.0) == []


@pytest.mark.parametrize("options", [(False, 1.0), (True, 0.5)])
def test_jumbled_texts(options):
    assert disagreements(jumbled(random.Random(1), 1_500), *options) == []


@pytest.mark.parametrize(
    "text",
    [
        "Ann has 14 shells and 5 red stones.",
        "The trail is no more than 1,250 km long.",
        "She earns about $2.50 an hour.",
        "Nearly 7% of the voters stayed at home.",
        "He baked a total of six more cakes.",
    ],
)
def test_plain_figures_need_no_grammar(text, monkeypatch):
    expected = by_the_grammar(text)
    monkeypatch.setattr(scanner, "_mention_at", lambda *_: None)
    (reading,) = scan_all([text], False, 1.0)
    assert reading.mentions
    assert contents(reading) == expected


def test_a_text_over_a_limit_or_with_no_words_spoils_no_other():
    huge = "9" * (MAX_DIGITS + 1)
    texts = ["5 cats", huge, "", f"{huge}{BREAK}6 dogs", " ", BREAK, "\u200b", "7 hens"]
    assert isinstance(scan_all(texts, False, 1.0)[1], LimitError)
    assert disagreements(texts, False, 1.0) == disagreements([], False, 1.0) == []


def test_threads_read_alike_while_the_lexicon_is_renewed(monkeypatch):
    monkeypatch.setattr(lexicon, "MOST_CHARACTERS", 500)
    batches = [[f"It cost ${figure} at {figure + 1} shops." for figure in range(n, n + 9)] for n in range(0, 600, 9)]
    with ThreadPoolExecutor(3) as threads:
        assert not any(threads.map(lambda texts: disagreements(texts, False, 1.0), batches))
    assert all(kept.characters < 500 for kept in lexicon._idle)
