"""Word problems, through the public interface. The encoder ships in the package, so none of this needs a download."""

from random import Random

import numpy as np
import pytest

from solver import Solver
from solver.neural.encoder import Encoder
from solver.symbolic.choosers.word_problem import linear
from solver.symbolic.choosers.word_problem.problem import pose
from solver.symbolic.reader import read
from solver.symbolic.reading import ReadPair

# premise, claim, the right value, and another result of the same numbers
SOLVED = [
    ("Imogen had 14 conkers and found 9 more.", "Imogen has {} conkers now.", 23, 5),
    ("A ferry left with 80 cars. At the first port 35 cars drove off.", "{} cars are still on the ferry.", 45, 115),
    ("Rufus had some stamps. He sold 12 of them. Now he has 30 stamps.", "Rufus had {} stamps at first.", 42, 18),
    ("A van carries 12 crates with 8 jars in each.", "The van carries {} jars.", 96, 20),
    ("Six friends share 54 chestnuts equally.", "Each friend gets {} chestnuts.", 9, 48),
    ("Petra has 20 badges. She has 6 fewer badges than Yann.", "Yann has {} badges.", 26, 14),
    ("Petra has 24 badges. She has 3 times as many badges as Yann.", "Yann has {} badges.", 8, 72),
    ("Odile has 7 pens and 11 rulers. She buys 4 more pens.", "Odile has {} pens now.", 11, 22),
    ("A baker made 50 rolls and sold 14. She packed the rest in bags of 6.", "She filled {} bags.", 6, 36),
    ("Ines bought 3 mugs at $4 each and paid with $20.", "Ines got ${} in change.", 8, 12),
    ("There are 50 hikers, and each hut sleeps 8.", "They need {} huts so that everyone has a bed.", 7, 6),
    ("A rope was 2 metres long. Tariq cut off 45 centimetres.", "The rope is now {} centimetres long.", 155, 43),
    ("A tap runs at 5 litres a minute for 2 hours.", "The tap gives {} litres.", 600, 10),
    ("A cyclist rides at 24 km per hour for 30 minutes.", "The cyclist covers {} km.", 12, 720),
    ("Odile has 40 points. She is 6 points behind Yann.", "Yann has {} points.", 46, 34),
    ("Odile and Yann have 30 stamps together. Odile has 6 more stamps than Yann.", "Yann has {} stamps.", 12, 24),
    ("Odile has 3 times as many stamps as Yann. Together they have 40 stamps.", "Odile has {} stamps.", 30, 120),
    ("A choir has 44 singers in all. There are 8 fewer men than women.", "There are {} women.", 26, 36),
    ("Odile had 9 figs and Yann had 5. Odile gave Yann 3 figs.", "Yann has {} more figs than Odile now.", 2, 4),
    ("Wren reads 15 pages a day.", "Wren reads {} pages in 4 days.", 60, 19),
    ("Ines walked 12 km. Then she walked 8 km more.", "Ines walked {} km.", 20, 4),
    ("Wren eats 3 plums on each day of a week.", "Wren eats {} plums that week.", 21, 10),
    ("Tariq runs 4 km a day.", "Tariq runs {} km a week.", 28, 196),
    ("Yann darned 9 pairs of socks.", "Yann darned {} single socks.", 18, 11),
    ("Odile and her 3 cousins share 24 chestnuts equally.", "Each of them gets {} chestnuts.", 6, 8),
    ("A scarf costs $40. The shop takes 25% off.", "The scarf now costs ${}.", 30, 10),
    ("Odile ran a lap in 70 seconds. Yann was 5 seconds faster.", "Yann took {} seconds.", 65, 75),
    ("Imogen had 14 conkers. She found some conkers, 9 of them.", "Imogen has {} conkers now.", 23, 5),
    ("A mill grinds 4,000,000,000,000 grains a day for 5,000,000,000 days.", "It grinds {} grains.", 2 * 10**22, 800),
]

