"""What gives away a text in another language."""

from solver.symbolic.language.wordlists import wordset

# For each language, common words that English does not have, and then those that it has too or that link names.
_WORDS = {
    "Czech or Polish": (
        "je jsou byl byla bylo má měl než více méně ze ve roce se jest są był była było miał niż więcej mniej się "
        "nie roku oraz przez dla wynosi jako",
        "a i o v w z do na ma od po",
    ),
    "Danish, Norwegian or Swedish": (
        "och og är än enn mer mere fler flere färre færre mindre har hade hadde havde ikke inte det ett på til "
        "av af som blev ble fanns finns år",
        "en et er i den de der var end med till om",
    ),
    "Dutch": (
        "het een zijn heeft hebben hadden niet meer minder voor naar werd werden wordt waren ongeveer bij uit zij "
        "hij ook kost er",
        "de van dan en in is was had op met te",
    ),
    "French": (
        "les une est sont était étaient ont avait été dans pour avec sur moins qui que elle ils nous cette ces aux "
        "il ne pas mesure coûte",
        "le la de des du un et en au a y plus par son ans à",
    ),
    "German": (
        "das ein eine einen einem einer ist sind waren hatte hatten haben wurde wurden nicht mehr weniger als und "
        "mit für auf bei beträgt kostet gibt sie wir sich zum zur nach aus im über",
        "der die den dem des hat war gab in um von zu er an es lag",
    ),
    "Indonesian": ("yang dari dengan untuk adalah tidak lebih kurang ada itu ini pada memiliki orang", "dan di ke"),
    "Italian": (
        "il gli una uno è sono erano hanno aveva più meno che nel nella sul alla ci anni",
        "la le lo i di del della dei da un e ha ho in per con non a costa",
    ),
    "Portuguese": (
        "uma um é são foi foram tem têm tinha há havia mais menos não que com para em pelo pela ao custa anos",
        "o os a as de do da dos das e no na por",
    ),
    "Spanish": (
        "una está están fue fueron tiene tienen tenía había hubo más menos que con para por su sus se cuesta mide años",
        "el la los las de del un y en al a son hay es",
    ),
    "Turkish": ("bir ve bu için ile daha fazla az değil olarak yok vardı kişi", "var da de"),
}
MARKERS = {language: wordset(own) for language, (own, _) in _WORDS.items()}
SHARED = {language: wordset(shared) for language, (_, shared) in _WORDS.items()}
# These change a figure's meaning, and one of them is enough.
QUANTIFIERS = wordset(
    "mindestens höchstens ungefähr etwa knapp environ presque aproximadamente alrededor casi quase almeno quasi "
    "minstens hoogstens ongeveer około ponad ungefär yaklaşık sekitar millionen milliarden millones milhões milioni "
    "miljoen prozent"
)
TELLING = QUANTIFIERS.union(*MARKERS.values())

# Function words that no language above has.
ENGLISH = wordset(
    "the of and to are were has have been be it its that this with for from by at on or not than more less fewer "
    "about there they he she his her their which will"
)
# Shared words that are too common in English to back up a single marker, as in "est. $5 a month".
EVERYDAY = wordset("a an as do had i in is no per plus was")

# Ranges of letters. A character of the second kind stands for a syllable or a word.
ALPHABETS = "\u0370-\u1cff"  # Greek, Cyrillic, Hebrew, Arabic, those of India, Thai and more
SYLLABARIES = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # kana, Chinese characters and Hangul
