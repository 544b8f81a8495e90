"""The small language that the surface and the look are written in.

A term is a number or a vector of three. Terms are built with Python's operators and the functions
below, and say nothing of any host. `total` and `product` run over the cascades or the layers of
whatever bake the term is later specialised for.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Union

# What a map or a figure can belong to.
BAKE, CASCADE, LAYER = "bake", "cascade", "layer"


@dataclass(frozen=True, eq=False)
class Term:
    op: str
    is_vector: bool
    args: tuple[Term, ...] = ()
    # A constant's value, a part's number, or the owner and the name of what a host supplies.
    detail: tuple[Any, ...] = ()

    def __add__(self, other: Value) -> Term:
        return binary("add", self, other)

    def __radd__(self, other: Value) -> Term:
        return binary("add", other, self)

    def __sub__(self, other: Value) -> Term:
        return binary("subtract", self, other)

    def __rsub__(self, other: Value) -> Term:
        return binary("subtract", other, self)

    def __mul__(self, other: Value) -> Term:
        return binary("multiply", self, other)

    def __rmul__(self, other: Value) -> Term:
        return binary("multiply", other, self)

    def __truediv__(self, other: Value) -> Term:
        return binary("divide", self, other)

    def __rtruediv__(self, other: Value) -> Term:
        return binary("divide", other, self)

    def __getitem__(self, part: int) -> Term:
        return Term("part", False, (self,), (part,))


Value = Union[Term, float, tuple[float, ...]]


def term(value: Value) -> Term:
    if isinstance(value, Term):
        return value
    is_vector = isinstance(value, tuple)
    parts = value if isinstance(value, tuple) else (value,)
    return Term("constant", is_vector, (), tuple(map(float, parts)))


def binary(op: str, a: Value, b: Value) -> Term:
    args = term(a), term(b)
    is_vector = any(arg.is_vector for arg in args)
    widened = (x if x.is_vector == is_vector else Term("splat", True, (x,)) for x in args)
    return Term(op, is_vector, tuple(widened))


def of_numbers(op: str, *args: Value) -> Term:
    return Term(op, False, tuple(map(term, args)))


def lesser(a: Value, b: Value) -> Term:
    return binary("minimum", a, b)


def greater(a: Value, b: Value) -> Term:
    return binary("maximum", a, b)


def exceeds(a: Value, b: Value) -> Term:
    """1 if a is over b, else 0."""
    return of_numbers("exceeds", a, b)


def power(base: Value, exponent: Value) -> Term:
    return of_numbers("power", base, exponent)


def sqrt(x: Value) -> Term:
    return of_numbers("sqrt", x)


def fraction(x: Value) -> Term:
    """What x is over the whole number at or below it."""
    return of_numbers("fract", x)


def dot(a: Value, b: Value) -> Term:
    return of_numbers("dot", a, b)


def smoothstep(low: Value, high: Value, x: Value) -> Term:
    """`low` is below `high`."""
    return of_numbers("smoothstep", low, high, x)


def vector(x: Value, y: Value, z: Value = 0) -> Term:
    return Term("join", True, (term(x), term(y), term(z)))


def exp(x: Value) -> Term:
    return power(math.e, x)


def mix(a: Value, b: Value, share: Value) -> Term:
    return a + (term(b) - a) * share


def either(a: Value, b: Value, takes_b: Term) -> Term:
    """For a choice that the bake settles, so that only one side is left."""
    return (1 - takes_b) * a + takes_b * b


def saturate(x: Value) -> Term:
    return lesser(greater(x, 0), 1)


def normalised(v: Term) -> Term:
    return v / sqrt(dot(v, v))


def given(name: str, is_vector: bool = False) -> Term:
    """What the host knows of the point, or what its user has set."""
    return Term("given", is_vector, (), (name,))


def figure(owner: str, name: str, is_vector: bool = False, of_map: str = "") -> Term:
    """What the manifest says, on the frame that is shown."""
    return Term("figure", is_vector, (), (owner, name, of_map))


def has(owner: str, map_name: str) -> Term:
    return Term("has", False, (), (owner, map_name))


def read(owner: str, map_name: str, place: Term, width: Value) -> Term:
    """A map at a place from 0 to 1, as (U, V, up) in metres, or as its channels if it is no vector.
    A host that can may average it over `width` metres. A map that is not there reads 0, and so does
    a layer outside its window."""
    return Term("read", True, (place, term(width)), (owner, map_name))


def number_of(owner: str) -> Term:
    """That of the cascade or the layer in hand, from 0."""
    return Term("number", False, (), (owner,))


def total(owner: str, each: Term) -> Term:
    return Term("total", each.is_vector, (each,), (owner,))


def product(owner: str, each: Term) -> Term:
    return Term("product", each.is_vector, (each,), (owner,))


def walk(terms: dict[str, Term], make: Callable[[Term, list[Any]], Any]) -> dict[str, Any]:
    """Has a host make its own form of each term once, from its forms of the term's arguments."""
    made: dict[Term, Any] = {}
    waiting = list(reversed(terms.values()))
    while waiting:
        current = waiting[-1]
        if missing := [arg for arg in current.args if arg not in made]:
            waiting += reversed(missing)
        elif waiting.pop() not in made:
            made[current] = make(current, [made[arg] for arg in current.args])
    return {name: made[each] for name, each in terms.items()}