JUDGED = [
    ("More than half of the 60 campers left early.", "More than 30 campers left early.", "entailment"),
    ("Less than half of the 60 campers left early.", "Fewer than 30 campers left early.", "entailment"),
    ("Each child had 5 figs and got 7 more.", "Each child has over 10 figs.", "entailment"),
    ("The three parcels weigh 4, 6 and 7.5 kg.", "All three parcels together weigh over 15 kg.", "entailment"),
    ("Imogen had 14 conkers and found some more.", "Imogen has 23 conkers now.", "neutral"),
    ("Imogen had more than 14 conkers and found 9 more.", "Imogen has 30 conkers now.", "neutral"),
    ("Imogen had more than 14 conkers and found 9 more.", "Imogen has more than 20 conkers now.", "entailment"),
    ("Imogen had more than 14 conkers and found 9 more.", "Imogen has fewer than 20 conkers now.", "contradiction"),
    ("Imogen had 14 conkers and found 9 more.", "Imogen does not have 23 conkers now.", "contradiction"),
    ("Imogen had 14 conkers and found 9 more.", "Barnaby has 23 conkers now.", "neutral"),
    ("Imogen had 14 conkers and found 9 more.", "Imogen has 23 spoons now.", "neutral"),
    ("Tariq had $30 and spent $12 on a kite.", "Tariq has €18 left.", "neutral"),
    ("Odile has 7 pens. Yann has 11 pens.", "Yann has more pens than Odile.", "entailment"),
    ("Odile has 7 pens. Yann has 11 pens.", "Yann has fewer pens than Odile.", "contradiction"),
    ("Odile has 7 pens and 11 rulers. She buys 6 more pens.", "Odile has more pens than rulers now.", "entailment"),
    ("Odile has 7 pens. Yann has 7 pens.", "Odile has as many pens as Yann.", "entailment"),
    ("Odile has 7 pens, Yann has 11 pens and Wren has 9 pens.", "Yann has the most pens.", "entailment"),
    ("Odile has 7 pens, Yann has 11 pens and Wren has 9 pens.", "Wren has the fewest pens.", "contradiction"),
    ("Odile ran the race in 50 seconds. Yann ran it in 56 seconds.", "Odile was faster than Yann.", "entailment"),
    ("Odile ran the race in 50 seconds. Yann ran it in 56 seconds.", "Odile was slower than Yann.", "contradiction"),
    ("Odile drives at 50 mph. Yann drives at 56 mph.", "Odile drives faster than Yann.", "contradiction"),
    ("Odile drives at 50 mph. Yann drives at 56 mph.", "Odile drives 6 mph slower than Yann.", "entailment"),
]


@pytest.fixture(scope="module")
def nli(tiny_model):
    return Solver(model=tiny_model)


@pytest.mark.parametrize(("premise", "claim", "right", "wrong"), SOLVED)
def test_the_words_choose_the_calculation(nli, premise, claim, right, wrong):
    verdicts = nli.predict([(premise, claim.format(right)), (premise, claim.format(wrong))])
    assert [verdict.label for verdict in verdicts] == ["entailment", "contradiction"]
    assert "model" not in {verdict.method for verdict in verdicts}


@pytest.mark.parametrize(("premise", "claim", "label"), JUDGED)
def test_gaps_bounds_and_comparisons(nli, premise, claim, label):
    verdict = nli.check(premise, claim)
    assert (verdict.label, verdict.method != "model") == (label, True)


def test_the_verdict_shows_its_equation_and_spans():
    premise = "A van carries 12 crates with 8 jars in each."
    verdict = Solver(mode="symbolic").check(premise, "The van carries 20 jars.")
    assert verdict.explanation == "12 crates x 8 jars = 96 jars, but the claim says 20 jars"
    spans = [(span["in"], span["text"]) for span in verdict.evidence]
    assert spans == [("premise", "12 crates"), ("premise", "8 jars"), ("hypothesis", "20 jars")]
    assert premise[verdict.evidence[0]["start"] : verdict.evidence[0]["end"]] == "12 crates"


def test_a_neutral_verdict_names_what_is_missing(nli):
    assert (
        "several" in nli.check("A van carries several crates with 8 jars in each.", "It carries 96 jars.").explanation
    )


def test_the_scorers_are_shown_no_value():
    def shown(premise, claim):
        return linear.encode(pose(ReadPair(read(premise), read(claim))))[0].tolist()

    story = "Imogen had {} conkers and found {} more."
    assert shown(story.format(14, 9), "She has 23 conkers.") == shown(
        story.format("two", 900), "She has over 5 conkers."
    )


@pytest.mark.parametrize(
    "premise",
    [
        "Odile ran 100 metres in 20 seconds. Yann ran 400 metres in 56 seconds.",
        "Odile ran for 12 minutes. Yann ran for 15 minutes.",
    ],
)
def test_only_times_taken_over_one_distance_are_compared_as_speeds(premise):
    assert not pose(ReadPair(read(premise), read("Odile was faster than Yann.")))


