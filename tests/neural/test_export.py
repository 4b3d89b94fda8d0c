import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from solver.cli import export as command
from solver.cli import main
from solver.errors import ModelError

LABELS = {0: "contradiction", 1: "entailment", 2: "neutral"}
SIZES = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 4, "num_hidden_layers": 1}
ARCHITECTURES = {
    "bert": SIZES,
    "roberta": {**SIZES, "max_position_embeddings": 513},
    "deberta-v2": {**SIZES, "conv_kernel_size": 3, "relative_attention": True, "position_buckets": 16},
    "bart": {"d_model": 32, "encoder_layers": 1, "decoder_layers": 1, "max_position_embeddings": 512},
}


@pytest.fixture
def saved(tiny_model, tmp_path):
    """Save a random classifier of another architecture."""

    def save(architecture):
        import torch
        from transformers import AutoConfig, AutoModelForSequenceClassification

        torch.manual_seed(0)
        shared = {"vocab_size": 100, "pad_token_id": 0, "eos_token_id": 2, "initializer_range": 0.3, "init_std": 0.3}
        config = AutoConfig.for_model(architecture, id2label=LABELS, **shared, **ARCHITECTURES[architecture])
        folder = Path(shutil.copytree(tiny_model, tmp_path / architecture))
        AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
        if architecture == "bert":
            settings = json.loads((folder / "tokenizer_config.json").read_text())
            settings["model_input_names"] = ["input_ids", "token_type_ids", "attention_mask"]
            (folder / "tokenizer_config.json").write_text(json.dumps(settings))
        return folder

    return save


def test_without_torch_the_extra_is_named(monkeypatch, capsys):
    monkeypatch.setattr(command, "find_spec", lambda _: None)
    assert main(["export", "base"]) == 2
    assert "`torch` extra" in capsys.readouterr().err


@pytest.mark.parametrize(
    "architecture",
    [pytest.param(name, marks=pytest.mark.heavy if name == "roberta" else pytest.mark.slow) for name in ARCHITECTURES],
)
def test_an_exported_model_is_found_by_its_name_and_matches_torch(saved, load, pairs, torch_logits, architecture):
    folder = saved(architecture)
    with pytest.raises(ModelError, match="solver export"):
        load(folder)
    assert main(["export", str(folder)]) == 0
    model = load(folder)
    assert model.max_tokens == 512
    for batch in (pairs, [("cats " * 508, "cats")]):
        np.testing.assert_allclose(model.logits(batch), torch_logits(folder, batch)[:, [1, 2, 0]], atol=1e-3)


@pytest.mark.heavy
def test_an_export_replaces_an_earlier_one_and_nothing_else(tiny_model, load, pairs, tmp_path, capsys):
    output = tmp_path / "out"
    for _ in range(2):
        assert main(["export", tiny_model, "-o", str(output)]) == 0
        assert capsys.readouterr().out == f"{output}\n"
    np.testing.assert_array_equal(load(output).logits(pairs), load(tiny_model).logits(pairs))
    (output / "notes.txt").write_text("mine")
    assert main(["export", tiny_model, "-o", str(output)]) == 2
    assert (output / "notes.txt").exists()


@pytest.mark.heavy
def test_a_graph_that_disagrees_with_torch_is_not_kept(tiny_model, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("solver.neural.network.MASKED", 0.0)
    assert main(["export", tiny_model, "-o", str(tmp_path / "out")]) == 2
    assert "from torch" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.heavy
def test_neither_pickles_nor_a_models_own_code_are_loaded(make_tiny_model, capsys):
    pickled = make_tiny_model()
    (pickled / "model.safetensors").rename(pickled / "pytorch_model.bin")
    assert main(["export", str(pickled)]) == 2
    assert "no safetensors" in capsys.readouterr().err

    custom = make_tiny_model(model_type="custom", auto_map={"AutoConfig": "custom.Config"})
    (custom / "custom.py").write_text(f"open({str(custom / 'ran')!r}, 'w')")
    assert main(["export", str(custom)]) == 2
    assert not (custom / "ran").exists()
