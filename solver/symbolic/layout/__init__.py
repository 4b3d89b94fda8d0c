"""Raw text to blocks and tables, with markup set aside and offsets kept."""

import re

from solver.symbolic.language.layout import SOURCE_NOUNS
from solver.symbolic.layout.assembly import assemble
from solver.symbolic.layout.blocks import Block, Layout
from solver.symbolic.layout.inline import INVISIBLE

# Whatever `assemble` would change has one of these in it. The pattern opens with one set of characters, for which
# `re` scans fast, and only then asks what stands around the one that it found.
_MARKUP = rf"\n\r\u2029*_`~<\[{{\\#@【•◦▪‣●○■{INVISIBLE}"
_SOURCE = "|".join(f"(?<={noun}{plural} .)" for noun in sorted(SOURCE_NOUNS) for plural in ("", "s"))
_SOURCE_ENDS = "|".join(sorted({f"{noun}{plural}"[-3:] for noun in SOURCE_NOUNS for plural in ("", "s")}))
_IDENTIFIER = r"[a-fA-Fx][\da-fA-F]|-\w{4}-|(?<=[a-fA-F].)"
_AT_A_DIGIT = rf"(?<=[0-9])(?:{_IDENTIFIER}|(?<=(?i:{_SOURCE_ENDS}) .)(?i:{_SOURCE}))"
_ENTITY_OR_ADDRESS = r"(?<=&)\w+;|(?<=:)(?://| ?10\.)|(?<=www\.)"
_AUTHOR_AND_YEAR = r"(?<=\()[^()\d]{2,200} [12]\d{3}|(?<=al\. \()"
_LIST_MARKER = r"(?<!.{9})(?<=[.)>+–-])\s"  # so near the start
_POINTER = r"(?<=A)ccording to the|(?<=B)ased on the"
_AT_A_MARK = f"(?<=[{_MARKUP}])|{_ENTITY_OR_ADDRESS}|{_AUTHOR_AND_YEAR}|{_LIST_MARKER}|{_POINTER}"
_MAY_HAVE_LAYOUT = re.compile(rf"[{_MARKUP}0-9&(:.)>+–AB-](?:{_AT_A_DIGIT}|(?<![0-9])(?:{_AT_A_MARK}))")


def lay_out(text: str) -> Layout:
    if _MAY_HAVE_LAYOUT.search(text):
        return assemble(text)
    return Layout(text, (Block("paragraph", 0, len(text)),))
