"""Builds node trees from expressions, for geometry and shaders alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from typing import TypeAlias, Union

import bpy

from . import compat
from .model.manifest import Sequence

Socket: TypeAlias = bpy.types.NodeSocket
Value: TypeAlias = Union[Socket, float, str, tuple[float, ...], bpy.types.ID]


PART_KEY = "ocean_bake_part"
KINDS = {"VALUE": "Float", "BOOLEAN": "Bool", "RGBA": "Color"}


def output(node: bpy.types.Node, name: str | None = None) -> Socket:
    """The first output in use. Before 4.1, nodes keep a hidden socket for every type."""
    return next(s for s in node.outputs if s.enabled and name in (None, s.name))


def socket_kind(socket: Socket) -> str:
    return "NodeSocket" + KINDS.get(socket.type, str(socket.type).title())


def new_part(name: str, kind: str) -> bpy.types.NodeTree:
    """A node group that belongs to a sea's own. The dot keeps it out of Blender's lists."""
    tree = bpy.data.node_groups.new(f".Ocean {name}", kind)
    tree[PART_KEY] = True
    return tree


def parts_of(tree: bpy.types.NodeTree) -> list[bpy.types.NodeTree]:
    """At any depth, the outer ones first."""
    inner = dict.fromkeys(getattr(node, "node_tree", None) for node in tree.nodes)
    outer = [each for each in inner if each and PART_KEY in each]
    below = [part for each in outer for part in parts_of(each)]
    return [*(each for each in outer if each not in below), *dict.fromkeys(below)]


class Builder:
    def __init__(self, tree: bpy.types.NodeTree, clear: bool = True) -> None:
        self.tree = self.root = tree
        # While a group is being built: what it takes from the root, and the inputs that bring
        # those.
        self.taken: dict[int, tuple[Socket, str]] = {}
        if clear:
            tree.nodes.clear()

    def link(self, source: Socket, target: Socket) -> None:
        if source.id_data != self.tree:
            if source.as_pointer() not in self.taken:
                self.taken[source.as_pointer()] = source, f"{source.name} {len(self.taken)}"
                name = self.taken[source.as_pointer()][1]
                compat.add_socket(self.tree, name, socket_kind(source), "INPUT")
            source = self.tree.nodes[0].outputs[self.taken[source.as_pointer()][1]]
        self.tree.links.new(source, target)

    def all_grouped(self, name: str, make: Callable[[], list[Socket]]) -> list[Socket]:
        """Builds in a group of its own, since Blender takes time as the square of a tree's size.
        `make` may use any of the root's sockets."""
        group = self.tree = new_part(name, self.root.bl_idname)
        self.taken = {}
        self.node("NodeGroupInput")
        results = make()
        for number, result in enumerate(results):
            compat.add_socket(group, f"{name} {number}", socket_kind(result), "OUTPUT")
        self.node("NodeGroupOutput", *results)
        self.arrange()
        self.tree = self.root
        if not results:
            bpy.data.node_groups.remove(group)
            return []
        kind = self.root.bl_idname.replace("Tree", "Group")
        return list(self.node(kind, *(s for s, _ in self.taken.values()), node_tree=group).outputs)

    def grouped(self, name: str, make: Callable[[], Socket | None]) -> Socket | None:
        return next(iter(self.all_grouped(name, lambda: list(filter(None, [make()])))), None)

    def node(
        self,
        kind: str,
        *inputs: Value,
        named: Mapping[str, Value] | None = None,
        **properties: object,
    ) -> bpy.types.Node:
        node = self.tree.nodes.new(kind)
        for key, value in properties.items():
            if getattr(node, key) != value:
                setattr(node, key, value)
        sockets = [socket for socket in node.inputs if socket.enabled]
        by_name = {socket.name: socket for socket in reversed(sockets)}
        pairs = [*zip(sockets, inputs), *((by_name[k], v) for k, v in (named or {}).items())]
        for socket, value in pairs:
            if isinstance(value, bpy.types.NodeSocket):
                self.link(value, socket)
            else:
                socket.default_value = value
        return node

    def value(
        self,
        kind: str,
        *inputs: Value,
        named: Mapping[str, Value] | None = None,
        **properties: object,
    ) -> Socket:
        return output(self.node(kind, *inputs, named=named, **properties))

    def math(self, operation: str, *inputs: Value) -> Socket:
        return self.value("ShaderNodeMath", *inputs, operation=operation)

    def vector(self, operation: str, *inputs: Value) -> Socket:
        return self.value("ShaderNodeVectorMath", *inputs, operation=operation)

    def either(self, operation: str, *inputs: Value) -> Socket:
        """On vectors if any input is one, else on numbers."""
        if not any(
            isinstance(v, tuple) or getattr(v, "type", "") in ("VECTOR", "RGBA") for v in inputs
        ):
            return self.math(operation, *inputs)
        return self.vector(
            operation, *((v,) * 3 if isinstance(v, (int, float)) else v for v in inputs)
        )

    def add(self, *terms: Value) -> Socket:
        return reduce(lambda a, b: self.either("ADD", a, b), terms)

    def subtract(self, a: Value, b: Value) -> Socket:
        return self.either("SUBTRACT", a, b)

    def times(self, *factors: Value) -> Socket:
        return reduce(lambda a, b: self.either("MULTIPLY", a, b), factors)

    def divide(self, a: Value, b: Value) -> Socket:
        return self.either("DIVIDE", a, b)

    def mix(self, a: Value, b: Value, share: Value) -> Socket:
        return self.either("MULTIPLY_ADD", self.subtract(b, a), share, a)

    def smoothstep(self, value: Value, low: Value, high: Value) -> Socket:
        return self.value("ShaderNodeMapRange", value, low, high, interpolation_type="SMOOTHSTEP")

    def along(self, points: list[tuple[float, float]], x: Value) -> Socket:
        """The line through these points, whose x rises, and straight on beyond them."""
        slopes = [(d - b) / (c - a) for (a, b), (c, d) in zip(points, points[1:])]
        y = self.math("MULTIPLY_ADD", self.subtract(x, points[0][0]), slopes[0], points[0][1])
        for (start, _), before, after in zip(points[1:], slopes, slopes[1:]):
            if abs(after - before) > 1e-9:
                beyond = self.math("MAXIMUM", self.subtract(x, start), 0)
                y = self.math("MULTIPLY_ADD", beyond, after - before, y)
        return y

    def split(self, vector: Value) -> list[Socket]:
        return list(self.node("ShaderNodeSeparateXYZ", vector).outputs)

    def join(self, *parts: Value) -> Socket:
        return self.value("ShaderNodeCombineXYZ", *parts)

    def switch(self, kind: str, condition: Value, if_false: Value | None, if_true: Value) -> Socket:
        """Only the side that a single condition picks is worked out."""
        sides = {"True": if_true} if if_false is None else {"False": if_false, "True": if_true}
        return self.value("GeometryNodeSwitch", condition, named=sides, input_type=kind)

    def store(
        self,
        geometry: Socket,
        name: str,
        value: Value,
        kind: str = "FLOAT_VECTOR",
        domain: str = "POINT",
    ) -> Socket:
        named = {"Name": name, "Value": value}
        return self.value(
            "GeometryNodeStoreNamedAttribute", geometry, named=named, data_type=kind, domain=domain
        )

    def stored(self, name: str, kind: str = "FLOAT_VECTOR") -> Socket:
        return self.value("GeometryNodeInputNamedAttribute", name, data_type=kind)

    def moved_to(self, geometry: Socket, position: Value) -> Socket:
        return self.value("GeometryNodeSetPosition", geometry, named={"Position": position})

    def distance(self, target: Socket, position: Socket) -> Socket:
        """To the nearest face."""
        nearest = self.node("GeometryNodeProximity", target)
        # Its name differs between versions.
        self.link(position, next(s for s in nearest.inputs if s.name.endswith("Position")))
        return output(nearest, "Distance")

    def together(self, *parts: Socket) -> Socket:
        node = self.node("GeometryNodeJoinGeometry")
        for part in parts:
            self.link(part, node.inputs[0])
        return output(node)

    def in_object_axes(self, colour: Socket, sequence: Sequence) -> Socket:
        """A texel as (U, V, up), in metres."""
        order, factors = zip(*sequence.components)
        if order != (0, 1, 2):
            channels = self.split(colour)
            colour = self.join(*(channels[c] for c in order))
        return colour if factors == (1, 1, 1) else self.vector("MULTIPLY", colour, factors)

    def arrange(self) -> None:
        """Lays the nodes out in columns, each to the left of those that it feeds."""
        feeds: dict[str, list[str]] = {node.name: [] for node in self.tree.nodes}
        for link in self.tree.links:
            feeds[link.from_node.name].append(link.to_node.name)
        columns: dict[str, int] = {}
        heights: dict[int, int] = {}
        places: list[int] = []
        for node in reversed(list(self.tree.nodes)):
            column = columns[node.name] = max((columns[n] + 1 for n in feeds[node.name]), default=0)
            heights[column] = heights.get(column, -1) + 1
            places[:0] = (-280 * column, -260 * heights[column])
        self.tree.nodes.foreach_set("location", places)
