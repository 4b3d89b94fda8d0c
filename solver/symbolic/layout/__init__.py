"""Raw text to blocks and tables, with markup set aside and offsets kept."""

import re

from solver.symbolic.layout.assembly import assemble
from solver.symbolic.layout.blocks import Block, Layout
from solver.symbolic.layout.signs import may_have_markup

_LIST_MARKER = re.compile(r"\s*(?:[-+–>]|\(?(?:\d{1,3}|[a-z]{1,4})[.)]|[=-]{2})")


def lay_out(text: str) -> Layout:
    if may_have_markup(text) or _LIST_MARKER.match(text):
        return assemble(text)
    return Layout(text, (Block("paragraph", 0, len(text)),))
