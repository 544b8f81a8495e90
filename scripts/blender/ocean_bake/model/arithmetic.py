"""What the language's operations mean, on NumPy arrays. A vector's parts are its first axis."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .language import Term


def smoothstep(low: Any, high: Any, x: Any) -> Any:
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "minimum": np.minimum,
    "maximum": np.maximum,
    "power": np.power,
    "sqrt": np.sqrt,
    "fract": lambda x: x % 1,
    "smoothstep": smoothstep,
    "exceeds": lambda a, b: 1.0 * (a > b),
    "dot": lambda a, b: (a * b).sum(axis=0),
    "join": lambda *parts: np.array(np.broadcast_arrays(*parts)),
    "splat": lambda x: np.array([x, x, x]),
}


def calculate(term: Term, args: list[Any]) -> Any:
    """Numbers are rows, with one value for each point or one for all."""
    if term.op == "constant":
        return np.array(term.detail)[:, None] if term.is_vector else np.array(term.detail)
    return args[0][term.detail[0]] if term.op == "part" else OPERATIONS[term.op](*args)
