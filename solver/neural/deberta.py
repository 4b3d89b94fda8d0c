"""Reads a DeBERTa-v2 or -v3 classifier straight from its safetensors file, without torch."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (gives numpy the bfloat16 that some checkpoints are saved in)
import numpy as np
from safetensors import safe_open

from solver.neural.network import MASKED as MASKED
from solver.neural.network import write
from solver.neural.parameters import LINEAR_PARTS, Layer, Linear, Norm, Parameters, query_scale

# What transformers assumes where config.json is silent.
DEFAULTS = {
    "conv_kernel_size": 0,
    "hidden_act": "gelu",
    "layer_norm_eps": 1e-7,
    "max_position_embeddings": 512,
    "max_relative_positions": -1,
    "norm_rel_ebd": "none",
    "pooler_hidden_act": "gelu",
    "pos_att_type": None,
    "position_biased_input": True,
    "position_buckets": -1,
    "relative_attention": False,
    "share_att_key": False,
    "type_vocab_size": 0,
}
# The design that every DeBERTa-v3 shares. Other variants go through `solver export`.
REQUIRED = {
    "model_type": "deberta-v2",
    "conv_kernel_size": 0,
    "hidden_act": "gelu",
    "norm_rel_ebd": "layer_norm",
    "pooler_hidden_act": "gelu",
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "type_vocab_size": 0,
}


def can_build(config: Mapping[str, Any]) -> bool:
    config = {**DEFAULTS, **config}
    terms = config["pos_att_type"] or []
    return (
        all(config.get(key) == value for key, value in REQUIRED.items())
        and set(terms.split("|") if isinstance(terms, str) else terms) == {"c2p", "p2c"}
        and config.get("embedding_size") in (None, config.get("hidden_size"))
    )


def max_tokens(config: Mapping[str, Any]) -> int:
    return int({**DEFAULTS, **config}["max_position_embeddings"])


def build(
    config: Mapping[str, Any], checkpoint: Path, folder: Path, precision: str, on_layer: Callable[[], object]
) -> None:
    """Convert a safetensors file, as `write` does."""
    with safe_open(checkpoint, "numpy") as tensors:
        write(_Checkpoint({**DEFAULTS, **config}, tensors.get_tensor).parameters(), folder, precision, on_layer)


def position_rows(config: Mapping[str, Any]) -> np.ndarray:
    """The row of the relative embeddings for each distance from -max_tokens to max_tokens."""
    longest, buckets = max_tokens(config), config["position_buckets"]
    reach = config["max_relative_positions"] if config["max_relative_positions"] > 0 else longest
    distance = np.arange(-longest, longest + 1)
    if buckets <= 0:
        return np.clip(distance + reach, 0, 2 * reach - 1)
    # Near distances have a row each, and far ones share rows on a log scale. In float32, to round as torch does.
    near = buckets // 2
    ratio = np.maximum(np.abs(distance), near).astype(np.float32) / near
    far = np.ceil(np.log(ratio) / np.log(np.float32((reach - 1) / near)) * (near - 1)).astype(np.int64) + near
    return np.clip(np.where(np.abs(distance) <= near, distance, far * np.sign(distance)) + buckets, 0, 2 * buckets - 1)


class _Checkpoint:
    def __init__(self, config: Mapping[str, Any], read: Callable[[str], np.ndarray]) -> None:
        self.config, self.read = config, read
        table = read("deberta.encoder.rel_embeddings.weight").astype(np.float32)
        gain, bias = self._pair("deberta.encoder.LayerNorm")
        centred = table - table.mean(axis=1, keepdims=True)
        self.positions = centred / np.sqrt(centred.var(axis=1, keepdims=True) + config["layer_norm_eps"]) * gain + bias

    def parameters(self) -> Parameters:
        return Parameters(
            self.read("deberta.embeddings.word_embeddings.weight"),
            Norm(*self._pair("deberta.embeddings.LayerNorm")),
            self.config["num_hidden_layers"],
            self._layer,
            self._linear("pooler.dense"),
            self._linear("classifier"),
            position_rows(self.config),
            self.config["layer_norm_eps"],
        )

    def _layer(self, number: int) -> Layer:
        name, heads = f"deberta.encoder.layer.{number}", self.config["num_attention_heads"]
        query, key, *others = (self._linear(f"{name}.{part}") for part in LINEAR_PARTS)
        scale = query_scale(len(query.bias) // heads)  # Scaling before the products keeps them well inside fp16.
        query = Linear(query.weight * scale, query.bias * scale)
        norms = tuple(Norm(*self._pair(f"{name}.{part}.LayerNorm")) for part in ("attention.output", "output"))
        as_key, as_query = (
            (self.positions @ weight + bias).reshape(len(self.positions), heads, -1).transpose(1, 0, 2)
            for weight, bias, _ in (key, query)
        )
        return Layer((query, key, *others), norms, as_key, as_query)

    def _linear(self, name: str) -> Linear:
        weight, bias = self._pair(name)
        return Linear(weight.T, bias)

    def _pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.read(f"{name}.weight").astype(np.float32), self.read(f"{name}.bias").astype(np.float32)
