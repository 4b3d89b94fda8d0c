"""Compares what the model can be shown: python -m training.claims.shown DATA --answers FOLDER

Each row of the table is the model's own accuracy on rewritten texts, with no combiner.
"""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np

from solver.finding import Finding
from solver.fusion import model_alone
from solver.fusion.probes import annotated, probes
from solver.pair import Pair
from solver.symbolic import claims
from solver.symbolic.arithmetic.evaluator import amount_of, as_figure
from solver.symbolic.claims.checks import Case
from solver.symbolic.reading import Reading
from solver_eval.numerals import spell
from training.claims.answers import RememberingModel
from training.claims.fit import analysed, arguments, load_rows

VITAMINC_ROWS = 200
_AMOUNTS = ("number", "count", "measure", "money", "percent", "points")


def _in_words(number: Decimal) -> str:
    whole, _, decimals = f"{number:f}".partition(".")
    return " ".join([spell(int(whole)), *(["point"] if decimals else []), *(spell(int(digit)) for digit in decimals)])


NOTATIONS: dict[str, Callable[[Decimal], str]] = {
    "digits": "{:f}".format,
    "words": _in_words,
    "scientific": lambda number: f"{number.normalize():e}".replace("+", ""),
    "digit by digit": lambda number: " ".join(f"{number:f}"),
}


def _rewritten(reading: Reading, write: Callable[[Decimal], str]) -> str:
    text = reading.text
    for mention in reversed(reading.mentions):
        if mention.kind in _AMOUNTS and mention.value and 0 < mention.value < 10**15 and not mention.parts:
            value, last = Fraction(mention.value), mention.number_last - 1
            start, end = reading.starts[mention.number_first], reading.starts[last] + len(reading.words[last].text)
            text = text[:start] + write(Decimal(value.numerator) / value.denominator) + text[end:]
    return text


def in_notation(write: Callable[[Decimal], str], case: Case) -> tuple[str, str]:
    return _rewritten(case.passages[0].reading, write), _rewritten(case.claim.reading, write)


def as_written(case: Case) -> tuple[str, str]:
    return case.passages[0].reading.text, case.claim.reading.text


def with_computed_values(case: Case) -> tuple[str, str]:
    premise, claim = as_written(case)
    notes = next((probe.notes for probe in probes(case)), ())
    return annotated([premise], 0, 0, len(premise), notes), claim


def in_the_same_units(case: Case) -> tuple[str, str]:
    premise, claim = as_written(case)
    aligned = {
        c.matches[0].fact: c.target.mention for c in case.checks if c.matches and not c.matches[0].fact.derivation
    }
    for fact in sorted(aligned, key=lambda fact: -fact.mention.start):
        stated, claimed = fact.mention, aligned[fact]
        convertible = stated.unit and claimed.unit and stated.unit.dimension == claimed.unit.dimension
        if convertible and stated.unit != claimed.unit and (amount := amount_of(stated, claimed.unit)):
            premise = premise[: stated.start] + as_figure(amount, claimed).text + premise[stated.end :]
    return premise, claim


VIEWS: dict[str, Callable[[Case], tuple[str, str]]] = {
    "as written": as_written,
    **{name: partial(in_notation, write) for name, write in NOTATIONS.items()},
    "units made the same": in_the_same_units,
    "computed values added": with_computed_values,
}


def main() -> None:
    args = arguments(__doc__)
    rows = load_rows(args.data)
    rows = rows[:VITAMINC_ROWS] + [row for row in rows if row.source == "claims"]
    examples = analysed(rows, claims.shipped_weights().alignment)
    labels = np.array([example.label for example in examples])
    model = RememberingModel("base", args.answers)
    print("| shown | VitaminC dev | claims |\n|---|---|---|")
    for name, view in VIEWS.items():
        texts = [view(example.case) for example in examples]
        findings = model_alone(model, [Pair((premise,), claim) for premise, claim in texts])
        right = np.array([np.argmax(f.probabilities) if isinstance(f, Finding) else -1 for f in findings]) == labels
        print(f"| {name} | {right[:VITAMINC_ROWS].mean():.3f} | {right[VITAMINC_ROWS:].mean():.3f} |")


if __name__ == "__main__":
    main()
