"""`solver bench`: speed and memory, beside the model that the solver replaces."""
