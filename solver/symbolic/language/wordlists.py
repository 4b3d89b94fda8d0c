"""Compact ways to write word lists."""


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


def forms(rows: str) -> dict[str, str]:
    """Read rows such as "buy bought; go went gone" into a map from each later word to its row's first."""
    return {form: row.split()[0] for row in rows.split(";") for form in row.split()[1:]}


def phrases(text: str) -> list[tuple[str, ...]]:
    """Read "more than, over" into tuples of tokens."""
    return [tuple(phrase.split()) for phrase in text.split(",") if phrase.strip()]
