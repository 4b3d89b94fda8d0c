"""Regenerates docs/results.md and its charts: `python -m solver_eval.page --data DIR`."""

import argparse
import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from solver import Solver
from solver.cli.progress import Progress
from solver.errors import SettingsError, SolverError
from solver.settings import Settings
from solver_eval.datasets import Dataset, load_benchmark
from solver_eval.examples import Example, Selection
from solver_eval.floors import Floors, add_root
from solver_eval.generate.notation import NOTATIONS
from solver_eval.generate.pairs import LARGEST_MAGNITUDE, generate
from solver_eval.generate.seeds import OWN_SENTENCES, OWN_TEMPLATES, read_sentences, read_templates
from solver_eval.published import published_models, stored_baselines
from solver_eval.reports import plots, tables
from solver_eval.reports.document import Picture, Table
from solver_eval.reports.render import as_markdown
from solver_eval.results import Result, Run, score
from solver_eval.solving import run_solver

Part = str | Table | Picture  # a text is Markdown

_NEURAL = "solver neural"
# `--mode neural` gives the default model's own labels, so that model's stored run stands for it.
_STORED_NAMES = {"base": _NEURAL}
_PAPERS_LARGE = "DeBERTa-v3-large + NLI"
_SWEEP_PAIRS, _NOTATION_PAIRS = 100, 40  # for each construction, magnitude and notation
_NOTATION_MAGNITUDES = (1, 3, 6)

_INTRODUCTION = """\
# Results

Written by `python -m solver_eval.page --data DIR`; do not edit it by hand. [Evaluation](evaluation.md) defines the
measures, and shows how to score another system.

The benchmark is that of Mahendra et al. (Findings of NAACL 2025). The paper's models were zero-shot, while the solver
was developed on the dev half of these pairs. So the **test half** is the fair figure for the solver, and **all pairs**
is the one that covers the same rows as the paper. Scores are against the labels as published, some of which are wrong.\
"""
_BASELINES = """\
## Modes and baselines

The networks are too slow to run on every pair, so they are scored on seeded samples of the whole benchmark by
`solver baseline --nli MODEL` or `--llm MODEL`, with the `--sample` in their signatures. `solver neural` is the `base`
model alone, and `large` is the paper's DeBERTa.\
"""
_ANALYSES = """\
## The paper's analyses

The solver's figures and the counts are of {scope}. The networks' figures come from their samples of the whole
benchmark, and are rough in the small groups.\
"""
_GENERATED = """\
## Fresh pairs

`solver generate` built these from the project's own sentences and templates, with labels that follow from the
construction. They test the handling of numbers, not the range of language. The rules judge them alone
(`--mode symbolic`), and a pair that they would defer is scored by their best guess. `spaced` writes 1234 as
"1 2 3 4", an input format for models rather than a way that people write.\
"""


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m solver_eval.page", description=__doc__)
    parser.add_argument("--data", type=Path, metavar="DIR", help="a clone of the benchmark (default: download it)")
    parser.add_argument("--docs", type=Path, default=Path("docs"), metavar="DIR", help="where to write (default: docs)")
    parser.add_argument(
        "--split", choices=("test", "all"), default="test", help="the pairs that hybrid mode is run on (default: test)"
    )
    parser.add_argument("--floors", type=Path, metavar="FILE", help="check these floors too, with the same run")
    add_root(parser)
    args = parser.parse_args(argv)
    try:
        floors = _floors(args.floors, args.root, args.split) if args.floors else None
        benchmark, speeds = load_benchmark(args.data), _speeds(args.docs / "data" / "bench.json")
        with Progress() as progress:
            hybrid = run_solver(Solver(), benchmark, Selection(args.split), progress.advance)
            symbolic = run_solver(Solver(mode="symbolic"), benchmark, Selection(), progress.advance)
        _write(_parts(hybrid, symbolic, speeds), args.docs)
        return floors.check(hybrid.within(floors.selection)) if floors else 0
    except (OSError, SolverError) as error:
        parser.error(str(error))


def _floors(path: Path, root: Path | None, split: str) -> Floors:
    floors = Floors.load(path, root)
    is_covered = split in ("all", floors.selection.split)
    if floors.accuracy and not (is_covered and floors.solver.settings == Settings()):
        raise SettingsError(f"the floors of {path} need other pairs or settings than the page's: check them apart")
    return floors


