"""Fails if a figure is past its recorded bound: `python -m solver_eval.floors FLOORS --data DIR`."""

import argparse
import glob
import sys
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from solver import Solver
from solver.errors import InputError, SolverError
from solver.files import Layout
from solver_eval.datasets import Dataset, load_benchmark, load_files
from solver_eval.examples import Selection
from solver_eval.metrics import CONFIDENT, headline
from solver_eval.registry import FRESH
from solver_eval.reports.document import Table
from solver_eval.reports.render import as_text
from solver_eval.results import Run, overall
from solver_eval.solving import run_solver

# What may be bounded on a group of files, each from `results.overall`. All but the first are of the pooled pairs.
_FIGURES: dict[str, Callable[[Mapping[str, Any]], float | None]] = {
    "mean_accuracy": lambda both: both["mean_accuracy"],
    "accuracy": lambda both: both["pooled"]["accuracy"],
    "false_entailment": lambda both: both["pooled"]["false_entailment"],
    "confident_accuracy": lambda both: (both["pooled"]["confident"] or {}).get("accuracy"),
    "confident_share": lambda both: (both["pooled"]["confident"] or {}).get("coverage"),
    "entailment_precision": lambda both: _confident_entailments(both).get("precision"),
    "entailment_recall": lambda both: _confident_entailments(both).get("recall"),
}


class Reading(NamedTuple):
    name: str
    value: float | None  # None if no pair gives it, which fails
    bound: float
    is_ceiling: bool = False

    @property
    def holds(self) -> bool:
        return self.value is not None and (self.value <= self.bound if self.is_ceiling else self.value >= self.bound)


@dataclass(frozen=True, kw_only=True)
class Files:
    """One `[[files]]` table: bounds on a seeded sample of some labelled files."""

    name: str
    paths: Sequence[str]
    sample: int | None = None
    seed: int = 0
    question_field: str | None = None
    at_least: Mapping[str, float] = field(default_factory=dict)
    at_most: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.paths, str) or not self.paths:
            raise InputError(f"the paths of {self.name!r} must be a list of one or more")
        if not (self.at_least or self.at_most):
            raise InputError(f"{self.name!r} has no bound under at_least or at_most")
        if unknown := sorted({*self.at_least, *self.at_most} - _FIGURES.keys()):
            raise InputError(f"there is no figure {unknown[0]!r}; choose from {', '.join(_FIGURES)}")
        _check_shares(self.at_least, self.at_most)

    def load(self, root: Path) -> Dataset:
        found = []
        for pattern in self.paths:
            matches = [str(root / match) for match in sorted(glob.glob(pattern, root_dir=root))]
            if not matches and pattern not in FRESH:
                raise InputError(f"no file matches {root / pattern}")
            found += matches or [pattern]
        return load_files(found, Layout(question=self.question_field))

    def readings(self, solver: Solver, dataset: Dataset) -> Iterator[Reading]:
        figures = overall(run_solver(solver, dataset, Selection(sample=self.sample, seed=self.seed)).outcomes())
        for bounds, is_ceiling in ((self.at_least, False), (self.at_most, True)):
            for figure, bound in bounds.items():
                yield Reading(f"{self.name}: {figure}", _FIGURES[figure](figures), bound, is_ceiling)


@dataclass(frozen=True)
class Floors:
    solver: Solver
    selection: Selection  # of the benchmark
    accuracy: Mapping[str, float]  # by subtask
    files: Sequence[tuple[Files, Dataset]]

    @classmethod
    def load(cls, path: Path, root: Path | None = None) -> Self:
        """Read the record and the files that it names, so that a mistake shows before any long run."""
        try:
            record = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            solver, selection = Solver(**record.pop("solver", {})), Selection(**record.pop("selection", {}))
            accuracy, groups = record.pop("accuracy", {}), [Files(**table) for table in record.pop("files", [])]
        except (tomllib.TOMLDecodeError, UnicodeDecodeError, TypeError) as error:  # The last names a wrong key.
            raise InputError(f"{path}: {error}") from error
        if record:
            raise InputError(f"{path} has the unknown table {next(iter(record))!r}")
        if not (accuracy or groups):
            raise InputError(f"{path} records no floor under [accuracy] or [[files]]")
        _check_shares(accuracy)
        return cls(solver, selection, accuracy, [(group, group.load(root or path.parent)) for group in groups])

    def check(self, benchmark: Run | None) -> int:
        """Print each figure beside its bound, and return the exit code. `benchmark` is a run on `selection`."""
        outcomes = benchmark.outcomes() if benchmark else {}
        readings = [
            Reading(name, headline(outcomes[name])["accuracy"] if name in outcomes else None, floor)
            for name, floor in self.accuracy.items()
        ]
        for group, dataset in self.files:
            for warning in dataset.warnings:
                print(f"warning: {warning}", file=sys.stderr)
            readings += group.readings(self.solver, dataset)
        print(as_text([Table("Floors", ["figure", "value", "bound", ""], list(map(_row, readings)))]), end="")
        return 0 if all(reading.holds for reading in readings) else 1


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m solver_eval.floors", description=__doc__)
    parser.add_argument("floors", type=Path, help="TOML: [accuracy] by subtask, [[files]], [selection] and [solver]")
    parser.add_argument("--data", type=Path, metavar="DIR", help="a clone of the benchmark (default: download it)")
    add_root(parser)
    args = parser.parse_args(argv)
    try:
        floors, benchmark = Floors.load(args.floors, args.root), None
        if floors.accuracy:
            benchmark = run_solver(floors.solver, load_benchmark(args.data, floors.accuracy), floors.selection)
        return floors.check(benchmark)
    except (OSError, SolverError) as error:
        parser.error(str(error))


def add_root(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--root", type=Path, metavar="DIR", help="where the paths of [[files]] start (default: the floors' folder)"
    )


def _check_shares(*tables: Mapping[str, object]) -> None:
    for name, bound in (item for table in tables for item in table.items()):
        if not (isinstance(bound, int | float) and 0 <= bound <= 1):
            raise InputError(f"the bound on {name} must be a number from 0 to 1, not {bound!r}")


def _confident_entailments(both: Mapping[str, Any]) -> Mapping[str, Any]:
    return next((point for point in both["pooled"]["entailment"] if point["min_confidence"] == CONFIDENT), {})


def _row(reading: Reading) -> list[str]:
    if reading.value is None:
        return [reading.name, "-", str(reading.bound), "NO PAIRS"]
    failure = "ABOVE" if reading.is_ceiling else "BELOW"
    return [reading.name, f"{reading.value:.4f}", str(reading.bound), "ok" if reading.holds else failure]


if __name__ == "__main__":
    sys.exit(main())
