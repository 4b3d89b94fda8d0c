"""Finds JSON and Python literals in a text, with the offset of every value, which the `json` module does not give."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_STRING = r""""[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'"""
_SCALAR = rf"{_STRING}|(?:-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null|True|False|None|NaN|nan)(?=\s*[,\]}}])"
_VALUE = re.compile(rf"\s*(?:(?P<open>[\[{{])|(?P<scalar>{_SCALAR}))")
_KEY = re.compile(rf"\s*({_STRING}|\d+)\s*:")
_CLOSE = re.compile(r"\s*(?:,\s*)?([\]}])")
_COMMA = re.compile(r"\s*,")
_START = re.compile(r"""(?:\[\s*){0,3}\{(?=\s*["'])|\[(?=\s*\[\s*["'])""")


@dataclass(slots=True, eq=False)
class Node:
    kind: str  # "{", "[" or "scalar"
    start: int
    end: int
    key: str = ""  # as written, with its quotes
    children: list["Node"] = field(default_factory=list)


def json_values(text: str) -> Iterator[Node]:
    """Each outermost object or array. One that is cut off, as retrieved chunks are, ends at its last whole value."""
    position = 0
    while found := _START.search(text, position):
        root, scalars = _parse(text, found.start())
        is_in_a_cell = text[max(0, root.start - 8) : root.start].rstrip(" `").endswith(("|", "<td>"))
        if scalars and not is_in_a_cell:
            yield root
        position = max(root.end, found.end())


def _parse(text: str, start: int) -> tuple[Node, int]:
    """Without recursion, so that depth is no danger."""
    root = Node(text[start], start, start + 1)
    stack, position, scalars = [root], start + 1, 0
    while stack:
        parent = stack[-1]
        if close := _CLOSE.match(text, position):
            position = stack.pop().end = close.end()
            continue
        member = _member(text, position, parent)
        if member is None:
            break
        parent.children.append(member)
        position = member.end
        if member.kind == "scalar":
            scalars += 1
        else:
            stack.append(member)
    for unclosed in stack:
        unclosed.end = position
    return root, scalars


def _member(text: str, position: int, parent: Node) -> Node | None:
    if parent.children:
        if not (comma := _COMMA.match(text, position)):
            return None
        position = comma.end()
    key = ""
    if parent.kind == "{":
        if not (named := _KEY.match(text, position)):
            return None
        key, position = named[1], named.end()
    if not (value := _VALUE.match(text, position)):
        return None
    if value["open"]:
        return Node(value["open"], value.start("open"), value.end(), key)
    return Node("scalar", value.start("scalar"), value.end(), key)
