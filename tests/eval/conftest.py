"""A miniature benchmark in the upstream layout, a loopback server, and a way to run the command line."""

import csv
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from solver.cli import main
from solver_eval.registry import SOURCES

# By the benchmark's rule, the topics "harbour" and "ferry" fall in different halves.
ROWS = [
    ("The harbour wall is 2 km long.", "The harbour wall is 2,000 m long.", "entailment"),
    ("The harbour wall is 2 km long.", "The harbour wall is 3 km long.", "contradiction"),
    ("The ferry took 40 cars.", "The ferry took more than 30 cars.", "entailment"),
    ("The ferry took more than 30 cars.", "The ferry took 40 cars.", "neutral"),
]


@pytest.fixture
def benchmark(tmp_path):
    for source in SOURCES:
        path = tmp_path / "clone" / "data" / source.path
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["problem-id", "NLI Premise", "NLI Hypothesis", "Gold Label", "template", "formula"])
            for number, (premise, hypothesis, label) in enumerate(ROWS):
                groups = ["t_add_1", f"add-{number}"] if source.subtask == "template" else ["", ""]
                label = label.capitalize() if source.subtask == "numeration" else label
                writer.writerow([f"{source.stem}-{number}", premise, hypothesis, label, *groups])
    return tmp_path / "clone"


@pytest.fixture
def jsonl(tmp_path):
    def write(name, records):
        (tmp_path / name).write_text("".join(json.dumps(record) + "\n" for record in records))
        return tmp_path / name

    return write


@pytest.fixture
def labelled(jsonl):
    return jsonl(
        "set.jsonl", [{"id": i, "premise": p, "hypothesis": h, "label": y} for i, (p, h, y) in enumerate(ROWS)]
    )


@pytest.fixture
def cli(capfd):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        result = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(status=status, out=out, err=err, result=result)

    return run


@pytest.fixture
def server(monkeypatch):
    """Answers each request with `server.reply(request)`: a status, a body and, if need be, headers."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    state = SimpleNamespace(requests=[], reply=None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            state.requests.append(request := SimpleNamespace(path=self.path, headers=self.headers, body=body))
            status, text, *headers = state.reply(request)
            self.send_response(status)
            for name, value in dict(*headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())

        def do_POST(self):
            self.do_GET()

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        state.url = f"http://127.0.0.1:{http.server_port}"
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield state
        http.shutdown()
