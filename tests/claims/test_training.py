"""The stored trees score as the library that grew them does."""

import numpy as np
import pytest


@pytest.mark.heavy
def test_a_stored_forest_matches_lightgbm(tmp_path):
    import lightgbm

    from solver.symbolic.claims.scorer import Scorer
    from training.claims.learning import forest_of

    inputs = np.random.default_rng(0).random((300, 4))
    labels = (inputs[:, 0] > 0.5).astype(int) + (inputs[:, 1] > 0.6)
    options = {"objective": "multiclass", "num_class": 3, "num_leaves": 6, "verbose": -1, "num_threads": 1}
    booster = lightgbm.train(options, lightgbm.Dataset(inputs, labels), 10)
    Scorer(list("abcd"), np.zeros((21, 3)), forest_of(booster)).save(tmp_path / "scorer.json")
    forest = Scorer.load(tmp_path / "scorer.json").forest
    np.testing.assert_allclose(forest.logits(inputs), booster.predict(inputs, raw_score=True), atol=1e-3)
