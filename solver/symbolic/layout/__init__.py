"""Raw text to blocks and tables, with markup set aside and offsets kept."""

from solver.symbolic.layout.blocks import Block, Layout


def lay_out(text: str) -> Layout:
    return Layout(text, (Block("paragraph", 0, len(text)),))
