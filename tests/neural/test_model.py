import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file

from solver.errors import LimitError, ModelError
from solver.neural import model as model_module
from solver.neural.model import batch_size
from solver.neural.session import OutOfMemoryError
from solver.neural.sources import NAMED_MODELS

# From transformers, for the tiny model and the `pairs` fixture. A heavy test below repeats the comparison live.
RECORDED = [
    [-0.65804, 0.11741, 0.0679],
    [-0.6676, 0.29803, 0.32745],
    [-0.93446, 0.19356, 1.06504],
    [-0.42052, 0.07654, -0.01932],
]


@pytest.fixture
def one_batch(monkeypatch):
    """Pad every pair to the longest."""
    monkeypatch.setattr(model_module, "BATCH_OVERHEAD", 1)


def test_a_padded_batch_gives_the_logits_of_transformers(load, tiny_model, pairs, one_batch):
    logits = load(tiny_model).logits(pairs)
    assert logits.dtype == np.float32
    np.testing.assert_allclose(logits, RECORDED, atol=1e-4)


def test_logits_depend_on_neither_batch_nor_order(load, tiny_model, pairs):
    model = load(tiny_model)
    np.testing.assert_allclose([model.logits([pair])[0] for pair in pairs], RECORDED, atol=1e-4)
    np.testing.assert_allclose(model.logits(pairs[::-1] * 40), RECORDED[::-1] * 40, atol=1e-4)
    assert model.logits([]).shape == (0, 3)


def test_the_label_order_comes_from_the_configuration(load, make_tiny_model, pairs):
    shuffled = make_tiny_model(id2label={"2": "Neutral", "0": "CONTRADICTION", "1": "entailment"})
    np.testing.assert_allclose(load(shuffled).logits(pairs), np.array(RECORDED)[:, [1, 2, 0]], atol=1e-4)


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_half_precision_checkpoints_are_read(load, make_tiny_model, pairs, dtype):
    np.testing.assert_allclose(load(make_tiny_model(dtype=dtype)).logits(pairs), RECORDED, atol=0.05)


def test_a_pair_over_the_limit_is_refused_and_one_at_it_is_read_whole(load, tiny_model):
    model = load(tiny_model)
    premise = "cats " * (model.max_tokens - 5)
    assert model.count_tokens([premise, "12 km"]) == [model.max_tokens - 5, 3]
    first, second = model.logits([(premise, "is 1"), (premise, "is 2")])
    assert (first != second).any()
    with pytest.raises(LimitError, match="513 tokens") as raised:
        model.logits([("a", "a"), (premise, "is 12")])
    assert raised.value.position == 1


def test_logits_that_are_not_finite_are_an_error(load, make_tiny_model, pairs):
    folder = make_tiny_model()
    weights = load_file(folder / "model.safetensors")
    save_file(weights | {"classifier.bias": np.full(3, np.nan, np.float32)}, folder / "model.safetensors")
    with pytest.raises(ModelError, match="not finite"):
        load(folder).logits(pairs)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 512), min_size=1, max_size=80), st.integers(0, 4096))
def test_a_batch_keeps_to_its_budget_unless_it_is_one_pair(lengths, budget):
    size = batch_size(sorted(lengths, reverse=True), budget)
    assert 1 <= size <= len(lengths)
    assert size == 1 or size * max(lengths) <= budget


def test_equal_lengths_fill_a_batch_and_short_pairs_are_not_padded_to_long_ones():
    assert batch_size([32] * 100, 1024) == 32
    assert batch_size([200, 20, 20, 20], 1024) == 1


def with_room_for(model, rows, monkeypatch):
    """Make ONNX Runtime fail on larger batches as it does on a full GPU. Returns the sizes that are tried."""
    session, tried = model._session._opened(), []
    run = session.run

    def limited(outputs, feeds):
        tried.append(len(feeds["input_ids"]))
        if tried[-1] > rows:
            raise RuntimeError("[ONNXRuntimeError] : 6 : Failed to allocate memory for requested buffer of size 9")
        return run(outputs, feeds)

    monkeypatch.setattr(session, "run", limited)
    return tried


def test_a_batch_that_does_not_fit_is_halved_and_later_ones_stay_small(load, tiny_model, pairs, monkeypatch):
    model = load(tiny_model)
    tried = with_room_for(model, 5, monkeypatch)
    np.testing.assert_allclose(model.logits(pairs[:1] * 16), RECORDED[:1] * 16, atol=1e-4)
    assert tried == [16, 8, 4, 4, 4, 4]


def test_no_room_for_one_pair_is_an_error(load, tiny_model, pairs, monkeypatch):
    model = load(tiny_model)
    with_room_for(model, 0, monkeypatch)
    with pytest.raises(OutOfMemoryError):
        model.logits(pairs)


def test_threads_share_a_model(load, tiny_model, pairs):
    model = load(tiny_model)
    with ThreadPoolExecutor(4) as threads:
        np.testing.assert_allclose(list(threads.map(model.logits, [pairs] * 12)), [RECORDED] * 12, atol=1e-4)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
def test_a_loaded_model_works_after_a_fork(load, tiny_model, pairs, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    model = load(tiny_model)
    model.logits(pairs)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: np.testing.assert_allclose(model.logits(pairs), RECORDED, atol=1e-4), daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.heavy
@pytest.mark.parametrize("changes", [{}, {"position_buckets": -1}, {"num_hidden_layers": 1, "pos_att_type": "c2p|p2c"}])
def test_variants_of_the_design_match_transformers(load, make_tiny_model, pairs, torch_logits, one_batch, changes):
    folder = make_tiny_model(**changes)
    np.testing.assert_allclose(load(folder).logits(pairs), torch_logits(folder, pairs), atol=1e-4)


@pytest.mark.heavy
@pytest.mark.parametrize("name", NAMED_MODELS)
def test_the_named_models_match_transformers(load, pairs, torch_logits, one_batch, name):
    expected = torch_logits(NAMED_MODELS[name], pairs)
    model = load(NAMED_MODELS[name])
    assert (model.name, model.precision, model.max_tokens) == (name, "fp32", 512)
    np.testing.assert_allclose(model.logits(pairs), expected, atol=1e-3, rtol=0)
