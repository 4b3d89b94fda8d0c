"""The options of `solver eval` and `solver baseline` that choose the pairs."""

import argparse
from pathlib import Path

from solver.cli.options import add_input, input_layout, positive
from solver.errors import InputError, SettingsError
from solver_eval.datasets import Dataset, load_benchmark, load_files
from solver_eval.examples import SPLITS, Selection
from solver_eval.registry import FRESH, SUBTASKS


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help=f"labelled files, -, or {', '.join(FRESH)} (default: the benchmark)"
    )
    add = parser.add_argument_group("which pairs").add_argument
    add("--data", type=Path, metavar="DIR", help="a clone of the benchmark, or its data/ (default: download it)")
    add(
        "--subtask",
        nargs="+",
        action="extend",
        choices=("main", *SUBTASKS),
        metavar="NAME",
        help=f"{', '.join(SUBTASKS)}, or main for the first five (default: all)",
    )
    add("--split", choices=SPLITS, default="all", help="a half, cut by topic (default: all)")
    add("--sample", type=positive, metavar="N", help="score a random N pairs of each subtask or file")
    add("--seed", type=int, default=0, help="of the sample (default: 0)")
    add_input(parser, labelled=True)


def load_data(args: argparse.Namespace) -> tuple[Dataset, Selection]:
    if not args.files:
        dataset = load_benchmark(args.data, args.subtask or SUBTASKS)
    elif args.data or args.subtask:
        raise SettingsError("--data and --subtask are for the benchmark, and cannot go with a FILE")
    else:
        dataset = load_files(args.files, input_layout(args))
    selection = Selection(args.split, args.sample, args.seed)
    if not any(args.split in ("all", example.half) for example in dataset.examples):
        raise InputError(f"{dataset.name} has no pairs in the split {args.split!r}")
    for column in args.by:
        if not any(column in example.columns for example in dataset.examples):
            raise SettingsError(f"--by {column}: no row has that field")
    return dataset, selection
