"""The materials. Once made they are the user's, and a reload leaves them."""

from __future__ import annotations

from collections.abc import Callable

import bpy

from . import compat
from .geometry import FLOOR_ATTRIBUTE
from .nodes import Builder, Socket
from .particles import CLEAR, DIM
from .water import IOR

# Each pass's type, and the output that it shows.
AOVS = {"ocean_foam": ("VALUE", "Light Foam"), "ocean_rest": ("COLOR", "Rest Position")}
MAGENTA = (1, 0, 1, 1)


def new_water(maps_group: bpy.types.NodeTree) -> bpy.types.Material:
    material = bpy.data.materials.new("Ocean Water")
    material.diffuse_color = (0.02, 0.12, 0.2, 1)
    b = Builder(compat.node_tree_of(material))
    maps = b.node("ShaderNodeGroup", node_tree=maps_group, label="Ocean Water", width=220).outputs
    b.node("ShaderNodeOutputMaterial", maps["Surface"], maps["Volume"], target="CYCLES")
    b.node("ShaderNodeOutputMaterial", maps["Light Surface"], target="EEVEE")
    for name, (kind, source) in AOVS.items():
        named = {kind.title(): maps[source]}
        compat.name_aov(b.node("ShaderNodeOutputAOV", named=named), name)
    compat.set_up_water(material)
    b.arrange()
    return material


def shared(
    name: str, colour: tuple[float, ...], shader: Callable[[Builder], Socket]
) -> bpy.types.Material:
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    material = bpy.data.materials.new(name)
    material.diffuse_color = colour
    b = Builder(compat.node_tree_of(material))
    b.node("ShaderNodeOutputMaterial", shader(b))
    compat.let_eevee_see_through(material)
    b.arrange()
    return material


def spray() -> bpy.types.Material:
    """A point of mist scatters light every way, and a drop is clear."""

    def shader(b: Builder) -> Socket:
        dim = b.node("ShaderNodeAttribute", attribute_name=DIM).outputs[2]
        tint = b.mix((0.99, 1, 1), (0.5, 0.61, 0.67), dim)
        mist = b.value(
            "ShaderNodeAddShader",
            b.value("ShaderNodeBsdfDiffuse", b.times(tint, 0.72)),
            b.value("ShaderNodeBsdfTranslucent", b.times(tint, 0.37)),
        )
        drop = b.value("ShaderNodeBsdfGlass", named={"IOR": IOR, "Roughness": 0.0})
        is_clear = b.node("ShaderNodeAttribute", attribute_name=CLEAR).outputs[2]
        return b.value("ShaderNodeMixShader", is_clear, mist, drop)

    return shared("Ocean Spray", (1, 1, 1, 1), shader)


def floor() -> bpy.types.Material:
    """Black to rays in the water. That under a small sea is otherwise not there."""

    def shader(b: Builder) -> Socket:
        is_wide = b.node("ShaderNodeAttribute", attribute_name=FLOOR_ATTRIBUTE).outputs[2]
        refractions = b.node("ShaderNodeLightPath").outputs["Transmission Depth"]
        return b.value(
            "ShaderNodeMixShader",
            b.add(is_wide, refractions),
            b.value("ShaderNodeBsdfTransparent"),
            b.value("ShaderNodeBsdfDiffuse", (0, 0, 0, 1)),
        )

    return shared("Ocean Floor", (0, 0, 0, 1), shader)


def alarm() -> bpy.types.Material:
    """For a sea that lacks a file: the magenta of Blender's own missing textures."""
    return shared("Ocean Frame Missing", MAGENTA, lambda b: b.value("ShaderNodeEmission", MAGENTA))
