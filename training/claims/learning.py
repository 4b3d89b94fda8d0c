"""The two optimisers: one for the weights of an alignment's signals, and one for a scorer."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.symbolic.claims.alignment import Signals
from solver.symbolic.claims.checks import SHORTLIST, Case
from solver.symbolic.claims.scorer import Scorer, tabulate

# What each signal is worth before any data is seen. Fitting starts here, and is pulled back towards here.
PRIOR = Signals(
    cover=6, missed=-1, own_cover=1.5, same_noun=1.5, other_noun=-1.5, owner_missed=-1.5, other_owner=-1,
    same_period=1, other_period=-3, unknown_period=-0.5, other_reference=-2, level_for_change=-4, same_stage=2,
    other_stage=-2, same_status=1.5, forecast_for_actual=-2, actual_for_forecast=-1.5, other_polarity=-1.5,
    other_family=-2, same_scale=1, other_scale=-2, whole_for_part=-1, implied=-0.5, asked=2.5, unasked=-0.3,
    distance=-1, nothing=1, nothing_for_new_words=3, nothing_for_new_name=1, nothing_for_time=0.5, nothing_for_rank=1,
)  # fmt: skip
_PULL = 0.5
_NOISE = 0.03  # the chance of each label for reasons that have nothing to do with figures

_UNITS = 8
_MEMBERS = 4


def _minimise(parameters: list[torch.Tensor], loss: Callable[[], torch.Tensor], steps: int) -> None:
    optimiser = torch.optim.LBFGS(parameters, max_iter=steps, history_size=20, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        value = loss()
        value.backward()
        return value

    optimiser.step(step)


def fit_alignment(cases: Sequence[Case], labels: Sequence[int], weights: Sequence[float]) -> Signals:
    """No row says which fact a figure is about, so this maximises the chance of the label over all alignments."""
    checks = [(row, check) for row, case in enumerate(cases) for check in case.checks]
    signals = np.zeros((len(checks), SHORTLIST + 1, len(PRIOR)))
    gives = np.zeros((len(checks), SHORTLIST + 1, 3))
    for at, (_, check) in enumerate(checks):
        options = [(check.nothing, NEUTRAL), *((match.signals, match.label) for match in check.matches)]
        for slot, (its_signals, label) in enumerate(options):
            signals[at, slot], gives[at, slot, label] = its_signals, 1
    inputs, outcomes, rows = torch.tensor(signals), torch.tensor(gives), torch.tensor([row for row, _ in checks])
    absent = (outcomes.sum(2) - 1) * 1e4
    prior = torch.tensor(PRIOR, dtype=torch.float64)
    fitted = prior.clone().requires_grad_()
    counts = torch.tensor([weight * bool(case.checks) for case, weight in zip(cases, weights, strict=True)])

    def product(factors: torch.Tensor) -> torch.Tensor:
        return torch.zeros(len(cases), dtype=torch.float64).index_add(0, rows, (factors + 1e-9).log()).exp()

    def loss() -> torch.Tensor:
        odds = torch.einsum("cs,csl->cl", (inputs @ fitted + absent).softmax(1), outcomes)
        entailed, unrefuted = product(odds[:, ENTAILMENT]), product(1 - odds[:, CONTRADICTION])
        chances = torch.stack([entailed, unrefuted - entailed, 1 - unrefuted], 1)[range(len(cases)), list(labels)]
        return -(counts * (chances + _NOISE).log()).sum() + _PULL * (fitted - prior).square().sum()

    _minimise([fitted], loss, 100)
    return Signals(*(round(value, 2) for value in fitted.tolist()))


def fit_scorer(
    rows: Sequence[Mapping[str, float]],
    labels: Sequence[int],
    weights: Sequence[float],
    start: Mapping[tuple[str, int], float],
    decay: float,
    seed: int,
) -> Scorer:
    """Fit a few small networks and average them into one. Linear weights decay towards `start`, the rest to 0."""
    columns = {name: at for at, name in enumerate(sorted({name for row in rows for name in row}))}
    inputs = torch.tensor(tabulate(rows, columns), dtype=torch.float32)
    targets, counts = torch.tensor(labels), torch.tensor(weights, dtype=torch.float32)
    prior = torch.zeros(len(columns) + 1, 3)
    for (name, label), value in start.items():
        prior[columns[name], label] = value
    generator = torch.Generator().manual_seed(seed)

    def member() -> list[np.ndarray]:
        linear = prior.clone().requires_grad_()
        hidden = (0.3 * torch.randn(len(columns) + 1, _UNITS, generator=generator)).requires_grad_()
        output = (0.3 * torch.randn(_UNITS, 3, generator=generator)).requires_grad_()

        def loss() -> torch.Tensor:
            logits = inputs @ linear + (inputs @ hidden).relu() @ output
            errors = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
            sizes = (linear - prior).square().sum() + hidden.square().sum() + output.square().sum()
            return (counts @ errors + decay * sizes) / len(rows)

        _minimise([linear, hidden, output], loss, 120)
        return [tensor.detach().double().numpy() for tensor in (linear, hidden, output)]

    linears, hiddens, outputs = zip(*(member() for _ in range(_MEMBERS)), strict=True)
    hidden, output = np.hstack(hiddens), np.vstack(outputs) / _MEMBERS
    alive = np.abs(output).max(axis=1) > 0.005
    return Scorer(columns, np.mean(linears, axis=0), hidden[:, alive], output[alive])
