"""One value and its many spellings, and the texts that must not be read."""

from fractions import Fraction as F

import pytest

from solver import InputError, LimitError, SettingsError, quantities
from solver.symbolic.reader import read
from solver.symbolic.reader.lemmas import lemma

SPELLINGS = {
    2_500: "2500|2,500|2 500|2\u202f500|2'500|2.5k|2.5e3|2.5 × 10³|25 hundred|twenty-five hundred"
    "|two and a half thousand|two thousand, five hundred|two point five thousand|2½ thousand|２５００",
    1_250_000: "1,250,000|1.250.000|12,50,000|1.25M|1.25 mn|12.5 lakh|a million and a quarter|1 million 250 thousand",
    305: "three hundred and five|three hundred five|3 hundred and 5|THREE HUNDRED AND FIVE",
    250_000: "a quarter of a million|quarter of a million|two hundred and fifty thousand|250 grand",
    6: "half a dozen|a half dozen|6.0",
    70: "three score and ten",
    F(1, 5): "1/5|1 / 5|1⁄5|⅕|a fifth|one-fifth|one in five|1 out of 5|one in every five|.2|0,2"
    "|oh point two|nought point two|2e-1",
    F(11, 4): "2 3/4|2-3/4|2¾|two and three quarters|2 and 3/4|eleven fourths|eleven over four|two point seven five",
    F(3, 25): "three twenty-fifths|twelve hundredths|point one two",
    25: "twentyfive|+25|2\u200b5|\u202d25\u202c|2\u202d5",
    F(42, 10**7): "4.2×10−6|4.2 x 10-6",
    -40: "minus-40",
    32: "2^5|2**5|3.2e+1|thirty - two|thirty -two",
    1_000: "a grand|1E+3|10^3",
    2_600: "2 thousand 6 hundred",
    F(1, 105): "one one hundred and fifth|one over one hundred and five",
    F(1, 10): "a hundred thousandths|1 over ten",
    F(20_071, 100): "two hundred point seventy-one|two hundred point seven one",
    12_000_000: "one crore twenty lakh|1,20,00,000|0.012b",
    30: "two dozen and a half",
    F(1, 20): "point oh five|oh point oh five|naught point oh five|0·05|¹⁄₂₀",
    2_000_000: "2 times 10^6|2·10⁶|2, 000, 000|two milion",
    1_750_000: "one and three quarter million",
    F(-1, 2): "minus point five",
    -8: "-8|﹣8|—8|−8|–8|minus eight|negative 8",
}
MEASURES = {
    (5, "kilometer"): "5km|5 KM|5 kms|five kilometres|5-kilometer|5 (km)|5 kilomters",
    (5, "meter/second"): "5 m/s|5 m s-1|5 m·s⁻¹",
    (F(5, 2), "GBP"): "£2.50|two pounds fifty|2 pounds 50|2 quid 50",
    (5, "GBP"): "a fiver",
    (10, "GBP"): "a tenner",
    (-5, "USD"): "($5)|$(5)|-$5",
    (-5_200_000, "USD"): "($5.2 million)|$(5.2) million|$(5.2)m",
    (-3, "percent"): "(3%)|(3)%",
    (116, "ounce"): "7 lb, 4 oz|7 pounds, 4 ounces",
    (5_415, "second"): "1 hour, 30 minutes, and 15 seconds|1 hour, 30 minutes and 15 seconds",
    (172, "pound"): "12 st 4 lb|12st 4lb|12 stone 4|twelve stone four",
    (180, "centimeter"): "1 metre 80",
    (5, "kilowatt"): "5 kW|5 kilo-watts|5 kilo watts",
    (50, "kilometer/hour"): "50 KM/H|50 k.p.h|50 kph",
    (8, "megabyte/second"): "8 MBps|8 MB/s",
    (8, "megabit/second"): "8 Mbps|8 mbps|8 Mb/s",
    (120, "millimeter_Hg"): "120 mmHg|120 mm of mercury",
    (5, "foot_pound"): "5 foot-pounds|5 lb-ft",
    (6, "liter/100 kilometer"): "6 l/100 km|6 litres per 100 km",
    (1, "decade"): "a decade",
    (-5, "degree"): "5 below zero",
    (20, "CAD"): "C$20|CAD $20|$20 CAD",
    (240_000_000, "USD"): "$US240 million|$US240m|$USD240 million|240 USD million|240 MUSD|MUSD 240|240 USDm|$ 240 M",
    (1_250_000, "AUD"): "$A1,250,000|A$1,250,000|$A1.25m",
    (450_000, "MYR"): "RM450,000|RM 450,000|RM450k|450,000 ringgit",
    (450_000, "ZAR"): "R450,000",
    (F(346_075, 100), "CHF"): "3’460.75 Fr|Fr. 3'460.75|CHF 3,460.75",
    (F(32, 5), "USD"): "6 dollars and 40",
    (5, "milligram/kilogram/day"): "5 mg/kg/day|5 mg per kg per day",
    (75, "milligram/meter^2"): "75 mg/m2|75 mg/m^2|75mg/m²",
    (12, "meter"): "12m of rope|12m of its length|12m long",
    (20, "TWD"): "NT$20",
    (F(3, 2), "USD"): "a dollar fifty",
    (3, "meter^2"): "3 m²|3 m2|3 m^2|3 sq. m|3 sqm|3 square metres|3 metres squared",
    (60, "mile/hour"): "60 mph|60 mi/h|60 miles an hour|sixty miles per hour",
    (-4, "degree_Celsius"): "-4°C|−4 ºC|-4 deg C|minus four degrees centigrade|4 degrees below zero Celsius",
    (74, "inch"): "6 ft 2 in|6 ft. 2 in|6'2\"|six foot two|6 feet and 2 inches|74 in",
    (F(3, 2), "hour"): "an hour and a half|1.5 hrs|one and a half hours|1½ h",
    (90, "minute"): "1 hour 30 minutes|1 hour, 30 minutes|1h 30min|1h30m",
    (F(26, 5), "USD"): "$5.20|$ 5.20|US$5.20|USD 5.20|5.20 dollars|five dollars and twenty cents",
    (3_000_000, "GBP"): "£3m|£3 million|3m quid|GBP3m",
    (7, "microgram"): "7 µg|7 μg|7 mcg|7 micrograms",
    (2, "megabit"): "2 Mb|2 Mbit",
    (2, "megabyte"): "2 MB|2 megabytes",
    (12, "percent"): "12%|12 %|twelve per cent|12 pct|12pc|12 pc|+12.0%|12 per-cent",
    (
        F(1, 4),
        "percentage_point",
    ): "25 basis points|25bp|a 25-basis-point cut|a 0.25 percentage-point cut|0.25 percentage points",
}
INTERVALS = {
    "(5, inf)": "more than 5|over five|> 5|well above 5|more then 5|north of $5|hotter than 5 °C|in excess of 5",
    "[5, inf)": "at least 5|no fewer than 5|5 or more|5+|5 cats or more|5 or more miles|≥5|not under 5",
    "(-inf, 5]": "up to 5|up to and including 5|≦ 5|=< 5"
    "|at most 5|5 km or less|not exceeding 5|up to no more than 5|did not walk more than 5 km",
    "[20, 30]": "20–30 kg|20 to 30 cats|between twenty and thirty|25 ± 5|25 give or take 5"
    "|$20-$30|ranged from 20 to 30",
    "[8000, 12000]": "8k-12k|$8k-12k|$8-12k|cost anything from $8,000 to $12,000|ranged in size from 8k to 12k",
    "[5000000, 7000000]": "$5m-7m|$5-7m|5m-7m viewers|6 ± 1 million|(6 ± 1) × 10^6 km|5-7 × 10^6|(5 to 7) million",
    "[25, 34]": "between the ages of 25 and 34|25mg-34mg|25 - 34 years",
    "(-inf, 300]": "smaller or equal than 300|lighter than or equal to 300 kg|< or = 300|equal to or below 300",
    "(3, inf)": "thicker than 3 cm|costlier than $3|slower than 3 seconds|faster than 3 mph|In 2019 more than 3 left",
    "[450, inf)": "about 500 or more",
    "(-inf, 1/1000)": "p<0.001|P<.001|p < 0.001",
    "[12000000, 12000000]": "12m of its kettles|12m of them|12m new homes|a population of 12m|12M Users",
    "[50, 60)": "fifty-something",
    "[200, 300]": "two or three hundred",
    "(-inf, 60)": "fell short of the 60 votes|under-60",
    "[2000000, 3000000]": "2-3 million|between $2 million and $3 million",
    "[90, 110)": "about 100|~100|100 or so",
    "[90, 100)": "nearly 100|getting on for 100|a little short of 100|just under a hundred",
    "(100, 110]": "just over 100|100-odd",
    "[5, 5]": "5 more than Ann|near 5 schools|other than 5 cats"
    "|5 under the bed|5 in each box|5 pupils didn't come|handed over $5|talked about 5 cats",
}
NOT_QUANTITIES = (
    "COVID-19|the blue one|each one|no one|one of the best|version 2.10.3|a Boeing 737|on Route 66|its 737s"
    "|call 555-0123|open 24/7|a 3D film|in Formula One|see page 5|in 1956|on 3/15/2020|on 4 July|at 9:15 am"
    "|a grand total|a grand, old house|a Grand Prix|the 1980s|a%2E2011"
    "|the late one|the cheaper one|the only one"
    "|COVID-19.Then|it from about 1953|Acme First Call|a 7-Eleven"
    "|it at half past five|frames per second|the 19th century|it from 1189 to 1194"
    "|Python 3.11|221B Baker Street|it on +44 20 7946 0958|it on (555) 123-4567|0x1F|the film Toy Story 3 opens"
    "|the S&P 500 rise|the s&p 500|the Russell 2000 fall|the FTSE 100 gains|401(k) plans|the 49ers|mRNA-4157/V940"
    "|RECIST v1.1|it in cohort 2"
)
HALF_UNDERSTOOD = (
    "two fifty|1,2,3|1five|zero.nine|3/0|1 2 3 4|nine one one|four oh five|3 squared|2 to the power of 8|5 x 10-3"
    "|2 zillion|XY450,000|$XY40|Q5 million|2.5 × 108|on 3/4"
)


