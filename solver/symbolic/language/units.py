"""The words for units and currencies. pint supplies the sizes; which words count as units is decided here."""

from typing import NamedTuple

from solver.symbolic.language.wordlists import wordset


class Row(NamedTuple):
    name: str
    spellings: str  # comma-separated, in any case; a plural in -s is implied
    symbols: str = ""  # space-separated, as cased
    definition: str = ""  # for pint, where it does not know the name or means something else by it


PREFIXES = {"pico": "p", "nano": "n", "micro": "µ", "milli": "m", "centi": "c", "deci": "d", "hecto": "h"}
PREFIXES |= {"kilo": "k", "mega": "M", "giga": "G", "tera": "T", "peta": "P", "exa": "E", "femto": "f", "deca": "da"}
PREFIX_MISSPELLINGS = {"milli": "mili", "kilo": "killo", "centi": "centa"}

# Each takes every prefix by name, and those listed by symbol.
PREFIXED = [
    (Row("meter", "meter, metre, mtr", "m"), "p n µ m c d k"),
    (Row("gram", "gram, gramme, gm, gr", "g"), "p n µ m k"),
    (Row("liter", "liter, litre, ltr", "l L ℓ"), "µ m c d h k"),
    (Row("watt", "watt", "W"), "µ m k M G T"),
    (Row("watt_hour", "watt hour, watthour", "Wh"), "k M G T"),
    (Row("joule", "joule", "J"), "m k M G T P"),
    (Row("electron_volt", "electronvolt, electron volt", "eV"), "k M G T"),
    (Row("hertz", "hertz", "Hz"), "k M G T"),
    (Row("volt", "volt", "V"), "µ m k M"),
    (Row("ampere", "ampere, amp", "A"), "µ m k"),
    (Row("ampere_hour", "ampere hour, amp hour", "Ah"), "m"),
    (Row("volt_ampere", "volt ampere, volt amp", "VA"), "k M"),
    (Row("ohm", "ohm", "Ω Ω"), "m k M"),
    (Row("newton", "newton", "N"), "m k M"),
    (Row("pascal", "pascal", "Pa"), "h k M G"),
    (Row("bar", "", ""), "m"),
    (Row("farad", "farad"), ""),
    (Row("coulomb", "coulomb"), ""),
    (Row("henry", "henries"), ""),
    (Row("tesla", "tesla"), ""),
    (Row("weber", "weber", "Wb"), ""),
    (Row("siemens", "siemens"), ""),
    (Row("mole", "", "mol"), "n µ m k"),
    (Row("sievert", "sievert", "Sv"), "µ m"),
    (Row("becquerel", "becquerel", "Bq"), "k M G"),
    (Row("lumen", "lumen", "lm"), ""),
    (Row("candela", "candela"), ""),
    (Row("lux", "lux", "lx"), ""),
    (Row("byte", "byte", "B", "octet_of_data"), "k M G T P"),
    (Row("bit", "bit", "bit", "bit_of_data"), "k M G T"),
]