def _parts(hybrid_run: Run, symbolic_run: Run, speeds: Mapping[str, float]) -> list[Part]:
    is_whole = hybrid_run.selection.split == "all"
    halves = ("test", "all", "dev") if is_whole else ("test",)
    hybrids = [score(hybrid_run.within(Selection(split))) for split in halves]
    symbolics = [score(symbolic_run.within(Selection(split))) for split in ("test", "all")]
    test, headlines = hybrids[0], hybrids[:2]
    hybrid, symbolic = headlines[-1], symbolics[is_whole]  # on all the pairs that both were run on
    stored = [
        result | {"system": _STORED_NAMES.get(result["system"], result["system"])} for result in stored_baselines()
    ]
    stored.sort(key=lambda result: (result["system"] != _NEURAL, result["system"].casefold()))
    analysed = [hybrid, symbolic, *(result for result in stored if result["system"] in (_NEURAL, "large"))]
    sweep = _score_generated(range(LARGEST_MAGNITUDE + 1), ["digits"], _SWEEP_PAIRS)
    notations = _score_generated(_NOTATION_MAGNITUDES, NOTATIONS, _NOTATION_PAIRS)
    signed = [*hybrids, *symbolics, *stored, sweep, notations]
    return [
        _INTRODUCTION,
        plots.leaderboard(headlines),
        *map(tables.summary, headlines),
        _BASELINES,
        tables.side_by_side([*hybrids, *symbolics, *stored]),
        *(_replication(result) for result in stored if result["system"] == "large"),
        *([plots.speed([hybrid, symbolic, *stored], speeds)] if speeds else []),
        tables.leaderboard([*headlines, *stored]),
        "## Routes and confidence\n\nOf hybrid mode, on the test half.",
        tables.routes(test),
        tables.confidence(test),
        tables.entailment(test),
        _ANALYSES.format(scope="all pairs" if is_whole else "the test half"),
        tables.classes(hybrid),
        plots.confusion(hybrid),
        *(tables.breakdown(analysed, name) for name in tables.ANALYSES),
        tables.robustness([hybrid, symbolic]),
        plots.invariance(hybrid),
        _GENERATED,
        plots.magnitude({name: figures["by"]["magnitude"] for name, figures in sweep["subtasks"].items()}),
        _by_construction(sweep, "magnitude", "In digits."),
        _by_construction(notations, "notation", f"At {', '.join(f'10^{power}' for power in _NOTATION_MAGNITUDES)}."),
        "## Reproducing these figures\n\nA signature names all that could change a result.",
        tables.signatures(signed),
    ]


def _score_generated(magnitudes: Sequence[int], notations: Sequence[str], count: int) -> Result:
    seeds = read_sentences(OWN_SENTENCES)[0], read_templates(OWN_TEMPLATES)[0]
    examples = [
        Example(row["construction"], "generated", line, row["id"], row["premise"], row["hypothesis"], row["label"], row)
        for line, row in enumerate(generate(*seeds, magnitudes=magnitudes, notations=notations, count=count), 1)
    ]
    run = run_solver(Solver(mode="symbolic"), Dataset("generated", examples), Selection())
    return score(replace(run, system="solver symbolic, fresh pairs"), ["magnitude", "notation"])


def _by_construction(result: Result, column: str, note: str) -> Table:
    groups: dict[str, list[Mapping[str, Any]]] = {}
    for figures in result["subtasks"].values():
        for name, scores in figures["by"][column].items():
            groups.setdefault(name, []).append(scores)
    rows = [
        [name, f"{sum(cell['pairs'] for cell in cells):,}", *(f"{cell['accuracy']:.3f}" for cell in cells)]
        for name, cells in groups.items()
    ]
    return Table(f"Accuracy on fresh pairs, by {column}", [column, "pairs", *result["subtasks"]], rows, note)


def _replication(large: Result) -> Table:
    paper = next(model for model in published_models() if model.model == _PAPERS_LARGE)
    rows = []
    for name, published in paper.scores.items():
        figures = large["subtasks"][name]
        low, high = figures["accuracy_interval"]
        within = "yes" if low <= published.accuracy <= high else "no"
        rows.append([name, f"{figures['accuracy']:.3f}", f"{low:.3f}–{high:.3f}", f"{published.accuracy:.3f}", within])
    header = ["subtask", "accuracy here", "95% interval", "in the paper", "within the interval"]
    return Table(
        "The paper's DeBERTa, run again",
        header,
        rows,
        f"On {tables.scope(large)}. One interval in twenty misses by chance.",
    )


def _speeds(path: Path) -> dict[str, float]:
    """Pairs a second by system, from a stored `solver bench --json`. Without one, the page has no speed plot."""
    if not path.exists():
        return {}
    bench = json.loads(path.read_text(encoding="utf-8"))
    systems = {"symbolic": "solver symbolic", "hybrid": "solver hybrid", "neural": _NEURAL}
    if bench["plan"]["peer_model"] == "large":
        systems["neural, peer's model"] = "large"
    return {system: bench["runs"][run]["pairs_per_second"] for run, system in systems.items() if run in bench["runs"]}


def _write(parts: Sequence[Part], docs: Path) -> None:
    (docs / "img").mkdir(parents=True, exist_ok=True)
    blocks = []
    level = 2
    for part in parts:
        if isinstance(part, Picture):
            (docs / "img" / f"{part.name}.svg").write_bytes(part.svg)
            blocks.append(f"![{part.title}](img/{part.name}.svg)")
        elif isinstance(part, Table):
            blocks.append(as_markdown([part], level).rstrip())
        else:
            blocks.append(part)
            level = part.index(" ") + 1  # one below the heading that opens the text
    (docs / "results.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())
