"""Confidences fitted to a user's labelled rows. Only the fitting needs NumPy, so only the result is imported here."""

from solver.calibration.curves import Calibration

__all__ = ["Calibration"]
