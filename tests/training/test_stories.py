"""The training problems are well formed and rightly labelled."""

from itertools import islice
from random import Random

from solver.symbolic.arithmetic.expressions import layout
from solver.symbolic.choosers.word_problem.formulas import MISSING, inventory
from training.arithmetic import worlds
from training.arithmetic.examples import constants, label, told, used
from training.arithmetic.stories import parse_story, read_stories, worded, wordings
from training.arithmetic.telling import Telling

STORY = parse_story("S Ann had {a} figs. / She ate {b}. / She has {c} left.\nE c=a-b\na: Ann had # figs at first.")


def labelled(premise, amounts, hidden):
    places = {premise.index(text): letter for letter, text in enumerate(amounts)}
    telling = Telling(premise, "Ann had 7 figs at first.", places, hidden, STORY.claims[0].answer, False)
    return label(STORY, telling)


def test_the_equation_is_solved_for_the_hidden_amount():
    example = labelled("Ann had some figs. She ate 15. She has 30 left.", ["some", "15", "30"], {0})
    (candidate,) = example.right
    assert example.answerable
    assert layout(inventory().trees[inventory().candidates[candidate, 0]]).format(*used(candidate)) == "1 + 2"


def test_a_second_hidden_amount_makes_the_claim_unanswerable():
    assert not labelled(
        "Ann had some figs. She ate several. She has 30 left.", ["some", "several", "30"], {0, 1}
    ).answerable


def test_nearly_every_story_can_be_told_and_labelled():
    random = Random(0)
    stories = random.sample(list(read_stories()), 300) + list(islice(worlds.generate(random), 200))
    examples = list(told(stories, random))
    assert len(examples) > 0.9 * len(stories)
    assert all(MISSING not in example.right for example in examples if example.answerable)


def test_a_look_alike_claim_teaches_no_equation():
    story = parse_story("S Ann ate {a} figs and then {b}.\na+b: Ann ate # figs.\n!: Ann planted # figs.")
    strays = [example for example in told([story] * 40, Random(0)) if "planted" in example.claim]
    assert strays
    assert all(example.astray and not example.right for example in strays)


def test_brackets_with_as_many_choices_go_together():
    story = parse_story("S Ann [ate|sold] {a} [figs|pears|plums].\na: Ann [consumed|traded] # [figs|pears|plums].")
    versions = [worded(story, Random(seed)) for seed in range(60)]
    assert len({version.sentences[0] for version in versions}) == wordings(story) == 6
    assert all(("ate" in version.sentences[0]) == ("consumed" in version.claims[0].text) for version in versions)


def test_a_number_that_a_word_supplies_is_a_constant_of_the_formula():
    story = parse_story("S Ann reads {a} pages a day.\n7*a: Ann reads # pages in a week.")
    example = label(
        story,
        Telling(
            "Ann reads 15 pages a day.", "Ann reads 7 pages in a week.", {10: 0}, set(), story.claims[0].answer, False
        ),
    )
    assert [constants(candidate) for candidate in example.right] == [{7}]


def test_an_amount_that_is_only_given_in_a_pool_is_a_gap():
    story = parse_story("S Ann has {a} figs. / Ben has {b} figs.\na+b: They have # figs.")
    pooled = [example for example in told([story] * 400, Random(0)) if "combined" in example.premise]
    assert pooled
    assert not any(example.answerable for example in pooled)
