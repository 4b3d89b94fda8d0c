import random

import numpy as np
import pytest
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from solver.finding import LABELS
from solver_eval import metrics
from solver_eval.examples import Example
from solver_eval.predictions import Prediction


def outcomes(gold, predictions, premises=None):
    premises = premises or ["a"] * len(gold)
    examples = [Example("s", "s", i, i, premises[i], "h", label) for i, label in enumerate(gold)]
    return metrics.grade(examples, [p if isinstance(p, Prediction) else Prediction(p) for p in predictions])


@pytest.mark.parametrize("seed", range(20))
def test_scores_agree_with_scikit_learn(seed):
    rng = random.Random(seed)
    gold = rng.choices(rng.sample(LABELS, rng.randint(1, 3)), k=rng.randint(1, 60))
    predicted = rng.choices(rng.sample([*LABELS, None], rng.randint(1, 4)), k=len(gold))
    graded, answers = outcomes(gold, predicted), [label or "unanswered" for label in predicted]
    present = [label for label in LABELS if label in gold]

    scores = metrics.headline(graded)
    assert scores["accuracy"] == pytest.approx(reference.accuracy_score(gold, answers))
    assert scores["macro_f1"] == pytest.approx(reference.f1_score(gold, answers, labels=present, average="macro"))
    expected = reference.precision_recall_fscore_support(gold, answers, labels=present, zero_division=0)
    classes = metrics.per_class(graded)
    for key, values in zip(("precision", "recall", "f1", "pairs"), expected, strict=True):
        assert [classes[label][key] for label in present] == pytest.approx(values)
    matrix = reference.confusion_matrix(gold, answers, labels=metrics.CLASSES)
    for label, row in metrics.confusion(graded).items():
        assert [row.get(answer, 0) for answer in metrics.CLASSES] == list(matrix[metrics.CLASSES.index(label)])


def test_calibration_error_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    confidence = rng.uniform(0.34, 1, 500)
    right = rng.random(500) < confidence**2
    answers = [Prediction("neutral" if r else "entailment", c) for r, c in zip(right, confidence, strict=True)]
    accuracy, mean = calibration_curve(right, confidence, n_bins=10)
    counts = np.histogram(confidence, np.linspace(0, 1, 11))[0]
    expected = np.average(abs(accuracy - mean), weights=counts[counts > 0])
    assert metrics.calibration_error(outcomes(["neutral"] * 500, answers)) == pytest.approx(expected)


def test_coverage_keeps_the_verdicts_that_reach_each_confidence():
    answers = [Prediction("neutral", 0.9), Prediction("entailment", 0.6), Prediction("neutral", 0.4), Prediction(None)]
    points = metrics.coverage(outcomes(["neutral"] * 4, answers))
    curve = {point["min_confidence"]: (point["coverage"], point["accuracy"]) for point in points}
    assert (curve[0.6], curve[0.9], curve[0.95]) == ((0.5, 0.5), (0.25, 1.0), (0.0, None))


def test_a_two_way_label_takes_neutral_and_contradiction():
    gold = ["not_entailment", "not_entailment", "entailment", "entailment"]
    graded = outcomes(gold, [Prediction("neutral", 0.5, 0.1), "contradiction", "neutral", "entailment"])
    assert [item.right for item in graded] == [True, True, False, True]
    assert metrics.per_class(graded)["not_entailment"]["precision"] == pytest.approx(2 / 3)
    assert graded[0].confidence == pytest.approx(0.9)


def test_three_way_rows_stay_strict_beside_two_way_ones():
    graded = outcomes(["not_entailment", "neutral", "neutral"], ["neutral", "contradiction", "neutral"])
    assert [item.right for item in graded] == [True, False, True]


def test_the_bootstrap_resamples_topics_not_pairs():
    names = [f"topic{a}{b}x" for a in "abcdefghij" for b in "abcdefghij"]
    answers = ["neutral"] * 50 + ["entailment"] * 50

    def interval(premises):
        return metrics.intervals(outcomes(["neutral"] * 100, answers, premises))["accuracy_interval"]

    assert interval(names) == pytest.approx([0.4, 0.6], abs=0.02)
    assert interval([names[0]] * 50 + [names[1]] * 50) == [0, 1]
    assert interval([names[0]] * 100) is None
