"""Solves word problems: the words choose an equation, and only then does its result meet the claimed value."""