def spread(table):
    return [(key, text) for key, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(("value", "text"), spread(SPELLINGS))
def test_spellings(value, text):
    assert [(q.text, q.value) for q in quantities(f"The result was {text}.")] == [(text, value)]


@pytest.mark.parametrize(("expected", "text"), spread(MEASURES))
def test_measures(expected, text):
    assert [(q.value, q.unit) for q in quantities(f"It was {text}.")] == [expected]


@pytest.mark.parametrize(("interval", "text"), spread(INTERVALS))
def test_intervals(interval, text):
    assert [str(q.interval) for q in quantities(text)] == [interval]


@pytest.mark.parametrize("text", NOT_QUANTITIES.split("|"))
def test_lookalikes(text):
    assert quantities(f"We saw {text}.") == []


@pytest.mark.parametrize("text", HALF_UNDERSTOOD.split("|"))
def test_half_understood_forms_are_reported(text):
    reading = read(f"It was {text}.")
    assert not reading.mentions
    assert [warning.code for warning in reading.warnings] == ["unread_number"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("three $20 notes", [(3, None), (20, "USD")]),
        ("8, 9 and 11 minutes", [(8, "minute"), (9, "minute"), (11, "minute")]),
        ("rose by $2 million to $9 million", [(2 * 10**6, "USD"), (9 * 10**6, "USD")]),
        ("grew from 3 to 5 million", [(3 * 10**6, None), (5 * 10**6, None)]),
        ("aged 70 or older", [(70, "year")]),
        ("9 on the first day 80 on the next", [(9, None), (1, None), (80, None)]),
        ("Dolphin Tale 2 offers 3 songs", [(3, None)]),
        ("Last Monday 5 cars left", [(5, None)]),
        ("she used 1874 of them", [(1874, None)]),
        ("it has sold 2010.", [(2010, None)]),
        ("1950 are broken", [(1950, None)]),
        ("he gave 1830 CDs away", [(1830, None)]),
        ("a 1250 page book", [(1250, None)]),
        ("it was founded 1874.", []),
        ("it rose from 40 to 90", [(40, None), (90, None)]),
        ("they raised the cost from $40 to $90", [(40, "USD"), (90, "USD")]),
        ("it extended its range from 40 to 90 km", [(40, "kilometer"), (90, "kilometer")]),
        ("3 -> 5 million", [(3 * 10**6, None), (5 * 10**6, None)]),
        ("The Herons beat the Foxes 118-105.", [(118, None), (105, None)]),
        ("they lost to the Foxes 17-20", [(17, None), (20, None)]),
        ("a 17-20 defeat", [(17, None), (20, None)]),
        ("grade 3 1/48 (2.08%)", [(F(1, 48), None), (F(208, 100), "percent")]),
        ("Harbour Fire Injures 13", [(13, None)]),
        ("Storm Strands Five Hikers", [(5, None)]),
        ("a hot 100 degrees", [(100, "degree")]),
        ("a count of 1.5 x 109/L", [(15 * 10**8, None)]),
        ("48 in 2012", [(48, None)]),
        ("twenty one-dollar bills", [(20, None), (1, "USD")]),
        ("it cost 5 pounds", [(5, "GBP")]),
        ("she found three quarters", [(3, None)]),
        ("the ticket ($5) was cheap", [(5, "USD")]),
        ("a loss of ($5)", [(5, "USD")]),
        ("all but 5 of them left", [(5, None)]),
        ("it weighs 7 pounds 12.", [(7, "pound"), (12, None)]),
        ("of 80 dollars 20 were spent", [(80, "USD"), (20, None)]),
        ("After 2 hours, 30 minutes remained", [(2, "hour"), (30, "minute")]),
        ("they took 2 hours, 30 minutes and 45 minutes", [(2, "hour"), (30, "minute"), (45, "minute")]),
        ("they took 3 hours, 2 hours, 30 minutes.", [(3, "hour"), (2, "hour"), (30, "minute")]),
        ("it took 2 hours, 30 minutes more than planned", [(2, "hour"), (30, "minute")]),
        ("she ran for 2 hours, 30 minutes of it uphill", [(2, "hour"), (30, "minute")]),
        ("she ran for 2 hours, and 30 minutes later she ate", [(2, "hour"), (30, "minute")]),
    ],
)
def test_neighbouring_numbers(text, expected):
    assert [(q.value, q.unit) for q in quantities(text)] == expected


