"""The `solver` command. Each subcommand is a module with `configure(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from solver.cli.progress import library_notes, note
from solver.errors import SolverError
from solver.runtime.startup import collect_garbage_rarely
from solver.version import __version__

# Only the module of the command that is run gets imported, which keeps `solver --help` quick.
_COMMANDS = {
    "check": ("solver.cli.check", "judge one pair, and explain the verdict"),
    "predict": ("solver.cli.predict", "judge a file of pairs, and write one record for each"),
    "serve": ("solver.cli.serve", "answer over HTTP, so that several programs share one warm solver"),
    "calibrate": ("solver.cli.calibrate", "fit the confidences to your labelled rows, and find a threshold"),
    "eval": ("solver_eval.commands.evaluate", "score the solver on the benchmark or on a labelled file"),
    "baseline": ("solver_eval.commands.baseline", "score an NLI model or an LLM on the benchmark"),
    "generate": ("solver_eval.commands.generate", "make labelled pairs from your own sentences and templates"),
    "bench": ("solver_eval.bench.command", "measure speed and memory"),
    "export": ("solver.cli.export", "convert an NLI model to ONNX"),
}
_EXAMPLES = """\
examples:
  solver check "The trail is 5 km long." "The trail is over 3 miles long."
  solver predict pairs.csv -o verdicts.jsonl
  solver eval labelled.jsonl

`solver COMMAND --help` lists a command's options."""

_COULD_NOT_RUN, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141  # the last two as shells report SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else list(argv)
    collect_garbage_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a character of the user's text
    try:
        args = _parser(arguments[0] if arguments else None).parse_args(arguments)
        with library_notes(getattr(args, "quiet", False)):
            status: int = import_module(_COMMANDS[args.subcommand][0]).run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        note("interrupted")
        return _INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return _PIPE_CLOSED
    except (SolverError, OSError, MemoryError) as error:
        note(f"error: {str(error) or 'out of memory'}")
        _drop_unwritten_output()
        return _COULD_NOT_RUN
    return status


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="solver",
        description="Judge whether a premise entails or contradicts a claim about numbers, and say why.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"solver {__version__}")
    commands = parser.add_subparsers(dest="subcommand", title="commands", metavar="COMMAND", required=True)
    for name, (module, summary) in _COMMANDS.items():
        # Abbreviations are off, since every new option would break some of them.
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
        )
        if name == chosen:
            import_module(module).configure(command)
    return parser


def _drop_unwritten_output() -> None:
    """If standard output is broken, keep the interpreter from failing on it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
