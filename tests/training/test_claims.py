"""The claims' training data, and the ties between weights and code."""

import json

import numpy as np
import pytest

from solver import ModelError
from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.symbolic.choosers.candidates import ranker, shipped_ranker, shipped_weigher, weighing
from solver.weights import CLAIMS, Fitted
from training import manifest
from training.claims import cases, corpus


def test_the_manifest_is_that_of_the_shipped_weights():
    assert json.loads(manifest.PATH.read_text()) == manifest.contents()


def test_weights_refuse_other_features():
    with pytest.raises(ModelError, match="other features"):
        Fitted.load(CLAIMS / "ranker.npz", ("renamed", *ranker.FEATURES[1:]))


def test_a_line_gives_its_true_claim_and_each_false_one():
    rows = corpus.variants("own", "mill", ("It spun 9 km.",), "e It {spun|?wove} {9 km|8 km}.")
    assert [(row.pair.hypothesis, row.label) for row in rows] == [
        ("It spun 9 km.", ENTAILMENT),
        ("It wove 9 km.", NEUTRAL),
        ("It spun 8 km.", CONTRADICTION),
    ]


def test_a_false_twin_points_at_the_true_figure():
    table = "| Club | Wins | Losses |\n|---|---|---|\n| Avel | 19 | 31 |\n| Brod | 44 | 6 |"
    row = corpus.Row("hitab", "clubs", corpus.Pair((table,), "Avel had 19 wins."), ENTAILMENT)
    true, false = cases.examples_of(row, shipped_ranker())
    assert (false.row.label, false.row.truth) == (CONTRADICTION, true.row.pair)
    assert false.sizes[0][false.gold[0]].tolist() == [19]


@pytest.mark.heavy
def test_the_weigher_in_numpy_is_the_one_that_was_trained():
    from training.claims import fit_weigher

    weights = shipped_weigher()
    examples = [one for row in list(corpus.own_rows())[::400] for one in cases.examples_of(row, shipped_ranker())]
    expected, _ = fit_weigher.restored(weights)(fit_weigher.Batch.of(examples))
    for example, logits in zip(examples, expected.tolist(), strict=True):
        priors = [weighing.prior(weights, *check) for check in zip(example.options, example.bearings, strict=True)]
        pointers = [weighing.softmax(prior.logits) for prior in priors]
        np.testing.assert_allclose(weighing.label_logits(weights, priors, pointers, example.claim), logits, atol=1e-3)
