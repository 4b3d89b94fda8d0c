"""Every fitted file that ships."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from solver.errors import ModelError

if TYPE_CHECKING:
    import numpy as np

WORD_PROBLEMS = Path(__file__).parent / "word_problems"
CLAIMS = Path(__file__).parent / "claims"
FORMAT = 1


class Fitted(dict[str, "np.ndarray"]):
    """A small network's arrays, under the names that torch gives them."""

    def __init__(self, arrays: Mapping[str, "np.ndarray"], vocabulary: Sequence[str] = ()) -> None:
        super().__init__(arrays)
        self.vocabulary = {word: at for at, word in enumerate(vocabulary)}

    @classmethod
    def load(cls, path: Path, features: Sequence[str]) -> "Fitted":
        """Refuses weights that were fitted on other features, which would run and give nonsense."""
        import numpy as np

        with np.load(path) as stored:
            about = json.loads(stored["about"].item())
            if about["format"] != FORMAT or about["features"] != list(features):
                raise ModelError(f"{path.name} was fitted on other features than this code gives: rebuild the weights.")
            return cls(
                {name: stored[name].astype(np.float32) for name in stored if name != "about"}, about["vocabulary"]
            )

    def save(self, path: Path, features: Sequence[str]) -> None:
        import numpy as np

        about = json.dumps({"format": FORMAT, "features": list(features), "vocabulary": list(self.vocabulary)})
        arrays = {name: array.astype(np.float16) for name, array in self.items()}
        np.savez_compressed(path, allow_pickle=False, about=np.array(about.encode()), **arrays)

    def linear(self, name: str, values: "np.ndarray") -> "np.ndarray":
        return values @ self[f"{name}.weight"].T + self[f"{name}.bias"]

    @cached_property
    def by_input(self) -> dict[str, "np.ndarray"]:
        """Each layer's weights with a row for each input, as a kernel takes them."""
        return {name.removesuffix(".weight"): array.T.copy() for name, array in self.items() if array.ndim == 2}
