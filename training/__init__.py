"""Rebuilds the fitted weights that ship in the package. Not installed."""
