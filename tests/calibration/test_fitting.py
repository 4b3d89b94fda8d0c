import json
import random
from collections import Counter

import pytest

from solver.calibration import Calibration
from solver.calibration.curves import Curve
from solver.calibration.fitting import FOLDS, Outcome, can_fit, fit, folds_of
from solver.cli import main


def entailments(count, truth, seed=0):
    """Verdicts of entailment that are right as often as `truth` says of their confidence."""
    draw = random.Random(seed)
    confidences = [round(1 - 0.5 * draw.random() ** 3, 4) for _ in range(count)]
    golds = ["entailment" if draw.random() < truth(confidence) else "not_entailment" for confidence in confidences]
    return [Outcome(b"%d" % n, golds[n], "entailment", confidences[n], False) for n in range(count)]


def test_the_fit_finds_the_true_curve_and_leaves_unseen_labels_alone():
    (curve, *others), report = fit(entailments(3000, Curve(0.5, -0.5).at), 0.9)
    assert curve == pytest.approx((0.5, -0.5), abs=0.15)
    assert others == [Curve(), Curve()]
    assert report.error_after < 0.03 < 0.1 < report.error_before


def test_the_threshold_and_the_recall_hold_on_fresh_rows():
    truth = Curve(0.7, -0.5).at
    (curve, *_), report = fit(entailments(2000, truth), 0.95)
    fresh = entailments(10_000, truth, seed=1)
    accepted = [one for one in fresh if curve.at(one.confidence) >= report.threshold]
    hits = sum(one.right for one in accepted)
    assert report.status == "reached" and hits / len(accepted) >= 0.95
    assert report.recall == pytest.approx(hits / sum(one.right for one in fresh), abs=0.05)


@pytest.mark.parametrize("truth", [lambda _: 0.8, lambda confidence: 1.4 - confidence])
def test_confidences_that_tell_nothing_put_the_target_out_of_reach(truth):
    (curve, *_), report = fit(entailments(600, truth), 0.98)
    assert (report.status, report.threshold) == ("out of reach", None)
    assert curve.slope > 0


def test_a_few_right_rows_do_not_show_a_high_precision():
    assert [fit(entailments(count, lambda _: 1), 0.98)[1].status for count in (61, 62)] == ["too few rows", "reached"]
    assert not can_fit(entailments(49, lambda _: 1))


def test_errors_that_only_one_document_shows_are_not_learnt_from_it():
    sound = [Outcome(b"%d" % n, "entailment", "entailment", 0.9, False) for n in range(300)]
    # Dealt out row by row, every fold would see that 0.95 is bad, and calibrate it perfectly.
    report = fit(sound + [Outcome(b"one", "neutral", "contradiction", 0.95, False)] * 300, 0.9)[1]
    assert report.error_after > 0.45


def test_abstained_entailments_are_never_accepted_and_cost_recall():
    rows = entailments(200, lambda _: 1)
    report = fit([one._replace(confidence=0.9, abstained=n % 2 == 0) for n, one in enumerate(rows)], 0.9)[1]
    assert (report.accepted, report.recall) == (100, 0.5)


def test_the_same_evidence_stays_in_one_fold():
    record = {"label": "neutral", "confidence": 0.5, "abstained": False}
    spellings = [[(f"Dock {n}.", "It is  new."), ("It is\nnew.", f"Dock {n}.")] for n in range(20)]
    folds = folds_of([Outcome.of(premise, "neutral", record) for pair in spellings for premise in pair])
    assert list(folds[::2]) == list(folds[1::2])
    assert Counter(folds) == dict.fromkeys(range(FOLDS), 8)


@pytest.fixture
def calibrate(tmp_path, monkeypatch, capfd):
    """Run the command on rows with two-way labels, one bad row and one unlabelled."""
    monkeypatch.chdir(tmp_path)

    def calibrate(count, *options, wrong=()):
        rows = [
            {
                "premise": f"The pier is {n + 2} km long.",
                "hypothesis": f"The pier is {n + 2 + n % 2} km long.",
                "label": "unsupported" if n % 2 or n in wrong else "supported",
            }
            for n in range(count)
        ]
        rows += [rows[0] | {"hypothesis": ""}, rows[0] | {"label": "-"}]
        (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return main(["calibrate", "rows.jsonl", "-o", "mine.json", "--mode", "symbolic", *options]), *capfd.readouterr()

    return calibrate


def test_the_options_that_the_command_prints_accept_what_it_reports(calibrate, capfd):
    status, report, messages = calibrate(200, "--target", "0.85", wrong=range(0, 200, 20))
    assert status == 0 and "precision 0.900 on 100 accepted, recall 1.000" in report
    assert "no label: 1" in messages and "line 201: the hypothesis is empty" in messages
    assert Calibration.load("mine.json").settings["mode"] == "symbolic"

    main(["predict", "rows.jsonl", "--mode", "symbolic", *report.splitlines()[-1].split()])
    records = list(map(json.loads, capfd.readouterr().out.splitlines()))[:200]
    accepted = [record for record in records if record["label"] == "entailment" and not record["abstained"]]
    assert [record["confidence"] for record in accepted] == pytest.approx([0.9] * 100, abs=0.01)


@pytest.mark.parametrize(
    ("count", "wrong", "conclusion", "written"),
    [(20, (), "nothing was written", False), (60, (), "Too few", True), (200, range(0, 200, 8), "Out of reach", True)],
)
def test_the_command_says_why_there_is_no_threshold(calibrate, tmp_path, count, wrong, conclusion, written):
    status, report, _ = calibrate(count, wrong=wrong)
    assert status == 1 and conclusion in report and "--min-confidence" not in report
    assert (tmp_path / "mine.json").exists() == written


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--target", "98"], "--target"),
        (["--min-confidence", "0.9"], "takes neither"),
        (["-o", "rows.jsonl"], "overwrite the input"),
        (["-o", "none/mine.json"], "cannot write"),
    ],
)
def test_bad_options_are_refused(calibrate, options, cause):
    status, _, messages = calibrate(60, *options)
    assert status == 2 and cause in messages
