"""`solver serve`: the solver behind HTTP."""

import argparse
from importlib.util import find_spec

from solver.cli.options import add_shared, positive, solver_options
from solver.errors import SettingsError
from solver.files import Layout
from solver.runtime.pipeline import Pipeline
from solver.runtime.startup import import_spacy_without_torch
from solver.settings import Settings

_EXTRA = ("fastapi", "uvicorn")
_ROLES = ("premise", "hypothesis", "question", "id")
_LAST_PORT = 65_535


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "If SOLVER_TOKEN is set, requests need the header 'Authorization: Bearer TOKEN'."
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1, this machine alone)")
    add("--port", type=_port, default=8000, help="default: 8000; 0 takes a free one")
    add("--max-body-mb", type=positive, default=16, metavar="N", help="a larger request gets a 413 (default: 16)")
    add(
        "--max-queue",
        type=positive,
        default=20_000,
        metavar="ROWS",
        help="a request that would make more rows wait gets a 503 (default: 20000)",
    )
    add_shared(parser)
    add = parser.add_argument_group("input options", "Needed only where the rows do not make them plain.").add_argument
    for role in _ROLES:
        add(f"--{role}-field", metavar="NAME", help=f"the field that holds the {role}")


def run(args: argparse.Namespace) -> int:
    settings = Settings(**solver_options(args))
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise SettingsError(
            f"serving needs {' and '.join(missing)}: install the serve extra, with pip install '.[serve]' in the clone"
        )
    from solver.server.running import serve

    import_spacy_without_torch()
    layout = Layout(**{role: getattr(args, f"{role}_field") for role in _ROLES})
    serve(Pipeline(settings), layout, args.host, args.port, args.max_body_mb * 1_000_000, args.max_queue)
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > _LAST_PORT:
        raise argparse.ArgumentTypeError(f"expected a port, from 0 to {_LAST_PORT}, not {text!r}")
    return int(text)
