"""A short, seeded run of the fuzzer, and growth with size."""

import json
import random
import tracemalloc

import pytest

from solver.symbolic.facts.cells import cell_figures
from solver.symbolic.layout import lay_out
from tests.fuzz.fuzz_layout import SEEDS, check, mutated

SIZED = {
    "compact JSON": lambda n: json.dumps({f"key_{i}": {"a": i, "b": [i]} for i in range(n)}, separators=(",", ":")),
    "deep JSON": lambda n: '{"a":1,"b":' * n + "2" + "}" * n,
    "unlike objects": lambda n: json.dumps([{f"key_{i}": i} for i in range(n)]),
    "wide table": lambda n: "| |" + "Head|" * n + "\n|-|-|\n" + ("|Row|" + "12|" * n + "\n") * 3,
    "long table": lambda n: "| |Head|\n|-|-|\n" + "|Row|12|\n" * n,
    "ragged table": lambda n: "|" + "Head|" * n + "\n|-|-|\n" + "|Row|12|\n" * n,
}


def test_any_text_keeps_its_offsets():
    rng = random.Random(0)
    for text in ["", "\n", *SEEDS, *(mutated(rng) for _ in range(1000))]:
        check(text)


def peak_memory(text):
    tracemalloc.start()
    try:
        for table in lay_out(text).tables:
            cell_figures(table, False, 1.0)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kind", SIZED)
def test_memory_grows_in_proportion(kind):
    peak_memory(SIZED[kind](100))  # fills what is loaded once
    assert peak_memory(SIZED[kind](1000)) < 25 * peak_memory(SIZED[kind](100))
