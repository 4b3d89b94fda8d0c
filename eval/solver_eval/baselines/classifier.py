"""An NLI classifier on its own as a baseline, run with ONNX Runtime."""

from collections.abc import Sequence

import numpy as np

from solver.errors import LimitError
from solver.neural.model import load_model
from solver.settings import Settings
from solver_eval.examples import Example
from solver_eval.predictions import Prediction


class Classifier:
    batch_size = 64

    def __init__(self, name: str, device: str = "auto", precision: str = "auto") -> None:
        self._model = load_model(Settings(model=name, device=device, precision=precision))
        self.signature = {"baseline": "nli", "model": self._model.name, "precision": self._model.precision}

    def predict(self, examples: Sequence[Example]) -> list[Prediction]:
        try:
            logits = self._model.logits([(example.premise_text, example.hypothesis) for example in examples])
        except LimitError as error:
            if len(examples) == 1:
                return [Prediction(None, note=str(error))]
            return [prediction for example in examples for prediction in self.predict([example])]
        probabilities = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        return [Prediction.from_probabilities(row) for row in probabilities.tolist()]
