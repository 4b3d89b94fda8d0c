"""Other systems, run on the same pairs as the solver."""
