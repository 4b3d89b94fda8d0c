"""Every fitted file that ships."""

from pathlib import Path

WORD_PROBLEMS = Path(__file__).parent / "word_problems"
