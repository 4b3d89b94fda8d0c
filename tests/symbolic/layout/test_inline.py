"""Markup, citations and identifiers read as the clean text would."""

import pytest
from markdown_it import MarkdownIt

from solver.symbolic.layout import lay_out
from solver.symbolic.reader import read

AS_CLEAN = {
    "The pier is 5 km long.": [
        "The pier is 5 km long [2].",
        "The pier is 5 km long.[12]",
        "The pier is 5 km long [1][2].",
        "The pier is 5 km long [1], [2].",
        "The pier is 5 km long [1, 3-5].",
        "The pier is 5 km long.[^1]",
        "The pier is 5 km long【4†source】.",
        "The pier is 5 km long [citation needed].",
        "The pier is 5 km long (Ames, 2019).",
        "The pier is 5 km long (Ames et al., 2019, p. 4; Boyd & Cole, 2020a).",
        "The pier is 5 km long ([Ames, 2019](https://example.org/r/77)).",
        "The pier is 5 km long [3](https://example.org/3).",
        "The pier is 5 km long (passage 2).",
        "The pier is 5 km long (Sources 1 and 3).",
        "The pier is 5 km long [Doc 4].",
        "The pier is 5 km long, according to passage 2.",
        "The pier is 5 km long, as stated in document 3.",
        "The pier, according to passage 2, is 5 km long.",
        "According to passage 2, The pier is 5 km long.",
        "According to passages 1, 2 and 3, The pier is 5 km long.",
        "Based on the provided context, The pier is 5 km long.",
        "Passage 3: The pier is 5 km long.",
        "**Passage 3:** The pier is 5 km long.",
        "Source 2 states that The pier is 5 km long.",
        "The pier is **5** km long.",
        "The pier is ***5 km*** long.",
        "The pier is _5 km_ long.",
        "The pier is `5` km long.",
        "**The pier is 5 km long.**",
        "The pier is 5 km** long.",
        "The pier is ~~4~~ 5 km long.",
        'The pier is <span class="n2">5</span>&nbsp;km long.',
        "The pier is 5 km long<sup>7</sup>.",
        "The pier is 5 km long.<!-- was 4 km -->",
        "<p>The pier is 5 km long.</p><script>let x = 4;</script>",
        "The [pier](https://example.org/pier_(1904)) is 5 km long.",
        "![plan 7](plan7.png) The pier is 5 km long.",
        "The pier is 5 km long (https://example.org/a/3e812).",
        "The pier is 5 km long (see www.example.org/2019).",
        "The pier 550e8400-e29b-41d4-a716-446655440000 is 5 km long.",
        "The pier 3f2a9c1 is 5 km long.",
        "The pier #1e90ff is 5 km long.",
        "The pier is 5 km long (desk24@example.org).",
        "- The pier is 5 km long.",
        "• The pier is 5 km long.",
        "12. The pier is 5 km long.",
        "(a) The pier is 5 km long.",
        "- [x] The pier is 5 km long.",
        "## 2. The pier is 5 km long.",
        "> The pier is 5 km long.",
        "The pier is\n5 km long.",
    ],
    "It cost $5m.": ["It cost $**5**m.", "It cost \\$5m.", "It cost &#36;5m.", "It cost <b>$5</b>m."],
    "Sales rose 40%.": ["Sales rose **40**%.", "Sales rose 40\\%.", "Sales rose 40[1]%."],
    "It has 1000 rooms.": ["It has 1\u200b000 rooms.", "It has 10\u00ad00 rooms.", "\ufeffIt has 1&#8203;000 rooms."],
    "It sank six or seven boats.": ["It sank six[4] or seven[5] boats."],
    "It takes 5-7 days.": ["It takes **5**-**7** days.", "It takes 5[1]-7[2] days."],
    "It fell to -3 on the 2nd.": ["It fell to -**3** on the 2<sup>nd</sup>."],
    "It covers 40 m² and holds 10⁶ seeds.": ["It covers 40 m<sup>2</sup> and holds 10<sup>6</sup> seeds."],
    "It is < £5.": ["It is &lt; &pound;5."],
    "Take 5 7 times.": ["Take 5[1]7 times."],
}
NOT_MARKUP = [
    "2 * 3 * 4 is 24.",
    "2*3*4 is 24.",
    "2**3 and 2**4 are powers.",
    "Set a_b_c to 5.",
    "-5 degrees is cold.",
    "- 5 degrees is cold.",
    "> 5 people came.",
    "# of seats is 5.",
    "It lies in [0, 1].",
    "The range is [1, 5].",
    "She rolled [6, 2].",
    "Harbour Lights (2019) sold 5 million.",
    "It opened (March, 2019) with 5 rooms.",
    "1990. That year it sold 5.",
    "3.5 million came.",
    "If a<b and c>5, stop.",
    "It costs ~5 or ~6 dollars.",
    "R&D; 5 labs.",
    "We source 40% of it, and the report documents 3 cases.",
    "It ranked #1, and is 1e10 or 25e1000000.",
    "It has 1234567 parts, 1000000ft up.",
]


def seen(text):
    reading = read(text)
    return [word.text for word in reading.words], [(m.kind, m.interval, m.unit) for m in reading.mentions]


@pytest.mark.parametrize(("clean", "marked"), [(clean, text) for clean, texts in AS_CLEAN.items() for text in texts])
def test_reads_as_the_clean_text(clean, marked):
    prose = lay_out(marked).prose
    assert len(prose) == len(marked)
    assert seen(prose) == seen(clean)


@pytest.mark.parametrize("text", NOT_MARKUP)
def test_plain_text_is_its_own_prose(text):
    assert lay_out(text).prose is text


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("It cost $**5**m then.", "$**5**m"),
        ("It has 1\u200b000 rooms.", "1\u200b000"),
        ("It rose (**40%**) [2].", "40%"),
        ("It takes **5**-**7** days[1].", "5**-**7** days"),
    ],
)
def test_a_figure_is_found_again_in_the_text_as_sent(text, figure):
    layout = lay_out(text)
    (mention,) = read(layout.prose).mentions
    assert text[slice(*layout.as_sent(mention.start, mention.end))] == figure


@pytest.mark.parametrize(
    "text",
    [
        "A **bold _and 5 slanted_** claim, *6* or __7__.",
        'See [the 2 maps](https://example.org/m "Maps") and `8 keys`.',
        "It is 5 &times; 6 \\* 7, in snake_case_name.",
    ],
)
def test_shows_what_a_markdown_parser_shows(text):
    (inline,) = MarkdownIt().parseInline(text)
    assert lay_out(text).prose.split() == "".join(child.content for child in inline.children).split()