METRIC = [
    Row("kilometer", "kms, klick"),
    Row("centimeter", "cms"),
    Row("millimeter", "mms"),
    Row("micrometer", "micron", "um"),
    Row("angstrom", "angstrom", "Å"),
    Row("kilogram", "kilo, kgs"),
    Row("microgram", "mcg", "ug"),
    Row("tonne", "tonne, metric ton, metric tonne", "t"),
    Row("kilotonne", "kilotonne, kiloton"),
    Row("megatonne", "megatonne, megaton", "Mt"),
    Row("gigatonne", "gigatonne, gigaton", "Gt"),
    Row("quintal", "quintal", "", "100 * kilogram"),
    Row("carat", "carat"),
    Row("milliliter", "mls", "cc"),
    Row("metric_cup", "metric cup", "", "250 * milliliter"),
    Row("hectare", "hectare", "ha"),
    Row("kelvin", "kelvin", "K"),
    Row("degree_Celsius", "celsius, centigrade, celcius, degc, ℃"),
    Row("bar", "", "bar"),
    Row("millibar", "millibar, mbar"),
    Row("millimole", "millimole"),
    Row("microfarad", "", "µF uF"),
    Row("nanofarad", "", "nF"),
    Row("picofarad", "", "pF"),
    Row("millitesla", "", "mT"),
    Row("kilowatt_hour", "kw h, kw · h, kw hour"),
    Row("parts_per_million", "ppm, parts per million", "", "part_of_mixture / 1000000"),
    Row("parts_per_billion", "ppb, parts per billion", "", "part_of_mixture / 1000000000"),
    Row("newton_meter", "newton meter, newton metre, n · m", "Nm", "newton * meter"),
    Row("kilobyte", "", "KB kb", "kilooctet_of_data"),
    Row("megabyte", "meg", "mb", "megaoctet_of_data"),
    Row("gigabyte", "", "gb", "gigaoctet_of_data"),
    Row("terabyte", "", "tb", "teraoctet_of_data"),
    Row("megabit", "", "Mb", "megabit_of_data"),
    Row("gigabit", "", "Gb", "gigabit_of_data"),
    Row("kilobit", "", "Kb", "kilobit_of_data"),
    Row("kibibyte", "kibibyte", "KiB", "kibioctet_of_data"),
    Row("mebibyte", "mebibyte", "MiB", "mebioctet_of_data"),
    Row("gibibyte", "gibibyte", "GiB", "gibioctet_of_data"),
    Row("tebibyte", "tebibyte", "TiB", "tebioctet_of_data"),
]

IMPERIAL = [
    Row("inch", "inch, inches, ″", "in ins"),
    Row("foot", "foot, feet, ft, ′"),
    Row("yard", "yard, yd"),
    Row("mile", "mile, statute mile", "mi"),
    Row("furlong", "furlong", "", "220 * yard"),
    Row("fathom", "fathom", "", "2 * yard"),
    Row("acre", "acre", "ac", "4840 * yard ** 2"),
    Row("ounce", "ounce, oz"),
    Row("troy_ounce", "troy ounce"),
    Row("pound", "pound, lb"),
    Row("stone", "", "stone st"),
    Row("ton", "ton"),
    Row("hundredweight", "hundredweight, cwt"),
    Row("long_hundredweight", "long hundredweight"),
    Row("short_ton", "short ton, us ton"),
    Row("long_ton", "long ton, imperial ton"),
    Row("teaspoon", "teaspoon, teaspoonful, tsp"),
    Row("tablespoon", "tablespoon, tablespoonful, tbsp, tbs, tblsp"),
    Row("cup", ""),
    Row("oil_barrel", "bbl"),
    Row("bushel", ""),
    Row("acre_foot", "acre foot, acre feet, acre ft", "", "43560 * foot ** 3"),
    Row("foot_pound", "foot pound, pound foot, pound feet, ft lb, lb ft"),
    Row("fluid_ounce", "fluid ounce, fl oz, floz"),
    Row("pint", "pint"),
    Row("quart", "quart, qt"),
    Row("gallon", "gallon, gal"),
    Row("US_liquid_gallon", "us gallon"),
    Row("imperial_gallon", "imperial gallon, uk gallon"),
    Row("imperial_pint", "imperial pint, uk pint"),
    Row("degree_Fahrenheit", "fahrenheit, farenheit, farenheight, fahrenheight, degf, ℉"),
    Row("horsepower", "horsepower, horse power, hp, bhp"),
    Row("psi", "psi"),
    Row("Btu", "btu"),
]

# Units that belong to no system, so that a conversion to any other may be rounded.
OTHER = [
    Row("nautical_mile", "nautical mile", "nmi"),
    Row("knot", "knot, kts", "kn"),
    Row("light_year", "light year, lightyear", "ly"),
    Row("astronomical_unit", "astronomical unit", "AU"),
    Row("atmosphere", "atmosphere, atm"),
    Row("millimeter_Hg", "mmhg, mm hg, mm of mercury, millimeters of mercury, millimetres of mercury"),
    Row("inch_Hg", "inhg, inches of mercury"),
    Row("torr", "torr"),
    Row("parsec", "parsec", "", "3.0856775814913673e16 * meter"),
    Row("calorie", "calorie", "cal"),
    Row("kilocalorie", "kilocalorie, kcal"),
    Row("degree", "degree, deg, °", "", "degree_of_scale"),
    Row("decibel", "decibel", "dB", "decibel_of_level"),
    Row("rpm", "rpm, revolutions per minute", "", "1 / minute"),
]

