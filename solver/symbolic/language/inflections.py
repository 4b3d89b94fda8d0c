"""The word forms that no rule of spelling reduces rightly."""

from solver.symbolic.language.wordlists import forms, wordset

IRREGULAR_VERBS = forms("""
    be am is are was were been being 'm 're; have has had having 've; do does did done doing; go goes went gone going;
    arise arose arisen; awake awoke; bear bore borne; beat beaten; become became; begin began begun; bend bent;
    bite bitten; bleed bled; blow blew blown; break broke broken; breed bred; bring brought; build built; burn burnt;
    buy bought; can ca; catch caught; choose chose chosen; come came; creep crept; deal dealt; dig dug; draw drew drawn;
    dream dreamt; drink drank drunk; drive drove driven; eat ate eaten; fall fell fallen; feed fed; feel felt;
    fight fought; find found; flee fled; fly flew flown; forbid forbade forbidden; forget forgot forgotten;
    forgive forgave forgiven; freeze froze frozen; get got gotten; give gave given; grow grew grown; hang hung;
    hear heard; hide hid hidden; hold held; keep kept; kneel knelt; know knew known; lay laid; lead led; leap leapt;
    learn learnt; leave left; lend lent; lie lain lying; light lit; lose lost; make made; mean meant; meet met;
    mow mown; outsell outsold; overtake overtook overtaken; pay paid; rebuild rebuilt; repay repaid; resell resold;
    ride rode ridden; ring rang rung; rise rose risen; run ran; say said; see saw seen; seek sought; sell sold;
    send sent; sew sewn; shake shook shaken; shine shone; shoot shot; show shown; shrink shrank shrunk; sing sang sung;
    sink sank sunk; sit sat; sleep slept; slide slid; sow sown; speak spoke spoken; speed sped; spell spelt;
    spend spent; spill spilt; spin spun; spring sprang sprung; stand stood; steal stole stolen; stick stuck;
    sting stung; strike struck; swear swore sworn; sweep swept; swim swam swum; swing swung; take took taken;
    teach taught; tear tore torn; tell told; think thought; throw threw thrown; understand understood;
    undergo underwent undergone; wake woke woken; wear wore worn; weave wove woven; weep wept; will wo 'll; win won;
    withdraw withdrew withdrawn; write wrote written; not n't nt; die dying; tie tying; use used using; owe owed owing;
    age aged aging ageing; add added adding; agree agreed; disagree disagreed; free freed; guarantee guaranteed;
    ski skied; dye dyed; eye eyed; sue sued suing; ice iced; ache ached; debut debuted;
    premiere premiered; bathe bathed; breathe breathed breathing
""")

IRREGULAR_PLURALS = forms("""
    child children; grandchild grandchildren; person people; foot feet feets; tooth teeth; goose geese; mouse mice;
    louse lice; ox oxen; man men; woman women; penny pence; leaf leaves; loaf loaves; half halves; calf calves;
    shelf shelves; bookshelf bookshelves; wolf wolves; elf elves; scarf scarves; thief thieves; hoof hooves;
    knife knives; wife wives; life lives; cactus cacti; fungus fungi; radius radii; criterion criteria; index indices;
    bacterium bacteria; larva larvae; crisis crises; analysis analyses; millennium millennia; quiz quizzes; bus buses;
    gas gases; lens lenses; bonus bonuses; virus viruses; campus campuses; octopus octopuses; census censuses;
    canvas canvases; walrus walruses; cactus cactuses; circus circuses; tomato tomatoes; potato potatoes;
    mango mangoes; hero heroes; volcano volcanoes; echo echoes; mosquito mosquitoes; tornado tornadoes;
    domino dominoes; torpedo torpedoes; flamingo flamingoes; buffalo buffaloes; cookie cookies; movie movies;
    brownie brownies; calorie calories; smoothie smoothies; zombie zombies; veggie veggies; hoodie hoodies;
    selfie selfies; rookie rookies; goalie goalies; headache headaches; niche niches; quiche quiches
""")

UNCHANGED_PLURALS = wordset("""
    sheep fish goldfish deer moose salmon trout shrimp cattle aircraft spacecraft series species staff police personnel
    offspring bison swine dice
""")

# Words that only look inflected.
UNINFLECTED = UNCHANGED_PLURALS | wordset("""
    always perhaps sometimes towards afterwards besides whereas news lens canvas atlas bias alias chaos christmas texas
    james charles thomas lucas nicholas carlos physics mathematics economics politics diabetes ours yours hers theirs
    themselves ourselves morning evening during nothing something anything everything ceiling sibling pudding herring
    wedding clothing icing earring duckling dumpling seedling sapling lightning sterling shilling darling
    hundred sacred naked wicked hatred ahmed alfred jared mildred mohammed embed riverbed seabed miniseries clothes
""")
WHOLE_STEMS = wordset("focus bias pilot pivot ballot sync gas bus")
REGULAR_PLURALS = wordset("menus skis taxis kiwis emus")  # though they end as singulars do
