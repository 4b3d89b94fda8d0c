"""The metric units that sentences are rewritten between: length, mass and area as in the paper, and volume."""

from typing import NamedTuple


class Unit(NamedTuple):
    family: str
    size: int  # in the family's smallest unit
    spellings: tuple[str, ...]


UNITS = (
    Unit("length", 1, ("mm", "millimeters", "millimetres")),
    Unit("length", 10, ("cm", "centimeters", "centimetres")),
    Unit("length", 10**3, ("m", "meters", "metres")),
    Unit("length", 10**6, ("km", "kilometers", "kilometres")),
    Unit("mass", 1, ("mg", "milligrams")),
    Unit("mass", 10**3, ("g", "grams")),
    Unit("mass", 10**6, ("kg", "kilograms")),
    Unit("mass", 10**9, ("tonnes", "metric tons")),
    Unit("area", 1, ("m2", "m²", "square meters", "square metres")),
    Unit("area", 10**4, ("ha", "hectares")),
    Unit("area", 10**6, ("km2", "km²", "square kilometers", "square kilometres")),
    Unit("volume", 1, ("ml", "milliliters", "millilitres")),
    Unit("volume", 10**3, ("L", "liters", "litres")),
)
BY_SPELLING = {spelling: unit for unit in UNITS for spelling in unit.spellings}
