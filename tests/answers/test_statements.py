"""How answers are cut and worded. ‹These marks› stand round borrowed text, and NOT before a denial."""

import pytest

from solver import LimitError
from solver.answers.statements import Statement, statements

LEFT_ALONE = [
    "The pier is 2.5 km long.",
    "Dr. J. R. Okoye of Tern Inc. paid $3.50 on Jan. 5.",
    "The U.S. Navy has 11 carriers, i.e. 2 more than Tern Bros. Ltd. counted.",
    "The Duluth-St. Cloud line has 4 stops.",
    "The song reached No. 3 in May.",
    "Add 2 lbs. of flour and approx. 3 eggs.",
    "She worked at Wahoo! Japan for 3 years.",
    "Night Ferry Vol . 2 sold 400 copies .",
    'The captain said: "We sail at 9. Bring 2 coats."',
    "The fare rose (it was $4. Nobody minded) to $5.",
    "Norwick runs **40 routes** [3].",
    "- Fares: $603M (-4%)",
    "Does the pier have 3 lamps?",
    "Sure!",
    "# Fares",
]
ANSWERS = {
    "The lag is 20 ms. The cell gives 5 V. Sales rose in the U.S. The fare is $4.": [
        "The lag is 20 ms.",
        "The cell gives 5 V.",
        "Sales rose in the U.S.",
        "The fare is $4.",
    ],
    "Fares rose 5% [2]. Costs fell 2%.[^1] 40 routes remain.": [
        "Fares rose 5%.",
        "Costs fell 2%.",
        "40 routes remain.",
    ],
    "1. Fares rose 5%. 2. Costs fell 2%.": ["Fares rose 5%.", "Costs fell 2%."],
    "Sure! Here are 2 takeaways:\n* **Fares:** $4\n* Costs fell 2%\n\nI hope this helps. Let me know!": [
        "Fares: $4",
        "Costs fell 2%",
    ],
    "Fares rose 5%.\n\nSource: the annual report": ["Fares rose 5%."],
    "Fares rose 5%. Let me know if the 9% rise in costs worries you.": [
        "Fares rose 5%.",
        "Let me know if the 9% rise in costs worries you.",
    ],
    "Fares rose 5%. Did you know that costs fell 9%?": ["Fares rose 5%.", "Did you know that costs fell 9%?"],
    "## Oban in 2024\n- Fares rose 5%.\n\n## Mull\n- Fares fell 2%.": [
        "‹Oban in 2024›: Fares rose 5%.",
        "‹Mull›: Fares fell 2%.",
    ],
    "These claims are false:\n- Fares rose 5%.\n- Costs fell 2%.": [
        "‹These claims are false›: Fares rose 5%.",
        "‹These claims are false›: Costs fell 2%.",
    ],
    "Fares rose 12% in all:\n- Oban: 9%": ["Fares rose 12% in all", "‹Fares rose 12% in all›: Oban: 9%"],
    "| Route | 2023 | 2024 |\n|---|---|---|\n| Oban | 120 | **135** |\n| Mull | — | 80 |": [
        "‹Oban, 2023›: 120",
        "‹Oban, 2024›: 135",
        "‹Mull, 2024›: 80",
    ],
    "| Metric | Value |\n|---|---|\n| Fares (up 5%) | $4 |\n| Costs | $3 |": ["Fares (up 5%): $4", "‹Costs›: $3"],
    "Norwick's fares rose 5%. Its costs fell 2%. The company has 9 ships.": [
        "Norwick's fares rose 5%.",
        "‹Norwick›'s costs fell 2%.",
        "‹Norwick› has 9 ships.",
    ],
    "Norwick runs 9 ships. Skerry Line runs 4. It employs 80 people.": [
        "Norwick runs 9 ships.",
        "Skerry Line runs 4.",
        "‹Skerry Line› employs 80 people.",
    ],
    "Norwick runs 9 ships.\n\n## Skerry\nThe company runs 4.": [
        "Norwick runs 9 ships.",
        "‹Skerry›: The company runs 4.",
    ],
    "Revenue rose 5%. It reached $4M. The company has 9 ships.": [
        "Revenue rose 5%.",
        "‹Revenue› reached $4M.",
        "The company has 9 ships.",
    ],
    "Ann has 3 cats. She has 2 dogs.": ["Ann has 3 cats.", "‹Ann› has 2 dogs."],
    "Ann met Bob. He has 2 dogs.": ["Ann met Bob.", "‹Ann met Bob.› He has 2 dogs."],
    "Ann bought a bike. It cost $200.": ["Ann bought a bike.", "‹Ann bought a bike.› It cost $200."],
    "The fare was to be $5. It was not.": ["The fare was to be $5.", "‹The fare› was not."],
    "Ann adds 3 to 4. The answer is 7.": ["Ann adds 3 to 4.", "The answer is 7."],
    "Fares were $5. That is 25% more.": ["Fares were $5.", "‹Fares were $5.› That is 25% more."],
    "Fares were $5. It is worth noting that costs were $4.": [
        "Fares were $5.",
        "It is worth noting that costs were $4.",
    ],
    "Q: How much did fares rise?\nA: 5%\nQ: Is the margin higher than 14%?\nA: No, it is 12%.": [
        "‹Fares› rose 5%.",
        "NOT The margin is higher than 14%.",
        "‹The margin› is 12%.",
    ],
}
REPLIES = [
    ("What was Norwick's profit?", "$3 million", ["‹Norwick's profit was› $3 million."]),
    ("What's the fare?", "Based on the context, the answer is **$4** [1].", ["‹The fare› is $4."]),
    ("In 2024, what was the fare?", "About $4, up from $3.", ["‹In 2024, the fare was› about $4, up from $3."]),
    ("How many routes did Norwick close in 2024?", "Five.", ["‹Norwick› closed five ‹routes in 2024›."]),
    ("How many ships does Norwick have?", "9 ships", ["‹Norwick› has 9 ships."]),
    ("How many of the 40 routes lost money?", "10", ["10 ‹of the 40 routes lost money›."]),
    ("How many lamps are there on the pier?", "12", ["‹There are› 12 ‹lamps on the pier›."]),
    ("How many points did Oban win by?", "3", ["‹Oban› won ‹by› 3 ‹points›."]),
    ("By how much did the total cost rise in May?", "5%", ["‹The total cost› rose ‹by› 5% ‹in May›."]),
    ("What percentage of routes lost money?", "25", ["25% ‹of routes lost money›."]),
    ("How long is the pier?", "2 km", ["‹The pier is› 2 km ‹long›."]),
    ("When was Norwick founded?", "1999", ["Norwick was founded in 1999."]),
    ("In which year did sales reach $5M?", "2019", ["Sales reached $5M in 2019."]),
    ("Which route grew 27%?", "Oban", ["Oban grew 27%."]),
    ("Fare to Oban?", "$4", ["‹Fare to Oban?› $4"]),
    ("Did sales exceed $2 million?", "No.", ["NOT Sales exceeded $2 million."]),
    ("Was the fare above $3 in 2024?", "Yes, it was.", ["The fare was above $3 in 2024."]),
    ("Has Norwick sold more than 5 ships?", "Yes", ["Norwick has sold more than 5 ships."]),
    ("Is it true that Norwick has 5 ships?", "**No**", ["NOT Norwick has 5 ships."]),
    ("Did a ship sink?", "No ship was lost.", ["No ship was lost."]),
    (
        "How many routes did Norwick close?",
        "Five were closed.",
        ["‹How many routes did Norwick close?› Five were closed."],
    ),
    ("Can you tell me the fare?", "Yes, the fare is $4.", ["Yes, the fare is $4."]),
    ("Didn't sales rise 5%?", "No.", ["Didn't sales rise 5%? No."]),
    ("How long is the pier?", "The pier spans 2 km.", ["The pier spans 2 km."]),
    ("What was the fare?", "It was $4.", ["‹The fare› was $4."]),
    ("What was the fare in 2023?", "The fare was $4.", ["The fare was $4 ‹in 2023›."]),
    ("What were the fares?", "- Oban: $4\n- Mull: $6", ["‹The fares›: Oban: $4", "‹The fares›: Mull: $6"]),
    ("What were the fares?", "- $4\n- $6", ["‹The fares were› $4.", "‹The fares were› $6."]),
]