@pytest.mark.parametrize(
    ("text", "kind", "noun"),
    [
        ("20 push-ups", "count", "push-up"),
        ("5 more red kites", "count", "kite"),
        ("1 ticket costs", "count", "ticket"),
        ("7 left", "number", None),
        ("5 millennials", "count", "millennial"),
        ("3 kg of plums", "measure", "plum"),
        ("several geese", "vague", "goose"),
        ("twice as many", "multiple", None),
        ("her twenty-first birthday", "ordinal", None),
        ("most Leeds voters", "percent", None),
    ],
)
def test_kinds_and_nouns(text, kind, noun):
    assert [(q.kind, q.noun) for q in quantities(text)] == [(kind, noun)]


@pytest.mark.parametrize("text", ["12 500", "1,5000", "3/4/2020", "It was ($5)."])
def test_ambiguous_forms_are_reported(text):
    assert [warning.code.split("_")[0] for warning in read(text).warnings] == ["ambiguous"]


TIMES = {
    (
        "year",
        2019,
        2019,
    ): "FY19|FY2019|FY 19|FY'19|fiscal 2019 revenues|Q3 2019 sales|3Q19|Q3FY19|Q3'19|in 2019 dollars",
    ("year", 2018, 2019): "2018-19 graduates|FY2018-19|FY18/19|2018/2019",
    ("date", 2025_11_28, 2025_11_28): "11/28/25|28/11/25|2025-11-28|28-Nov-25|28 november 2025",
    ("date", 2024_03_01, 2024_03_31): "2024-03|in 03/2024|Mar-2024",
    ("date", 2019_05_17, 2019_05_20): "17-20 May 2019|May 17-20, 2019|from 17 to 20 May 2019",
    ("date", 3_15, 3_15): "on 3/15|on march 15|the March 15 storms",
}
HOURS = {(540, 1020): "9 AM to 5 PM|9am-5pm|9-5pm|9:0-17:0|9:00-17:00", (1050, 1260): "5:30-9:00 PM|17:30-21:0"}


