"""Each short cut gives what the long way gives, and leaves the heavy libraries and the memory alone."""

import operator
import random
import subprocess
import sys

from solver.symbolic.language import cues, numbers, quantifiers, time, units
from solver.symbolic.language.unit_sizes import SIZES
from solver.symbolic.reader import scanner, sizes, tokens
from solver.symbolic.reader.plain import plain_number
from solver.symbolic.reader.splitting import split_by_spacy, split_ordinary
from solver.symbolic.reading import Mention

words = str.split
STEMS = words("cat Ann km m x h US RM R FY Q3 a I we it can do dont cannot year old five push ups U.S. e.g é s st e")
FIGURES = words("0 5 12 80 1,250 3.5 1999 1e5 ½ 1'000")
JOINTS = ["", "", *words("- - / . , : & – 's ’s n't 'll 're 'm 'd _ º")]
OPENERS = ["", "", "", *words("( \" [ “ $ £ ' - + . <")]
CLOSERS = ["", "", *words(". . , % ) \" ; : ? ' ..")]
PLAIN = words("5 12 500 one six fifteen forty 1,250 3.5 48000 $5 $2.50 7% 0.5%")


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


def vocabulary():
    """Every word of every table, so that the short cut cannot miss the rule for a new word."""
    found = set(words(". , ( ) ' + $ % / : $XY cats Street Ann"))
    for module in (cues, numbers, quantifiers, time, units):
        for name, table in vars(module).items():
            for entry in table if name.isupper() and isinstance(table, frozenset | dict | list | tuple) else ():
                found.update(word for word in ([entry] if isinstance(entry, str) else entry) if isinstance(word, str))
    return sorted(word for word in found if word and " " not in word)


def test_plain_numbers_read_as_the_grammar_reads_them(monkeypatch):
    rng, known, taken = random.Random(0), vocabulary(), []
    fields = operator.attrgetter(*Mention.__slots__)
    texts = [
        pattern.format(w=word, v=rng.choice(known), n=rng.choice(PLAIN), u=rng.choice(words("km euros ft days")))
        for word in known
        for pattern in ("{w} {n} cats", "It had {n} {w} {v} {n}.", "{v} {w} {n} {w}", "{w}{n} cats", "{n} {u} {w} 7")
    ]

    def read_all(short_cut):
        monkeypatch.setattr(scanner, "plain_number", short_cut)
        readings = (scanner.scan(text, False, 1.0) for text in texts)
        return [(list(map(fields, reading.mentions)), reading.warnings) for reading in readings]

    quick = read_all(lambda c, i: taken.append(m := plain_number(c, i)) or m)
    slow = read_all(lambda c, i: None)
    assert [text for text, short, long in zip(texts, quick, slow, strict=True) if short != long] == []
    assert sum(m is not None for m in taken) > len(known)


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
