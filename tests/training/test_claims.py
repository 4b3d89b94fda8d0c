"""The claims' training data, and the ties between weights and code."""

import json
import random

import numpy as np
import pytest

from solver import ModelError
from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.symbolic.choosers.candidates import ranker, shipped_ranker, shipped_weigher, weighing
from solver.weights import CLAIMS, Fitted
from training import manifest
from training.claims import cases, corpus, swaps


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


def test_a_whole_answer_gives_each_statement_and_the_one_that_a_choice_changes():
    rows = corpus.variants("own", "mill", ("",), r"e - Yarn rose {9%|8%}.\n- Cloth fell {4%|5%}.")
    assert [(row.pair.hypothesis, row.label) for row in rows] == [
        ("Yarn rose 9%.", ENTAILMENT),
        ("Cloth fell 4%.", ENTAILMENT),
        ("Yarn rose 8%.", CONTRADICTION),
        ("Cloth fell 5%.", CONTRADICTION),
    ]


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("| Club | Wins |\n|---|---|\n| Brod | 44 |\n", "| Avel | 19 |\n", "| Cusk | 7 |"),
        ("Brod had 44 wins. ", "Avel had 19 wins.", " Cusk had 7 wins."),
    ],
)
def test_a_statement_is_neutral_without_its_sentence_or_row(before, line, after):
    row = corpus.Row("own", "clubs", corpus.Pair((before + line + after,), "Avel won 19 games."), ENTAILMENT)
    neutral = swaps.bereft(row, cases.case_of(row.pair, shipped_ranker()), random.Random(0))
    assert (neutral.pair.passages, neutral.label) == ((before + after,), NEUTRAL)


def test_a_false_twin_points_at_the_true_figure():
    table = "| Club | Wins | Losses |\n|---|---|---|\n| Avel | 19 | 31 |\n| Brod | 44 | 6 |"
    row = corpus.Row("hitab", "clubs", corpus.Pair((table,), "Avel had 19 wins."), ENTAILMENT)
    true, false = cases.examples_of(row, shipped_ranker())
    assert (false.row.label, false.row.truth) == (CONTRADICTION, true.row.pair)
    assert false.sizes[0][false.gold[0] > 0].tolist() == [19]


@pytest.mark.heavy
def test_the_adapters_gradients_are_those_of_autograd(monkeypatch):
    import torch

    from training.claims import network

    monkeypatch.setattr(network, "FLOAT", torch.float32)
    torch.manual_seed(0)
    weight, bias, rows = torch.randn(5, 7), torch.randn(5), torch.randn(2, 3, 7, requires_grad=True)
    part = network.Adapter(weight, bias, is_frozen=False)
    torch.nn.init.normal_(part.up)
    results = part(rows), rows @ (weight.T + part.down @ part.up) + bias
    written, derived = (torch.autograd.grad(one.square().sum(), (rows, part.down, part.up)) for one in results)
    torch.testing.assert_close(written, derived, rtol=1e-4, atol=1e-3)


@pytest.mark.heavy
def test_the_weigher_in_numpy_is_the_one_that_was_trained():
    from training.claims import fit_weigher

    weights = shipped_weigher()
    examples = [one for row in list(corpus.own_rows())[::900] for one in cases.examples_of(row, shipped_ranker())]
    expected, _ = fit_weigher.restored(weights)(fit_weigher.Batch.of(examples))
    for example, logits in zip(examples, expected.tolist(), strict=True):
        priors = [weighing.prior(weights, *check) for check in zip(example.options, example.bearings, strict=True)]
        pointers = [weighing.softmax(prior.logits) for prior in priors]
        np.testing.assert_allclose(weighing.label_logits(weights, priors, pointers, example.claim), logits, atol=1e-3)
