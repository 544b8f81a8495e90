"""The flat meshes that the sea moves: an even grid, or rings about a camera; and its floor."""

from __future__ import annotations

import bpy

from .nodes import Builder, Socket, Value, output
from .view import View

# At a quality of 1: the cells from the middle of a ring to its edge, and the first one's metres.
HALF_CELLS = 208
FIRST_REACH = 6.5
HORIZON = 21_000
PART, SLID = "ocean_part", "ocean_slid"
# How many times a face was halved for a long lens.
HALVED = "ocean_halved"
MOST_HALVINGS = 4


def even_grid(
    b: Builder, inputs: bpy.types.NodeOutputs, tile_size: float, resolution: int
) -> Socket:
    """About the origin. Thinning by powers of two keeps it on texel centres."""
    wanted = b.times(inputs["Density"], resolution)
    longest = b.times(wanted, b.math("MAXIMUM", inputs["Tiles X"], inputs["Tiles Y"]))
    excess = b.math("LOGARITHM", b.divide(longest, inputs["Viewport Limit"]), 2)
    halvings = b.math("MAXIMUM", b.math("CEIL", b.subtract(excess, 1e-4)), 0)
    stride = b.math("POWER", 2, b.times(halvings, b.value("GeometryNodeIsViewport")))
    per_tile = b.divide(wanted, stride)
    spacing = b.divide(tile_size, per_tile)

    halves = [
        b.math("MAXIMUM", b.math("ROUND", b.times(tiles, per_tile, 0.5)), 1)
        for tiles in (inputs["Tiles X"], inputs["Tiles Y"])
    ]
    sizes = [b.times(half, 2, spacing) for half in halves]
    counts = [b.math("MULTIPLY_ADD", half, 2, 1) for half in halves]
    grid = b.value("GeometryNodeMeshGrid", *sizes, *counts)
    centre = tile_size / resolution / 2
    return b.value("GeometryNodeSetPosition", grid, named={"Offset": (centre, centre, 0)})


def half_cells(b: Builder, inputs: bpy.types.NodeOutputs) -> Socket:
    """A multiple of 4."""
    full = b.times(inputs["Quality"], HALF_CELLS)
    thinned = b.math("MINIMUM", full, b.divide(inputs["Viewport Limit"], 7.1))
    wanted = b.switch("FLOAT", b.value("GeometryNodeIsViewport"), full, thinned)
    return b.times(b.math("MAXIMUM", b.math("ROUND", b.divide(wanted, 4)), 6), 4)


