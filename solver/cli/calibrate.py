"""`solver calibrate`: fit the confidences to a labelled file, and find the threshold for a target precision."""

import argparse
import os
import shlex
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

from solver.calibration import Calibration
from solver.calibration.curves import SETTINGS
from solver.calibration.fitting import FOLDS, MIN_ROWS, Outcome, Report, can_fit, fit
from solver.cli.options import add_input, add_shared, input_layout, solver_options
from solver.cli.progress import Progress, note
from solver.errors import InputError, SettingsError
from solver.files import Row, read_rows
from solver.files.opening import STANDARD_STREAM
from solver.files.output import check_distinct
from solver.runtime.chunks import chunked
from solver.runtime.pipeline import Pipeline
from solver.runtime.startup import import_spacy_without_torch
from solver.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "exit status: 0 if the target is reached, 1 if the rows are too few or it is out of reach, "
        "2 if the run could not go on"
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="pairs with two-way or three-way labels, in any format that predict reads")
    add("-o", "--output", required=True, metavar="OUT", help="the file to write, for --calibration")
    add("--target", type=float, default=0.98, metavar="P", help="the precision wanted of entailments (default: 0.98)")
    add("-q", "--quiet", action="store_true", help="show no progress")
    add_shared(parser)
    add_input(parser, labelled=True)


def run(args: argparse.Namespace) -> int:
    settings = Settings(**solver_options(args))
    _check_options(args)
    import_spacy_without_torch()
    outcomes = _outcomes(replace(settings, breakdown=False), read_rows(args.file, input_layout(args), note), args.quiet)
    if not can_fit(outcomes):
        print(
            f"Too few rows: {len(outcomes):,} labelled, on {len({one.evidence for one in outcomes}):,} different "
            f"premises. It takes {MIN_ROWS}, on {FOLDS}, to fit anything, so nothing was written."
        )
        return 1
    curves, report = fit(outcomes, args.target)
    Calibration(curves, {name: getattr(settings, name) for name in SETTINGS}).save(args.output, asdict(report))
    print(f"Wrote {args.output}, fitted to {report.rows:,} rows. Cross-validated in {FOLDS} folds:")
    print(f"The gap between confidence and accuracy goes from {report.error_before:.3f} to {report.error_after:.3f}.")
    print(_conclusion(report, args.output))
    return 0 if report.status == "reached" else 1


def _check_options(args: argparse.Namespace) -> None:
    """Before the rows are judged, which may take hours."""
    if not 0.5 <= args.target < 1:
        raise SettingsError(f"--target must be at least 0.5 and under 1, not {args.target:g}")
    if args.min_confidence or args.calibration:
        raise SettingsError("calibrate finds --calibration and --min-confidence, so it takes neither")
    output = Path(args.output)
    writable = os.access(output if output.exists() else output.parent, os.W_OK)
    if args.output == STANDARD_STREAM or output.is_dir() or not writable:
        raise SettingsError(f"cannot write {args.output}: -o must name a file in a folder that can be written to")
    check_distinct(args.file, args.output)


def _outcomes(settings: Settings, rows: Iterator[Row], quiet: bool) -> list[Outcome]:
    outcomes, failures, unlabelled = [], [], 0

    def labelled() -> Iterator[Row]:
        nonlocal unlabelled
        for row in rows:
            if row.label or row.error:
                yield row
            else:
                unlabelled += 1

    with Progress(quiet) as progress, closing(Pipeline(settings).run(chunked(labelled()), dict)) as results:
        for judged in results:
            for row, result in judged:
                if isinstance(result, InputError):
                    failures.append(f"line {row.line}: {result}")
                else:
                    outcomes.append(Outcome.of(row.passages, str(row.label), result))
            progress.advance(len(judged))
    if unlabelled:
        note(f"rows left out for having no label: {unlabelled:,}")
    if failures:
        note(f"rows left out for an error: {len(failures):,}; the first is on {failures[0]}")
    return outcomes


def _conclusion(report: Report, output: str) -> str:
    target = f"a precision of {report.target:g}"
    measured = "" if report.precision is None else f"precision {report.precision:.3f} on {report.accepted:,} accepted"
    if report.status == "reached":
        return (
            f"A threshold of {report.threshold:g} reaches {target}: {measured}, recall {report.recall:.3f}.\n"
            "Accept the entailments that are not abstained, with the same solver options and:\n"
            f"  --calibration {shlex.quote(output)} --min-confidence {report.threshold:g}"
        )
    if report.status == "too few rows":
        return (
            f"Too few rows to show {target}: it takes {report.needed:,} verdicts of entailment even if all are right, "
            f"and there are {report.entailments:,}. Label more rows, or lower --target."
        )
    if measured and (report.precision or 0) < report.target:
        reason = f"thresholds chosen for it gave {measured}"
    else:
        reason = f"the best threshold gives {report.best_precision:.3f} on these very rows"
        if (report.best_precision or 0) >= report.target:
            reason += ", which is within chance of missing it"
    return f"Out of reach: no threshold is shown to give {target}, as {reason}. Lower --target, or label more rows."
