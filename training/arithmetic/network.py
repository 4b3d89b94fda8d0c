"""The encoder in torch: a pretrained six-layer BERT with marks added to its input, and two scoring heads."""

import re
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

from solver.neural import encoder
from training.arithmetic import objective

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"  # Apache 2.0
WIDTH, HEADS, LAYERS, HEAD_WIDTH = 384, 12, 6, 256
_SPECIAL = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")
_KEPT = re.compile(r"(##)?([a-z]+|[!-~])")  # no amount reaches the network, so it needs no pieces for numbers
_PARTS = {
    "merge": "attention.output.dense",
    "after_attention": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "after_mixing": "output.LayerNorm",
}


def vocabulary() -> dict[str, int]:
    """The pieces that we keep, each with its row in the pretrained model."""
    pieces = Path(hf_hub_download(PRETRAINED, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    rows = {piece: row for row, piece in enumerate(pieces)}
    return {piece: rows[piece] for piece in (*_SPECIAL, *filter(_KEPT.fullmatch, pieces))}


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.merge = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.after_attention, self.after_mixing = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        query, key, value = self.attend(states).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4).unbind(0)
        weights = (query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5 + padding).softmax(dim=-1)
        states = self.after_attention(states + self.merge((weights @ value).transpose(1, 2).flatten(2)))
        return self.after_mixing(states + self.narrow(nn.functional.gelu(self.widen(states))))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        stored = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        pieces, positions, types = (
            stored[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        # Frozen, so that words that the training problems lack stay comparable with those that they have.
        self.pieces = nn.Embedding.from_pretrained(pieces[list(vocabulary().values())], freeze=True)
        self.positions = nn.Parameter(positions[: encoder.POSITIONS].clone())
        self.marks = nn.Embedding.from_pretrained(types.repeat_interleave(encoder.MARKS, dim=0), freeze=False)
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        weights = {}
        for kind in ("weight", "bias"):
            weights[f"norm.{kind}"] = stored[f"embeddings.LayerNorm.{kind}"]
            for layer in range(LAYERS):
                thirds = [
                    stored[f"encoder.layer.{layer}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")
                ]
                weights[f"layers.{layer}.attend.{kind}"] = torch.cat(thirds)
                weights |= {
                    f"layers.{layer}.{ours}.{kind}": stored[f"encoder.layer.{layer}.{theirs}.{kind}"]
                    for ours, theirs in _PARTS.items()
                }
        self.load_state_dict(weights, strict=False)
        self.own, self.context = nn.Linear(WIDTH, HEAD_WIDTH), nn.Linear(2 * WIDTH, 2 * HEAD_WIDTH)
        self.formulas, self.slots = objective.formula_layer(HEAD_WIDTH), objective.slot_layer(HEAD_WIDTH)

    def forward(self, pieces: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        """Each problem's formula scores, and each piece's slot scores, of which only the operands' mean anything."""
        states = self.norm(self.pieces(pieces) + self.marks(marks) + self.positions[: pieces.shape[1]])
        padding = (pieces == encoder.PAD).to(states.dtype)[:, None, None] * -1e4
        for layer in self.layers:
            states = layer(states, padding)
        asked = (states * (marks == encoder.MARKS + encoder.QUESTION)[..., None]).sum(dim=1)
        context = self.context(torch.cat([states[:, 0], asked], dim=1))
        whole, shared = context[:, :HEAD_WIDTH], context[:, None, HEAD_WIDTH:]
        return self.formulas(nn.functional.gelu(whole)), self.slots(nn.functional.gelu(self.own(states) + shared))
