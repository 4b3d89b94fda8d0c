import numpy as np
import pytest
from safetensors.numpy import load_file

from solver.neural.marks import MARKS
from solver.neural.model import load_model
from solver.neural.parameters import LINEAR_PARTS
from solver.settings import Settings
from solver.weights import Fitted


@pytest.fixture
def pairs():
    """Of unlike lengths, so that a batch is padded, and one long enough for the far position buckets."""
    return [
        ("The pier is 2 km long.", "The pier is 2,000 m long."),
        ("Ann has 3 cats.", "Ann has more than 5 cats."),
        ("It is not.", "It is."),
        ("The pier is about 12 km long, and has at least 345 cats. " * 9, "The pier has 300 cats."),
    ]


@pytest.fixture
def load():
    return lambda model, **options: load_model(Settings(model=str(model), **{"device": "cpu", **options}))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache."""
    monkeypatch.setenv("SOLVER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def adapt(monkeypatch):
    """Ship random adapters for a tiny model in place of those for `base`, and return them."""

    def ship(model, layers=(0, 1), seed=0):
        stored, random = load_file(f"{model}/model.safetensors"), np.random.default_rng(seed)
        last_norm = stored["deberta.encoder.layer.1.output.LayerNorm.bias"]
        shapes = {"marks.weight": (MARKS, len(last_norm)), "pointer": (len(last_norm), 10)}
        for layer in layers:
            for part, name in enumerate(LINEAR_PARTS):
                outputs, inputs = stored[f"deberta.encoder.layer.{layer}.{name}.weight"].shape
                shapes[f"layers.{layer}.parts.{part}.down"] = inputs, 3
                shapes[f"layers.{layer}.parts.{part}.up"] = 3, outputs
        weights = Fitted({name: random.normal(0, 0.15, shape).astype(np.float32) for name, shape in shapes.items()})
        weights |= {"shares": np.ones(2), "offsets": np.zeros(3)}
        weights["fingerprint"] = np.concatenate([stored["classifier.bias"], last_norm]).astype(np.float32)
        monkeypatch.setattr("solver.neural.checker.shipped_adapters", lambda: weights)
        return weights

    return ship


@pytest.fixture
def torch_logits():
    """What transformers gives for each pair on its own, in the model's own label order."""

    def compute(model, pairs):
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(model)
        network = AutoModelForSequenceClassification.from_pretrained(model, dtype=torch.float32)
        with torch.no_grad():
            return torch.cat([network(**tokenizer(*pair, return_tensors="pt")).logits for pair in pairs]).numpy()

    return compute
