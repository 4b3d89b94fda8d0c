import pytest

from solver.neural.model import load_model
from solver.settings import Settings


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