def test_the_encoders_scores_do_not_depend_on_the_batch():
    pairs = [
        (f"{name} had 14 figs and {verb} 9.", "She has 5 figs.") for name in ("Ann", "Amy") for verb in ("ate", "won")
    ]
    problems = [pose(ReadPair(read(premise), read(claim)))[0] for premise, claim in pairs]
    encoder = Encoder()
    together, apart = encoder.reading(), [encoder.reading() for _ in problems]
    for _ in encoder.stages:
        alone = np.concatenate([reading.go_on([one]).slots for reading, one in zip(apart, problems, strict=True)])
        np.testing.assert_allclose(together.go_on(problems).slots, alone, atol=1e-3)


def test_a_repeated_figure_about_something_else_is_not_a_calculation():
    verdict = Solver(mode="symbolic").check("The pier is 2 km long.", "The bridge is 2,000 m long.")
    assert verdict.abstained or verdict.label == "neutral"


def test_shuffled_stories_never_crash_the_stage():
    random = Random(0)
    texts = [(premise, claim.format(right)) for premise, claim, right, _ in SOLVED] + [row[:2] for row in JUDGED]
    spare = (
        " ".join(text for pair in texts for text in pair).split() + ["0", "-3", "than", "20%", "half", "one", "."] * 9
    )

    def garbled(text):
        words = text.split()
        for _ in range(random.randint(0, 3)):
            at = random.randrange(len(words))
            words[at : at + random.randint(0, 2)] = random.choices(spare, k=random.randint(len(words) < 3, 2))
        return " ".join(words)

    verdicts = Solver(mode="symbolic").predict([tuple(map(garbled, pair)) for pair in texts * 100])
    assert all(sum(verdict.probabilities.values()) == pytest.approx(1, abs=0.01) for verdict in verdicts)
    assert sum(verdict.method == "scorer" for verdict in verdicts) > 1000


@pytest.mark.parametrize(
    ("premise", "claim", "missing"),
    [
        ("Yann has 51 badges. Wren has 4 fewer badges than Odile.", "Wren has 47 badges.", "missing"),
        (
            "Imogen had 43 conkers and lost 8. She found more conkers later.",
            "Imogen has 35 conkers now.",
            "more conkers",
        ),
        ("Tariq worked 5 hours on Monday and 4 hours on Tuesday.", "Tariq earned 20 dollars.", "dollars"),
        ("Each mug costs $4. Ines bought 9 mugs and bowls combined.", "Ines spent $36 on mugs.", "mugs"),
        ("Ines bought 5 figs and 3 pears.", "Ines sold 8 fruits.", "sold"),
        ("A snail crawls 2 metres an hour for 6 hours.", "A beetle crawls 12 metres.", "beetle"),
    ],
)
def test_a_matching_calculation_is_no_support_for_something_else(nli, premise, claim, missing):
    verdict = nli.check(premise, claim)
    assert verdict.label == "neutral"
    assert missing in verdict.explanation


def test_a_negated_verb_may_count_what_is_left_over(nli):
    premise = "Wren had to iron 9 shirts and 12 skirts. She ironed 15 of them."
    assert [nli.check(premise, f"Wren did not iron {n} clothes.").label for n in (6, 8)] == [
        "entailment",
        "contradiction",
    ]


def test_the_explanation_keeps_the_claims_denial(nli):
    verdict = nli.check("Imogen had 14 conkers and found 9 more.", "Imogen does not have 23 conkers now.")
    assert verdict.explanation == "14 conkers + 9 = 23 conkers, but the claim says not 23 conkers"


# premise, a claim in other words, and claims with the same number that say something else
LOOK_ALIKES = [
    (
        "A potter glazed 14 bowls and 9 jugs.",
        "The potter glazed 23 pieces of pottery.",
        ["The potter sold 23 bowls and jugs.", "The potter smashed 23 bowls and jugs."],
    ),
    (
        "Wren lent Tariq $12 on Friday and $7 on Sunday.",
        "Wren lent Tariq $19 in all.",
        ["Tariq lent Wren $19.", "Wren borrowed $19 from Tariq."],
    ),
    (
        "Yann plans to knit 3 scarves a week for 5 weeks.",
        "Yann intends to knit 15 scarves.",
        ["Yann knitted 15 scarves.", "Yann plans to buy 15 scarves."],
    ),
    (
        "Odile swam 20 lengths in the morning and 15 lengths in the evening.",
        "Odile completed 35 lengths that day.",
        ["Odile's coach swam 35 lengths.", "Odile rowed 35 lengths."],
    ),
]


