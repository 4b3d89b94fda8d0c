"""Numba kernels: arrays in, arrays out. Internal to solver."""
