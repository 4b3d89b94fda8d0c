"""What a network is shown: the sentences and cells that matter, the computed values, and a mark on each figure."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from math import exp, inf
from typing import NamedTuple

import numpy as np

from solver.neural.marks import ABSENT, CLAIMED, FAVOURED, OFFERED, SHARED, UNSHOWN, Excerpt, Mark
from solver.symbolic.arithmetic import operations as op
from solver.symbolic.choosers.candidates import Case
from solver.symbolic.choosers.candidates.checks import LOOSE, OPEN, REFUTES, SUPPORTS, UNRELATED
from solver.symbolic.choosers.candidates.overlap import weighted_sums
from solver.symbolic.choosers.candidates.weighing import NOTHING, Prior, softmax
from solver.symbolic.facts.terms import terms_in, word_terms
from solver.symbolic.layout.blocks import Row, Table
from solver.symbolic.reader.tokens import tokenise
from solver.symbolic.verdict.describing import facts_of, note, scale_word, tidied

# In characters. A short text is shown whole; of a longer one, what bears on the claim, up to the budget.
_WHOLE, _BUDGET, _FILLED = 380, 680, 440
_SHORT_CLAIM, _MOST_EXTRA = 120, 320  # a longer claim rests on more sentences, so the budget grows with it
_CELL, _CAPTION, _HEADER = 160, 140, 30
_LEAST_SHOWN = 0.05  # an option's chance, by the weigher or by the words
_LEAST_GAIN = 0.04  # of the claim's words, that a piece has to add
_SHOWN_BY_WORDS, _MOST_SHOWN = 0.25, 3
_NARROW, _NAMED_COLUMNS = 3, 3


class Pick(NamedTuple):
    """An option that is shown."""

    chance: float
    check: int
    option: int
    mark: int


def excerpt(case: Case, priors: Sequence[Prior]) -> Excerpt:
    picks = sorted(_picks(case, priors), reverse=True)
    writer = _Writer(case, picks)
    writer.select()
    writer.offer_the_rest()
    writer.write()
    word_marks, shown = writer.shared_words()
    claim, claim_marks = _marked_claim(case, writer.places, shown)
    options = [
        [writer.places.get((c, o), -1) for o in range(len(check.options))] for c, check in enumerate(case.checks)
    ]
    figures = [mark.start for mark in claim_marks if mark.figure]
    return Excerpt(writer.text, claim, word_marks + writer.marks[::-1], claim_marks, figures, options)


def _picks(case: Case, priors: Sequence[Prior]) -> Iterator[Pick]:
    for c, (check, prior) in enumerate(zip(case.checks, priors, strict=True)):
        chances = softmax(prior.logits)[:-1].tolist()
        match = next((o for o, option in enumerate(check.options) if option.bearing in (SUPPORTS, LOOSE)), None)
        picks = []
        for o, (option, chance) in enumerate(zip(check.options, chances, strict=True)):
            by_words = exp(option.log_chance)
            is_stated_match = o == match and option.candidate.operation is op.STATED
            if chance >= _LEAST_SHOWN or by_words >= _SHOWN_BY_WORDS or is_stated_match:
                mark = (FAVOURED if chance == max(chances) else OFFERED) + option.bearing
                picks.append(Pick(max(chance, by_words / 2, _SHOWN_BY_WORDS * is_stated_match), c, o, mark))
        yield from sorted(picks, reverse=True)[:_MOST_SHOWN]


class _Writer:
    def __init__(self, case: Case, picks: list[Pick]) -> None:
        self.case, self.index, self.picks = case, case.index, picks
        self.claimed = set(case.claim.terms)
        self.claimed_words = {term for term in self.claimed if not term[0].isdigit()}
        self.budget = _BUDGET + min(_MOST_EXTRA, 2 * max(0, len(case.claim.reading.text) - _SHORT_CLAIM))
        self.chosen: dict[int, int] = {}  # piece -> its length
        self.notes: dict[tuple[str, str], list[Pick]] = {}  # by what leads up to a computed value, and the value
        self.figures: dict[int, list[tuple[Pick, int]]] = defaultdict(list)  # piece -> stated picks, and their facts
        self.rows: dict[tuple[int, int], list[tuple[str, int]]] = {}  # by piece, and how many figures it had then
        self.text = ""
        self.marks: list[Mark] = []
        self.places: dict[tuple[int, int], int] = {}

    def _used(self) -> int:
        return sum(self.chosen.values()) + sum(len(lead) + len(value) for lead, value in self.notes)

    def _take(self, at: int, budget: int = 0) -> bool:
        if at not in self.chosen:
            piece, room = self.index.pieces[at], (budget or self.budget) - self._used() if self.chosen else inf
            if room <= 0:  # so a row need not be worded
                return False
            length = sum(len(text) for text, _ in self._row(at)) if piece.table else piece.end - piece.start
            if length > room:
                return False
            self.chosen[at] = length
        return True

    def select(self) -> None:
        pieces, overlap = self.index.pieces, self.case.overlap
        if not pieces:
            self.text = tidied(" ".join(self.case.evidence.passages), _BUDGET)
            return
        for pick in self.picks:
            self._take_pick(pick)
        in_pieces, covers = overlap.in_pieces(), overlap.piece_covers
        covered = in_pieces.take(list(self.chosen), 0).max(0, initial=0)
        if noted := {term for lead, _ in self.notes for term in terms_in(lead)}:
            covered[[at for at, term in enumerate(self.case.claim.terms) if term in noted]] = 1
        while (gains := weighted_sums(np.maximum(in_pieces - covered, 0), overlap.weights)).max() > _LEAST_GAIN:
            self._take(best := int((gains + covers / 4 * (gains > _LEAST_GAIN)).argmax()))
            covered = np.maximum(covered, in_pieces[best])
        sentences = [at for at in self.chosen if not pieces[at].table]
        for at in sentences:
            if pieces[at].parent >= 0:
                self._take(pieces[at].parent)
        is_short = sum(map(len, self.case.evidence.passages)) <= _WHOLE
        is_about_cells = any(pieces[at].table and len(pieces[at].table.columns) > 2 for at in self.figures)  # type: ignore[union-attr]
        if is_short or not ((is_about_cells or self.notes) and not sentences):
            # The sentence before may name the subject, and the claim's other words may stand somewhere in other words.
            before = [at - 1 for at in sentences[:1] if at]
            for at in [*before, *(-covers).argsort(kind="stable")[:12].tolist()]:
                self._take(at, _BUDGET if is_short else _FILLED)

    def offer_the_rest(self) -> None:
        """Mark the options that stand in the chosen sentences anyway, so that they can be pointed at."""
        picked = {(pick.check, pick.option) for pick in self.picks}
        rest = [
            (option.bearing, c, o, option.candidate.operands[0])
            for c, check in enumerate(self.case.checks)
            for o, option in enumerate(check.options)
            if option.candidate.operation is op.STATED and option.bearing != UNRELATED and (c, o) not in picked
        ]
        for bearing, c, o, at in sorted(rest):  # a figure keeps its first mark, and support comes first
            if (fact := self.index.facts[at]).piece in self.chosen and fact.column < 0:
                self.figures[fact.piece].append((Pick(0, c, o, OFFERED + bearing), at))

    def _take_pick(self, pick: Pick) -> None:
        check = self.case.checks[pick.check]
        option = check.options[pick.option]
        facts = facts_of(self.case, option)
        if option.candidate.operation is op.STATED:
            self.figures[facts[0].piece].append((pick, option.candidate.operands[0]))
            self._take(facts[0].piece)
        elif self._used() < self.budget and all(self._take(fact.piece) for fact in facts if fact.column < 0):
            self.notes.setdefault(note(self.case, option, check.target), []).append(pick)
            if (count := option.candidate.rows) and count.items:
                self._take(*count.pieces)
            if option.result.peer is not None:  # the claim may name the highest row by any of its cells
                self._take(self.index.facts[option.result.peer].piece)

    def _row(self, at: int) -> list[tuple[str, int]]:
        """A row as text, a part at a time. A cell's own text comes with its column, and all else with -1."""
        if (key := (at, len(self.figures.get(at, ())))) not in self.rows:
            self.rows[key] = list(self._row_parts(at))
        return self.rows[key]

    def _row_parts(self, at: int) -> Iterator[tuple[str, int]]:
        piece = self.index.pieces[at]
        assert piece.table
        table, row = piece.table, piece.table.rows[piece.row]
        facts = [self.index.facts[fact] for fact in self.index.in_piece.get(at, ())]
        scales = {fact.column: scale_word(fact) for fact in facts}
        is_pair = len(table.columns) - table.label_columns == 1 and table.columns[-1].lower() in ("", "value")
        yield f"{tidied(row.section, _CAPTION)}, " if row.section else "", -1
        yield _row_name(table, row, with_headers=not is_pair), 0 if table.label_columns else -1
        for place, column in enumerate(self._columns(at, table)):
            header = "" if is_pair else _header(table, column)
            yield ("; " if place else ": " if row.label else "") + (f"{header} " if header else ""), -1
            yield tidied(row.cells[column].text, 2 * _CELL if is_pair else _CELL) + scales.get(column, ""), column
        yield ". ", -1

    def _columns(self, at: int, table: Table) -> list[int]:
        cells = table.rows[self.index.pieces[at].row].cells
        filled = [column for column in range(table.label_columns, len(cells)) if cells[column].text.strip()]
        if len(filled) <= _NARROW:
            return filled
        picked = {self.index.facts[fact].column for _, fact in self.figures.get(at, ())}
        worded = [c for c in filled if not self.claimed_words.isdisjoint(terms_in(cells[c].text))]
        shared = {} if picked else {c: len(self.claimed.intersection(terms_in(table.columns[c]))) for c in filled}
        named = sorted(filter(shared.get, filled), key=lambda column: -shared[column])
        chosen = {*picked, *worded[:_NAMED_COLUMNS], *named[:_NAMED_COLUMNS]}
        return [column for column in filled if column in chosen] or filled[:_NARROW]

    def write(self) -> None:
        pieces, prose = self.index.pieces, self.case.evidence.reading.text
        tables = [
            pieces[self.index.facts[at].piece].table for own in self.notes.values() for at in self._operands(own[0])
        ]
        captioned: set[int] = set()
        for at in sorted(self.chosen, key=lambda at: pieces[at].start):
            piece = pieces[at]
            if piece.table:
                self._caption(piece.table, captioned)
                self._write_row(at)
            else:
                position = piece.start
                for fact in sorted({fact for _, fact in self.figures.get(at, ())}):
                    start, end = self.index.facts[fact].start, self.index.facts[fact].end
                    if start >= position:
                        self.text += _squeezed(prose[position:start])
                        self._write_figure(tidied(prose[start:end]), self._picks_of(at, fact))
                        position = end
                self.text += _squeezed(prose[position : piece.end][: 2 * _BUDGET])
                self.text += " " if self.text[-1:] in '.!?:"”' else ". "
        for table in filter(None, tables):
            self._caption(table, captioned)
        for (lead, value), picks in self.notes.items():
            self.text += lead
            self._write_figure(value, picks)
            self.text += ". "
        self.text = self.text.rstrip()

    def _operands(self, pick: Pick) -> tuple[int, ...]:
        return self.case.checks[pick.check].options[pick.option].candidate.operands[:1]

    def _picks_of(self, piece: int, fact: int) -> list[Pick]:
        return [pick for pick, at in self.figures[piece] if at == fact]

    def _caption(self, table: Table, captioned: set[int]) -> None:
        caption = tidied(table.caption, _CAPTION)
        if id(table) not in captioned and caption and caption[:40] not in self.text:
            self.text += f"{caption}. "
        captioned.add(id(table))

    def _write_row(self, at: int) -> None:
        by_column = defaultdict(list)
        piece = self.index.pieces[at]
        for pick, place in self.figures.get(at, ()):
            if (fact := self.index.facts[place]).start >= piece.start:  # not a header's
                by_column[0 if fact.role == "label" else fact.column].append((pick, tidied(fact.mention.text)))
        for text, column in self._row(at):
            for pick, written in by_column.get(column, ()):
                start = text.find(written)
                self._mark(pick, *((start, start + len(written)) if start >= 0 else (0, len(text))))
            self.text += text

    def _write_figure(self, text: str, picks: list[Pick]) -> None:
        for pick in picks:
            self._mark(pick, 0, len(text))
        self.text += text

    def _mark(self, pick: Pick, start: int, end: int) -> None:
        """Mark a stretch of what is about to be written."""
        self.places[pick.check, pick.option] = len(self.text) + start
        self.marks.append(Mark(len(self.text) + start, len(self.text) + end, pick.mark, pick.check + 1))

    def shared_words(self) -> tuple[list[Mark], set[str]]:
        """A mark on each written word that the claim has too, and the claim's terms among them."""
        words, starts = tokenise(self.text)
        marks, shown = [], set[str]()
        for at, terms in enumerate(map(word_terms, words)):
            if terms and not self.claimed.isdisjoint(terms):
                marks.append(Mark(starts[at], starts[at] + len(words[at].text), SHARED))
                shown.update(terms)
        return marks, shown


