"""The paper's analyses. They describe a pair from its text and its file, never from what the solver read in it."""