CLOCK = [
    Row("femtosecond", "femtosecond"),
    Row("picosecond", "picosecond"),
    Row("nanosecond", "nanosecond", "ns"),
    Row("microsecond", "microsecond", "µs"),
    Row("millisecond", "millisecond, milisecond, msec", "ms"),
    Row("second", "second, sec", "s"),
    Row("minute", "minute, min"),
    Row("hour", "hour, hr", "h H"),
    Row("day", "day"),
    Row("week", "week, wk"),
    Row("fortnight", "fortnight"),
]

CALENDAR = [
    Row("month", "month, mth, mos"),
    Row("year", "year, yr, annum"),
    Row("decade", "decade", "", "10 * year"),
    Row("century", "century, centuries"),
    Row("millennium", "millennium, millennia"),
]

# Dimensions that pint treats as plain numbers, which would make bytes comparable with degrees.
DEFINITIONS = [
    "bit_of_data = [information]",
    "octet_of_data = 8 * bit_of_data",
    "degree_of_scale = [degree]",
    "decibel_of_level = [level]",
    "part_of_mixture = [mixture]",
]

# The plurals of names that do not just take an -s.
PLURALS = {"foot": "feet", "inch": "inches", "century": "centuries", "millennium": "millennia", "penny": "pence"}
PLURALS |= {name: name for name in ("stone", "horsepower", "psi", "rpm", "Hg")}

_BYTE_PREFIXES = {"k": "kilo", "K": "kilo", "M": "mega", "G": "giga", "T": "tera"}
RATES = {
    "mph": ("mile", "hour"),
    "m.p.h.": ("mile", "hour"),
    "m.p.h": ("mile", "hour"),
    "k.p.h.": ("kilometer", "hour"),
    "k.p.h": ("kilometer", "hour"),
    "kph": ("kilometer", "hour"),
    "kmph": ("kilometer", "hour"),
    "kmh": ("kilometer", "hour"),
    "kmh-1": ("kilometer", "hour"),
    "mpg": ("mile", "gallon"),
    "kbps": ("kilobit", "second"),
    "mbps": ("megabit", "second"),
    "gbps": ("gigabit", "second"),
    "tbps": ("terabit", "second"),
    **{f"{letter}Bps": (f"{prefix}byte", "second") for letter, prefix in _BYTE_PREFIXES.items()},
}

# The other sizes that a word may stand for, outside the United States or in computing.
OTHER_SIZES = {
    "ton": ("tonne", "long_ton"),
    "gallon": ("imperial_gallon",),
    "pint": ("imperial_pint",),
    "cup": ("metric_cup",),
    "hundredweight": ("long_hundredweight",),
    "degree": ("degree_Celsius", "degree_Fahrenheit"),
    "calorie": ("kilocalorie",),
    "kilobyte": ("kibibyte",),
    "megabyte": ("mebibyte",),
    "gigabyte": ("gibibyte",),
    "terabyte": ("tebibyte",),
}

# Things that are counted, and that serve as units only beside another unit: "2 cups" and "1 pint".
COUNTED_UNITS = {"cup": "cup", "cupful": "cup", "barrel": "oil_barrel", "bushel": "bushel", "mole": "mole"}

# "An hour" and "a mile" are amounts.
SINGLE_UNITS = wordset("""
    minute hour day week fortnight month year decade century millennium inch foot yard mile meter metre kilometer
    kilometre centimeter centimetre acre hectare ounce pound gram kilo kilogram ton tonne pint quart gallon liter litre
    dollar euro
""")

