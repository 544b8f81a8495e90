"""Tells whether the user has changed something that the add-on made."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from typing import Any

import bpy

from . import compat
from .nodes import PART_KEY, parts_of

# On a node tree: the Blender that built it, and digests of its nodes' names and contents.
STAMP_KEY = "ocean_bake_stamp"
OPTIONS = (
    "mute",
    "label",
    "operation",
    "interpolation",
    "extension",
    "use_clamp",
    "attribute_name",
)


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha1(repr(list(parts)).encode()).hexdigest()


def plain(value: Any) -> object:
    if isinstance(value, bpy.types.ID):
        return value.name
    return tuple(value) if hasattr(value, "__len__") else value


def contents(tree: bpy.types.NodeTree) -> str:
    """Not where the nodes stand, nor the images and materials that they hold."""
    nodes = [
        (
            node.name,
            [getattr(node, option, None) for option in OPTIONS],
            [
                plain(socket.default_value)
                for socket in node.inputs
                if socket.type in ("VALUE", "INT", "BOOLEAN", "VECTOR", "RGBA", "STRING")
            ],
        )
        for node in tree.nodes
    ]
    links = [
        (k.from_node.name, k.from_socket.identifier, k.to_node.name, k.to_socket.identifier)
        for k in tree.links
        if not k.is_muted
    ]
    return digest(
        [
            *sorted(nodes),
            *sorted(links),
            *(sorted(map(contents, parts_of(tree))) if PART_KEY not in tree else ()),
        ]
    )


def stamp_of(tree: bpy.types.NodeTree) -> dict[str, str]:
    names = digest(sorted(node.name for node in tree.nodes))
    return {"blender": bpy.app.version_string, "names": names, "contents": contents(tree)}


def stamp(tree: bpy.types.NodeTree) -> None:
    tree[STAMP_KEY] = stamp_of(tree)


def is_edited(tree: bpy.types.NodeTree) -> bool | None:
    """None where that cannot be told: an earlier add-on left no stamp, and another Blender rewrites
    the nodes when it opens them."""
    if STAMP_KEY not in tree:
        # Those add-ons stood each node on a place of its own, on whole multiples of 20.
        places = [tuple(node.location) for node in tree.nodes]
        is_tidy = len(set(places)) == len(places) and not any(x % 20 or y % 20 for x, y in places)
        return None if is_tidy or bpy.data.version[:2] != bpy.app.version[:2] else True
    was, now = tree[STAMP_KEY].to_dict(), stamp_of(tree)
    return was != now if was["blender"] == now["blender"] else None


def state_of(modifier: bpy.types.NodesModifier) -> str:
    """A digest of a sea's object, its inputs and its materials."""
    sea = modifier.id_data
    inputs = compat.sockets_of(modifier.node_group, "INPUT")[1:]
    materials = [slot.material for slot in sea.material_slots]
    return digest(
        [
            [plain(row) for row in sea.matrix_basis],
            [plain(part) for part in (sea, sea.parent, *sea.children, *sea.users_collection)],
            [len(sea.modifiers), len(sea.constraints), len(sea.data.vertices), len(sea.keys())],
            [plain(compat.get_input(modifier, socket.name)) for socket in inputs],
            [(plain(m), m and m.node_tree and contents(m.node_tree)) for m in materials],
            [bool(owner and owner.animation_data) for owner in (sea, *materials)],
            [is_edited(modifier.node_group)],
        ]
    )
