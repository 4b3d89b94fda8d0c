"""On a real Ray, started on loopback."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from solver import Solver
from solver.cli import main
from solver.errors import InputError, ModelError, SettingsError
from solver.files import Layout

SYMBOLIC = {"mode": "symbolic"}


@pytest.fixture(scope="module")
def distributed():
    from solver import distributed

    with distributed.connected("local"):
        yield distributed


def rows(count, start=0):
    return [
        {"id": number, "premise": f"The barn holds {number} goats.", "hypothesis": "The barn holds over 9 goats."}
        for number in range(start, start + count)
    ]


def write_lines(path, records, tail=""):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records) + tail)
    return path


def joined(folder):
    return b"".join(part.read_bytes() for part in sorted(folder.glob("*.jsonl")))


@pytest.mark.heavy
def test_ray_is_on_loopback(distributed):
    import ray

    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]


@pytest.mark.heavy
def test_shards_give_the_records_of_plain_runs_bad_rows_included(distributed, tmp_path):
    odd = [{**rows(1)[0], "id": id} for id in ("text", 2**70, None, ["a", 1])] + [{"id": 5, "premise": "Alone."}]
    shards = [
        write_lines(tmp_path / "in" / "a.jsonl", rows(2_100)),
        write_lines(tmp_path / "in" / "b.jsonl", odd, tail="{not json\n"),
        write_lines(tmp_path / "in" / "c.jsonl", []),
    ]
    (tmp_path / "in" / "_SUCCESS").write_text("not data")
    plain = b""
    for shard in shards:
        main(["predict", str(shard), "--mode", "symbolic", "-o", str(tmp_path / shard.name)])
        plain += (tmp_path / shard.name).read_bytes()

    output = tmp_path / "out"
    assert main(["predict", str(tmp_path / "in"), "--mode", "symbolic", "--ray", "local", "-o", str(output)]) == 1
    assert joined(output) == plain
    assert (output / "_SUCCESS").exists()


@pytest.mark.heavy
def test_no_row_is_lost_or_doubled_when_an_actor_is_killed(distributed, tmp_path):
    import psutil

    total = 13_000
    source, output = write_lines(tmp_path / "in.jsonl", rows(total)), tmp_path / "out"
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(distributed.predict_on_ray, "local", str(source), str(output), {**SYMBOLIC, "workers": 2})
        while not run.done() and not any(output.glob("*.jsonl")):
            time.sleep(0.005)
        killed = 0
        for process in psutil.Process(os.getpid()).children(recursive=True):
            with suppress(psutil.NoSuchProcess):  # Ray's idle workers come and go
                if "_PartWriter" in " ".join(process.cmdline()):
                    process.kill()
                    killed += 1
        assert killed, "no actor was found"
        assert joined(output).count(b"\n") < total, "the run had ended before the kill"
        assert run.result() == (total, 0)
    assert [json.loads(line)["id"] for line in joined(output).splitlines()] == list(range(total))
    assert not list(output.glob(".*"))


@pytest.mark.slow
def test_parquet_keeps_its_types_on_the_neural_route(distributed, tiny_model, tmp_path):
    import pyarrow as pa
    import pyarrow.parquet as pq

    records = [{**row, "weight": 0.5} for row in rows(20)]
    records[3]["premise"] = None
    pq.write_table(pa.Table.from_pylist(records), tmp_path / "in.parquet")
    options = {"mode": "neural", "model": tiny_model}
    counts = distributed.predict_on_ray(
        "local", str(tmp_path / "in.parquet"), str(tmp_path / "out"), options, Layout(keep=("weight",)), "parquet"
    )
    assert counts == (20, 1)
    written = pq.read_table(tmp_path / "out").to_pylist()
    for record, verdict in zip(written, Solver(**options).predict(records, on_error="record"), strict=True):
        assert record["input"] == {"weight": 0.5}
        assert (record["id"], record["label"], record["error"]) == (verdict.id, verdict.label, verdict.error)


@pytest.mark.slow
def test_the_callable_works_in_map_batches(distributed):
    import ray.data

    records = [*rows(15), {"id": 15, "premise": "", "hypothesis": "Two."}]
    judged = ray.data.from_items(records).map_batches(
        distributed.BatchSolver,
        fn_constructor_kwargs=SYMBOLIC,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(size=1),
    )
    results = sorted(judged.take_all(), key=lambda record: record["id"])
    *verdicts, _ = Solver(**SYMBOLIC).predict(records, on_error="record")
    assert (results[-1]["label"], results[-1]["error"]) == (None, "the premise is empty")
    assert results[:-1] == [verdict.to_dict() | {"error": None} for verdict in verdicts]


@pytest.mark.slow
def test_an_actors_error_is_raised_as_itself(distributed, tmp_path):
    source = write_lines(tmp_path / "in.jsonl", rows(1))
    options = {"mode": "neural", "model": str(tmp_path / "absent")}
    with pytest.raises(ModelError, match=r"^The model .* a folder that exists"):
        distributed.predict_on_ray("local", str(source), str(tmp_path / "out"), options)
    assert not (tmp_path / "out" / "_SUCCESS").exists()


@pytest.mark.slow
def test_a_shard_that_cannot_be_read_is_named(distributed, tmp_path):
    (tmp_path / "cut.parquet").write_bytes(b"PAR1")
    with pytest.raises(InputError, match=r"cut\.parquet"):
        distributed.predict_on_ray("local", str(tmp_path / "cut.parquet"), str(tmp_path / "out"), SYMBOLIC)


@pytest.mark.heavy
def test_a_run_that_cannot_work_is_refused(distributed, tmp_path):
    source, output = str(write_lines(tmp_path / "in.jsonl", rows(1))), str(tmp_path / "out")
    with pytest.raises(SettingsError, match="new or empty folder"):
        distributed.predict_on_ray("local", source, str(tmp_path))
    with pytest.raises(InputError, match="a file or a folder"):
        distributed.predict_on_ray("local", str(tmp_path / "absent"), output)
    with pytest.raises(SettingsError, match="--ray-gpus"):
        distributed.predict_on_ray("local", source, output, {"device": "cuda"})
    with pytest.raises(SettingsError, match="room for 0 actors"):
        distributed.predict_on_ray("local", source, output, gpus=1000)
