import math

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun
from safetensors.numpy import load_file, save_file
from scipy.special import erf
from tokenizers import Tokenizer

from solver.errors import SettingsError
from solver.neural.checker_store import locate_checker, shipped_adapters
from solver.neural.marks import MARKS
from solver.neural.session import Session
from solver.neural.store import find_model
from solver.settings import Settings


# ONNX Runtime's CPU provider runs an fp16 graph in fp32, and so would hide an overflow. The reference evaluator keeps
# every result in fp16. These operators work in fp32 inside, as a GPU's do.
class MatMul(OpRun):
    def _run(self, left, right):
        return ((left.astype(np.float32) @ right.astype(np.float32)).astype(left.dtype),)


class Gelu(OpRun):
    def _run(self, value, approximate=None):
        wide = value.astype(np.float32)
        return ((wide * (1 + erf(wide / math.sqrt(2))) / 2).astype(value.dtype),)


class LayerNormalization(OpRun):
    def _run(self, value, gain, bias, epsilon=None, **_):
        centred = value.astype(np.float32) - value.mean(-1, np.float32, keepdims=True)
        return ((centred / np.sqrt(centred.var(-1, keepdims=True) + epsilon) * gain + bias).astype(value.dtype),)


class ReduceSum(OpRun):
    def _run(self, value, axes, keepdims=1, **_):
        return (value.sum(tuple(axes), np.float32, keepdims=bool(keepdims)).astype(value.dtype),)


def run_in_true_fp16(model, pairs):
    """The logits of one padded batch, and the largest magnitude of any fp16 value on the way."""
    values, largest = values_in_true_fp16(find_model(str(model), "fp16")[0], pairs)
    return values["logits"], largest


def values_in_true_fp16(folder, pairs):
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding()
    encodings = tokenizer.encode_batch(pairs)
    feeds = {
        "input_ids": np.array([encoding.ids for encoding in encodings]),
        "attention_mask": np.array([encoding.attention_mask for encoding in encodings]),
    }
    feeds["marks"] = np.random.default_rng(0).integers(MARKS, size=(*feeds["input_ids"].shape, 2))
    graph = onnx.load(folder / "model.onnx")
    evaluator = ReferenceEvaluator(graph, new_ops=[MatMul, Gelu, LayerNormalization, ReduceSum])
    values = evaluator.run(None, feeds, intermediate=True)
    results = [values[node.output[0]] for node in graph.graph.node]
    return values, np.max([np.abs(value).max() for value in results if value.dtype == np.float16])


def test_fp16_agrees_with_fp32_on_a_padded_batch(load, tiny_model, pairs):
    expected = load(tiny_model).logits(pairs)
    np.testing.assert_allclose(run_in_true_fp16(tiny_model, pairs)[0], expected, atol=0.02)
    half = load(tiny_model, precision="fp16")
    assert half.precision == "fp16"
    np.testing.assert_allclose(half.logits(pairs), expected, atol=0.02)


def test_the_mask_does_not_overflow_fp16_when_scores_are_large(make_tiny_model, pairs):
    folder = make_tiny_model()
    weights = load_file(folder / "model.safetensors")
    sharp = {name: array * 20 if "query" in name or "key" in name else array for name, array in weights.items()}
    save_file(sharp, folder / "model.safetensors")
    assert np.isfinite(run_in_true_fp16(folder, pairs)[1])


def test_int8_is_close_to_fp32_and_the_same_in_any_batch(load, make_tiny_model, pairs):
    folder = make_tiny_model(hidden_size=128, pooler_hidden_size=128)
    model, expected = load(folder, precision="int8"), load(folder).logits(pairs)
    logits = model.logits(pairs)
    assert 1e-4 < np.abs(logits - expected).max() < 0.1
    np.testing.assert_array_equal(logits, [model.logits([pair])[0] for pair in pairs])


def test_int8_is_the_same_whether_threads_share_a_pair_or_take_one_each(load, tiny_model, pairs, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    model = load(tiny_model, precision="int8")
    alone = [model.logits([pair])[0] for pair in pairs]
    np.testing.assert_array_equal(model.logits(pairs * 3), alone * 3)
    assert model._session._sessions.keys() == {1, 2}


def test_int8_withstands_outliers(load, make_tiny_model, pairs):
    """A few channels and neurons are made hundreds of times the rest, and their readers make up for it."""
    folder = make_tiny_model(hidden_size=128, pooler_hidden_size=128)
    weights, layer = load_file(folder / "model.safetensors"), "deberta.encoder.layer.0"
    weights[f"{layer}.attention.self.value_proj.weight"][:2] *= 300
    weights[f"{layer}.attention.self.value_proj.bias"][:2] *= 300
    weights[f"{layer}.attention.output.dense.weight"][:, :2] /= 300
    weights[f"{layer}.intermediate.dense.bias"][:2] += 300
    weights[f"{layer}.output.dense.bias"] -= 300 * weights[f"{layer}.output.dense.weight"][:, :2].sum(axis=1)
    save_file(weights, folder / "model.safetensors")
    expected = load(folder).logits(pairs)
    np.testing.assert_allclose(load(folder, precision="int8").logits(pairs), expected, atol=0.06)


@pytest.mark.parametrize("model", ["tiny", pytest.param("base", marks=pytest.mark.slow)])
def test_the_checker_in_fp16_agrees_with_fp32(model, make_tiny_model, adapt, pairs):
    model = model if model == "base" else str(make_tiny_model(dtype=np.float16))
    weights = shipped_adapters() if model == "base" else adapt(model)
    half, full = (locate_checker(Settings(model=model, precision=one), weights).folder for one in ("fp16", "fp32"))
    values, largest = values_in_true_fp16(half, pairs[:3])
    session = Session(full / "model.onnx", "cpu")
    logits, pointers = session.run(None, {name: values[name] for name in session.inputs})
    assert largest < np.finfo(np.float16).max / 4
    np.testing.assert_allclose(values["logits"], logits, atol=0.05)
    np.testing.assert_allclose(values["pointers"], pointers, atol=0.05)


def test_int8_is_refused_on_a_gpu(load, tiny_model):
    with pytest.raises(SettingsError, match="CPU only"):
        load(tiny_model, precision="int8", device="cuda")


@pytest.mark.slow
def test_the_default_model_keeps_its_labels_in_lower_precisions(load, pairs):
    pairs = pairs[:3]
    expected = load("base").logits(pairs)
    half, largest = run_in_true_fp16("base", pairs)
    assert largest < np.finfo(np.float16).max / 4
    np.testing.assert_allclose(half, expected, atol=0.05)
    np.testing.assert_allclose(load("base", precision="int8").logits(pairs), expected, atol=0.3)
