"""The symbolic path: text to quantities to findings. Internal."""
