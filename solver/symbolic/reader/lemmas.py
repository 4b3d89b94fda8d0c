"""Dictionary forms of English words, by rule and a table of exceptions, so that no model has to be downloaded."""

import re

from solver.symbolic.language.inflections import (
    IRREGULAR_PLURALS,
    IRREGULAR_VERBS,
    REGULAR_PLURALS,
    UNINFLECTED,
    WHOLE_STEMS,
)

# A stem that lost a silent "e" before -ed or -ing: bak(e), solv(e), produc(e), doubl(e).
_LOST_E = re.compile(
    r"""(?: ^(?:[^aeiouy]*|s?qu)[aeiouy][^aeiouwxy]
          | [cvu] | [^z]z | [^s]s | [^aeioulrw]l | [^aeiou][aeiou]g | [dlr]g | (?:ch|rr|^r)ang | (?:e|u|po)ng
          | (?:[^aeo]|cre)at | [^aeiou](?:ut|[aiou]d|[aiou]k|[iu]b|[aiu]m|in|[aiu]r|ul|ap|ot) | uid | uir
          | (?:p|sm|x|nc|f)il | (?:c|nv|un|gn)it | (?:pl|el|mp)et | (?:pl|st|gn|sc)or | (?:ph|p)on | com | hal | [tw]ast
          | ^past | [^aeiou]r | yp )$""",
    re.VERBOSE,
)
_DOUBLED = re.compile(
    r"(?:([bdgmnprt])\1|(?:trav|canc|lab|mod|fu|exc|comp|prop|exp|lev)ell|(?:tot|equ|sign)all|troll)$"
)
_VOWEL = re.compile("[aeiouy]")


def lemma(word: str) -> str:
    """Reduce a lower-case word to its singular or its infinitive."""
    known = IRREGULAR_VERBS.get(word) or IRREGULAR_PLURALS.get(word)
    if known:
        return known
    if len(word) < 4 or word in UNINFLECTED or not word[-2].isalpha():
        return word
    if word[-1] == "s":
        return _singular(word)
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-3] + "y"
    if word.endswith("ed") and not word.endswith("eed"):
        return _infinitive(word[:-2]) or word
    if word.endswith("ing"):
        return _infinitive(word[:-3]) or word
    return word


def _singular(word: str) -> str:
    if word.endswith(("ss", "us", "is")) and word not in REGULAR_PLURALS:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes", "zzes")) and word != "axes":
        return word[:-2]
    return word[:-1]


def _infinitive(stem: str) -> str | None:
    if len(stem) < 2 or not _VOWEL.search(stem):
        return None
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if stem not in WHOLE_STEMS and _LOST_E.search(stem) else stem
