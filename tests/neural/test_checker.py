"""The claim checker: `base` with adapters, or another model as it is."""

import numpy as np
import pytest

from solver import Solver
from solver.neural.checker import Checker
from solver.neural.marks import CLAIMED, FAVOURED, SHARED, Excerpt, Mark, marked
from solver.neural.tokens import Tokens
from solver.settings import Settings

EXCERPT = Excerpt(
    "the pier is 12 m long",
    "a pier has 12 m",
    [Mark(4, 8, SHARED), Mark(12, 16, FAVOURED, 1)],
    [Mark(11, 15, CLAIMED, 1)],
    [11],
    [[12, -1]],
)
YARD = "Tarn Yards launched 14 ferries in 2024, up from 10 in 2023. Its rival Orsa launched 9 ferries in 2024."
CLAIMS = {
    "Tarn put 14 ferries in the water during 2024.": "entailment",
    "Tarn's launches were up 40% in 2024.": "entailment",
    "Orsa launched 14 ferries in 2024.": "contradiction",
    "Tarn's launches fell 40% in 2024.": "contradiction",
    "Tarn employed 14 welders in 2024.": "neutral",
}


def test_marks_fall_on_their_tokens(tiny_model):
    from tokenizers import Tokenizer

    encoding = Tokenizer.from_file(f"{tiny_model}/tokenizer.json").encode(EXCERPT.evidence, EXCERPT.claim)
    tokens = marked(EXCERPT, encoding)
    kinds = [(token, kind) for token, (kind, _) in zip(encoding.tokens, tokens.marks, strict=True) if kind]
    figure = ["1", "2", "m"]
    assert kinds == [("pier", SHARED), *((t, FAVOURED) for t in figure), *((t, CLAIMED) for t in figure)]
    assert (tokens.figures, tokens.options) == ([12], [[4, -1]])


def test_another_model_reads_the_text_and_points_at_nothing(tiny_model):
    checker = Checker(Settings(model=tiny_model))
    [opinion] = checker.read([EXCERPT])
    assert not checker.is_adapted
    assert [nudges.tolist() for nudges in opinion.nudges] == [[0, 0, 0]]


def test_a_claim_too_long_for_the_model_fails_alone(tiny_model):
    pairs = [("The mill is old.", "a cats " * 300), ("The mill is old. " + "中 " * 600, "The pier is long.")]
    too_long, judged = Solver(model=tiny_model).predict(pairs, on_error="record")
    assert "600 tokens" in too_long.error
    assert judged.method == "model"


def test_beside_a_gpu_the_workers_tokenise_and_the_verdicts_are_the_same(tiny_model, adapt, monkeypatch):
    adapt(tiny_model)
    pairs = [(YARD, claim) for claim in (*CLAIMS, "a cats " * 300)]
    nli = Solver(model=tiny_model, precision="fp32", workers=2)
    nli._pipeline._judge.router._checker().is_on_gpu = True
    expected = nli.predict(pairs, on_error="record")
    monkeypatch.delattr(Tokens, "prompt")  # in this process only
    assert nli.predict(pairs, on_error="record") == expected
    assert expected[0].method == "model" and "600 tokens" in expected[-1].error


@pytest.mark.heavy
def test_the_shipped_checker_judges_paraphrases_and_calculations():
    verdicts = Solver().predict([(YARD, claim) for claim in CLAIMS])
    assert [verdict.label for verdict in verdicts] == list(CLAIMS.values())
    assert verdicts[1].explanation.startswith("14 / 10 - 1 = 40%")


@pytest.mark.heavy
def test_the_graph_gives_what_was_trained(monkeypatch):
    import torch

    from solver.neural.marks import MARK_NAMES
    from solver.weights import CLAIMS as WEIGHTS
    from solver.weights import Fitted
    from training.claims import network

    monkeypatch.setattr(network, "FLOAT", torch.float32)
    trained, weights = network.Checker(), Fitted.load(WEIGHTS / "checker.npz", MARK_NAMES)
    trained.load_state_dict({name: torch.from_numpy(weights[name]) for name in trained.state_dict()})
    excerpts = [EXCERPT, EXCERPT._replace(evidence=EXCERPT.evidence + ", and it was built of oak in a year")]
    tokenizer = network.tokenizer()
    with torch.no_grad():
        expected, _ = trained.read([marked(one, tokenizer.encode(one.evidence, one.claim)) for one in excerpts])
    opinions = Checker(Settings(device="cpu", precision="fp32")).read(excerpts)
    np.testing.assert_allclose([opinion.logits for opinion in opinions], expected, atol=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("precision", ["fp16", "int8"])
def test_the_adapters_work_in_each_precision(precision):
    pairs = [(YARD, claim) for claim in CLAIMS]
    for exact, rounded in zip(
        Solver(precision="fp32").predict(pairs), Solver(precision=precision).predict(pairs), strict=True
    ):
        assert (rounded.label, rounded.confidence) == (exact.label, pytest.approx(exact.confidence, abs=0.05))