@pytest.mark.parametrize(("premise", "paraphrase", "look_alikes"), LOOK_ALIKES)
def test_other_words_pass_and_another_meaning_does_not(nli, premise, paraphrase, look_alikes):
    assert nli.check(premise, paraphrase).label == "entailment"
    for claim in look_alikes:
        assert nli.check(premise, claim).label != "entailment"
        unchecked = Solver(mode="symbolic").check(premise, claim)
        assert unchecked.abstained or unchecked.label != "entailment"


@pytest.mark.xfail(strict=True, reason="the encoder takes the converse verb for another action: docs/arithmetic.md")
def test_a_converse_verb_is_a_paraphrase(nli):
    verdict = nli.check("Wren lent Tariq $12 on Friday and $7 on Sunday.", "Tariq borrowed $19 from Wren.")
    assert verdict.label == "entailment"


def test_a_look_alike_is_explained_by_its_own_word(nli):
    verdict = nli.check("A potter glazed 14 bowls and 9 more bowls.", "The potter smashed 23 bowls.")
    assert "'smashed'" in verdict.explanation


def test_an_amount_that_could_be_a_year_is_an_amount(nli):
    verdict = nli.check("A depot had 2500 tyres. It sent 1950 to a garage.", "The depot has 550 tyres left.")
    assert verdict.explanation == "2500 tyres - 1950 = 550 tyres, as the claim says"


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("Ines sold 7 drawings for $30 each.", "Ines sold each drawing for $210."),
        ("Ines baked 32 rolls in 16 minutes and ate 9 of them.", "Ines has 39 rolls left."),
        ("In 2011 Ines picked 12 figs and 8 pears.", "In 2012 Ines picked 20 figs and pears."),
        ("If the kiln is free, Ines will fire 4 pots a day for 5 days.", "Ines will fire 20 pots."),
        ("Ines allegedly bought 3 lamps for $20 each.", "Ines spent $60 on lamps."),
    ],
)
def test_a_calculation_that_misses_the_claims_sense_is_no_support(nli, premise, claim):
    assert nli.check(premise, claim).label != "entailment"


def test_a_number_that_names_a_thing_must_be_the_storys(nli):
    premise = "Class 6 picked 32 figs. Then they picked 9 more figs."
    assert nli.check(premise, "Class 6 picked 41 figs in all.").label == "entailment"
    assert "about '2'" in nli.check(premise, "Class 2 picked 41 figs in all.").explanation


@pytest.mark.parametrize(("share", "left"), [("half", 15), ("a third", 20), ("exactly two thirds", 10)])
def test_a_bare_share_is_a_share_of_the_amount_before_it(nli, share, left):
    verdict = nli.check(f"Ines had 30 figs. She ate {share}.", f"Ines has {left} figs left.")
    assert (verdict.label, verdict.method) in [("entailment", "scorer"), ("entailment", "encoder")]


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        (
            "Longcase clock, 1764. It stands 7 feet 6 inches tall and runs for eight days on one winding.",
            "The clock is 90 inches in height.",
        ),
        (
            "The Board consists of eleven directors, each elected for three years. Seven directors form a quorum. "
            "The Board met five times in 2022.",
            "All eleven directors attended the first meeting of 2022.",
        ),
        (
            "For the brine, dissolve 60 g of salt and 20 g of sugar in 2 litres of water. Leave the pork in it for "
            "36 hours, turning it twice.",
            "The meat sits in the brine for a day and a half.",
        ),
    ],
)
def test_no_equation_is_forced_on_text_that_is_no_word_problem(nli, premise, claim):
    assert nli.check(premise, claim).method in ("rule", "model")


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("The three parcels weigh 4, 6 and 7.5 kg.", "All three parcels weigh over 10 kg."),
        ("Avel sold 900 kites, Brod 300 and Cusk 450.", "Both Avel and Brod sold over 400 kites."),
    ],
)
def test_a_bound_on_each_is_not_set_against_the_sum(nli, premise, claim):
    verdict = nli.check(premise, claim)
    assert verdict.label != "entailment"
    assert "+" not in verdict.explanation
