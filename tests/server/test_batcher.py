import threading
from queue import Queue

import pytest

from solver.errors import ModelError
from solver.row import Row
from solver.server.batcher import Batcher, QueueFullError
from solver.settings import Settings

WAIT = 30


class Gated:
    """A pipeline that reports each batch, and answers it with the rows' ids when it is let through."""

    def __init__(self, workers=1):
        self.settings = Settings(workers=workers)
        self.batches, self.gate = Queue(), threading.Event()

    def run(self, chunks, encode):
        chunks = list(chunks)
        self.batches.put([[row.id for row in chunk] for chunk in chunks])
        assert self.gate.wait(WAIT)
        if any(row.id == "fault" for chunk in chunks for row in chunk):
            raise ModelError("the GPU fell over")
        return [[(row, row.id) for row in chunk] for chunk in chunks]

    def next_batch(self):
        return [id for chunk in self.batches.get(timeout=WAIT) for id in chunk]


def rows(*ids):
    return [Row(line, id) for line, id in enumerate(ids, 1)]


def ids(future):
    return [result for _, result in future.result(WAIT)]


@pytest.fixture
def busy():
    """A batcher that is held up in a batch of one row."""
    pipeline = Gated()
    with Batcher(pipeline, dict, max_rows=500, max_bytes=100) as batcher:
        batcher.submit(rows("first"))
        assert pipeline.next_batch() == ["first"]
        yield batcher, pipeline
        pipeline.gate.set()
    assert batcher.rows == 0


def test_waiting_requests_share_a_batch_and_get_their_own_rows(busy):
    batcher, pipeline = busy
    futures = [batcher.submit(rows(*request)) for request in ("ab", "c", "", "def")]
    pipeline.gate.set()
    assert sorted(pipeline.next_batch()) == list("abcdef")
    assert ["".join(ids(future)) for future in futures] == ["ab", "c", "", "def"]


def test_a_long_request_does_not_hold_up_a_short_one(busy):
    batcher, pipeline = busy
    long, short = batcher.submit(rows(*range(400))), batcher.submit(rows("short"))
    pipeline.gate.set()
    batch = pipeline.next_batch()
    assert "short" in batch and 399 not in batch
    assert (ids(short), ids(long)) == (["short"], list(range(400)))


def test_more_requests_than_a_batch_holds_are_all_answered(busy):
    batcher, pipeline = busy
    futures = [batcher.submit(rows(n, -n)) for n in range(200)]
    pipeline.gate.set()
    assert list(map(ids, futures)) == [[n, -n] for n in range(200)]


@pytest.mark.parametrize(("count", "size"), [(499, 0), (1, 100)])
def test_a_full_queue_refuses_until_there_is_room(busy, count, size):
    batcher, pipeline = busy
    taken = batcher.submit(rows(*range(count)), size)
    with pytest.raises(QueueFullError):
        batcher.submit(rows("more"), 1)
    pipeline.gate.set()
    assert len(ids(taken)) == count
    assert ids(batcher.submit(rows("more"), 1)) == ["more"]


def test_a_cancelled_request_is_not_judged_and_frees_its_room(busy):
    batcher, pipeline = busy
    batcher.submit(rows(*range(499))).cancel()
    batcher.submit(rows("kept"))
    pipeline.gate.set()
    assert pipeline.next_batch() == ["kept"]


def test_a_failed_batch_does_not_stop_the_next(busy):
    batcher, pipeline = busy
    pipeline.gate.set()
    with pytest.raises(ModelError):
        ids(batcher.submit(rows("fault")))
    assert ids(batcher.submit(rows("next"))) == ["next"]


def test_every_worker_gets_a_chunk_of_a_small_batch():
    pipeline = Gated(workers=2)
    pipeline.gate.set()
    with Batcher(pipeline, dict, max_rows=500, max_bytes=100) as batcher:
        assert ids(batcher.submit(rows(*"ab"))) == list("ab")
    assert pipeline.batches.get() == [["a"], ["b"]]
