"""Compares the survey's number representations as inputs of the weigher: `python -m training.claims.representations`.

Thawani et al. (NAACL 2021) describe them. It reads the examples in the work folder of a rebuild.
"""

import argparse
import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from solver.symbolic.choosers.candidates import weighing
from training.claims import fit_weigher
from training.claims.cases import Example

_LEAST, _MOST = -3, 12  # exponents
_DICE_WIDTH = 8
_SEEDS = (0, 1)
_ONE_IN = 6  # of the examples that are fitted on, to keep the runs short


def _logarithms(sizes: np.ndarray) -> np.ndarray:
    return np.clip(np.log10(np.abs(sizes) + 1e-9), _LEAST, _MOST)


def _exponents(sizes: np.ndarray) -> np.ndarray:
    return np.eye(_MOST - _LEAST + 1)[np.floor(_logarithms(sizes)).astype(int) - _LEAST]


def _dice(sizes: np.ndarray) -> np.ndarray:
    """Sundararaman et al. (2020): a point on the sphere whose angle grows with the value, here on a log scale."""
    angle = ((_logarithms(sizes) - _LEAST) / (_MOST - _LEAST) * np.pi)[:, None]
    return np.sin(angle) ** np.arange(_DICE_WIDTH) * np.where(
        np.arange(_DICE_WIDTH) < _DICE_WIDTH - 1, np.cos(angle), 1
    )


REPRESENTATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "none": lambda sizes: np.zeros((len(sizes), 0)),
    "exponent embedding": _exponents,
    "log value": lambda sizes: _logarithms(sizes)[:, None] / 4,
    "DICE": _dice,
}


def _with(example: Example, represent: Callable[[np.ndarray], np.ndarray]) -> Example:
    """Each option gets its own value, and the claimed one."""
    options = []
    for rows, sizes in zip(example.options, example.sizes, strict=True):
        own = represent(sizes)
        options.append(np.hstack([rows, own, np.broadcast_to(own[-1], own.shape)]).astype(np.float16))
    return example._replace(options=options)


class _Predicting(fit_weigher.Weigher):
    """Also predicts the claimed figure's exponent, which is no input, from the option that it points at."""

    def __init__(self) -> None:
        super().__init__(len(weighing.OPTION_FEATURES))
        self.exponent = nn.Linear(fit_weigher.SECOND_WIDTH, _MOST - _LEAST + 1)

    def further_loss(self, examples: list[Example], batch: fit_weigher.Batch, pointers: Tensor) -> Tensor:
        hidden = (pointers.exp()[..., None] * self.second(self.first(batch.options).relu()).relu()).sum(1)
        claimed = np.array([sizes[-1] for example in examples for sizes in example.sizes])
        return 0.2 * nn.functional.cross_entropy(self.exponent(hidden), torch.from_numpy(_exponents(claimed).argmax(1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/claims"))
    every = pickle.loads((parser.parse_args().work / "cases.pickle").read_bytes())
    kept = [one for at, one in enumerate(every) if one.row.is_held_out or at % _ONE_IN == 0]
    torch.set_num_threads(1)
    for name in (*REPRESENTATIONS, "hidden exponent as a second loss"):
        examples = [_with(one, REPRESENTATIONS.get(name, REPRESENTATIONS["none"])) for one in kept]
        width = next(one.options[0].shape[1] for one in examples if one.options)
        held_out = fit_weigher.Batch.of([one for one in examples if one.row.is_held_out])
        scores = []
        for seed in _SEEDS:
            torch.manual_seed(seed)
            network = fit_weigher.Weigher(width) if name in REPRESENTATIONS else _Predicting()
            logits, _ = fit_weigher.train(examples, seed, network)(held_out)
            scores.append(f"{fit_weigher.is_right(logits, held_out.labels).float().mean():.3f}")
        print(f"{name}: {', '.join(scores)} on {len(held_out.labels)} held-out statements", flush=True)


if __name__ == "__main__":
    main()
