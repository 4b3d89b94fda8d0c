"""The options of `solver bench`."""

import argparse
import json
import tempfile
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from solver.cli.options import add_input, input_layout, positive
from solver.cli.progress import note
from solver.errors import SettingsError
from solver.settings import Settings
from solver_eval.bench.plan import BESIDE_THE_PEER, MEASURES, ON_REAL_CLAIMS, ON_THE_BENCHMARK, Plan


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The peer is an NLI model in the transformers pipeline. Run this on a machine that is otherwise idle."
    )
    add = parser.add_argument
    add("--data", type=Path, metavar="DIR", help="a clone of the benchmark, or its data/ (default: download it)")
    add("--real", type=Path, metavar="PATH", help="real claims: a file of pairs, or a folder of *.dev.jsonl.gz sets")
    add(
        "--measure",
        nargs="+",
        action="extend",
        choices=MEASURES,
        metavar="NAME",
        help="; ".join(f"{name}: {text}" for name, text in MEASURES.items())
        + " (default: all but memory; real and ceiling need --real)",
    )
    add("--model", default="base", metavar="NAME", help="the model of the hybrid and neural runs (default: base)")
    add("--peer-model", default="large", metavar="NAME", help="the model that the peer runs (default: large)")
    add("--no-peer", dest="peer", action="store_false", help="leave out the peer, which needs the torch extra")
    add("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N, for the peer too")
    add("--million", action="store_true", help="add the measure memory, by default on ten times --pairs")
    sizes = {
        "--workers": (2, "processes in the run on distinct pairs (default: 2)"),
        "--pairs": (100_000, "distinct pairs for the symbolic run with workers (default: 100,000)"),
        "--benchmark-pairs": (None, "pairs of the main benchmark for the hybrid and symbolic runs (default: all)"),
        "--model-pairs": (160, "pairs for the peer and the neural runs (default: 160)"),
        "--memory-pairs": (None, "pairs of the shorter run of the measure memory (default: --pairs)"),
        "--real-pairs": (240, "real claims for the hybrid run, as many of each set (default: 240)"),
        "--real-peer-pairs": (None, "how many of those the peer runs, of every length (default: all)"),
        "--ceiling-pairs": (2_000, "the most real claims for the run without the networks (default: 2,000)"),
        "--repeats": (5, "runs behind each median start-up time (default: 5)"),
    }
    for flag, (default, text) in sizes.items():
        add(flag, type=positive, default=default, metavar="N", help=text)
    add("--json", action="store_true", help="print the measurements as JSON")
    add_input(parser)


def run(args: argparse.Namespace) -> int:
    if not find_spec("psutil"):
        raise SettingsError("solver bench needs psutil: install solver with its `bench` extra")
    from solver_eval.bench.measure import Bench
    from solver_eval.bench.real_claims import load_sets
    from solver_eval.bench.report import summary, targets
    from solver_eval.datasets import Dataset, load_benchmark
    from solver_eval.registry import MAIN_SUBTASKS

    Settings(model=args.model, device=args.device)  # Refuse a bad value before any work.
    given: dict[str, Any] = vars(args) | {"measures": _measures(args)}
    plan = Plan(**{field.name: given[field.name] for field in fields(Plan)})
    if plan.peer and plan.has(*BESIDE_THE_PEER, "real") and not (find_spec("torch") and find_spec("transformers")):
        raise SettingsError("the peer needs transformers: install solver with its `torch` extra, or pass --no-peer")
    real = load_sets(args.real, input_layout(args)) if args.real else {}
    dataset = load_benchmark(args.data, MAIN_SUBTASKS) if plan.has(*ON_THE_BENCHMARK) else Dataset("none", [])
    for warning in dataset.warnings:
        note(f"warning: {warning}")
    with tempfile.TemporaryDirectory(prefix="solver-bench-") as folder:
        result = Bench(plan, dataset.examples, real, Path(folder), note).measure()
    result["targets"] = targets(result)
    print(json.dumps(result, indent=2) if args.json else summary(result))
    return 0


def _measures(args: argparse.Namespace) -> tuple[str, ...]:
    usual = MEASURES.keys() - {"memory"} - (set() if args.real else ON_REAL_CLAIMS)
    chosen = set(args.measure or usual) | ({"memory"} if args.million or args.memory_pairs else set())
    if chosen & ON_REAL_CLAIMS and not args.real:
        raise SettingsError("the measures real and ceiling need real claims: name them with --real PATH")
    if args.real and not chosen & ON_REAL_CLAIMS:
        raise SettingsError("--real is for the measures real and ceiling, and --measure names neither")
    return tuple(name for name in MEASURES if name in chosen)
