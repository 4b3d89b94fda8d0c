"""A quick test that plain text fails: whether there may be markup, a citation or an identifier in it."""

import re

from solver.symbolic.language.layout import INVISIBLE, SOURCE_NOUNS

# Whatever `assemble` would change, but for a list's marker, has one of these signs in it; the fuzzer checks that. The
# pattern opens with one set of characters, for which `re` scans fast, and only then asks what stands around it.
_MARKUP = rf"\n\r\u2029*_`~<\[{{\\#@【•◦▪‣●○■{INVISIBLE}"
_SOURCES = sorted(noun + plural for noun in SOURCE_NOUNS for plural in ("", "s"))
_ENDS_LIKE_ONE = "".join(f"[{''.join(sorted({noun[i] for noun in _SOURCES}))}]" for i in (-3, -2, -1))
_AFTER_A_SOURCE = rf"(?i:(?<={_ENDS_LIKE_ONE} .)(?:{'|'.join(f'(?<={noun} .)' for noun in _SOURCES)}))"
_IN_AN_IDENTIFIER = r"[a-fA-Fx][\da-fA-F]|-\w{4}-|(?<=[a-fA-F].)"
_ENTITY_OR_ADDRESS = r"(?<=&)\w+;|(?<=:)(?://| ?10\.)"
_AUTHOR_AND_YEAR = r"(?<=\()[^()\d]{2,200} [12]\d{3}|(?<=al\. \()"
_AT_A_MARK = f"(?<![0-9])(?:(?<![&(:])|{_ENTITY_OR_ADDRESS}|{_AUTHOR_AND_YEAR})"
_SIGN_OF_MARKUP = re.compile(rf"[0-9&(:{_MARKUP}](?:{_IN_AN_IDENTIFIER}|{_AFTER_A_SOURCE}|{_AT_A_MARK})")


def may_have_markup(text: str) -> bool:
    return bool(_SIGN_OF_MARKUP.search(text)) or "ccording to the" in text or "ased on the" in text or "www." in text
