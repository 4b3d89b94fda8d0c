"""What Ray's tasks and actors do, called in this process. They need Ray installed, but do not start it."""

from types import SimpleNamespace

import pytest

from solver import InputError, Solver
from solver.files import Layout
from solver.settings import Settings

pytestmark = pytest.mark.heavy

RECORDS = [
    {"id": 1, "premise": "The barn holds 12 goats.", "hypothesis": "The barn holds over 9 goats.", "weight": 0.5},
    {"id": 2, "premise": None, "hypothesis": "Two.", "weight": 1.5},
]


@pytest.fixture
def table():
    import pyarrow as pa

    return pa.Table.from_pylist(RECORDS)


def test_a_batch_gives_the_librarys_records_row_for_row(table):
    from solver.distributed import BatchSolver

    good, bad = BatchSolver(mode="symbolic", keep=["weight"])(table).to_pylist()
    (verdict,) = Solver(mode="symbolic").predict(RECORDS[:1])
    assert good == verdict.to_dict() | {"error": None, "input": {"weight": 0.5}}
    assert (bad["id"], bad["label"], bad["error"]) == (2, None, "the premise is missing")
    with pytest.raises(InputError, match="no column 'height'"):
        BatchSolver(mode="symbolic", keep=["height"])(table)


def test_a_batch_takes_questions_and_gives_a_breakdown():
    import pyarrow as pa

    from solver.distributed import BatchSolver

    premise, answer, question = RECORDS[0]["premise"], "12", "How many goats does the barn hold?"
    batch = pa.table({"premise": [premise], "hypothesis": [answer], "asked": [question]})
    (record,) = BatchSolver(mode="symbolic", breakdown=True, question_field="asked")(batch).to_pylist()
    assert record["claims"]
    assert record == Solver(mode="symbolic", breakdown=True).check(premise, answer, question).to_dict() | {
        "error": None
    }


@pytest.mark.parametrize("ids_as_a_range", [False, True])
def test_a_part_that_is_run_twice_is_there_once_with_its_parquet_types(table, tiny_model, tmp_path, ids_as_a_range):
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    from solver.distributed.job import _Job, _PartWriter, _unpacked

    if ids_as_a_range:
        table = pa.Table.from_pandas(table.drop_columns("id").to_pandas().set_index(pd.RangeIndex(1, 3, name="id")))
    pq.write_table(table, tmp_path / "in.parquet")
    (output := tmp_path / "out").mkdir()
    job = _Job(Settings(mode="neural", model=tiny_model), Layout(keep=("weight",)), output, "parquet")
    (part,) = job.parts({"number": 0, "path": tmp_path / "in.parquet"})
    assert [_unpacked(_PartWriter(job)(part)) for _ in range(2)] == [(2, 1), (2, 1)]
    assert pq.read_table(output, columns=["id", "route", "input"]).to_pylist() == [
        {"id": 1, "route": "neural", "input": {"weight": 0.5}},
        {"id": 2, "route": None, "input": {"weight": 1.5}},
    ]


@pytest.mark.parametrize(
    ("mode", "gpus", "device", "chosen"),
    [
        ("WORKER_MODE", [], "auto", "cpu"),
        ("WORKER_MODE", [1], "auto", "auto"),
        ("WORKER_MODE", [], "cuda:1", "cuda:1"),
        ("SCRIPT_MODE", [], "auto", "auto"),
    ],
)
def test_an_actor_that_asked_for_no_gpu_uses_the_cpu(monkeypatch, tmp_path, mode, gpus, device, chosen):
    import ray

    from solver.distributed import batches, job

    context = SimpleNamespace(worker=SimpleNamespace(mode=getattr(ray, mode)))
    monkeypatch.setattr(ray, "is_initialized", lambda: True)
    monkeypatch.setattr(ray, "get_runtime_context", lambda: context)
    monkeypatch.setattr(ray, "get_gpu_ids", lambda: gpus)
    given = []
    for module in (batches, job):
        monkeypatch.setattr(module, "Pipeline", given.append)
    batches.BatchSolver(device=device)
    job._PartWriter(job._Job(Settings(mode="neural", device=device), Layout(), tmp_path, "jsonl"))
    assert [settings.device for settings in given] == [chosen, chosen]
