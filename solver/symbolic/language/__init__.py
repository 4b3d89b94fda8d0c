"""Data only: one table for each idea in the language."""
