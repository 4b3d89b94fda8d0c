"""Exact calculation with units and bounds, and what one quantity implies about another."""
