"""The options of `solver eval` and `solver baseline` that ask for reports, and the writing of those."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from solver.cli.progress import note
from solver.errors import SettingsError
from solver.files.jsontext import to_json
from solver_eval.datasets import fresh_name, locate
from solver_eval.published import stored_baselines
from solver_eval.reports import tables
from solver_eval.reports.error_list import check_error_list, write_errors
from solver_eval.reports.render import as_html, as_markdown, as_text, printable
from solver_eval.results import Result, Run, errors, score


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
