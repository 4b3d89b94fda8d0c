"""What a heading, a lead-in or a table's headers lend to the statements under them."""

import re
from collections.abc import Iterator

from solver.answers.grammar import figures
from solver.answers.wording import Wording, spaced
from solver.symbolic.language.answers import ABOUT_THE_ANSWER, EMPTY_CELLS, PRESENTERS
from solver.symbolic.language.numbers import NUMBER_WORDS
from solver.symbolic.layout.blocks import Table

_SMALL_NUMBER = re.compile(r"\d{1,3}")


def topic(lead_in: Wording) -> Wording:
    """A lead-in without its words about the answer itself: nothing is left of "Here are 3 takeaways:"."""
    words = lead_in.without_end(":").words()
    keys = ["", *(word.key for word in words), ""]
    telling = [i for i in range(len(words)) if not _is_about_the_answer(*keys[i : i + 3])]
    if not telling:
        return Wording()
    return spaced(words[telling[0] : telling[-1] + 1] if words[0].key in PRESENTERS else words)


def _is_about_the_answer(before: str, word: str, after: str) -> bool:
    if word in NUMBER_WORDS or _SMALL_NUMBER.fullmatch(word):
        counts_its_parts = after in ABOUT_THE_ANSWER and (after.endswith("s") or after in ("key", "main", "bullet"))
        return (counts_its_parts and after != "is") or before in ("step", "passage", "source", "document", "table")
    return word in ABOUT_THE_ANSWER or not any(map(str.isalnum, word))


def cell_claims(hypothesis: str, table: Table, lent: Wording) -> Iterator[tuple[int, int, Wording]]:
    """Each value of a table as "section, row, column: value", after its place in the hypothesis."""
    first = min(table.label_columns, len(table.columns) - 1)
    scale = Wording.of(f"({table.notes.strip('() ')})" if table.notes not in lent.text else "").borrowed()
    for row in table.rows:
        labels = row.label if first == table.label_columns else " ".join(cell.text for cell in row.cells[:first])
        label = Wording.of(" ".join(labels.split()))
        if not figures(label.text):  # "Cloud (up 27%)" is a claim too
            label = label.borrowed()
        for header, cell in zip(table.columns[first:], row.cells[first:], strict=True):
            value = Wording.quoted(hypothesis, cell.text, cell.start)
            if not value or value.text.lower() in EMPTY_CELLS:
                continue
            names = spaced([Wording.of(row.section).borrowed(), label, topic(Wording.of(header)).borrowed()], ", ")
            is_whole_row = first == len(row.cells) - 1 and 0 < cell.start - row.cells[0].start < len(hypothesis)
            start = row.cells[0].start if is_whole_row else value.origins[0]
            yield start, value.origins[-1] + 1, spaced([spaced([names, value], ": "), scale])
