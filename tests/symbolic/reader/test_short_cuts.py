"""Each short cut gives what the long way gives, and leaves the heavy libraries and the memory alone."""

import random
import re
import subprocess
import sys

from solver.symbolic.language import numbers
from solver.symbolic.language.unit_sizes import SIZES
from solver.symbolic.reader import sizes, tokens
from solver.symbolic.reader.splitting import split_by_spacy, split_ordinary

words = str.split
STEMS = words("cat Ann km m x h US RM R FY Q3 a I we it can do dont cannot year old five push ups U.S. e.g é s st e")
FIGURES = words("0 5 12 80 1,250 3.5 1999 1e5 ½ 1'000")
JOINTS = ["", "", *words("- - / . , : & – 's ’s n't 'll 're 'm 'd _ º")]
OPENERS = ["", "", "", *words("( \" [ “ $ £ ' - + . <")]
CLOSERS = ["", "", *words(". . , % ) \" ; : ? ' ..")]


def test_ordinary_chunks_split_as_spacy_splits_them():
    rng, taken = random.Random(0), 0
    for _ in range(6_000):
        body = "".join(rng.choice(rng.choice([STEMS, FIGURES])) + rng.choice(JOINTS) for _ in range(rng.randint(0, 2)))
        body += rng.choice(rng.choice([STEMS, FIGURES, [""]]))
        chunk = "".join(rng.choices(OPENERS, k=rng.randint(0, 2))) + body + "".join(rng.choices(CLOSERS, k=2))
        if pieces := split_ordinary(chunk):
            taken += 1
            assert pieces == split_by_spacy(chunk), chunk
    assert taken > 5_000


def test_contractions_split_as_spacy_splits_them():
    listed = [f"{pronoun}{mark}{ending}" for pronoun, ending in numbers.CONTRACTIONS for mark in "'’"]
    for chunk in [*listed, *numbers.RUN_TOGETHER, *words("can't won't let's it's ain't shan't o'clock's")]:
        for cased in (chunk, chunk.capitalize(), chunk.upper()):
            assert split_ordinary(cased) in (None, split_by_spacy(cased)), cased
    assert all(map(split_ordinary, listed))


def test_an_apostrophe_in_a_name_or_past_a_dash_needs_no_spacy():
    for chunk in words("O'Neal o'callaghan, (d'ivoire) Baha'i hawai'i's notes—we're"):
        assert split_ordinary(chunk) == split_by_spacy(chunk), chunk


def test_the_endings_are_those_of_spacys_contractions():
    from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS

    found = (re.fullmatch("[A-Za-z]+['’]([a-z]+)", text) for text in TOKENIZER_EXCEPTIONS)
    assert {match[1] for match in found if match} == numbers.CONTRACTED_ENDINGS


def test_the_table_of_sizes_is_what_pint_gives():
    assert sizes.measure() == SIZES, "run python -m solver.symbolic.reader.sizes"


def test_distinct_figures_neither_fill_the_caches_nor_push_words_out():
    (word,), _ = tokens.tokenise("marmalade")
    before = len(tokens._chunks) + len(tokens._words)
    for figure in range(10**6, 10**6 + 3 * tokens._CACHED_FIGURES):
        tokens.tokenise(f"{figure}.")
    assert len(tokens._chunks) + len(tokens._words) - before <= tokens._CACHED_FIGURES + 1
    assert tokens.tokenise("marmalade")[0][0] is word


def test_ordinary_text_needs_neither_spacy_nor_pint():
    program = """
import sys, solver
from solver.runtime.startup import import_spacy_without_torch
import_spacy_without_torch()
print(len(solver.quantities("Ann's 19-year-old didn't pay $1,250.50 (12%) for 5 km/h, in the U.S.")))
print(sorted({"spacy", "pint", "torch"} & set(sys.modules)))
solver.quantities("y'all")
print(sorted({"spacy", "pint", "torch"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["4", "[]", "['spacy']"]
