"""`solver eval`: scores the solver, or a file of anyone's predictions."""

import argparse

from solver import Solver
from solver.cli.options import add_shared, solver_options
from solver.cli.progress import Progress
from solver.files import Layout
from solver.settings import MODES
from solver_eval.commands.choosing import add_data, load_data
from solver_eval.commands.reporting import add_reports, check_reports, write_reports
from solver_eval.matching import match_predictions
from solver_eval.solving import run_solver


def configure(parser: argparse.ArgumentParser) -> None:
    add_data(parser)
    add = parser.add_argument_group("what to score", "By default the solver, with the solver options.").add_argument
    add("--predictions", metavar="FILE", help="another system's output: a label, and the pair's id, on each row")
    add(
        "--compare",
        nargs="+",
        action="extend",
        default=[],
        choices=MODES,
        metavar="MODE",
        help=f"also run the solver in these modes ({', '.join(MODES)}), and show them side by side",
    )
    add_reports(parser)
    add_shared(parser)


def run(args: argparse.Namespace) -> int:
    check_reports(args, [args.predictions])
    modes = dict.fromkeys(args.compare if args.predictions else [args.mode, *args.compare])
    solvers = [Solver(**solver_options(args) | {"mode": mode}) for mode in modes]
    dataset, selection = load_data(args)
    runs = []
    if args.predictions:
        runs.append(match_predictions(args.predictions, Layout(label_order=args.label_order), dataset, selection))
    with Progress() as progress:
        runs += [run_solver(solver, dataset, selection, progress.advance) for solver in solvers]
    write_reports(args, runs)
    return 0 if all(run.complete for run in runs) else 1
