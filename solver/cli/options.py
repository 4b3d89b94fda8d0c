"""The options that several commands share."""

import argparse
from dataclasses import fields
from typing import Any

from solver.files import Layout
from solver.settings import MODES, PRECISIONS, Settings


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)


def add_shared(parser: argparse.ArgumentParser) -> None:
    """Add one option for each field of Settings."""
    add = parser.add_argument_group("solver options").add_argument
    add("--mode", choices=MODES, help="rules and then the model (the default), rules alone, or the model alone")
    add("--model", metavar="NAME", help="base (the default), large, a Hugging Face id or a folder")
    add("--device", metavar="DEVICE", help="auto (the default), cpu, cuda or cuda:N")
    add(
        "--precision",
        choices=PRECISIONS,
        help="auto (the default) is fp16 on a GPU, and on a CPU fp32, or int8 for the claim checker if the CPU has "
        "VNNI; int8 is faster there, and changes a few labels",
    )
    add("--min-confidence", type=float, metavar="P", help="mark verdicts below this confidence as abstained")
    add("--workers", type=int, metavar="N", help="apply the rules in N processes (default: 1)")
    add("--tolerance", type=float, metavar="X", help="scale how far 'about' and the like widen a value (default: 1)")
    add(
        "--no-unit-slip",
        dest="unit_slip",
        action="store_false",
        help="judge 'over 5 km' against 'over 5 m' by its bounds, not as a misquotation",
    )
    add("--decimal-comma", action="store_true", help="read 1,234 as a little over one, and 1.234 as over a thousand")
    add("--breakdown", action="store_true", help="add `claims` to each record: every statement and its figures")
    add("--calibration", metavar="FILE", help="fit the confidences with a file from `solver calibrate`")
    defaults = Settings()
    parser.set_defaults(**{field.name: getattr(defaults, field.name) for field in fields(Settings)})


def solver_options(args: argparse.Namespace) -> dict[str, Any]:
    """Return the keywords for `Solver` or `Settings`."""
    return {field.name: getattr(args, field.name) for field in fields(Settings)}


def add_input(parser: argparse.ArgumentParser, labelled: bool = False) -> None:
    """Add the options that say how to read a file of pairs."""
    add = parser.add_argument_group(
        "input options", "Needed only where the file does not make them plain."
    ).add_argument
    for role in ("premise", "hypothesis", "question", "id", *(["label"] if labelled else [])):
        add(f"--{role}-field", metavar="NAME", help=f"the field or column that holds the {role}")
    if labelled:
        add(
            "--label-order", metavar="ORDER", help="what 0, 1 and 2 mean, as in entailment,neutral,contradiction or enc"
        )
    add("--encoding", metavar="NAME", help="the file's encoding, if not UTF-8, UTF-16 or Windows-1252")
    parser.set_defaults(labelled=labelled, label_field=None, label_order=None)


def input_layout(args: argparse.Namespace) -> Layout:
    return Layout(
        encoding=args.encoding,
        premise=args.premise_field,
        hypothesis=args.hypothesis_field,
        question=args.question_field,
        id=args.id_field,
        label=args.label_field,
        label_order=args.label_order,
        labelled=args.labelled,
    )
