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
    "{w} {n} cats", "{w} {n}{u}", "It had {n} {w} {c} {c}.", "{w}{n} cats", "{n} {u} {w} {c}", "{w} {m} {n} {u} {m}",
    "{w} {q} {n} {u}", "{n} {c} {w} {c} {c}",
)  # fmt: skip
QUANTIFIERS = [" ".join(phrase) for phrase in (*quantifiers.BEFORE, *quantifiers.AFTER, *quantifiers.EXCEPTIONS)]
UNITS = [*(" ".join(spelling) for spelling in INDEX.spellings), *INDEX.symbols]
_FIELDS = operator.attrgetter(*Mention.__slots__)


def tables():
    """The words of every table, so that the kernel cannot miss the rule for a new word."""
    for module in (cues, numbers, quantifiers, time, units):
        for name, table in vars(module).items():
            entries = table if name.isupper() and isinstance(table, frozenset | dict | list | tuple) else ()
            found = {word for entry in entries for word in (entry if isinstance(entry, tuple) else [entry])}
            if kept := sorted(word for word in found if isinstance(word, str) and word and " " not in word):
                yield kept


def vocabulary():
    return sorted({*MARKS, *COMMON}.union(*tables()))


def around_each_word(rng):
    def pick():
        unit = rng.choice(rng.choice([words("km feet lbs days euros mm %"), UNITS]))
        quantifier = rng.choice(rng.choice([["more than", "over", "about", "no less than"], QUANTIFIERS]))
        return {"n": rng.choice(FIGURES), "c": rng.choice(COMMON), "m": rng.choice(MARKS), "u": unit, "q": quantifier}

    return [shape.format(w=word, **pick()) for word in vocabulary() for shape in SHAPES]


def nearly_plain(rng, count):
    """Plain phrases with a place or two changed, since a text with more oddities goes to the grammar anyway."""
    places = [
        words("it she"),
        words("had of in . ,"),
        ["", "", "", "more than", "over", "about", "up to", "no less than"],
        FIGURES,
        ["", "", "", *words("km feet lbs days hours dollars USD mm % more")],
        words("cats red of and to or . , a"),
        words("cats the red"),
        words("went ."),
    ]
    everything = list(tables())
    kinds = [FIGURES, COMMON, MARKS, QUANTIFIERS, UNITS]
    gaps = [" "] * 40 + ["", "", "", "  ", "\n", "\xa0", BREAK]
    for _ in range(count):
        pieces = [*map(rng.choice, places)]
        for at in rng.sample(range(len(pieces)), rng.randint(1, 2)):
            odd = rng.choice(rng.choice(rng.choice([kinds, everything])))
            pieces[at] = odd.title() if rng.random() < 0.1 else odd
        yield "".join(piece + rng.choice(gaps) for piece in pieces if piece)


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
def test_nearly_plain_phrases(options):
    assert disagreements([*nearly_plain(random.Random(1), 4_000)], *options) == []


def test_figures_that_only_look_plain():
    texts = """
        It cost Rs. 5 here|It cost US $5 here|It ran 5 km an hour|We saw a hundred or a five|It was 5 a.m now
        Sold in 2019 dollars|She handed over 60 cakes|It sold 50 over 3 days|He ran 3 more miles|It was 5 lbs. heavier
        It ran 5 m s-1 then|It ran 5 km s -1 then|It took 2 hours, 10 minutes|It was 5 degrees below zero
        At the age of 5 he left|Add 2 to the power of n|It is 40 dollars of tax|It holds 9 fluid ounces
    """
    assert disagreements([text for line in texts.splitlines() for text in line.strip().split("|")], False, 1.0) == []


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
