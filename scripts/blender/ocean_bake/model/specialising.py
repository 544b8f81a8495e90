"""Makes terms for one bake: sums are written out, and what the bake lacks is left out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .arithmetic import calculate
from .language import BAKE, CASCADE, LAYER, Term, term
from .manifest import Bake, Sequence

# The cascade and the layer in hand.
Numbers = tuple[int, int]


def is_all(value: Term, number: float) -> bool:
    return value.op == "constant" and all(part == number for part in value.detail)


class Specialiser:
    """What it leaves for the host: `given`; `read`, whose detail is a sequence; `window_low` and
    `window_size`, likewise; `keyed`, whose detail is pairs of a frame and a value; and `seconds`.
    """

    def __init__(self, bake: Bake, fixed: Mapping[str, float | tuple[float, ...]]) -> None:
        self.bake, self.fixed = bake, fixed
        self.done: dict[tuple[Term, Numbers], Term] = {}
        self.unique: dict[tuple[Any, ...], Term] = {}

    def once(self, made: Term) -> Term:
        return self.unique.setdefault((made.op, made.is_vector, made.args, made.detail), made)

    def filled(self, like: Term, number: float) -> Term:
        return self.once(term((number,) * 3 if like.is_vector else number))

    def sequence(self, owner: str, map_name: str, numbers: Numbers) -> Sequence | None:
        if owner == BAKE:
            return self.bake.stills.get(map_name)
        if owner == LAYER:
            return self.bake.layers[numbers[1]].sequences.get(map_name)
        return next((s for s in self.bake.of(map_name) if s.cascade == numbers[0]), None)

    def figure(self, source: Term, numbers: Numbers) -> Term:
        owner, name, of_map = source.detail
        if of_map:
            sequence = self.sequence(owner, of_map, numbers)
            return Term(name, True, (), (sequence,)) if sequence else term((1, 1, 1))
        if name == "seconds":
            return Term(name, False)
        if owner == LAYER:
            return term(self.bake.layers[numbers[1]].figures[name])
        value = (self.bake.cascades[numbers[0]] if owner == CASCADE else self.bake.figures)[name]
        if not isinstance(value, dict):
            return term(value)
        if len(set(value.values())) == 1:
            return term(next(iter(value.values())))
        return Term("keyed", False, (), tuple(value.items()))

    def folded(self, source: Term, args: tuple[Term, ...]) -> Term:
        op, first, last = source.op, args[0], args[-1]
        if all(arg.op == "constant" for arg in args):
            found = calculate(source, [calculate(arg, []) for arg in args]).ravel().tolist()
            return term(tuple(found) if source.is_vector else found[0])
        if op in ("multiply", "dot") and (is_all(first, 0) or is_all(last, 0)):
            return self.filled(source, 0)
        neutral = {"add": 0, "subtract": 0, "multiply": 1, "divide": 1}.get(op)
        if neutral is not None and is_all(last, neutral):
            return first
        if neutral is not None and op in ("add", "multiply") and is_all(first, neutral):
            return last
        if op == "part" and first.op == "join":
            return first.args[int(source.detail[0])]
        return replace(source, args=args)

    def made(self, source: Term, numbers: Numbers) -> Term:
        op, detail = source.op, source.detail
        if op == "given":
            return term(self.fixed[detail[0]]) if detail[0] in self.fixed else source
        if op == "figure":
            return self.figure(source, numbers)
        if op == "has":
            return term(float(self.sequence(detail[0], detail[1], numbers) is not None))
        if op == "number":
            return term(numbers[detail[0] == LAYER])
        if op in ("total", "product"):
            step = Term("add" if op == "total" else "multiply", source.is_vector)
            found = self.filled(source, float(op == "product"))
            for i in range(len(self.bake.layers if detail[0] == LAYER else self.bake.cascades)):
                inner = (numbers[0], i) if detail[0] == LAYER else (i, numbers[1])
                found = self.once(self.folded(step, (found, self.of(source.args[0], inner))))
            return found
        if op == "read":
            if sequence := self.sequence(detail[0], detail[1], numbers):
                return Term(op, True, (self.of(source.args[0], numbers),), (sequence,))
            return self.filled(source, 0)
        args = tuple([self.of(arg, numbers) for arg in source.args])
        return self.folded(source, args) if args else source

    def of(self, source: Term, numbers: Numbers = (0, 0)) -> Term:
        if (source, numbers) not in self.done:
            self.done[source, numbers] = self.once(self.made(source, numbers))
        return self.done[source, numbers]


def specialise(
    terms: dict[str, Term], bake: Bake, **fixed: float | tuple[float, ...]
) -> dict[str, Term]:
    """`fixed` settles some of what would be given."""
    specialiser = Specialiser(bake, fixed)
    return {name: specialiser.of(each) for name, each in terms.items()}
