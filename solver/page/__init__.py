"""One self-contained HTML page of verdicts."""

from solver.page.writer import Page

__all__ = ["Page"]
