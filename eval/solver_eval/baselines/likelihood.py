"""A local language model as a baseline: the label is the answer word that it finds likeliest."""

from collections.abc import Sequence
from typing import Any

from solver.errors import DeviceError, ModelError
from solver.neural.sources import Source
from solver_eval.baselines.prompts import PROMPTS
from solver_eval.examples import Example
from solver_eval.predictions import Prediction

_DTYPES = {"auto": "auto", "fp32": "float32", "fp16": "float16"}  # auto is the checkpoint's own
_PRECISIONS = {"torch.float32": "fp32", "torch.float16": "fp16", "torch.bfloat16": "bf16"}


class LanguageModel:
    """A causal or sequence-to-sequence model of the hub or a folder, run with torch."""

    batch_size = 8

    def __init__(self, name: str, prompt: str = "passage", device: str = "auto", precision: str = "auto") -> None:
        if precision not in _DTYPES:
            raise ModelError(f"a language model runs at precision {', '.join(_DTYPES)}, not {precision}")
        self._prompt = PROMPTS[prompt]
        self._tokenizer, self._model = _load(name, device, _DTYPES[precision])
        self._seq2seq = self._model.config.is_encoder_decoder
        # A causal model continues the prompt, so its answer starts with a space.
        words = [word if self._seq2seq else f" {word}" for word in self._prompt.answers]
        self._answers: list[list[int]] = self._tokenizer(words, add_special_tokens=False)["input_ids"]
        self.signature = {
            "baseline": "llm",
            "model": name,
            "precision": _PRECISIONS.get(str(self._model.dtype), str(self._model.dtype)),
            "prompt": prompt,
        }

    def predict(self, examples: Sequence[Example]) -> list[Prediction]:
        texts = [self._prompt.fill(example.premise_text, example.hypothesis) for example in examples]
        return [self._choose(tokens) for tokens in self._tokenizer(texts, verbose=False)["input_ids"]]

    def _choose(self, prompt: list[int]) -> Prediction:
        import torch

        limit = getattr(self._model.config, "max_position_embeddings", None) or self._tokenizer.model_max_length
        if len(prompt) + max(map(len, self._answers)) - 1 > limit:
            return Prediction(None, note=f"the prompt has {len(prompt)} tokens, and the model takes {limit}")
        # The pass for the longest answer also scores each answer that leaves it only at its last token: usually all.
        passes: dict[tuple[int, ...], Any] = {}
        scores = [0.0] * len(self._answers)
        for index, answer in sorted(enumerate(self._answers), key=lambda item: -len(item[1])):
            stem = tuple(answer[:-1])
            steps = next((steps for seen, steps in passes.items() if seen[: len(stem)] == stem), None)
            if steps is None:
                with torch.inference_mode():
                    steps = passes[stem] = self._logits(prompt, list(stem)).float().log_softmax(-1)
            scores[index] = sum(steps[position, token].item() for position, token in enumerate(answer))
        return Prediction.from_probabilities(torch.tensor(scores).softmax(0).tolist())

    def _logits(self, prompt: list[int], stem: list[int]) -> Any:
        """The logits of each token of `stem`, and of the one after it."""
        import torch

        def row(tokens: list[int]) -> Any:
            return torch.tensor([tokens], device=self._model.device)

        if self._seq2seq:
            start = self._model.generation_config.decoder_start_token_id
            return self._model(input_ids=row(prompt), decoder_input_ids=row([start, *stem])).logits[0]
        steps = len(stem) + 1
        return self._model(input_ids=row(prompt + stem), logits_to_keep=steps).logits[0, -steps:]


def _load(name: str, device: str, dtype: str) -> tuple[Any, Any]:
    try:
        import torch
        import transformers
    except ImportError as error:
        raise ModelError("a local language model needs torch: install solver with its `torch` extra") from error
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() else "cpu"
    elif device != "cpu" and int(device.partition(":")[2] or 0) >= torch.cuda.device_count():
        raise DeviceError(f"device {device} was asked for, but torch finds {torch.cuda.device_count()} working GPUs")
    source = Source.of(name)
    options: dict[str, Any] = {"trust_remote_code": False, **source.hub_options()}
    try:
        config = transformers.AutoConfig.from_pretrained(source.name, **options)
        kind = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
        model: Any = kind.from_pretrained(source.name, dtype=dtype, **options)
        tokenizer = transformers.AutoTokenizer.from_pretrained(source.name, **options)
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot load {name} as a language model: {error}") from error
    return tokenizer, model.to(device).eval()
