"""What the model is shown, and how its answers come back."""

import pytest

from solver.errors import LimitError
from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.fusion import fuse, model_alone
from solver.fusion.combiner import combine, combiner_for
from solver.pair import Pair
from solver.settings import Settings
from solver.symbolic.claims import analyse

FILLER = [f"Gardeners near plot {name}{n} talked about hedges and rain." for n in range(400) for name in "xyz"]


def label(finding):
    return finding.probabilities.index(max(finding.probabilities))


@pytest.fixture
def fused(read_pair):
    def run(model, *texts):
        pairs = [read_pair(*pair) for pair in texts]
        return fuse(model, analyse(pairs, Settings()))

    return run


@pytest.mark.parametrize("name", ["base", "large", "someone/else"])
def test_the_rules_supply_the_numbers_and_the_model_the_rest(fused, word_model, name):
    premise = "The old mill employs 340 weavers."
    claims = ["The mill employs more than 300 weavers.", "The mill employs fewer than 300 weavers."]
    claims += ["The new Orsa foundry melts 340 ingots.", "The mill employs weavers.", "The mill is haunted."]
    findings = fused(word_model(name), *((premise, claim) for claim in claims))
    assert list(map(label, findings)) == [ENTAILMENT, CONTRADICTION, NEUTRAL, ENTAILMENT, NEUTRAL]


def test_bounds_that_only_overlap_stay_neutral_whatever_the_model_says(fused, word_model):
    premise = "The mill employs over 300 weavers, and 400 looms stand idle."
    [finding] = fused(word_model("base"), (premise, "The mill employs over 400 weavers."))
    assert label(finding) == NEUTRAL


def test_one_item_out_of_bounds_refutes_a_claim_about_all(fused, word_model):
    premise = "The walls are 12 m and 15 m long. Both are mossy all over."
    fits, fails = fused(word_model("base"), *((premise, f"Both walls are over {n} m long.") for n in (11, 13)))
    assert (label(fits), label(fails)) == (ENTAILMENT, CONTRADICTION)


def test_another_owners_figure_does_not_overrule_a_doubting_model():
    row = {"has figures": 1, "entailed": 1, "entailed odds": 1, "probe entailment": 1, "probe backs entailment": 1}
    row |= {"share": 1, "model entailment": 0.1, "model neutral": 0.9}
    elsewhere = row | {"owner_missed": 1, "other_owner": 1, "name_elsewhere": 0.8}
    assert combine(combiner_for("base"), [row, elsewhere]).argmax(axis=1).tolist() == [ENTAILMENT, NEUTRAL]


def test_a_probe_holds_the_evidences_figure_and_the_computed_value(fused, word_model):
    model = word_model()
    fused(model, ("Sales fell from 800 kites to 600 kites.", "Sales fell 30%."))
    assert ("Sales fell from 800 kites to 600 (down 25%) kites.", "Sales fell 25%.") in model.asked


def test_a_claim_that_repeats_its_figure_costs_one_pass(fused, word_model):
    model = word_model()
    fused(model, ("The mill employs 340 weavers.", "The factory has 340 weavers."))
    assert len(model.asked) == 1


@pytest.mark.parametrize("place", [0, 700, 1200])
@pytest.mark.parametrize("as_passages", [False, True])
@pytest.mark.parametrize("claim", ["The mill employs more than 300 weavers.", "The mill employs weavers."])
def test_a_fact_anywhere_in_long_evidence_is_found(fused, word_model, place, as_passages, claim):
    sentences = [*FILLER[:place], "The mill employs 340 weavers.", *FILLER[place:]]
    passages = sentences if as_passages else [" ".join(sentences)]
    model = word_model()
    [finding] = fused(model, (passages, claim))
    assert label(finding) == ENTAILMENT
    assert "most relevant of 1,201 sentences" in finding.explanation
    assert len(model.asked) <= 4
    assert any("340" in passages[span.passage][span.start : span.end] for span in finding.evidence)


@pytest.mark.parametrize("separator", [" ", " and "])
def test_the_model_alone_reads_every_word(word_model, separator):
    sentences = [*FILLER, "The mill employs weavers."]
    text = separator.join(sentence if separator == " " else sentence[:-1] for sentence in sentences)
    model = word_model(max_tokens=128)
    [finding] = model_alone(model, [Pair((text,), "The mill employs weavers.")])
    assert label(finding) == ENTAILMENT
    assert {word for premise, _ in model.asked for word in premise.split()} == set(text.split())


def test_windows_that_disagree_are_flagged(word_model):
    passages = ("The mill employs weavers.", *FILLER[:100], "The mill never employs weavers.")
    [finding] = model_alone(word_model(), [Pair(passages, "The mill employs weavers.")])
    assert [notice.code for notice in finding.warnings] == ["conflicting_evidence"]


def test_a_claim_too_long_for_the_model_fails_alone(fused, word_model):
    texts = [("The mill is old.", "word " * 600), ("The mill is old.", "The mill is old.")]
    alone = model_alone(word_model(), [Pair((premise,), claim) for premise, claim in texts])
    for error, finding in (alone, fused(word_model(), *texts)):
        assert isinstance(error, LimitError)
        assert "600 tokens" in str(error)
        assert label(finding) == ENTAILMENT


def test_no_pairs_need_no_model(fused, word_model):
    assert fused(word_model()) == model_alone(word_model(), []) == []


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("If the bid succeeds, the mill will hire 340 weavers.", "The mill will hire 340 weavers."),
        ("The mill allegedly employs 340 weavers.", "The mill employs 340 weavers."),
        ("The mill was paid $340.", "The mill paid $340."),
    ],
)
def test_a_condition_a_rumour_or_a_turned_payment_is_no_support_whatever_the_model_says(
    fused, word_model, premise, claim
):
    [finding] = fused(word_model("base"), (premise, claim))
    assert label(finding) == NEUTRAL


def test_what_each_has_is_not_shared_out_again(analysed):
    analysis = analysed("Each of the six bales weighs 50 kg.", "Every one of the bales weighs 50,000 grams.")
    assert label(analysis.finding) == ENTAILMENT
