"""Fits the weights of an alignment's signals, a scorer, and a temperature."""

from collections.abc import Mapping, Sequence
from typing import Any

import lightgbm
import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.symbolic.claims.alignment import Signals
from solver.symbolic.claims.checks import SHORTLIST, Case
from solver.symbolic.claims.scorer import Forest, Scorer, crossed, softmax, tabulate

# What each signal is worth before any data is seen. Fitting starts here, and is pulled back towards here.
PRIOR = Signals(
    cover=4, missed=-0.5, word_elsewhere=-2, name_elsewhere=-1, same_figure=1,
    own_cover=1.5, same_noun=1.5, other_noun=-1.5, owner_missed=-1.5, other_owner=-1,
    same_period=1, other_period=-3, unknown_period=-0.5, other_reference=-2, level_for_change=-4, same_stage=2,
    other_stage=-2, same_status=1.5, forecast_for_actual=-2, actual_for_forecast=-1.5, other_polarity=-1.5,
    other_family=-2, same_scale=1, other_scale=-2, whole_for_part=-1, implied=-0.5, asked=2.5, unasked=-0.3, duration=1,
    distance=-1, nothing=1, nothing_for_new_words=3, nothing_for_new_name=1, nothing_for_time=0.5, nothing_for_rank=1,
)  # fmt: skip
_PULL = 1.5
_NOISE = 0.03  # the chance of each label for reasons that have nothing to do with figures

_LOOSENESS = 0.3
_ROUNDS = 120
_BOOSTING = {
    "objective": "multiclass",
    "num_class": 3,
    "num_leaves": 8,
    "learning_rate": 0.075,
    "feature_fraction": 0.4,
    "min_data_in_leaf": 20,
    "lambda_l2": 3,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}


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

    optimiser = torch.optim.LBFGS([fitted], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        odds = torch.einsum("cs,csl->cl", (inputs @ fitted + absent).softmax(1), outcomes)
        entailed, unrefuted = product(odds[:, ENTAILMENT]), product(1 - odds[:, CONTRADICTION])
        chances = torch.stack([entailed, unrefuted - entailed, 1 - unrefuted], 1)[range(len(cases)), list(labels)]
        value = -(counts * (chances + _NOISE).log()).sum() + _PULL * (fitted - prior).square().sum()
        value.backward()
        return value

    optimiser.step(loss)
    return Signals(*(round(value, 2) for value in fitted.tolist()))


def fit_scorer(
    rows: Sequence[Mapping[str, float]], labels: Sequence[int], weights: Sequence[float], trees: bool, seed: int
) -> Scorer:
    features = sorted({name for row in rows for name in row})
    inputs = tabulate(rows, features)
    regression = LogisticRegression(C=_LOOSENESS, max_iter=500, tol=1e-3)
    regression.fit(crossed(inputs, features)[:, :-1], labels, weights)
    linear = np.vstack([regression.coef_.T, regression.intercept_])
    if not trees:
        return Scorer(features, linear)
    booster = lightgbm.train(_BOOSTING | {"seed": seed}, lightgbm.Dataset(inputs, labels, weight=weights), _ROUNDS)
    return Scorer(features, linear, forest_of(booster))


def forest_of(booster: lightgbm.Booster) -> Forest:
    nodes: list[tuple[int, float, int, int]] = []

    def add(node: dict[str, Any]) -> int:
        if "leaf_value" in node:
            nodes.append((0, node["leaf_value"], len(nodes), len(nodes)))
        else:
            left, right = add(node["left_child"]), add(node["right_child"])
            nodes.append((node["split_feature"], node["threshold"], left, right))
        return len(nodes) - 1

    roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    return Forest(np.array(roots), *map(np.array, zip(*nodes, strict=True)))


def fit_temperature(probabilities: np.ndarray, labels: Sequence[int]) -> float:
    def loss(temperature: float) -> float:
        return -np.log(softmax(np.log(probabilities) / temperature)[range(len(labels)), labels]).sum()

    return min((tenths / 10 for tenths in range(5, 41)), key=loss)
