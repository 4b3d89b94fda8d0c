"""The classes of words that the scorers are shown. The weights are fitted to these: a change calls for retraining."""

from solver_kernels import story_features as flag

# Matched against a token's lemma.
LEMMA_CUES = {
    flag.GAIN: """add adopt arrive bake borrow bring build buy catch collect come deposit earn enter find gain gather
        get grow harvest hire increase inherit join land make order pick plant pour produce purchase put raise receive
        rise save score win""",
    flag.LOSS: """away break burn cut decrease delete destroy die discount donate drink drop eat fall fly give lend lose
        melt off out pay pop reduce remove return sell spend spill steal take throw use waste withdraw""",
    flag.NEED: "finish goal must need require short target want",
    flag.SHARE: """among arrange distribute divide equal equally evenly group organise organize pack same share sort
        split""",
    flag.MONEY: "cent charge cost dollar euro money penny price worth",
}

# Matched against a token as written, in lower case.
FORM_CUES = {
    flag.END: ". ! ? ;",
    flag.BREAK: ", : and but or while whereas who which when if after then so because although",
    flag.THAN: "than compared",
    flag.RATE: "each every per apiece daily weekly monthly hourly yearly average",
    flag.START: "before began begin beginning initially originally previously start started first",
    flag.NOW: "end ended final finally left now remain remained remaining remains rest still leftover",
    flag.TOTAL: "all altogether both combined overall sum together total totally whole",
    flag.NEGATION: "n't n’t never no not",
    flag.PRONOUN: "he her him his i it she their them they we you",
    flag.TIMES: "times",
}
