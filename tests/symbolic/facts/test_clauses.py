import pytest

from solver.symbolic.facts.clauses import clause_starts
from solver.symbolic.reader import read


@pytest.mark.parametrize(
    "cut",
    [
        "Ann has 3 pens, |and Ben has 4. |Cy has none.",
        "It holds between 3 and 5 litres |but weighs two and a half kilos.",
        "The jug |(a blue one) |holds 2 cups; |the mug, |1 cup.",
        "It opened on 3 May, 2019 |(a Friday).",
    ],
)
def test_clauses(cut):
    reading = read(cut.replace("|", ""))
    starts = [reading.starts[token] for token in clause_starts(reading)]
    assert "|".join(reading.text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)) == cut
