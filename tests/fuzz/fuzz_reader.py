"""Coverage-guided fuzzing of the reader: `python tests/fuzz/fuzz_reader.py -max_total_time=180`. Needs atheris."""

import sys
import unicodedata
from contextlib import suppress

from solver.errors import LimitError


def visible(text):
    return [character for character in text if not character.isspace() and unicodedata.category(character) != "Cf"]


def check_reading(text):
    """Reading any text gives ordered, well-formed mentions, each of which entails itself, with or without kernels."""
    from solver.finding import ENTAILMENT
    from solver.settings import Settings
    from solver.symbolic.arithmetic.relations import relate
    from solver.symbolic.reader import read
    from solver.symbolic.reader.plain import scan_all

    with suppress(LimitError):
        reading = read(text)
        assert visible("".join(word.text for word in reading.words)) == visible(text), ascii(text)
        assert all(map(text.startswith, (word.text for word in reading.words), reading.starts)), ascii(text)
        (by_kernel,) = scan_all([text], False, 1.0)
        assert repr(by_kernel) == repr(reading), ascii(text)
        taken = 0
        for m in reading.mentions:
            assert taken <= m.first <= m.number_first < m.number_last <= m.last <= len(reading.words), ascii(text)
            assert m.text == text[m.start : m.end] != "", ascii(text)
            assert None in m.interval[:2] or m.interval.low <= m.interval.high, ascii(text)
            taken = m.last
        pairs = [(a, b) for a in reading.mentions[:4] for b in reading.mentions[:4]]
        for (a, b), relation in zip(pairs, relate(pairs, Settings()), strict=True):
            assert a is not b or relation.label == ENTAILMENT, ascii(text)


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["solver.symbolic"]):
        import solver.symbolic.arithmetic.relations  # noqa: F401

    atheris.Setup(sys.argv, lambda data: check_reading(data.decode(errors="replace")))
    atheris.Fuzz()
