"""The one table of operations by which a claimed figure may follow from the evidence, in prose or in cells."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True, slots=True, eq=False)  # Each is one of a kind, and so is quick to hash and compare.
class Operation:
    name: str
    formula: Callable[..., Any] | None = None  # on floats or fractions, and monotonic in each operand
    written: str = ""  # with {0} and {1} for the operands, or {all} for their sum and {n} for their number
    gives: str = "first"  # a kind of figure, or "first" for the kind and unit of the first operand, or "claimed"


STATED = Operation("stated")
DIFFERENCE = Operation("difference", lambda a, b: a - b, "{0} - {1}")  # also a change, and points between shares
PERCENT_ABOVE = Operation("percent above", lambda a, b: 100 * (a - b) / abs(b), "{0} / {1} - 1", "percent")
PERCENT_BELOW = Operation("percent below", lambda a, b: 100 * (b - a) / abs(b), "1 - {0} / {1}", "percent")
SHARE = Operation("share", lambda a, b: 100 * a / b, "{0} / {1}", "percent")
SHARE_OF_BOTH = Operation("share of both", lambda a, b: 100 * a / (a + b), "{0} / ({0} + {1})", "percent")
REST = Operation("rest", lambda a: 100 - a, "100% - {0}", "percent")
REDUCTION = Operation("reduction", lambda a: 100 * (1 - a), "1 - {0}", "percent")  # a ratio of 0.8 is 20% less
RATIO = Operation("ratio", lambda a, b: a / b, "{0} / {1}", "multiple")
SUM = Operation("sum", lambda *all_: sum(all_), "{all}")
AVERAGE = Operation("average", lambda *all_: sum(all_) / len(all_), "({all}) / {n}")
PART = Operation("part", lambda a, share: a * share / 100, "{1} of {0}")
RAISED = Operation("raised", lambda a, share: a * (1 + share / 100), "{0} x (1 + {1})")
LOWERED = Operation("lowered", lambda a, share: a * (1 - share / 100), "{0} x (1 - {1})")
BEFORE_RISE = Operation("before the rise", lambda a, share: a / (1 + share / 100), "{0} / (1 + {1})")
BEFORE_FALL = Operation("before the fall", lambda a, share: a / (1 - share / 100), "{0} / (1 - {1})")
EACH = Operation("each", lambda a, b: a / b, "{0} / {1}", "claimed")
PRODUCT = Operation("product", lambda a, b: a * b, "{0} x {1}", "claimed")
# These take their last operand from the claim, as "a 20 kg child" or "on an $80 bill".
PRODUCT_WITH_GIVEN = replace(PRODUCT, name="product with a given amount")
PART_OF_GIVEN = Operation("part of a given amount", lambda share, a: a * share / 100, "{0} of {1}", "claimed")
# These have no formula over amounts: they go by the calendar, or by a figure's place among its peers.
DURATION = Operation("duration")
COUNT = Operation("count of rows")
ITEMS = Operation("count of a cell's items")
RANK_FROM_TOP = Operation("rank from the top")
RANK_FROM_BOTTOM = Operation("rank from the bottom")
COMPARISON = Operation("comparison")
EXTREME_OF_COLUMN = Operation("highest or lowest")
EXTREME_OF_ROW = Operation("highest or lowest of its row")

OPERATIONS = tuple(value for value in list(globals().values()) if isinstance(value, Operation))
ON_LIKE_AMOUNTS = (DIFFERENCE, PERCENT_ABOVE, PERCENT_BELOW, SHARE, SHARE_OF_BOTH, RATIO, SUM, AVERAGE)