def camera_rings(b: Builder, camera: Socket, half: Value) -> Socket:
    """Square rings, each with cells twice as wide as the last (Losasso and Hoppe 2004).

    Vertices lie on lattices that are fixed to the water, so they do not swim. Towards a ring's edge
    the odd ones slide onto their neighbours, so that it meets the next without a crack or a pop
    (Strugar 2009). A ring is four strips, like the sails of a windmill."""

    def cells(width: Socket, depth: Socket) -> Socket:
        grid = b.value("GeometryNodeMeshGrid", width, depth, b.add(width, 1), b.add(depth, 1))
        corner = b.join(b.subtract(b.divide(width, 2), half), b.subtract(b.divide(depth, 2), half))
        return b.value("GeometryNodeSetPosition", grid, named={"Offset": corner})

    def rounded(vector: Socket) -> Socket:
        return b.vector("FLOOR", b.add(vector, 0.5))

    finest = b.math(
        "POWER", 2, b.math("ROUND", b.math("LOGARITHM", b.divide(FIRST_REACH, half), 2))
    )
    reach = b.times(finest, half)
    rings = b.math("CEIL", b.math("LOGARITHM", b.divide(HORIZON, reach), 2))
    # From high up, the finest rings have slid into the next, and are left out.
    altitude = b.math("MAXIMUM", b.math("ABSOLUTE", b.split(camera)[2]), 1e-3)
    skipped = b.math(
        "MAXIMUM", b.math("CEIL", b.math("LOGARITHM", b.divide(altitude, reach), 2)), 0
    )

    parts = b.value("GeometryNodePoints", b.times(rings, 4))
    parts = b.store(parts, PART, b.add(b.value("GeometryNodeInputIndex"), 4), "FLOAT")
    strip = cells(b.math("MULTIPLY_ADD", half, 1.5, 1), b.math("MULTIPLY_ADD", half, 0.5, 1))
    strips = b.value("GeometryNodeInstanceOnPoints", parts, named={"Instance": strip})
    mesh = b.together(
        cells(b.times(half, 2), b.times(half, 2)), b.value("GeometryNodeRealizeInstances", strips)
    )

    part = b.stored(PART, "FLOAT")
    level = b.math("FLOOR", b.divide(part, 4))
    spacing = b.times(finest, b.math("POWER", 2, b.add(level, skipped)))
    eye = b.divide(b.times(camera, (1, 1, 0)), spacing)
    centre = b.times(b.vector("FLOOR", b.divide(eye, 2)), 2)

    def turned(vector: Socket, way: float) -> Socket:
        named = {"Angle": b.times(part, way * 1.5707963)}
        return rounded(
            b.value("ShaderNodeVectorRotate", vector, named=named, rotation_type="Z_AXIS")
        )

    # The hole for the ring within is up to a cell off centre, so a strip has a spare row each way.
    hole = turned(b.subtract(b.vector("FLOOR", eye), centre), -1)
    limit = b.add(
        hole,
        b.times(b.join(half, half), (0.5, -0.5, 0)),
        b.times(b.math("LESS_THAN", level, 0.5), 1e6),
    )
    corner = rounded(b.value("GeometryNodeInputPosition"))
    kept = b.vector("MINIMUM", corner, limit)
    cell = b.add(turned(kept, 1), centre)

    # Those that slide onto one vertex go together, and jump the last of the way. A thin face that
    # was sheared, or as thin as rounding, would stand on edge once the sea moved it.
    odd = b.times(b.vector("FRACTION", b.divide(cell, 2)), 2)
    x, y, _ = b.split(b.vector("ABSOLUTE", b.subtract(b.subtract(cell, odd), eye)))
    distance = b.math("MAXIMUM", b.math("MAXIMUM", x, y), b.divide(altitude, spacing))
    slide = b.smoothstep(distance, b.times(half, 0.72), b.subtract(half, 3))
    slide = b.math("MAXIMUM", slide, b.math("GREATER_THAN", slide, 0.995))
    mesh = b.store(
        mesh, SLID, b.add(slide, b.times(b.vector("DISTANCE", corner, kept), 4)), "FLOAT"
    )
    mesh = b.moved_to(mesh, b.subtract(b.subtract(cell, centre), b.times(odd, slide)))
    # Spare faces, and those that have slid shut, would have any normal.
    closed = b.math("LESS_THAN", b.value("GeometryNodeInputMeshFaceArea"), 1e-3)
    closed = b.times(closed, b.math("GREATER_THAN", b.stored(SLID, "FLOAT"), 1 - 1e-7))
    mesh = b.value("GeometryNodeDeleteGeometry", mesh, closed, domain="FACE")
    place = b.add(b.value("GeometryNodeInputPosition"), centre)
    mesh = b.moved_to(mesh, b.times(place, b.join(spacing, spacing)))
    for name in (PART, SLID):
        mesh = b.value("GeometryNodeRemoveAttribute", mesh, named={"Name": name})
    return mesh


def refined(b: Builder, rings: Socket, view: View, half: Socket, bound: float) -> Socket:
    """Divides the faces that a long lens sees. The cracks that this leaves are out of its sight."""
    halvings = b.math("MINIMUM", b.math("FLOOR", b.math("LOGARITHM", view.zoom, 2)), MOST_HALVINGS)
    place = b.value("GeometryNodeInputPosition")
    margin = b.math(
        "MULTIPLY_ADD", b.vector("DISTANCE", place, view.place), b.divide(2, half), bound
    )
    parts = b.node("GeometryNodeSeparateGeometry", rings, view.sees(place, margin), domain="FACE")
    fine = b.store(
        b.value("GeometryNodeSubdivideMesh", output(parts), halvings), HALVED, halvings, "FLOAT"
    )
    return b.switch("GEOMETRY", halvings, rings, b.together(fine, parts.outputs[1]))


def tank(b: Builder, flat: Socket, depth: Socket, camera: Socket) -> Socket:
    """Walls and a floor under a flat mesh. Without them, rays in the water would reach the sky."""
    bounds = b.node("GeometryNodeBoundBox", flat).outputs
    box = b.value("GeometryNodeMeshCube", (1, 1, 1))
    is_lid = b.math("GREATER_THAN", b.split(b.value("GeometryNodeInputNormal"))[2], 0.5)
    box = b.value("GeometryNodeDeleteGeometry", box, is_lid, domain="FACE", mode="ONLY_FACE")
    # A camera under water must find the walls within its Clip End.
    reach = b.times(b.mix(1e7, HORIZON, b.math("LESS_THAN", b.split(camera)[2], -1)), (1, 1, 0))
    level = b.times(bounds["Min"], (0, 0, 1))
    middle = b.add(b.times(camera, (1, 1, 0)), level)
    low = b.subtract(
        b.vector("MAXIMUM", bounds["Min"], b.subtract(middle, reach)), b.join(0, 0, depth)
    )
    high = b.vector("MINIMUM", bounds["Max"], b.add(middle, reach))
    return b.moved_to(box, b.mix(low, high, b.add(b.value("GeometryNodeInputPosition"), 0.5)))
