"""Raw text to blocks and tables, with markup set aside and offsets kept."""

import re

from solver.symbolic.layout.assembly import assemble
from solver.symbolic.layout.blocks import Block, Layout
from solver.symbolic.layout.inline import INVISIBLE

# Whatever `assemble` would change has one of these in it. The pattern opens with one set of characters, for which
# `re` scans fast, and only then asks what stands around the one that it found.
_ALWAYS = rf"\n\r\t\u2029*_`~<\[{{\\#@【•◦▪‣●○■{INVISIBLE}"
_AFTER_A_DIGIT = r"[a-fA-Fx][\da-fA-F]|-\w{4}-|(?<=[a-fA-F]\d)|(?<=[egtcksf] \d)(?i:(?<=passage \d)|(?<=source \d)|(?<=ment \d)|(?<=doc \d)|(?<=text \d)|(?<=chunk \d)|(?<=rpt \d)|(?<=ppet \d)|(?<=ref \d)|(?<=rence \d)|(?<=ages \d)|(?<=rces \d)|(?<=ments \d))"
_MAY_HAVE_LAYOUT = re.compile(
    rf"[{_ALWAYS}0-9&(:.)>+–AB-](?:(?<=[0-9])(?:{_AFTER_A_DIGIT})|(?<=[{_ALWAYS}])|(?<=&)\w+;|(?<=:)(?://| ?10\.)|(?<=www\.)"
    r"|(?<=\()[^()\d]{2,80} [12]\d{3}|(?<=al\. \()|(?<=^[->+–])\s|(?<=[.)])(?:(?<=^..)|(?<=^...)|(?<=^....)|(?<=^.....))\s"
    r"|(?<=A)ccording to the|(?<=B)ased on the)"
)


def lay_out(text: str) -> Layout:
    if _MAY_HAVE_LAYOUT.search(text):
        return assemble(text)
    return Layout(text, (Block("paragraph", 0, len(text)),))
