"""`solver serve` as a real process on loopback. It is started twice: as it is, and with a pipeline that can be held."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from solver import Solver
from solver.cli import main
from solver.server import schemas
from solver.server.running import exposure
from solver_eval.bench import serving

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="signals")

TOKEN = "s3cret"
WAIT = 120
PAIR = {"id": "a", "premise": "The quay is 5 km long.", "hypothesis": "The quay is 5,000 m long."}
EXAMPLES = Path(__file__).parents[2] / "examples/pairs.jsonl"

# A row with the id "hold" waits for a line on standard input, and one with "fault" fails with its evidence.
HELD = """
import sys, solver.cli, solver.cli.serve

class Pipeline(solver.cli.serve.Pipeline):
    def run(self, chunks, encode):
        for chunk in chunks:
            for row in chunk:
                if row.id == "hold":
                    open(row.hypothesis, "w").close()
                    sys.stdin.readline()
                if row.id == "fault":
                    raise KeyError(row.premise)
            yield [(row, encode({"label": "neutral"})) for row in chunk]

solver.cli.serve.Pipeline = Pipeline
sys.exit(solver.cli.main())
"""


class Server:
    def __init__(self, process):
        self.process = process
        ready = next(line for line in process.stdout if "listening" in line or "rror" in line)
        assert ready.startswith("solver: listening on http://127.0.0.1:"), ready
        self.port = int(ready.rpartition(":")[2])

    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=WAIT))

    def ask(self, path, body=None, authorization=f"Bearer {TOKEN}"):
        content = json.dumps(body) if isinstance(body, dict | list) else body
        with self.connect() as connection:
            connection.request("GET" if body is None else "POST", path, content, {"Authorization": authorization})
            response = connection.getresponse()
            return response.status, json.loads(response.read())

    def wait_for_queued(self, rows):
        wait_until(lambda: self.ask("/healthz")[1]["queued_rows"] == rows)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def wait_until(condition):
    deadline = time.monotonic() + WAIT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def started(program, *options, **variables):
    command = [sys.executable, *program, "serve", "--port", "0", *options]
    environment = {name: value for name, value in os.environ.items() if name != "SOLVER_TOKEN"} | variables
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


@pytest.fixture(scope="module")
def server(tiny_model):
    options = ["--model", tiny_model, "--device", "cpu", "--breakdown", "--max-body-mb", "1", "--max-queue", "200"]
    with started(["-m", "solver"], *options, SOLVER_TOKEN=TOKEN) as server:
        yield server


@pytest.fixture(scope="module")
def rows():
    pairs = [json.loads(line) for line in EXAMPLES.read_text(encoding="utf-8").splitlines()]
    table = {"text": "| Pier | Length |\n|---|---|\n| North | 400 m |"}
    answers = [{"contexts": [table], "question": "How long is it?", "answer": f"{n} m"} for n in range(375, 426)]
    return [row | {"id": id} for id, row in enumerate(pairs + answers)]


def test_concurrent_clients_get_the_records_of_the_library(server, rows, tiny_model):
    expected = [one.to_dict() for one in Solver(model=tiny_model, device="cpu", breakdown=True).predict(rows)]
    with ThreadPoolExecutor(32) as clients:
        statuses, singly = zip(*clients.map(lambda row: server.ask("/v1/check", row), rows), strict=True)
    status, together = server.ask("/v1/predict", rows)
    assert {status, *statuses} == {200}
    for records in (singly, together):
        assert [record["id"] for record in records] == [row["id"] for row in rows]
        assert serving.compare(expected, records) == (0, 0)
        assert list(map(list, records)) == list(map(list, expected))


def test_the_schemas_describe_the_records(server, rows):
    records = server.ask("/v1/predict", rows)[1]
    assert any(claim["figures"] for record in records for claim in record["claims"])
    assert [schemas.Verdict(**record).model_dump(by_alias=True) for record in records] == records


def test_the_openapi_document_is_whole_and_its_examples_work(server):
    document = server.ask("/openapi.json", authorization="")[1]
    defined = document["components"]["schemas"]
    used = {part.partition('"')[0] for part in json.dumps(document).split("#/components/schemas/")[1:]}
    assert used == set(defined) >= {"Pair", "Verdict", "Figure", "BadRow"}
    assert document["paths"]["/v1/check"]["post"]["security"] == [{"token": []}]
    for name in ("Pair", "Answer"):
        fields = defined[name]["properties"]
        example = {field: schema["examples"][0] for field, schema in fields.items() if "examples" in schema}
        assert server.ask("/v1/check", example)[0] == 200


def test_a_bad_row_gets_its_error_record(server):
    bad = {"id": 10**30, "premise": "The quay is long.", "hypothesis": ""}
    record = {"id": 10**30, "line": 1, "label": None, "error": "the hypothesis is empty"}
    assert server.ask("/v1/check", bad) == (422, record)
    status, (first, good, not_an_object) = server.ask("/v1/predict", [bad, PAIR, 7])
    assert (status, first, good["label"]) == (200, record, "entailment")
    assert not_an_object["line"] == 3 and "JSON object" in not_an_object["error"]
    assert server.ask("/v1/predict", []) == (200, [])


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/v1/check", b'{"premise": ', 400, "not valid JSON"),
        ("/v1/check", b"", 400, "not valid JSON"),
        ("/v1/check", b'{"premise": "\xff"}', 400, "not UTF-8"),
        ("/v1/check", [PAIR], 400, "/v1/predict"),
        ("/v1/predict", PAIR, 400, "/v1/check"),
        ("/v1/predict", b"[" * 500 + b"]" * 500, 400, "nested deeper"),
        ("/v1/predict", [PAIR] * 201, 413, "201 rows"),
    ],
    ids=range(7),
)
def test_a_bad_body_is_refused_with_its_cause(server, path, body, status, cause):
    answered, refusal = server.ask(path, body)
    assert answered == status and cause in refusal["error"]


def test_a_body_may_start_with_a_byte_order_mark(server):
    assert server.ask("/v1/check", json.dumps(PAIR).encode("utf-8-sig")) == server.ask("/v1/check", PAIR)


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer s3cre", "Bearer s3cré", f"Basic {TOKEN}", TOKEN])
def test_the_token_guards_verdicts_and_not_health(server, authorization):
    assert server.ask("/v1/check", PAIR, authorization)[0] == 401
    assert server.ask("/v1/predict", [PAIR], authorization)[0] == 401
    assert server.ask("/healthz", None, authorization)[0] == 200


@pytest.mark.parametrize(
    ("header", "beginning"),
    [(("Content-Length", "5000000"), b""), (("Transfer-Encoding", "chunked"), b"4c4b40\r\n" + b" " * 1_000_001)],
    ids=["declared", "chunked"],
)
def test_an_oversized_body_is_refused_before_its_end(server, header, beginning):
    with server.connect() as connection:
        connection.putrequest("POST", "/v1/predict")
        connection.putheader("Authorization", f"Bearer {TOKEN}")
        connection.putheader(*header)
        connection.endheaders(beginning)
        response = connection.getresponse()
        assert response.status == 413 and b"--max-body-mb" in response.read()


def test_a_client_that_sends_it_all_first_still_sees_the_413(server):
    url, headers = f"http://127.0.0.1:{server.port}/v1/predict", {"Authorization": f"Bearer {TOKEN}"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="413"):
        direct.open(urllib.request.Request(url, b" " * 20_000_000, headers), timeout=WAIT)


def test_under_strain_it_refuses_finishes_and_logs_no_evidence(tmp_path):
    with ThreadPoolExecutor(2) as clients, started(["-c", HELD], "--max-queue", "3") as server:
        status, failure = server.ask("/v1/check?about=quay", PAIR | {"id": "fault"})
        assert status == 500 and "quay" not in failure["error"]

        held = clients.submit(server.ask, "/v1/check", PAIR | {"id": "hold", "hypothesis": str(tmp_path / "held")})
        wait_until((tmp_path / "held").exists)  # or else the next request may join its batch, and end only with it
        with server.connect() as impatient:
            impatient.request("POST", "/v1/check", json.dumps(PAIR))
            server.wait_for_queued(2)
        server.wait_for_queued(1)

        queued = clients.submit(server.ask, "/v1/predict", [PAIR, PAIR])
        server.wait_for_queued(3)
        assert server.ask("/v1/check", PAIR)[0] == 503

        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: not server.is_listening())
        log, _ = server.process.communicate("go on\n", WAIT)
        assert held.result() == (200, {"id": "hold", "label": "neutral"})
        assert queued.result() == (200, [{"id": "a", "label": "neutral"}] * 2)
        assert server.process.returncode == 0
        assert "KeyError" in log and "quay" not in log


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--mode", "symbolic", "--port", str(port)]) == 2
    assert f"port {port}: Address already in use" in capsys.readouterr().err


def test_a_missing_extra_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["serve", "--port", "0"]) == 2
    assert "needs uvicorn: install the serve extra" in capsys.readouterr().err


def test_an_empty_token_does_not_leave_the_server_open(capsys, monkeypatch):
    monkeypatch.setenv("SOLVER_TOKEN", "")
    assert main(["serve", "--port", "0"]) == 2
    assert "SOLVER_TOKEN" in capsys.readouterr().err


def test_only_an_open_address_without_a_token_is_warned_of():
    assert "anyone who can reach it" in exposure("0.0.0.0", None)
    assert [exposure("0.0.0.0", TOKEN), exposure("127.0.0.1", None), exposure("::1", None)] == [None] * 3


def test_the_benchmark_counts_lost_and_changed_verdicts():
    expected = [{"id": id, "label": "neutral", "confidence": 0.9} for id in range(4)]
    served = [expected[3], expected[1] | {"label": "entailment"}, expected[0] | {"confidence": 0.8}]
    assert serving.compare(expected, served) == (1, 2)


@pytest.mark.slow
def test_the_benchmark_runs(capsys):
    assert serving.main([str(EXAMPLES), "--mode", "symbolic", "--request-rows", "1", "4"]) == 0
    assert capsys.readouterr().out.count("0 lost, 0 differ") == 2
