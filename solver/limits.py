"""Limits on input, well above real use. A row past one of them is refused with a LimitError."""

MAX_LINE_CHARACTERS = 16_000_000  # one row of a file, as written
MAX_PREMISE_CHARACTERS = 1_000_000  # all passages together: about 170,000 words
MAX_HYPOTHESIS_CHARACTERS = 100_000
MAX_QUESTION_CHARACTERS = 100_000
MAX_STATEMENTS = 2_000  # in one hypothesis
MAX_STATEMENT_CHARACTERS = 1_000_000  # all of them together, each with the context that it borrows
MAX_PASSAGES = 10_000
MAX_JSON_DEPTH = 100
MAX_DIGITS = 100  # of one number
MAX_EXPONENT = 400  # of a power of ten, either way
MAX_QUANTITIES = 50_000  # in one text
