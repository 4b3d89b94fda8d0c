"""Asks pint for the size of every unit in the table, so that reading need not: pint takes a second to load.

After a change to language/units.py, run `python -m solver.symbolic.reader.sizes` to rewrite language/unit_sizes.py.
"""

from fractions import Fraction
from pathlib import Path
from typing import Any

import pint

from solver.symbolic.language import unit_sizes
from solver.symbolic.language.units import DEFINITIONS
from solver.symbolic.reader.units import INDEX, TEMPERATURES, dimension_of

_HEADING = '"""Written by solver.symbolic.reader.sizes from pint: each unit\'s dimension, factor and offset."""'


def measure() -> dict[str, tuple[str, str, str]]:
    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    for definition in DEFINITIONS:
        registry.define(definition)
    return {name: _size(registry, name, definition) for name, (definition, _) in sorted(INDEX.rows.items())}


def _size(registry: Any, name: str, definition: str) -> tuple[str, str, str]:
    if name in TEMPERATURES:
        zero, one = (registry.Quantity(Fraction(degrees), definition).to_base_units() for degrees in (0, 1))
    else:
        one = registry.Quantity(registry.parse_expression(definition)).to_base_units()
        zero = 0 * one
    offset = Fraction(zero.magnitude)
    powers = {dimension.strip("[]"): int(power) for dimension, power in one.dimensionality.items()}
    return dimension_of(powers), str(Fraction(one.magnitude) - offset), str(offset)


if __name__ == "__main__":
    rows = "".join(f"    {name!r}: {size!r},\n" for name, size in measure().items()).replace("'", '"')
    Path(unit_sizes.__file__).write_text(f"{_HEADING}\n\nSIZES = {{\n{rows}}}\n", encoding="utf-8")
