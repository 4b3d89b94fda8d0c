"""Which fact a claimed figure is set against, and what follows from it."""

import pytest

from solver.finding import CONTRADICTION, ENTAILMENT, NEUTRAL
from solver.symbolic.claims.features import odds

E, N, C = ENTAILMENT, NEUTRAL, CONTRADICTION

SHIPYARDS = (
    "Tarn Yards launched 14 ferries in 2024, up from 11 in 2023. Its rival Orsa launched 9 ferries in 2024. "
    "Tarn expects to launch 16 ferries in 2025."
)
CORPUS = {
    SHIPYARDS: {
        "Tarn Yards launched 14 ferries in 2024.": E,
        "Tarn Yards launched 11 ferries in 2024.": C,
        "Orsa launched 14 ferries in 2024.": C,
        "Orsa launched 11 ferries in 2023.": N,
        "Tarn forecasts 16 ferries for 2025.": E,
        "Tarn launched 14 ferries in 2021.": N,
    },
    "The mill's profit rose by $3 million to $15 million.": {
        "The mill's profit rose to $15 million.": E,
        "The mill's profit rose to $3 million.": C,
        "The mill's profit rose by $15 million.": C,
        "The mill's profit fell by $3 million.": C,
        "The mill's profit rose 25%.": E,
        "The mill's profit rose 20%.": C,
        "The mill's profit was previously $12 million.": E,
    },
    "Rents in Lode rose by €90.": {"Rents in Lode rose 9%.": N, "Rents in Lode rose to €990.": N},
    "Turnout fell from 80% in 2010 to 60% in 2020.": {
        "Turnout fell by 20 percentage points.": E,
        "Turnout fell by a quarter.": E,
        "Turnout fell by 25 percentage points.": C,
        "Turnout halved.": C,
    },
    "The herd has doubled since 2015, when it had 70 animals.": {"The herd now has 140 animals.": E},
    "Of the 500 growers polled, 100 grow barley and 350 grow wheat.": {
        "One in five growers polled grows barley.": E,
        "Most growers polled grow wheat.": E,
        "35% of the growers polled grow wheat.": C,
        "80% of the growers polled do not grow barley.": E,
    },
    "More than a third of the 90 tenants complained.": {
        "More than 30 tenants complained.": E,
        "Fewer than 20 tenants complained.": C,
        "More than 50 tenants complained.": N,
    },
    "The orchard has 30 apple trees, 12 pear trees and 18 plum trees.": {
        "The orchard has 60 trees in total.": E,
        "The orchard has 42 trees in total.": C,
        "The orchard's pear and plum trees total 30.": E,
        "The orchard's pear and plum trees total 30, including saplings.": E,
        "The orchard's pear and plum trees total 60, including saplings.": C,
        "The orchard has 6 more plum trees than pear trees.": E,
        "The orchard has 6 more pear trees than plum trees.": C,
        "The orchard has more apple trees than plum trees.": E,
        "The orchard has fewer apple trees than pear trees.": C,
    },
    "The Z2 weighs 900 g. The X4 weighs 700 g.": {"The X4 weighs 700 g.": E, "The Z2 weighs 700 g.": C},
    "A fee of 60 cents, together with a levy of 15 cents, is due.": {"The fee and levy add up to $0.75.": E},
    "Imra scored 10, 14 and 21 points in the playoffs.": {
        "Imra averaged 15 points in the playoffs.": E,
        "Imra scored more than 9 points in every game of the playoffs.": E,
        "Imra scored more than 12 points in every game of the playoffs.": C,
    },
    "The seven sacks weigh 9, 8, 9, 7, 9, 8 and 2 kg.": {"All the sacks weigh more than 6 kg.": C},
    "Adults pay $40 and children pay $15.": {"All adults pay over $30.": E},
    "The club paid a late bonus of $60, and an early bonus of $25 for the season.": {
        "The bonuses for the season add up to $85, including the late one.": E
    },
    "A $12,000 prize was shared equally by four poets.": {"Each poet got $3,000.": E, "Each poet got $4,000.": C},
    "Avel sold 900 kites, Brod 300 and Cusk 450.": {
        "Avel sold three times as many kites as Brod.": E,
        "Avel sold twice as many kites as Brod.": C,
        "Brod sold the fewest kites of the three.": E,
        "Cusk sold the most kites of the three.": C,
    },
    "Dunn ran the lap in 51.2 seconds and Eide in 52.9 seconds.": {"Dunn was faster than Eide.": E},
    "The dig began at 6:45 am and ended at 1:15 pm.": {
        "The dig lasted six and a half hours.": E,
        "The dig lasted more than eight hours.": C,
    },
    "Runa Falk (9 June 1911 – 2 May 1990) was a potter.": {
        "Falk was 78 years old when she died.": E,
        "Falk was 79 years old when she died.": C,
    },
    "The lighthouse was built in 1884.": {
        "The lighthouse was built before 1900.": E,
        "The lighthouse was built in the 1890s.": C,
    },
    "The album is rated 7.4/10, based on 52 reviews.": {
        "The album is rated above 7/10, based on more than 50 reviews.": E,
        "The album is rated above 7/10, based on more than 60 reviews.": C,
    },
}


@pytest.mark.parametrize(
    ("premise", "claim", "label"),
    [(premise, claim, label) for premise, claims in CORPUS.items() for claim, label in claims.items()],
)
def test_the_figures_alone_give_the_label(analysed, premise, claim, label):
    chances = odds(analysed(premise, claim).case)
    assert chances.index(max(chances)) == label


def test_the_calculation_does_not_depend_on_the_claimed_value(analysed):
    premise = "The orchard has 30 apple trees, 12 pear trees and 18 plum trees."
    for value in (60, 42, 48, 18, 360):
        [check] = analysed(premise, f"The orchard has {value} trees in total.").case.checks
        assert check.matches[0].fact.derivation.equation == "30 + 12 + 18 = 60"


def test_a_verdict_shows_its_equation_and_spans(analysed):
    passages = ["The weather was fine.", "Sales fell from 800 kites to 600 kites."]
    claim = "Sales fell 25%."
    finding = analysed(passages, claim).finding
    assert "1 - 600 / 800 = 25%" in finding.explanation
    assert [(span.source, span.passage, span.text) for span in finding.evidence] == [
        ("premise", 1, "800"),
        ("premise", 1, "600"),
        ("hypothesis", 0, "25%"),
    ]
    for span in finding.evidence:
        assert (passages[span.passage] if span.source == "premise" else claim)[span.start : span.end] == span.text
