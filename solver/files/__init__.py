"""Reads the files that people have, and writes records."""

from solver.files.fields import Layout
from solver.files.opening import read_rows
from solver.row import Row

__all__ = ["Layout", "Row", "read_rows"]
