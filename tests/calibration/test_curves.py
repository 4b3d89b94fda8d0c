import json
import random

import pytest

from solver import SettingsError
from solver.calibration import Calibration
from solver.calibration.curves import Curve
from solver.settings import Settings

VERSION_1 = {
    "format": "solver-calibration",
    "format_version": 1,
    "solver_version": "0.0.1",
    "settings": {"mode": "symbolic", "model": "base"},
    "curves": {
        "entailment": {"slope": 0.5, "bias": 0},
        "neutral": {"slope": 1, "bias": 0},
        "contradiction": {"slope": 2, "bias": 0},
    },
}


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mine.json"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return Calibration.load(path)

    return load


def test_a_version_1_file_scales_each_label_by_its_own_curve(load):
    apply = load(VERSION_1).apply
    assert apply((0.9, 0.08, 0.02)) == (0.75, 0.2, 0.05)  # odds of 9 become 3
    assert apply((0.08, 0.9, 0.02)) == (0.08, 0.9, 0.02)
    assert apply((0.05, 0.2, 0.75)) == (0.02, 0.08, 0.9)


def test_no_curve_changes_a_label():
    draw = random.Random(0)
    for _ in range(3000):
        calibration = Calibration(tuple(Curve(draw.uniform(0.05, 5), draw.uniform(-12, 12)) for _ in range(3)))
        weights = [draw.choice([0, 1, draw.random(), draw.random() ** 20]) for _ in range(2)] + [draw.random()]
        draw.shuffle(weights)
        before = [weight / sum(weights) for weight in weights]
        after = calibration.apply(before)
        assert after.index(max(after)) == before.index(max(before))
        assert min(after) >= 0 and sum(after) == pytest.approx(1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not valid JSON"),
        ([], "not a calibration"),
        ({"id": 1}, "not a calibration"),
        (VERSION_1 | {"format_version": 2}, "version 2.*upgrade"),
        (VERSION_1 | {"curves": {}}, "damaged.*lacks 'entailment'"),
        (VERSION_1 | {"curves": None}, "damaged"),
        (VERSION_1 | {"curves": {"entailment": {"slope": -1, "bias": 0}}}, "slope must be positive"),
        (VERSION_1 | {"curves": {"entailment": {"slope": 1, "bias": float("nan")}}}, "bias finite"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(load, content, cause):
    with pytest.raises(SettingsError, match=cause):
        load(content)


def test_a_missing_file_is_a_settings_error(tmp_path):
    with pytest.raises(SettingsError, match="cannot read the calibration"):
        Calibration.load(tmp_path / "none.json")


def test_other_settings_and_versions_are_noticed(load):
    message = load(VERSION_1).mismatch(Settings())
    assert "mode 'symbolic', not 'hybrid'" in message and "version '0.0.1'" in message and "model" not in message
    assert Calibration((Curve(),) * 3, {"mode": "hybrid"}).mismatch(Settings(workers=4)) is None
