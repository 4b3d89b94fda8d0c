"""Draws a data set from the constructions."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

from solver.errors import InputError, SettingsError
from solver_eval.generate.constructions import CONSTRUCTIONS, Builder, Built
from solver_eval.generate.seeds import Sentence, Template

LARGEST_MAGNITUDE = 18
_TRIES = 20  # for each pair asked for: a few seeds and single digits may not give that many distinct ones


def generate(
    sentences: Sequence[Sentence],
    templates: Sequence[Template],
    *,
    constructions: Sequence[str] | None = None,
    magnitudes: Sequence[int] = (1,),
    notations: Sequence[str] = ("digits",),
    count: int = 100,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """Up to `count` distinct labelled pairs for each construction, magnitude and notation.

    The default is every construction that the seeds allow.
    """
    if not all(0 <= magnitude <= LARGEST_MAGNITUDE for magnitude in magnitudes):
        raise SettingsError(f"a magnitude is a power of ten from 0 to {LARGEST_MAGNITUDE}")
    rows = []
    for name, magnitude, notation in dict.fromkeys(product(constructions or CONSTRUCTIONS, magnitudes, notations)):
        # The notation is no part of the seed, so that each one rewrites the same problems.
        builder = Builder(sentences, templates, magnitude, notation, Random(f"{seed}/{name}/{magnitude}"))
        if builder.can_build(name):
            rows += [
                {
                    "id": f"{name}-{magnitude}-{notation}-{number}",
                    "premise": built.premise,
                    "hypothesis": built.hypothesis,
                    "label": built.label,
                    "construction": name,
                    "magnitude": f"10^{magnitude}",
                    "notation": notation,
                    **(built.columns or {}),
                }
                for number, built in zip(range(1, count + 1), _distinct(builder, name, count * _TRIES), strict=False)
            ]
        elif constructions:
            raise InputError(f"none of the sentences and templates suits the construction {name!r}")
    if not rows:
        raise InputError("there is no usable sentence or template")
    return rows


def _distinct(builder: Builder, construction: str, tries: int) -> Iterator[Built]:
    seen = set()
    for _ in range(tries):
        built = CONSTRUCTIONS[construction](builder)
        if built is not None and built[:2] not in seen:
            seen.add(built[:2])
            yield built
