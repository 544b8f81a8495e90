"""Makes nodes of the source's terms."""

from __future__ import annotations

from collections.abc import Callable

import bpy

from . import compat, drivers
from .model.language import Term, walk
from .model.manifest import Bake, Sequence
from .model.outputs import outputs
from .model.specialising import specialise
from .nodes import Builder, Socket, Value, new_part

NAMES = {"exceeds": "GREATER_THAN"}


def operation(b: Builder, term: Term, args: list[Value]) -> Value | None:
    """None for a term that needs more than its arguments."""
    op = term.op
    if op == "constant":
        return term.detail if term.is_vector else term.detail[0]
    if op == "window_size":
        u_min, v_min, u_max, v_max = term.detail[0].windows[0][1]
        return u_max - u_min, v_max - v_min, 1
    if op == "read" or not args:
        return None
    if op == "splat":
        return args[0]
    if op == "part":
        return b.split(args[0])[term.detail[0]]
    if op == "join":
        return b.join(*args)
    if op == "smoothstep":
        return b.smoothstep(args[2], args[0], args[1])
    if op == "dot":
        return b.vector("DOT_PRODUCT", *args)
    return (b.vector if term.is_vector else b.math)(NAMES.get(op, op.upper()), *args)


class Terms:
    """Makes them for a shader. `read` gives a sequence's colour at a place, and
    `window` the corner of a layer's window."""

    def __init__(
        self,
        b: Builder,
        bake: Bake,
        modifier: bpy.types.NodesModifier,
        read: Callable[[Builder, Sequence, Value, Value], Socket],
        window: Callable[[Sequence], Value],
    ) -> None:
        self.b, self.bake, self.modifier, self.read, self.window = b, bake, modifier, read, window

    def specialised(self, names: tuple[str, ...], given: dict[str, Value]) -> dict[str, Term]:
        fixed: dict[str, float | tuple[float, ...]] = {"filters": 0, "shades": 1}
        fixed |= {k: v for k, v in given.items() if isinstance(v, (int, float, tuple))}
        return specialise(outputs(*names), self.bake, **fixed)

    def supplied(self, term: Term, given: dict[str, Value]) -> Value:
        b = self.b
        if term.op == "given":
            return given[term.detail[0]]
        if term.op == "window_low":
            return self.window(term.detail[0])
        keys = {frame: (value, "BEZIER") for frame, value in term.detail}
        driven = drivers.driven(b, self.modifier, "frame + shift", keys)
        return b.along(list(self.bake.clock), driven) if term.op == "seconds" else driven

    def node(
        self,
        b: Builder,
        term: Term,
        args: list[Value],
        supply: Callable[[Term], Value],
        frame: Value,
    ) -> Value:
        if term.op == "read":
            return b.in_object_axes(self.read(b, term.detail[0], args[0], frame), term.detail[0])
        found = operation(b, term, args)
        return supply(term) if found is None else found

    def make(self, *names: str, **given: Value) -> dict[str, Value]:
        """Images and drivers stay in the builder's tree. The arithmetic after each round of reads
        goes into a group."""
        terms, rounds, made = self.specialised(names, given), dict[Term, int](), dict[Term, Value]()
        walk(terms, lambda t, args: rounds.setdefault(t, max(args, default=0) + (t.op == "read")))

        def add(term: Term) -> None:
            args = [made[arg] for arg in term.args]
            made[term] = self.node(self.b, term, args, lambda t: self.supplied(t, given), 0)

        for number in range(max(rounds.values()) + 1):
            now = [term for term in rounds if rounds[term] == number]
            inner = [term for term in now if term.args and term.op != "read"]
            for term in (term for term in now if term not in inner):
                add(term)
            later = {arg for term in rounds if rounds[term] > number for arg in term.args}
            leaving = [term for term in inner if term in later or term in terms.values()]

            def arithmetic() -> list[Socket]:
                for term in inner:
                    add(term)
                return [made[term] for term in leaving]

            made.update(zip(leaving, self.b.all_grouped("Terms", arithmetic)))
        return {name: made[term] for name, term in terms.items()}

    def one(self, name: str, **given: Value) -> Value:
        return self.make(name, **given)[name]


Parts = dict[object, tuple[bpy.types.NodeTree, list[Term]]]


class GroupedTerms(Terms):
    """Makes them in Geometry Nodes groups, which all frames share. Drivers stay outside those."""

    frame: Value
    parts: Parts

    def part(self, terms: dict[str, Term]) -> tuple[bpy.types.NodeTree, list[Term]]:
        """The group, and what its inputs after the frame stand for."""
        tree = new_part(" ".join(terms), "GeometryNodeTree")
        b, wanted = Builder(tree), list[Term]()
        inputs = b.node("NodeGroupInput").outputs

        def add(name: str, is_vector: bool, direction: str) -> None:
            compat.add_socket(
                tree, name, "NodeSocketVector" if is_vector else "NodeSocketFloat", direction
            )

        def supply(term: Term) -> Value:
            name = term.detail[0] if term.op == "given" else f"{term.op} {len(wanted)}"
            wanted.append(term)
            add(name, term.is_vector, "INPUT")
            return inputs[name]

        add("frame", False, "INPUT")
        for name, term in terms.items():
            add(name, term.is_vector, "OUTPUT")
        b.node(
            "NodeGroupOutput",
            named=walk(terms, lambda t, args: self.node(b, t, args, supply, inputs["frame"])),
        )
        b.arrange()
        return tree, wanted

    def make(self, *names: str, **given: Value) -> dict[str, Value]:
        fixed = [(k, v) for k, v in given.items() if isinstance(v, (int, float, tuple))]
        key = (names, *fixed, len(self.bake.layers))
        if key not in self.parts:
            self.parts[key] = self.part(self.specialised(names, given))
        tree, wanted = self.parts[key]
        values = [self.supplied(term, given) for term in wanted]
        node = self.b.node("GeometryNodeGroup", self.frame, *values, node_tree=tree)
        return dict(zip(names, node.outputs))
