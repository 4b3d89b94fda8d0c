"""Fails if a subtask's accuracy is below its recorded floor: `python -m solver_eval.floors FLOORS --data DIR`."""

import argparse
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from solver import Solver
from solver.errors import SolverError
from solver_eval.datasets import load_benchmark
from solver_eval.examples import Selection
from solver_eval.metrics import headline
from solver_eval.reports.document import Table
from solver_eval.reports.render import as_text
from solver_eval.solving import run_solver


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m solver_eval.floors", description=__doc__)
    parser.add_argument("floors", type=Path, help="TOML: [accuracy] by subtask, and optional [selection] and [solver]")
    parser.add_argument("--data", type=Path, metavar="DIR", help="a clone of the benchmark (default: download it)")
    args = parser.parse_args(argv)
    try:
        record = tomllib.loads(args.floors.read_text(encoding="utf-8"))
        if not (floors := record.get("accuracy")):
            parser.error(f"{args.floors} records no floor under [accuracy]")
        solver, selection = Solver(**record.get("solver", {})), Selection(**record.get("selection", {}))
        outcomes = run_solver(solver, load_benchmark(args.data, floors), selection).outcomes()
    except (OSError, tomllib.TOMLDecodeError, SolverError) as error:
        parser.error(str(error))
    scores = {name: headline(outcomes[name])["accuracy"] if name in outcomes else 0.0 for name in floors}
    fallen = [name for name, floor in floors.items() if scores[name] < floor]
    rows = [
        [name, f"{scores[name]:.4f}", str(floor), "BELOW" if name in fallen else "ok"] for name, floor in floors.items()
    ]
    print(as_text([Table("Accuracy floors", ["subtask", "accuracy", "floor", ""], rows)]), end="")
    return 1 if fallen else 0


if __name__ == "__main__":
    sys.exit(main())
