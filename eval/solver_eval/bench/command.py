"""The options of `solver bench`."""

import argparse
import json
import tempfile
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from solver.cli.options import positive
from solver.cli.progress import note
from solver.errors import SettingsError
from solver.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The peer is an NLI model in the transformers pipeline. Run this on a machine that is otherwise idle."
    )
    add = parser.add_argument
    add("--data", type=Path, metavar="DIR", help="a clone of the benchmark, or its data/ (default: download it)")
    add("--model", default="base", metavar="NAME", help="the model of the hybrid and neural runs (default: base)")
    add("--peer-model", default="large", metavar="NAME", help="the model that the peer runs (default: large)")
    add("--no-peer", dest="peer", action="store_false", help="leave out the peer, which needs the torch extra")
    add("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N, for the peer too")
    add("--million", action="store_true", help="also run ten times --pairs, to compare speed and memory")
    sizes = {
        "--workers": (2, "processes in the run on distinct pairs (default: 2)"),
        "--pairs": (100_000, "distinct pairs for the symbolic run with workers (default: 100,000)"),
        "--benchmark-pairs": (None, "pairs of the main benchmark for the hybrid and symbolic runs (default: all)"),
        "--model-pairs": (160, "pairs for the peer and the neural runs (default: 160)"),
        "--repeats": (5, "runs behind each median start-up time (default: 5)"),
    }
    for flag, (default, text) in sizes.items():
        add(flag, type=positive, default=default, metavar="N", help=text)
    add("--json", action="store_true", help="print the measurements as JSON")


def run(args: argparse.Namespace) -> int:
    from solver_eval.bench.measure import Bench, Plan
    from solver_eval.bench.report import summary, targets
    from solver_eval.datasets import load_benchmark
    from solver_eval.registry import MAIN_SUBTASKS

    Settings(model=args.model, device=args.device)  # Refuse a bad value before any work.
    if args.peer and not (find_spec("torch") and find_spec("transformers")):
        raise SettingsError("the peer needs transformers: install solver with its `torch` extra, or pass --no-peer")
    dataset = load_benchmark(args.data, MAIN_SUBTASKS)
    for warning in dataset.warnings:
        note(f"warning: {warning}")
    plan = Plan(**{field.name: getattr(args, field.name) for field in fields(Plan)})
    with tempfile.TemporaryDirectory(prefix="solver-bench-") as folder:
        result = Bench(plan, dataset.examples, Path(folder), note).measure()
    result["targets"] = targets(result)
    print(json.dumps(result, indent=2) if args.json else summary(result))
    return 0
