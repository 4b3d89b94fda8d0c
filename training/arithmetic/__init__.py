"""Builds the training problems and fits the equation scorers."""
