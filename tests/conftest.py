"""Fixtures for the whole suite: a cache of its own, and a tiny random DeBERTa that needs no network and no torch."""

import json
import os
import string

import numpy as np
import pytest

import solver.neural  # noqa: F401  (turns ONNX Runtime's usage reports off before any test imports it)

TINY_CONFIG = {
    "architectures": ["DebertaV2ForSequenceClassification"],
    "model_type": "deberta-v2",
    "hidden_size": 32,
    "pooler_hidden_size": 32,
    "intermediate_size": 128,
    "num_attention_heads": 4,
    "num_hidden_layers": 2,
    "max_position_embeddings": 512,
    "position_buckets": 16,
    "position_biased_input": False,
    "relative_attention": True,
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "pos_att_type": ["p2c", "c2p"],
    "id2label": {"0": "entailment", "1": "neutral", "2": "contradiction"},
}
TINY_TOKENIZER_CONFIG = {"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "[PAD]"}
TINY_WORDS = "the a an of in and is are was has have had not more less than about at least km m cats pier long"
TINY_VOCABULARY = dict.fromkeys(
    ["[PAD]", "[CLS]", "[SEP]", "[UNK]", *TINY_WORDS.split(), *string.digits, *string.punctuation]
)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the tests out of the user's cache, unless SOLVER_CACHE names one."""
    with pytest.MonkeyPatch.context() as patch:
        if not os.environ.get("SOLVER_CACHE"):
            patch.setenv("SOLVER_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def make_tiny_model(tmp_path_factory):
    """Make a folder as transformers would save it. Keywords override the configuration."""
    from safetensors.numpy import save_file

    def make(seed=0, dtype=np.float32, **changes):
        folder = tmp_path_factory.mktemp("tiny")
        config = {**TINY_CONFIG, "vocab_size": len(TINY_VOCABULARY), **changes}
        (folder / "config.json").write_text(json.dumps(config))
        weights = {name: array.astype(dtype) for name, array in tiny_weights(config, seed).items()}
        save_file(weights, folder / "model.safetensors", metadata={"format": "pt"})
        tiny_tokenizer().save(str(folder / "tokenizer.json"))
        (folder / "tokenizer_config.json").write_text(json.dumps(TINY_TOKENIZER_CONFIG))
        return folder

    return make


@pytest.fixture(scope="session")
def tiny_model(make_tiny_model):
    """A value for `--model` or `Solver(model=...)`. Its verdicts mean nothing, but they are repeatable."""
    return str(make_tiny_model())


def tiny_tokenizer():
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(TINY_VOCABULARY)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.BertPreTokenizer(), pre_tokenizers.Digits(individual_digits=True)]
    )
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]", pair="[CLS] $A [SEP] $B:1 [SEP]:1", special_tokens=[("[CLS]", 1), ("[SEP]", 2)]
    )
    return tokenizer


def tiny_weights(config, seed):
    # RandomState's stream is frozen, so the logits that the tests record stay right.
    random = np.random.RandomState(seed)
    width, inner = config["hidden_size"], config["intermediate_size"]
    shapes = {
        "deberta.embeddings.LayerNorm": (width,),
        "deberta.encoder.LayerNorm": (width,),
        "pooler.dense": (width, width),
        "classifier": (len(config["id2label"]), width),
    }
    for number in range(config["num_hidden_layers"]):
        layer = f"deberta.encoder.layer.{number}"
        shapes |= {f"{layer}.attention.self.{role}_proj": (width, width) for role in ("query", "key", "value")}
        shapes |= {f"{layer}.attention.output.dense": (width, width), f"{layer}.attention.output.LayerNorm": (width,)}
        shapes |= {f"{layer}.intermediate.dense": (inner, width), f"{layer}.output.dense": (width, inner)}
        shapes |= {f"{layer}.output.LayerNorm": (width,)}
    span = config["position_buckets"] if config["position_buckets"] > 0 else config["max_position_embeddings"]
    weights = {
        "deberta.embeddings.word_embeddings.weight": random.normal(size=(config["vocab_size"], width)),
        "deberta.encoder.rel_embeddings.weight": random.normal(size=(2 * span, width)),
    }
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = random.normal(len(shape) == 1, shape[-1] ** -0.5, shape)
        weights[f"{name}.bias"] = random.normal(0, 0.1, shape[0])
    return weights
