"""The command as a process: pipes, signals, a full disk and workers."""

import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

LINE = b'{"id": %d, "premise": "The pier is 2 km long.", "hypothesis": "The pier is 3 km long."}\n'
STALL_AFTER_ONE_WRITE = """
import sys, time, solver.cli.progress
def stall(self, pairs):
    print(flush=True)
    time.sleep(600)
solver.cli.progress.Progress.advance = stall
"""


def ids(path):
    return [json.loads(line)["id"] for line in path.read_bytes().splitlines()]


def ask(process, id):
    process.stdin.write(LINE % id)
    process.stdin.flush()
    return json.loads(process.stdout.readline())


def test_help_imports_nothing_heavy():
    program = "import sys, solver.cli\ntry: solver.cli.main(['predict', '--help'])\nfinally: print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert {"solver.cli.predict", "--resume"} <= modules
    assert not modules & {"numpy", "spacy", "numba", "onnxruntime", "torch"}


def test_a_caller_who_writes_a_line_and_waits_gets_its_record(start):
    process = start("-")
    assert [ask(process, id)["id"] for id in range(3)] == [0, 1, 2]
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, b"solver: interrupted\n")


def test_a_closed_pipe_ends_quietly(start, write_pairs):
    process = start(write_pairs(5000))
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (141, b"")


def test_redirection_onto_the_input_is_refused(start, write_pairs):
    path = write_pairs(2)
    with path.open("rb") as read, path.open("ab") as append:
        assert start("-", "-o", path, stdin=read).wait() == start(path, stdout=append).wait() == 2
    assert ids(path) == [0, 1]


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_resumes_but_a_live_one_is_not_joined(start, write_pairs, tmp_path, stop):
    arguments = write_pairs(2000), "-o", "out"
    process = start(*arguments, prelude=STALL_AFTER_ONE_WRITE)
    process.stdout.readline()
    assert b"another run" in start(*arguments, "--resume").communicate()[1]
    process.send_signal(getattr(signal, stop))
    process.wait()
    assert 0 < len(ids(tmp_path / "out")) < 2000
    assert start(*arguments, "--resume").wait() == 0
    assert ids(tmp_path / "out") == list(range(2000))


def test_a_full_disk_leaves_whole_records_and_resumes(start, write_pairs, tmp_path):
    arguments = write_pairs(2000), "-o", "out"
    process = start(*arguments, prelude="import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (150_000,) * 2)")
    assert b"cannot write out" in process.communicate()[1]
    assert process.returncode == 2
    assert 0 < len(ids(tmp_path / "out")) < 2000
    assert start(*arguments, "--resume").wait() == 0
    assert ids(tmp_path / "out") == list(range(2000))


def test_a_worker_that_dies_is_an_error(start):
    process = start("-", "--mode", "symbolic", "--workers", "2", stubbed=False)
    process.stdin.write(LINE % 0)
    process.stdin.flush()
    while not (workers := psutil.Process(process.pid).children()):
        assert process.poll() is None
        time.sleep(0.01)
    workers[0].kill()
    assert process.wait() == 2
    assert b"a worker process was killed by signal 9" in process.stderr.read()


def test_workers_do_not_outlive_a_killed_parent(start):
    process = start("-", "--mode", "symbolic", "--workers", "2", stubbed=False)
    assert ask(process, 0)["label"] == "contradiction"
    assert psutil.Process(process.pid).children()
    process.kill()
    # Workers share the parent's standard error, so it ends only when the last of them has gone.
    assert process.communicate(timeout=120) == (b"", b"")
