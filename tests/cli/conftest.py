import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

from solver.cli import main

# The real command with an instant router, for tests of how the process behaves.
STUBBED = """
import sys, solver.cli, solver.runtime.judge, solver.router
from solver.finding import Finding

class Router(solver.router.Router):
    def triage(self, pairs):
        return list(pairs)

    def resolve(self, pairs):
        return [solver.router.Decision(Finding((0.8, 0.1, 0.1), pair.hypothesis), "model") for pair in pairs]

solver.runtime.judge.Router, solver.runtime.judge.Deferred = Router, solver.router.Pair
sys.exit(solver.cli.main())
"""


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """Run a command in this process, in a scratch folder. Returns its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run


@pytest.fixture
def start(tmp_path):
    """Start `solver predict` in a process of its own, with pipes on its three streams."""
    with ExitStack() as stack:

        def start(*arguments, stubbed=True, prelude="", **streams):
            program = ["-c", prelude + STUBBED] if stubbed else ["-m", "solver"]
            streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
            process = subprocess.Popen([sys.executable, *program, "predict", *arguments], cwd=tmp_path, **streams)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def write_pairs(tmp_path):
    def write(count, name="pairs.jsonl"):
        pairs = (
            {"id": n, "premise": f"The pier is {n + 2} km long.", "hypothesis": "The pier is 3 km long."}
            for n in range(count)
        )
        (tmp_path / name).write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
        return tmp_path / name

    return write
