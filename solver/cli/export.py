"""`solver export`: convert an NLI model to ONNX."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from solver.cli.progress import note
from solver.errors import ModelError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Needs the torch extra. Prints the model's folder, which --model accepts on a machine without torch."
    )
    parser.add_argument("model", metavar="MODEL", help="base, large, or the hub id or folder of a three-way NLI model")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FOLDER",
        help="where to put it (default: the cache, where --model MODEL then finds it)",
    )


def run(args: argparse.Namespace) -> int:
    if missing := [name for name in ("torch", "transformers", "onnxscript") if not find_spec(name)]:
        raise ModelError(f"exporting needs {', '.join(missing)}: install solver with its `torch` extra")
    from solver.neural.export import export

    folder, difference = export(args.model, args.output)
    note(f"exported {args.model}; its logits are within {difference:.0e} of torch's")
    print(folder)
    return 0
