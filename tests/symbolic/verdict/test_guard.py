import pytest

from solver.symbolic.reader import read
from solver.symbolic.verdict.guard import status

# The status of each sentence's last figure.
STATUSES = {
    None: [
        "Ann has 7 pens.",
        "The project cost $5 million.",
        "The firm, which did not comment, earned $5 million.",
        "None of the 50 pupils failed.",
        "The dispute cost the port 12 days.",
        "He denied the rumour, but sold 40 shares.",
        "Sales were higher than expected at 900 units.",
        "The storm claimed 12 lives.",
        "Will has 7 pens.",
        "In May the shop sold 40 bikes.",
        "It is false that Ann left. Ben has 11 pens.",
        "The school on Hope Street has 300 pupils.",
    ],
    "denied": [
        "It is false that Ann has 7 pens.",
        "It is not true that Ann has 7 pens.",
        "Nobody believes that Ann has 7 pens.",
        "The mayor denied taking $4,000.",
        "The club denied that, last spring, it paid $4,000.",
        "Ann does not have 7 pens.",
        "The report of 40 arrests was wrong.",
        "The paper wrongly reported 40 arrests.",
        "Nobody scored 50 points.",
    ],
    "hearsay": [
        "Ann allegedly has 7 pens.",
        "The deal is rumoured to be worth $5 million.",
        "The deal is worth $5 million, according to unconfirmed reports.",
        "He claims to have caught 30 trout.",
    ],
    "supposed": [
        "If Ann wins, she will have 7 pens.",
        "Ann will have 7 pens if she wins.",
        "Suppose the shop sells 40 bikes.",
        "The repair might cost $900.",
        "Does Ann have 7 pens?",
    ],
    "forecast": [
        "The bank expects growth of 3%.",
        "Revenue is projected to reach $9 million.",
        "The council plans to build 400 homes.",
        "The mill will employ 60 people.",
        "About 900 guests are expected.",
    ],
}


@pytest.mark.parametrize(("expected", "text"), [(name, text) for name, texts in STATUSES.items() for text in texts])
def test_status(expected, text):
    reading = read(text)
    assert status(reading, reading.mentions[-1]) == expected