def _header(table: Table, column: int) -> str:
    return tidied(table.columns[column].replace(", / ", " ").replace(" / ", " "), _CELL)


def _row_name(table: Table, row: Row, with_headers: bool) -> str:
    """The row's label, with the header of each cell that went into it."""
    cells = [tidied(cell.text, _CELL) for cell in row.cells[: table.label_columns]]
    if not (with_headers and cells and all(cells)):  # the label may have been filled down
        return tidied(row.label, _CELL)
    return ", ".join(f"{tidied(table.columns[at], _HEADER)} {cell}".strip() for at, cell in enumerate(cells))


def _squeezed(text: str) -> str:
    """With each run of white space as one space, at the ends too."""
    return " ".join(f"|{text}|".split())[1:-1]


def _marked_claim(case: Case, offered: Container[tuple[int, int]], shown: set[str]) -> tuple[str, list[Mark]]:
    """A figure is marked by the most favourable of its options that are `offered`, by check and option."""
    reading, text, starts, marks = case.claim.reading, "", [], []
    end = 0
    for word, start in zip(reading.words, reading.starts, strict=True):
        text += " " * (bool(text) and start > end)
        starts.append(len(text))
        if terms := word_terms(word):
            is_elsewhere = not case.index.postings.numbers.keys().isdisjoint(terms)
            kind = SHARED if not shown.isdisjoint(terms) else UNSHOWN if is_elsewhere else ABSENT
            marks.append(Mark(len(text), len(text) + len(word.text), kind))
        text, end = text + word.text, start + len(word.text)
    for at, check in enumerate(case.checks):
        first, last = check.target.mention.first, check.target.mention.last - 1
        is_time = check.target.is_time  # a header may give it, and headers have no marks
        bearings = {option.bearing for o, option in enumerate(check.options) if is_time or (at, o) in offered}
        bearing = next((one for one in (SUPPORTS, LOOSE, OPEN, REFUTES, UNRELATED) if one in bearings), NOTHING)
        marks.append(Mark(starts[first], starts[last] + len(reading.words[last].text), CLAIMED + bearing, at + 1))
    return text, marks
