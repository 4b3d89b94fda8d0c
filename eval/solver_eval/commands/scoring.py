"""What `solver eval` and `solver baseline` share: choosing the pairs, and writing the reports."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from solver.cli.options import add_input, input_layout, positive
from solver.cli.progress import note
from solver.errors import InputError, SettingsError
from solver.files.jsontext import to_json
from solver_eval.datasets import Dataset, fresh_name, load_benchmark, load_files, locate
from solver_eval.examples import SPLITS, Selection
from solver_eval.published import stored_baselines
from solver_eval.registry import FRESH, SUBTASKS
from solver_eval.reports import tables
from solver_eval.reports.error_list import check_error_list, write_errors
from solver_eval.reports.render import as_html, as_markdown, as_text, printable
from solver_eval.results import Result, Run, errors, score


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


def add_reports(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reports").add_argument
    add("--json", action="store_true", help="print every figure as JSON, in place of the tables")
    add("--details", action="store_true", help="print the leaderboard and every analysis too")
    add("--by", action="append", default=[], metavar="FIELD", help="break the scores down by this field of the rows")
    add("--markdown", type=Path, metavar="OUT", help="write the full report as Markdown")
    add("--html", type=Path, metavar="OUT", help="write the full report as one page with plots (the report extra)")
    add(
        "--errors",
        type=Path,
        metavar="OUT",
        help="write the wrong answers (.jsonl, .csv or .tsv); none of test data",
    )
    add("--test-errors", action="store_true", help="let --errors list the test half and the fresh sets too")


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


def check_reports(args: argparse.Namespace, others: Iterable[str | Path | None] = ()) -> None:
    """Refuse before a long run what would fail after it. `others` are further files that a report must not replace."""
    if args.html and not find_spec("matplotlib"):
        raise SettingsError("--html needs matplotlib: install solver with its `report` extra")
    if args.test_errors and not args.errors:
        raise SettingsError("--test-errors needs --errors OUT")
    is_all_test = all(map(fresh_name, args.files)) if args.files else args.split == "test"
    if args.errors and is_all_test and not args.test_errors:
        raise SettingsError("the errors of test data are listed only with --test-errors, since reading them spoils it")
    if args.errors:
        check_error_list(args.errors)
    check_outputs([args.markdown, args.html, args.errors], [*map(locate, args.files), *others])


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | Path | None]) -> None:
    taken = [Path(path) for path in inputs if path]
    for path in filter(None, outputs):
        for other in taken:
            if path.resolve() == other.resolve() or (path.exists() and other.exists() and path.samefile(other)):
                raise SettingsError(f"{path} would be overwritten, as this command uses it for something else too")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise SettingsError(f"cannot write {path}: it is a folder or read-only, or its folder is missing")
        taken.append(path)


def write_reports(args: argparse.Namespace, runs: Sequence[Run]) -> None:
    """The first run is the subject, and the others stand beside it."""
    results = [score(run, args.by) for run in runs]
    for warning in dict.fromkeys(warning for result in results for warning in result["warnings"]):
        note(printable(warning))
    baselines = stored_baselines() if results[0]["benchmark"] else []
    if args.errors:
        write_errors(args.errors, errors(runs[0], args.test_errors))
        if (held_out := runs[0].dataset.held_out) and not args.test_errors:
            note(f"{args.errors} leaves out the errors of test data: {', '.join(sorted(held_out))}")
    if args.markdown:
        args.markdown.write_text(as_markdown(tables.report(results, True, baselines)), encoding="utf-8")
    if args.html:
        args.html.write_text(_page(results, baselines, runs[0].dataset.name), encoding="utf-8")
    if args.json:
        sys.stdout.buffer.write(to_json(results[0] | ({"compared": results[1:]} if results[1:] else {})) + b"\n")
    else:
        sys.stdout.write(as_text(tables.report(results, args.details, baselines)))


def _page(results: Sequence[Result], baselines: Sequence[Result], data: str) -> str:
    from solver_eval.reports.plots import pictures

    speeds = {result["system"]: result["pairs_per_second"] for result in results if result["pairs_per_second"]}
    summary, *others = tables.report(results, True, baselines)
    return as_html(f"Results on {data}", [summary, *pictures(results, speeds), *others])