@pytest.mark.parametrize(("expected", "text"), spread(TIMES))
def test_times(expected, text):
    assert [(m.kind, *m.interval[:2]) for m in read(text).mentions] == [expected]


@pytest.mark.parametrize(("minutes", "text"), spread(HOURS))
def test_opening_hours(minutes, text):
    assert [(m.kind, m.value) for m in read(f"Open {text}.").mentions] == [("clock", value) for value in minutes]


def test_decimal_comma_settles_only_what_is_ambiguous():
    text = "1,250 then 3,5 then 1.250 then 2.5"
    assert [q.value for q in quantities(text)] == [1250, F(7, 2), F(5, 4), F(5, 2)]
    assert [q.value for q in quantities(text, decimal_comma=True)] == [F(5, 4), F(7, 2), 1250, F(5, 2)]


@pytest.mark.parametrize("denial", ["not", "≠", "anything but", "other than", "neither"])
def test_a_denied_value_is_marked(denial):
    (quantity,) = quantities(f"It is {denial} 5 km.")
    assert quantity.negated
    assert 5 in quantity.interval
    assert 6 not in quantity.interval


@pytest.mark.parametrize(
    "text", ["9" * 101, "1e999999999", "9^9999", "1" + " 000" * 40, "5 cats " * 50_001], ids=lambda text: text[:12]
)
def test_limits(text):
    with pytest.raises(LimitError, match="limit"):
        quantities(text)


def test_no_fraction_has_a_zero_denominator():
    assert all(q.value != 0 for q in quantities("forty zero millionths"))


def test_bad_arguments():
    with pytest.raises(InputError, match="bytes"):
        quantities(b"5")
    with pytest.raises(SettingsError, match="tolerance"):
        quantities("5", tolerance=-1)


def test_sentences():
    reading = read("Mrs. Hill ran 3.5 km. She rested. Dr. Ng paid Rs. 40 for it")
    assert [reading.words[i].text for i in reading.sentences] == ["Mrs", "She", "Dr"]


def test_lemmas():
    words = "baked walked stopped carries boxes knives children gave sharing added opened used glass filled"
    bases = "bake walk stop carry box knife child give share add open use glass fill"
    assert list(map(lemma, words.split())) == bases.split()


@pytest.mark.parametrize("text", ["Ivo has figs and the girl one.", "Ivo gave the girl one."])
def test_one_after_its_holder_is_a_count(text):
    assert [quantity.text for quantity in quantities(text)] == ["one"]
