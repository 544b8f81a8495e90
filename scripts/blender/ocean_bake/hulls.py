"""Keeps the water out of boats, and marks where it meets them."""

from __future__ import annotations

import bpy

from . import compat
from .nodes import Builder, Socket, output

INPUT = "Hulls"
# It is 1 on a hull, and falls to 0 at this many metres outside. Inside, it rises as far over 1.
ATTRIBUTE, REACH = "ocean_hull", 4.0
# About how many metres across the nearest hull is.
SIZE_ATTRIBUTE = "ocean_hull_size"
# On the collection that Float fills.
OWN_KEY = "ocean_bake_hulls"


def marked(b: Builder, sea: Socket, collection: Socket) -> Socket:
    """Water is inside a hull if that is under it and on all four sides."""
    named = {"Separate Children": True}
    each = b.value(
        "GeometryNodeCollectionInfo", collection, named=named, transform_space="RELATIVE"
    )
    hulls = b.value("GeometryNodeRealizeInstances", each)
    boxes = b.value("GeometryNodeRealizeInstances", b.value("GeometryNodeBoundBox", each))
    place = b.value("GeometryNodeInputPosition")

    def hits(way: tuple[float, ...]) -> Socket:
        named = {"Ray Direction": way, "Ray Length": 500.0}
        return output(b.node("GeometryNodeRaycast", hulls, named=named), "Is Hit")

    level = b.times(place, (1, 1, 0))
    is_near = b.math("LESS_THAN", b.distance(b.moved_to(boxes, level), level), REACH)
    near, far = b.node("GeometryNodeSeparateGeometry", sea, is_near, domain="FACE").outputs
    inside = b.times(*map(hits, ((0, 0, -1), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0))))
    away = b.math("MINIMUM", b.divide(b.distance(hulls, place), REACH), 1)
    near = b.store(near, ATTRIBUTE, b.add(1, b.times(away, b.mix(-1, 1, inside))), "FLOAT")
    side = b.math("SQRT", b.value("GeometryNodeInputMeshFaceArea"))
    size = b.value("GeometryNodeSampleNearestSurface", boxes, side, data_type="FLOAT")
    near = b.store(near, SIZE_ATTRIBUTE, size, "FLOAT")
    # The material cuts the faces that cross a hull.
    is_dry = b.value(
        "GeometryNodeFieldOnDomain", b.math("GREATER_THAN", b.stored(ATTRIBUTE, "FLOAT"), 1)
    )
    near = b.value(
        "GeometryNodeDeleteGeometry", near, b.math("GREATER_THAN", is_dry, 0.99), domain="FACE"
    )
    faces = output(b.node("GeometryNodeAttributeDomainSize", hulls), "Face Count")
    return b.switch("GEOMETRY", faces, sea, b.together(near, far))


def enlist(modifier: bpy.types.NodesModifier, body: bpy.types.Object) -> None:
    """Unless the user has given the sea a collection of their own."""
    if compat.get_input(modifier, INPUT) is None:
        made = bpy.data.collections.new("Ocean Hulls")
        made[OWN_KEY] = True
        compat.set_input(modifier, INPUT, made)
    collection = compat.get_input(modifier, INPUT)
    for part in (body, *body.children_recursive) if OWN_KEY in collection else ():
        if part.type == "MESH" and part.name not in collection.objects:
            collection.objects.link(part)


def strike_off(bodies: list[bpy.types.Object]) -> None:
    """These, and any that the user has deleted from their scenes."""
    parts = {part for body in bodies for part in (body, *body.children_recursive)}
    for collection in (c for c in bpy.data.collections if OWN_KEY in c and not c.library):
        for part in [o for o in collection.objects if o in parts or not o.users_scene]:
            collection.objects.unlink(part)
