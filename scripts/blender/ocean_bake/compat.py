"""Everything that differs between Blender 3.4 and 5.x."""

from __future__ import annotations

from typing import Any

import bpy


def sockets_of(tree: bpy.types.NodeTree, direction: str) -> list[bpy.types.bpy_struct]:
    if bpy.app.version >= (4, 0):
        return [s for s in tree.interface.items_tree if getattr(s, "in_out", "") == direction]
    return list(tree.inputs if direction == "INPUT" else tree.outputs)


def list_as_modifier(tree: bpy.types.NodeTree) -> None:
    if bpy.app.version >= (4, 0):
        tree.is_modifier = True


def curves_of(action: bpy.types.Action) -> list[bpy.types.FCurve]:
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    strips = [strip for layer in action.layers for strip in layer.strips]
    return [curve for strip in strips for bag in strip.channelbags for curve in bag.fcurves]


def path_options() -> set[str]:
    """For a property whose path may start with //."""
    return {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()


def uv_type() -> str:
    """Before 3.5, nodes can store only a plain vector, which is no UV layer."""
    return "FLOAT2" if bpy.app.version >= (3, 5) else "FLOAT_VECTOR"


def add_socket(
    tree: bpy.types.NodeTree, name: str, kind: str, direction: str, **properties: object
) -> None:
    """Adds an "INPUT" or "OUTPUT" to a node group, unless it has one of that name."""
    if any(socket.name == name for socket in sockets_of(tree, direction)):
        return
    if bpy.app.version >= (4, 0):
        socket = tree.interface.new_socket(name, in_out=direction, socket_type=kind)
    else:
        socket = (tree.inputs if direction == "INPUT" else tree.outputs).new(kind, name)
    for key, value in properties.items():
        setattr(socket, key, value)


def input_socket(modifier: bpy.types.NodesModifier, name: str) -> bpy.types.bpy_struct:
    return next(s for s in sockets_of(modifier.node_group, "INPUT") if s.name == name)


def input_path(modifier: bpy.types.NodesModifier, name: str) -> str:
    """The data path of a modifier's input from its object, as a driver needs it."""
    identifier = input_socket(modifier, name).identifier
    if bpy.app.version >= (5, 2):
        return f"{modifier.path_from_id()}.properties.inputs.{identifier}.value"
    return f'{modifier.path_from_id()}["{identifier}"]'


def get_input(modifier: bpy.types.NodesModifier, name: str) -> Any:
    return modifier.id_data.path_resolve(input_path(modifier, name))


def set_input(
    modifier: bpy.types.NodesModifier, name: str, value: float | bpy.types.ID | None
) -> None:
    socket = input_socket(modifier, name)
    identifier = socket.identifier
    if isinstance(value, (int, float)):
        value = type(socket.default_value)(value)
    if bpy.app.version >= (5, 2):
        getattr(modifier.properties.inputs, identifier).value = value
    else:
        modifier[identifier] = value
    modifier.id_data.update_tag()


def set_up_water(material: bpy.types.Material) -> None:
    if bpy.app.version < (5, 0):
        material.cycles.homogeneous_volume = True


def let_eevee_see_through(material: bpy.types.Material) -> None:
    if bpy.app.version < (4, 2):
        material.blend_method, material.shadow_method = "CLIP", "NONE"


def name_aov(node: bpy.types.Node, name: str) -> None:
    setattr(node, "aov_name" if hasattr(node, "aov_name") else "name", name)


def even_glossy() -> str:
    return "ShaderNodeBsdfGlossy" if bpy.app.version < (4, 0) else "ShaderNodeBsdfAnisotropic"


def node_tree_of(owner: bpy.types.Material | bpy.types.World) -> bpy.types.NodeTree:
    """An empty node tree for a material or a world."""
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    owner.node_tree.nodes.clear()
    return owner.node_tree
