"""No bytes crash the file readers, and whatever they accept can be written and resumed.

pytest runs a quick seeded search. For a long one guided by coverage, install atheris and run:

    python tests/fuzz/test_file_readers.py -max_total_time=180
"""

import gzip
import io
import json
import sys
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from solver.errors import InputError, SolverError
from solver.files import Layout
from solver.files.formats import JsonLines, Table
from solver.files.opening import stream_rows
from solver.files.resume import skip_done

SEEDS = [
    b'{"id": 1, "premise": "5 cats", "hypothesis": "4 cats", "label": "e"}\n'
    b'{"id": [1.5], "evidence": ["a"], "claim": "b"}\n',
    b'[\n {"id": {"a": 1e400, "label": 0}, "premise": "5 \\"cats\\"", "hypothesis": "\\ud800"},\n'
    b' {"text": "a", "text_pair": "b"}]',
    b'Title\r\nid;premise;hypothesis;label\r\n=1;"5; ""six""\r\n7";4 caf\xe9s;0\r\n;;;\r\n2;a;b;-\r\n',
    b'sentence1\tsentence2\tgold_label\n"Six," he said\t6" long\tneutral\n',
    "premise,hypothesis,label\n½ km,500 m,SUPPORTS\n".encode("utf-16"),
    gzip.compress(b"premise,hypothesis\na,b\n", mtime=0),
]
LAYOUTS = [Layout(keep=("*",)), Layout(labelled=True, label_order="enc")]


def exercise(data):
    for layout in LAYOUTS:
        rows = []
        try:
            for row in stream_rows(io.BytesIO(data), layout, lambda _: None):
                rows.append(row)
        except SolverError:
            pass
        assert [row.line for row in rows] == sorted(row.line for row in rows)
        for row in rows:
            assert row.error or ("".join(row.premise).encode().strip() and row.hypothesis.encode().strip())
        failures = [(row, row.error or InputError("failed")) for row in rows]
        assert len([json.loads(line, parse_int=str) for line in JsonLines().lines(failures).splitlines()]) == len(rows)
        for format in (JsonLines(), Table(",", None)):
            written = format.header + format.lines(failures)
            assert skip_done(iter(rows), io.BytesIO(written), format) == (len(rows), len(rows), len(written))


SCRAPS = st.binary(max_size=4) | st.sampled_from(
    [b'"', b"\\", b"\n", b"\r", b"[", b"]", b"{", b"}", b",", b"\t", b"\0"]
)
EDITS = st.lists(st.tuples(st.integers(0, 130), st.integers(0, 3), SCRAPS), max_size=5)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(SEEDS), EDITS)
def test_damaged_files_give_rows_or_a_typed_error(data, edits):
    for start, removed, inserted in edits:
        data = data[:start] + inserted + data[start + removed :]
    exercise(data)


if __name__ == "__main__":
    import atheris

    for name, module in list(sys.modules.items()):
        if name.startswith(("solver.files.", "solver.row")):
            members = [member for member in vars(module).values() if getattr(member, "__module__", None) == name]
            methods = [method for member in members if isinstance(member, type) for method in vars(member).values()]
            for function in members + methods:
                if hasattr(function, "__code__"):
                    atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], exercise)
        atheris.Fuzz()