def shown(statement):
    text = statement.text
    for start, end in reversed(statement.borrowed):
        text = f"{text[:start]}‹{text[start:end]}›{text[end:]}"
    return "NOT " * statement.denies + text


@pytest.mark.parametrize("text", LEFT_ALONE)
def test_one_sentence_is_passed_on_as_it_is(text):
    assert statements(text) == [Statement(0, len(text), text)]


@pytest.mark.parametrize("answer", ANSWERS)
def test_statements_of_an_answer(answer):
    assert list(map(shown, statements(answer))) == ANSWERS[answer]


@pytest.mark.parametrize(("question", "answer", "expected"), REPLIES)
def test_a_question_may_be_given_apart_or_written_first(question, answer, expected):
    assert list(map(shown, statements(answer, question))) == expected
    assert list(map(shown, statements(f"Q: {question}\n{answer}"))) == expected


def test_offsets_lead_back_to_the_answer():
    answer = "How many ships does Norwick run? **Nine**"
    (statement,) = statements(answer)
    assert (answer[statement.start : statement.end], statement.text) == ("**Nine**", "Norwick runs nine ships.")
    places = [statement.locate(*span) for span in [(0, 7), (13, 23), (8, 12)]]
    assert [place and answer[slice(*place)] for place in places] == ["Norwick", "Nine", None]


@pytest.mark.parametrize("answer", ["Go up. " * 2001, "Oban " * 400 + "fares:\n" + "- $4\n" * 600])
def test_too_many_or_too_long_statements_are_refused(answer):
    with pytest.raises(LimitError, match="statements"):
        statements(answer)
