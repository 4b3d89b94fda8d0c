"""Formulas as trees over numbered slots: how they are written, turned round and shown."""

import ast
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_SIGNS = {"+": "+", "-": "-", "*": "x", "/": "/"}
_ROUNDINGS = {"up": "{} / {}, rounded up", "down": "{} / {}, rounded down", "rem": "the remainder of {} / {}"}


class Node(NamedTuple):
    operation: str  # slot, constant, negate, + - * /, or a division rounded "up" or "down", or its remainder, "rem"
    children: tuple["Node", ...] = ()
    number: int = 0  # which slot, or the constant


def parse(text: str) -> Node:
    """Read one of our own formulas, in which the letters a, b, c... are slots."""

    def convert(node: ast.expr) -> Node:
        match node:
            case ast.Name(id=letter):
                return Node("slot", number=ord(letter) - ord("a"))
            case ast.Constant(value=int(number)):
                return Node("constant", number=number)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return Node("negate", (convert(operand),))
            case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
                return Node(_OPERATORS[type(operator)], (convert(left), convert(right)))
            case ast.Call(func=ast.Name(id=name), args=[ast.BinOp(op=ast.Div()) as ratio]) if name in _ROUNDINGS:
                return Node(name, convert(ratio).children)
        raise ValueError(f"not a formula: {text}")

    return convert(ast.parse(text.strip(), mode="eval").body)


@cache
def steps(node: Node) -> list[Node]:
    """The tree in postfix order."""
    return [step for child in node.children for step in steps(child)] + [node]


def negate(node: Node) -> Node:
    if node.operation == "negate":
        return node.children[0]
    if node.operation == "-":
        left, right = node.children
        return Node("+", (left.children[0], right)) if left.operation == "negate" else Node("-", (right, left))
    return Node("negate", (node,))


@cache
def layout(node: Node) -> str:
    """The formula for a person to read, as a format string over its operands."""

    def bracketed(child: Node, tighter_than: Sequence[str]) -> str:
        return f"({layout(child)})" if child.operation in tighter_than else layout(child)

    operation = node.operation
    if operation == "slot":
        return f"{{{node.number}}}"
    if operation == "constant":
        return str(node.number)
    if operation == "negate":
        return "-" + bracketed(node.children[0], "+-")
    left, right = node.children
    if operation in _ROUNDINGS:
        return _ROUNDINGS[operation].format(bracketed(left, "+-"), layout(right))
    inside_left, inside_right = {"+": ("", ""), "-": ("", "+-"), "*": ("+-", "+-"), "/": ("+-", "+-*/")}[operation]
    return f"{bracketed(left, inside_left)} {_SIGNS[operation]} {bracketed(right, inside_right)}"
