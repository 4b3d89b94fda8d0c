"""The real solver as a guest in someone else's process."""

import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import solver_kernels
from solver import Solver
from solver.files import read_rows

EXAMPLES = [(row.premise, row.hypothesis) for row in read_rows(Path(__file__).parents[2] / "examples/pairs.jsonl")]
PAIRS = EXAMPLES + [(f"The pier is {n} m long.", "The pier is over 0.2 km long.") for n in range(2, 300)]
PAIRS += [("The pier is 2 km long.", "The pier is 2,000 m long. Cats are long. It is not in the sea.")] * 2


def labels(verdicts):
    return [verdict.label for verdict in verdicts]


@pytest.fixture(scope="module")
def hybrid(tiny_model):
    return Solver(model=tiny_model, device="cpu")


@pytest.fixture(scope="module")
def expected(hybrid):
    verdicts = hybrid.predict(PAIRS)
    assert {verdict.route for verdict in verdicts} == {"symbolic", "neural"}
    return labels(verdicts)


def test_labels_depend_on_neither_batch_nor_order(hybrid, expected):
    assert labels(hybrid.check(*pair) for pair in PAIRS) == expected
    assert labels(hybrid.stream(reversed(PAIRS))) == expected[::-1]


def test_threads_share_a_solver_from_its_first_use(tiny_model, expected):
    shared = Solver(model=tiny_model, device="cpu")
    with ThreadPoolExecutor(4) as threads:
        assert list(map(labels, threads.map(shared.predict, [PAIRS] * 4))) == [expected] * 4


def test_a_used_solver_pickles_to_its_options(hybrid, expected):
    assert pickle.dumps(hybrid) == pickle.dumps(Solver(model=hybrid.settings.model, device="cpu"))
    assert labels(pickle.loads(pickle.dumps(hybrid)).predict(PAIRS)) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_used_solver_works_after_a_fork(hybrid, expected):
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(labels(hybrid.predict(PAIRS)) != expected), daemon=True
    )
    child.start()
    child.join(120)
    assert child.exitcode == 0


def test_workers_agree_and_need_no_main_guard(tmp_path, tiny_model, expected):
    script = tmp_path / "script.py"
    script.write_text(
        "from solver import Solver\n"
        f"nli = Solver(model={tiny_model!r}, device='cpu', workers=2)\n"
        f"print(*(verdict.label for verdict in nli.predict({PAIRS!r})))\n"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (result.stdout.split(), result.stderr) == (expected, "")


@pytest.mark.heavy
def test_symbolic_mode_needs_no_writable_folder_and_no_onnxruntime(tmp_path):
    # A file in a folder's place blocks writing even for root, which permissions do not.
    kernels = shutil.copytree(
        Path(solver_kernels.__file__).parent, tmp_path / "solver_kernels", ignore=shutil.ignore_patterns("__pycache__")
    )
    blocked = kernels / "__pycache__"
    blocked.touch()
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "SOLVER_CACHE", "NUMBA_CACHE_DIR"), str(blocked / "absent"))
    program = (
        "import sys, solver, solver_kernels\n"
        f"verdicts = solver.Solver(mode='symbolic').predict({EXAMPLES!r})\n"
        f"assert solver_kernels.__path__ == [{str(kernels)!r}] and 'onnxruntime' not in sys.modules\n"
        "print(*(verdict.label for verdict in verdicts))"
    )
    environment = os.environ | folders | {"PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-P", "-c", program], env=environment, text=True)
    assert output.split() == labels(Solver(mode="symbolic").predict(EXAMPLES))
