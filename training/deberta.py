"""The layers of a pretrained DeBERTa in torch, as solver.neural.deberta runs them, for fine-tuning."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from solver.neural import deberta
from solver.neural.parameters import LINEAR_PARTS
from solver.neural.sources import CHECKPOINT_FILE, CONFIG_FILE
from training.manifest import ENCODER_START

ALIGNMENT = 2  # Batches are padded to a multiple of this length.
_ATTENTION = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]  # cuDNN's would be compiled anew for each length


class Pretrained:
    def __init__(self, name: str, revision: str) -> None:
        self.name, self.revision = name, revision

    def file(self, name: str) -> Path:
        return Path(hf_hub_download(self.name, name, revision=self.revision))

    @cached_property
    def config(self) -> dict[str, Any]:
        return {**deberta.DEFAULTS, **json.loads(self.file(CONFIG_FILE).read_bytes())}

    @cached_property
    def _tensors(self) -> Any:
        return safe_open(self.file(CHECKPOINT_FILE), "pt")

    def tensor(self, name: str) -> Tensor:
        return self._tensors.get_tensor(name).to(torch.float32, copy=True)

    def linear(self, name: str) -> nn.Linear:
        weight = self.tensor(f"{name}.weight")
        linear = nn.Linear(weight.shape[1], weight.shape[0], device="meta")
        linear.load_state_dict({"weight": weight, "bias": self.tensor(f"{name}.bias")}, assign=True)
        return linear

    def norm(self, name: str) -> nn.LayerNorm:
        norm = nn.LayerNorm(self.config["hidden_size"], self.config["layer_norm_eps"])
        norm.load_state_dict({kind: self.tensor(f"{name}.{kind}") for kind in ("weight", "bias")})
        return norm

    @torch.no_grad()
    def layers(self, reach: int) -> nn.ModuleList:
        """Tokens that are further apart than `reach` count as that far apart."""
        table = self.norm("deberta.encoder.LayerNorm")(self.tensor("deberta.encoder.rel_embeddings.weight"))
        centre = deberta.max_tokens(self.config)
        distances = table[deberta.position_rows(self.config)[centre - reach : centre + reach + 1]]
        return nn.ModuleList(Layer(self, at, distances) for at in range(self.config["num_hidden_layers"]))


XSMALL = Pretrained(*ENCODER_START)


def masking(is_padding: Tensor) -> Tensor:
    """What to add to the attention scores, for a (batch, length) mask."""
    return is_padding[None, :, None] * deberta.MASKED


def _by_distance(states: Tensor, table: Tensor) -> Tensor:
    """Score each token i against its distance to each token j, by the skew that solver.neural.deberta explains."""
    heads, batch, length, width = states.shape
    scores = (states.reshape(heads, -1, width) @ table).reshape(heads, batch, -1)
    return scores[:, :, length - 1 : -1].reshape(heads, batch, length, -1)[..., :length]


class Layer(nn.Module):
    # The pretrained projections of each distance, as heads x width x distance, scaled. They are never trained.
    for_queries: Tensor
    for_keys: Tensor

    def __init__(self, model: Pretrained, number: int, distances: Tensor) -> None:
        super().__init__()
        name, self.heads = f"deberta.encoder.layer.{number}", model.config["num_attention_heads"]
        self.scale = (3 * model.config["hidden_size"] / self.heads) ** -0.5
        self.parts = nn.ModuleList(model.linear(f"{name}.{part}") for part in LINEAR_PARTS)
        self.after_attention = model.norm(f"{name}.attention.output.LayerNorm")
        self.after_mixing = model.norm(f"{name}.output.LayerNorm")
        tables = {"for_queries": self.parts[1](distances).flip(0), "for_keys": self.parts[0](distances)}
        for role, table in tables.items():
            by_head = table.unflatten(1, (self.heads, -1)).permute(1, 2, 0).contiguous()
            self.register_buffer(role, by_head * self.scale, persistent=False)

    def forward(self, states: Tensor, mask: Tensor, rows: Tensor) -> Tensor:
        """`rows` is where the tables hold each of the 2 * length distances from 1 - length upwards."""
        *projections, merge, widen, narrow = self.parts
        query, key, value = (
            project(states).unflatten(2, (self.heads, -1)).permute(2, 0, 1, 3).contiguous() for project in projections
        )
        scores = _by_distance(query, self.for_queries.index_select(2, rows)) + mask.to(query.dtype)
        scores = scores + _by_distance(key, self.for_keys.index_select(2, rows)).transpose(2, 3)
        with sdpa_kernel(_ATTENTION):
            context = functional.scaled_dot_product_attention(query, key, value, scores, scale=self.scale)
        states = self.after_attention(states + merge(context.permute(1, 2, 0, 3).flatten(2)))
        return self.after_mixing(states + narrow(functional.gelu(widen(states))))


def distance_rows(tokens: Tensor, reach: int) -> Tensor:
    length = tokens.shape[1]
    return torch.arange(1 - length, length + 1, device=tokens.device).clamp(-reach, reach) + reach
