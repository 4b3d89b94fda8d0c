"""Makes the claim checker of `base`: merges the adapters into its weights, and adds the marks and the pointer."""

from dataclasses import replace

from solver.neural.parameters import Layer, Parameters, query_scale
from solver.weights import Fitted


def adapted(parameters: Parameters, weights: Fitted) -> Parameters:
    """The tables of distances stay as they are: in training too, the frozen weights alone project them."""
    numbers = {int(name.split(".")[1]) for name in weights if name.startswith("layers.")}

    def layer(number: int) -> Layer:
        plain = parameters.layer(number)
        linears = list(plain.linears)
        for part, linear in enumerate(linears if number in numbers else ()):
            name, scale = f"layers.{number}.parts.{part}", query_scale(plain.as_key.shape[2]) if part == 0 else 1
            change = weights[f"{name}.down"] @ (weights[f"{name}.up"] * scale)
            linears[part] = linear._replace(weight=linear.weight + change)
        return plain._replace(
            linears=tuple(linears),
            marks=weights["marks.weight"] if number == min(numbers) else None,
            pointer=weights["pointer"] if number == parameters.depth - 1 else None,
        )

    return replace(parameters, layer=layer)
