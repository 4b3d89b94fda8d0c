"""A short, seeded run of the fuzzer, and growth with size."""

import random

import pytest

from tests.fuzz.fuzz_layout import SEEDS, check, mutated
from tests.fuzz.measure_layout import SIZED, peak_memory


def test_any_text_keeps_its_offsets():
    rng = random.Random(0)
    for text in ["", "\n", "Hull\u00ad,Rye|0\n", *SEEDS, *(mutated(rng) for _ in range(300))]:
        check(text)


@pytest.mark.parametrize("kind", SIZED)
def test_memory_grows_in_proportion(kind):
    peak_memory(SIZED[kind](50))  # fills what is loaded once
    assert peak_memory(SIZED[kind](500)) < 25 * peak_memory(SIZED[kind](50))
