import pytest

from solver_eval.analyses.breakdowns import magnitude, quantifier_form
from solver_eval.analyses.operations import Problems, derive
from solver_eval.analyses.robustness import robustness
from solver_eval.examples import Example
from solver_eval.metrics import grade
from solver_eval.numerals import find_numbers, spell
from solver_eval.predictions import Prediction


@pytest.mark.parametrize(
    ("premise", "claim", "calculation"),
    [
        ("Ilse has 7 pins and buys 5.", "She has 12.", ("addition", "1", "without")),
        ("Ilse had twenty-one pins and 4 hats. She lost 6 pins.", "She has 15.", ("subtraction", "1", "with")),
        ("A tin holds 1,200 tacks. There are 3 tins.", "The 3 tins hold 3,600.", ("multiplication", "1", "without")),
        ("4 friends share $2.40.", "Each gets $0.60.", ("division", "1", "without")),
        ("Ilse has 2 pins and buys 2.", "She has 4.", ("ambiguous", "1", "without")),
        ("Ilse has 7 red and 5 blue tins of 9 tacks.", "She has 108.", ("several", "2", "without")),
        ("Ilse has 7 pins. Bram has 5 more.", "They have 19.", ("several", "2", "without")),
        ("The tins hold 101, 203, 307 and 409 tacks.", "They hold 1020.", ("several", "3", "without")),
        ("Ilse has 7 dozen pins.", "She has 84.", ("not derived", "not derived", None)),
    ],
)
def test_the_calculation_is_derived_from_the_true_claim(premise, claim, calculation):
    assert derive(premise, claim) == calculation


def test_a_false_claim_takes_the_operation_of_its_own_question():
    def row(hypothesis, label, subtask="arithmetic", **columns):
        return Example(subtask, subtask, 1, None, "Ilse has 8 pins. Bram has 2.", hypothesis, label, columns)

    problems = Problems([row("They have 10.", "entailment"), row("Ilse has 6 more.", "entailment")])
    assert problems.calculation(row("They have 16.", "contradiction")).operation == "addition"
    assert problems.calculation(row("Ilse has 4 more.", "contradiction")).operation == "subtraction"
    assert problems.calculation(row("Wren has 10.", "neutral")).operation == "none (neutral)"
    assert problems.calculation(row("It is 10.", "contradiction", "template", template="t_div_001"))[0] == "division"


def test_quantifier_forms():
    texts = ["It has 5.", "More than 5 came.", "It has no less than 5.", "It has not more than 5."]
    assert list(map(quantifier_form, texts)) == ["number", "quantifier", "negated quantifier", "negated quantifier"]


def test_magnitude_is_that_of_the_largest_number():
    texts = ["0.5 and 9", "3 and 1,000", "two hundred five", "4.2e6 t", "none", "9" * 400]
    assert list(map(magnitude, texts)) == ["10^0", "10^3", "10^2", "10^6", None, None]


def test_spelt_numbers_read_back():
    assert spell(1_000_234) == "one million two hundred thirty-four"
    for number in [*range(1200), 90_017, 700_000_001, 123_456_789_012]:
        assert find_numbers(f"It is {spell(number)} now.") == [number]


def test_invariance_is_the_share_of_the_commonest_answer():
    gold = ["entailment", "contradiction", "contradiction", "contradiction", "neutral"]
    examples = [Example("s", "s", 1, None, "p", "h", y, {"template": t}) for y, t in zip(gold, "aaaab", strict=True)]
    report = robustness(grade(examples, [Prediction("entailment")] * 5))
    assert list(report) == ["template"]
    assert report["template"]["groups"]["a"] == {"pairs": 4, "accuracy": 0.25, "invariance": 1.0}
    assert (report["template"]["accuracy"], report["template"]["gold_invariance"]) == (0.125, 0.875)
