import pytest

from solver.symbolic.foreign import foreign_notice
from solver.symbolic.reader import read

FOREIGN = [
    "mehr als 50",
    "Mindestens 40 Gäste.",
    "Die Brücke ist 2 km lang.",
    "Es kamen mehr als 40 Leute zum Fest.",
    "Der Umsatz stieg im Jahr 2024 um 5 %.",
    "Il y a plus de 50 chats.",
    "Le pont mesure 2 km.",
    "Hay más de 50 gatos.",
    "La tienda vendió 12 sillas en marzo, y tiene 3 mesas.",
    "Ci sono più di 50 gatti.",
    "A loja tem mais de 50 cadeiras.",
    "Er zijn meer dan 50 katten.",
    "Det finns fler än 50 katter.",
    "W domu jest więcej niż 50 kotów.",
    "Evde 50'den fazla kedi var.",
    "Ada lebih dari 50 kucing.",
    "Больше 50 кошек.",
    "Πάνω από 50 γάτες.",
    "أكثر من 50 قطة",
    "घर में 50 से अधिक बिल्लियाँ हैं",
    "猫は50匹以上います。",
    "超过50人",
    "고양이가 50마리 넘게 있다.",
    "Das Lager hat mehr als 50 Kisten, und es gibt 3 Tore. " * 200,
]
ENGLISH = [
    "42",
    "Revenue: $5m",
    "5 μΩ ± 2%, α = 0.05",
    "Das Boot ran 149 minutes.",
    "Les Misérables sold 5,000 tickets.",
    "MIT: 4,500 students",
    "Rio de Janeiro to La Paz: 2,700 km",
    "Ludwig van der Meer, 54, won 3 titles.",
    "Ortega y Gasset et al. (2019): 12 cases",
    "Menu à la carte, 25 euros",
    "Costa del Sol: 300 sunny days",
    "Pour 2 cups in a bowl.",
    "est. $5 a month",
    "Die cast in 5 minutes",
    "Jet lag in 3 pilots",
    "The sign read «mehr als 50», which is more than the 40 that were there.",
    "Владивосток has 600,000.",
    "| port | ships |\n|---|---|\n| Yokohama 横浜港南本牧 | 4 |\n| Kobe 神戸港六甲 | 2 |",
    "東京: 14 million residents",
    "| club | goals |\n|---|---|\n| vasco da gama | 12 |\n| deportivo de la coruña | 9 |\n| os belenenses | 4 |",
    '{"os": "linux", "es": 3, "de": 4, "count": 12}',
]


@pytest.mark.parametrize("text", FOREIGN, ids=range(len(FOREIGN)))
def test_another_language_is_noticed(text):
    assert foreign_notice(read(text)).code == "not_english"


@pytest.mark.parametrize("text", ENGLISH, ids=range(len(ENGLISH)))
def test_english_with_foreign_names_or_few_words_is_not(text):
    assert foreign_notice(read(text)) is None
