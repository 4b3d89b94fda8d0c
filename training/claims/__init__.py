"""Fits the weights that align, score and fuse real claims."""