# By ISO 4217 code: the signs that go before the number, then the names that go after it.
CURRENCIES = {
    "USD": ("$, us $, u.s. $, $us, $ us, $usd, us dollar", "dollar, us dollar, u.s. dollar, american dollar, buck"),
    "EUR": ("€", "euro"),
    "GBP": ("£", "pound sterling, pounds sterling, british pound, sterling, quid"),
    "JPY": ("¥", "yen, japanese yen"),
    "CNY": ("rmb, cn ¥", "yuan, renminbi, rmb, chinese yuan"),
    "INR": ("₹, rs, rs .", "rupee, indian rupee, rs"),
    "CAD": ("c $, ca $, can $, cdn $, $c, $ca, $can, $cad, $cdn", "canadian dollar"),
    "AUD": ("a $, au $, $a, $au, $aud", "australian dollar"),
    "NZD": ("nz $, $nz, $nzd", "new zealand dollar"),
    "HKD": ("hk $, $hk, $hkd", "hong kong dollar"),
    "SGD": ("s $, sg $, $s, $sg, $sgd", "singapore dollar"),
    "TWD": ("nt $, $nt", "taiwan dollar, new taiwan dollar"),
    "EGP": ("", "egyptian pound"),
    "ARS": ("", "argentine peso"),
    "DKK": ("", "danish krone, danish kroner"),
    "PKR": ("", "pakistani rupee"),
    "BRL": ("r $", "reais"),
    "CHF": ("fr ., sfr, sfr .", "franc, swiss franc, fr, sfr"),
    "RUB": ("₽", "ruble, rouble"),
    "KRW": ("₩", "korean won, south korean won"),
    "NGN": ("₦", "naira"),
    "ILS": ("₪", "shekel"),
    "TRY": ("₺", "lira, turkish lira"),
    "PHP": ("₱", "philippine peso"),
    "MXN": ("mx $", "peso, mexican peso"),
    "ZAR": ("", "rand"),
    "SEK": ("", "kronor, krona, swedish kronor, swedish krona"),
    "NOK": ("", "kroner, krone, norwegian kroner, norwegian krone"),
    "PLN": ("", "zloty"),
    "THB": ("฿", "baht"),
    "AED": ("dh, dhs", "dirham"),
    "MYR": ("rm", "ringgit, malaysian ringgit"),
    "IDR": ("rp, rp .", "rupiah, indonesian rupiah"),
    "KES": ("ksh, kshs", "kenyan shilling"),
    "BDT": ("tk, ৳", "taka"),
    "VND": ("₫", "vietnamese dong"),
    "UAH": ("₴", "hryvnia"),
    "CZK": ("", "koruna, czech koruna, kč"),
    "HUF": ("", "forint"),
    "SAR": ("", "saudi riyal"),
    "QAR": ("", "qatari riyal"),
    "GHS": ("gh ₵, ₵", "cedi"),
    "BTC": ("₿", "bitcoin"),
}
CURRENCY_CODES = tuple(CURRENCIES)
GLUED_SIGNS = (*CURRENCY_CODES, "Rs", "RM", "RMB", "Rp", "Ksh", "KSh", "Tk", "Dh", "Dhs", "SFr")  # "RM450,000"
LETTER_SIGNS = {"R": "ZAR", "N": "NGN", "P": "PHP"}  # only on digits in groups: "R450,000"
# A scale and a code in one word: "MEUR", "kSEK", "USDbn".
SCALED_CODES = {
    spelling: (code, scale)
    for code in ("EUR", "USD", "GBP", "CHF", "SEK", "NOK", "DKK", "PLN", "CZK", "JPY", "CNY", "CAD", "AUD", "INR")
    for letters, scale in {"k": 10**3, "t": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}.items()
    for spelling in (letters + code.lower(), code.lower() + letters)
    if spelling not in ("eurt", "usdt", "cadt", "audt")
}
HUNDREDTHS = {"cent": ("USD", "cent, ¢"), "penny": ("GBP", "pence, p"), "paisa": ("INR", "paisa, paise")}
