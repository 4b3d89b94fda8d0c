"""Order, pooling and errors, with a router that does what each hypothesis says."""

import itertools
import threading
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import InputError, LimitError, ModelError, SettingsError, Solver
from solver.finding import LABELS, Finding
from solver.neural.session import OutOfMemoryError
from solver.pair import Pair
from solver.router import Decision
from solver.verdict import judgement


@pytest.fixture(autouse=True)
def pools(monkeypatch):
    sizes = []

    def decide(pair, method):
        if pair.hypothesis == "crash":
            raise ZeroDivisionError
        if pair.hypothesis == "huge":
            raise MemoryError
        if pair.hypothesis == "refuse":
            return LimitError("too much")
        return Decision(Finding((0.7, 0.2, 0.1), "|".join(pair.passages), settled=pair.hypothesis != "guess"), method)

    def resolve(self, pairs):
        sizes.append(len(pairs))
        if pairs[0].passages == ("no model",):
            raise ModelError("no model")
        if any(pair.passages == ("too long",) for pair in pairs):
            raise OutOfMemoryError("out of memory")
        return [decide(pair, "model") for pair in pairs]

    def triage(self, pairs):
        return [pair if pair.hypothesis == "defer" else decide(pair, "rule") for pair in pairs]

    monkeypatch.setattr("solver.runtime.judge.Deferred", Pair)
    monkeypatch.setattr("solver.router.Router.triage", triage)
    monkeypatch.setattr("solver.router.Router.resolve", resolve)
    return sizes


def test_deferred_pairs_are_pooled_across_chunks_and_keep_their_places(pools):
    pairs = [(str(n), "settle" if n % 50 else "defer") for n in range(3000)]
    verdicts = Solver().predict(pairs)
    assert [verdict.explanation for verdict in verdicts] == [premise for premise, _ in pairs]
    assert [verdict.route == "neural" for verdict in verdicts] == [claim == "defer" for _, claim in pairs]
    assert pools == [60]


@pytest.mark.parametrize("first", ["settle", "defer"])
def test_an_endless_stream_is_read_a_bounded_way_ahead_in_the_callers_thread(first):
    counter, threads = itertools.count(), set()

    def pairs():
        for n in counter:
            threads.add(threading.current_thread())
            yield "a", "settle" if n else first

    assert next(Solver().stream(pairs())).label == "entailment"
    assert next(counter) < 25_000
    assert threads == {threading.current_thread()}


def test_a_slow_source_is_answered_pair_by_pair(monkeypatch):
    monkeypatch.setattr("solver.api._PATIENCE_SECONDS", -1)
    source = iter([("a", "defer"), ("b", "settle")])
    assert next(Solver().stream(source)).explanation == "a"
    assert next(source) == ("b", "settle")


def test_pairs_before_a_fault_in_the_source_are_answered():
    def pairs():
        yield "a", "defer"
        raise KeyError("the source broke")

    stream = Solver().stream(pairs())
    assert next(stream).explanation == "a"
    with pytest.raises(KeyError, match="the source broke"):
        next(stream)


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (("a", "refuse"), LimitError),
        (("a", "crash"), InputError),
        (("a", "huge"), LimitError),
        (("too long", "defer"), LimitError),
        (([{"title": "a"}], "b"), InputError),
        ({"contexts": ["a"], "answer": "b", "question": 5}, InputError),
        (("a", None), InputError),
        ((b"a", "b"), InputError),
        (("a", "b", "c"), InputError),
        ("ab", InputError),
        ({"a", "b"}, InputError),
        ({"premise": "a"}, InputError),
        (None, InputError),
    ],
)
def test_a_bad_pair_raises_with_its_position_or_is_recorded(bad, error):
    pairs = [("a", "defer"), ("b", "settle"), bad, ("c", "settle")]
    for call in (Solver().predict, Solver().stream):
        with pytest.raises(error, match="pair 2: ") as raised:
            list(call(pairs))
        assert raised.value.position == 2
        verdicts = list(call(pairs, on_error="record"))
        assert [verdict.label for verdict in verdicts] == ["entailment", "entailment", None, "entailment"]
        assert verdicts[2].to_dict() == {"id": None, "line": 3, "label": None, "error": verdicts[2].error}


def test_a_model_that_fails_is_not_taken_for_a_bad_pair():
    with pytest.raises(ModelError):
        Solver().predict([("no model", "defer")], on_error="record")


def test_the_shapes_of_a_pair():
    key = object()
    pairs = [
        ["a", "x"],
        (["a", "", "b"], "x"),
        (np.array(["a", "b"]), np.str_("x")),
        {"id": key, "Evidence": "a", "Claim": "x", 5: None},
        pd.Series({"hypothesis": "x", "premise": "a"}),
    ]
    verdicts = Solver().predict(pairs)
    assert [verdict.explanation for verdict in verdicts] == ["a", "a||b", "a|b", "a", "a"]
    assert verdicts[3].id is key
    assert Solver().predict([]) == []
    with pytest.raises(InputError, match="list of pairs"):
        Solver().stream(None)
    with pytest.raises(InputError, match="to_dict"):
        Solver().predict(pd.DataFrame({"premise": ["a"], "hypothesis": ["x"]}))


def test_a_passage_may_be_a_mapping_or_a_document():
    class Document(pydantic.BaseModel):  # like LangChain's, it iterates over its fields
        page_content: str

    passages = ["a", {"text": "b", "score": 1}, {"text": None, "page_content": "c"}, SimpleNamespace(text="d")]
    assert Solver().check([*passages, Document(page_content="e")], "x").explanation == "a|b|c|d|e"
    assert Solver().check(Document(page_content="e"), "x").explanation == "e"


def test_abstaining_keeps_the_best_guess():
    cases = [(0.7, "settle"), (0.71, "settle"), (0, "guess")]
    verdicts = [Solver(min_confidence=floor).check("a", claim) for floor, claim in cases]
    assert [verdict.abstained for verdict in verdicts] == [False, True, True]
    assert {verdict.label for verdict in verdicts} == {"entailment"}


def test_score():
    assert Solver().score(["a", ["b", "c"]], ["settle", "defer"]) == [0.7, 0.7]
    for docs, claims in [(["a"], ["x", "y"]), ("ab", "xy")]:
        with pytest.raises(InputError):
            Solver().score(docs, claims)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.tuples(*[st.floats(1e-9, 1)] * 3))
def test_rounded_probabilities_sum_to_one_and_agree_with_the_label(weights):
    exact = tuple(weight / sum(weights) for weight in weights)
    record = judgement(Decision(Finding(exact, ""), "model"), 0)
    rounded = [record["probabilities"][label] for label in LABELS]
    assert sum(rounded) == pytest.approx(1, abs=1e-12)
    assert rounded == pytest.approx(exact, abs=2e-4)
    assert record["confidence"] == record["probabilities"][record["label"]] == max(rounded)


@pytest.mark.parametrize(
    "option",
    [
        {"mode": "fast"},
        {"model": ""},
        {"device": "gpu"},
        {"precision": "fp8"},
        {"min_confidence": float("nan")},
        {"min_confidence": "0.5"},
        {"workers": 0},
        {"workers": 1.5},
        {"tolerance": -1},
        {"unit_slip": "no"},
        {"breakdown": "no"},
        {"calibration": 5},
        {"calibration": "absent.json"},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(SettingsError, match=next(iter(option))):
        Solver(**option)
