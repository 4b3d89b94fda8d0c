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
from solver.neural.store import find_model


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


def run_in_true_fp16(model, pairs):
    """The logits of one padded batch, and the largest magnitude of any fp16 value on the way."""
    folder, _ = find_model(str(model), "fp16")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_padding()
    encodings = tokenizer.encode_batch(pairs)
    feeds = {
        "input_ids": np.array([encoding.ids for encoding in encodings]),
        "attention_mask": np.array([encoding.attention_mask for encoding in encodings]),
    }
    graph = onnx.load(folder / "model.onnx")
    values = ReferenceEvaluator(graph, new_ops=[MatMul, Gelu, LayerNormalization]).run(None, feeds, intermediate=True)
    results = [values[node.output[0]] for node in graph.graph.node]
    return values["logits"], np.max([np.abs(value).max() for value in results if value.dtype == np.float16])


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
