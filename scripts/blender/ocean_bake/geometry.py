"""The Geometry Nodes that make the sea: a flat mesh, moved by the maps."""

from __future__ import annotations

import bpy

from . import breakers, compat, hulls, meshes, mist, particles
from .drivers import TIME_OFFSET
from .model.manifest import Bake, Sequence
from .nodes import Builder, output
from .surface import HIDDEN_LAYER, Frames, calm_at, motion
from .view import View

REST_ATTRIBUTE = "ocean_rest"
CALM_ATTRIBUTE = "ocean_calm"
# The mesh's normal before any later modifier, the camera's zoom, and 1 if the sea has a floor.
NORMAL_ATTRIBUTE = "ocean_normal"
ZOOM_ATTRIBUTE = "ocean_zoom"
FLOOR_ATTRIBUTE = "ocean_floor"

VIEWPORT_LIMIT = "Viewport Limit"
NO_LIMIT = 16384
# The mesh has it only on a frame whose files cannot be read.
LOST_ATTRIBUTE = "ocean_lost"
WATER_NODE = "Water Material"

# The name, the type, the default and its bounds, and the help. No default depends on the bake, so
# what the user sets still holds after a reload. New ones go last: scenes know them by their place.
INPUTS: tuple[tuple[str, str, tuple[float, ...], str], ...] = (
    ("Tiles X", "Float", (1.0, 0.001, 1000.0), "Without a camera: the extent along X, in tiles"),
    ("Tiles Y", "Float", (1.0, 0.001, 1000.0), "Without a camera: the extent along Y, in tiles"),
    (
        "Density",
        "Float",
        (1.0, 0.001, 64.0),
        "Without a camera: vertices to a texel, along each side",
    ),
    (
        VIEWPORT_LIMIT,
        "Int",
        (256, 2, NO_LIMIT),
        "Thins the mesh on screen, to about so many faces along a side",
    ),
    (TIME_OFFSET, "Float", (0.0, -1e7, 1e7), "Frames added to the scene's frame"),
    ("Camera", "Object", (), "The mesh follows this object, out to the horizon"),
    ("Quality", "Float", (1.0, 0.1, 4.0), "With a camera: scales the vertices along each side"),
    ("Spray", "Float", (1.0, 0.0, 20.0), "Scales the mist, if the spray map is baked"),
    ("Calm Objects", "Collection", (), "The sea is calm under and around these meshes"),
    ("Calm Distance", "Float", (30.0, 0.0, 1e5), "Metres from those objects to the open sea"),
    ("Calm Image", "Image", (), "The sea is calm where this is white"),
    (
        "Calm Image Size",
        "Float",
        (500.0, 0.1, 1e6),
        "Metres that the image spans, about the origin",
    ),
    ("Calm Strength", "Float", (0.9, 0.0, 1.0), "The share of the waves that a mask takes away"),
    ("Breakers", "Float", (1.0, 0.0, 5.0), "Scales the height of white water on breaking crests"),
    ("Floor", "Float", (500.0, 0.0, 1e5), "Metres down to a dark floor; at 0 the water is opaque"),
    (hulls.INPUT, "Collection", (), "No water shows inside these meshes, and foam gathers at them"),
    (HIDDEN_LAYER, "Int", (0, 0, 100), "The number of a layer that does not move the mesh"),
)


def add_sockets(modifier: bpy.types.NodesModifier) -> None:
    """Those that it lacks, as one from an earlier release does."""
    tree = modifier.node_group
    compat.add_socket(tree, "Geometry", "NodeSocketGeometry", "INPUT")
    compat.add_socket(tree, "Geometry", "NodeSocketGeometry", "OUTPUT")
    present = {socket.name for socket in compat.sockets_of(tree, "INPUT")}
    for name, kind, numbers, description in INPUTS:
        properties = dict(zip(("default_value", "min_value", "max_value"), numbers))
        compat.add_socket(
            tree, name, f"NodeSocket{kind}", "INPUT", description=description, **properties
        )
        if numbers and name not in present:
            compat.set_input(modifier, name, numbers[0])
    compat.list_as_modifier(tree)


def build(
    modifier: bpy.types.NodesModifier,
    bake: Bake,
    images: dict[Sequence, bpy.types.Image],
    materials: dict[str, bpy.types.Material | None],
) -> None:
    """`materials` are those of "water", "spray", "floor" and "alarm"."""
    modifier.node_group.animation_data_clear()
    b = Builder(modifier.node_group)
    inputs = b.node("NodeGroupInput").outputs
    frames = Frames(b, bake, images, modifier, inputs)
    is_viewport = b.value("GeometryNodeIsViewport")

    # The object's own mesh, if it has one; else one about the camera, if there is one.
    has_own = output(b.node("GeometryNodeAttributeDomainSize", inputs["Geometry"]), "Point Count")
    view = View(b, inputs["Camera"])
    follows = b.times(view.exists, b.math("LESS_THAN", has_own, 0.5))
    half = meshes.half_cells(b, inputs)
    mesh = b.switch(
        "GEOMETRY",
        has_own,
        meshes.even_grid(b, inputs, bake.most("tile_size", 0), bake.sequences[0].width),
        inputs["Geometry"],
    )
    rings = b.grouped("Rings", lambda: meshes.camera_rings(b, view.place, half))
    if not bake.of("normal"):
        # The mesh's own normals then shade it, and would show the seams.
        rings = b.switch(
            "GEOMETRY", is_viewport, b.value("GeometryNodeMergeByDistance", rings), rings
        )
    rings = meshes.refined(b, rings, view, half, 1.5 * bake.most("wave_height") + 1)
    flat = mesh = b.switch("GEOMETRY", follows, mesh, rings)

    rest = b.value("GeometryNodeInputPosition")
    mesh = b.store(mesh, REST_ATTRIBUTE, rest)
    mesh = b.store(mesh, CALM_ATTRIBUTE, calm_at(b, inputs, rest), "FLOAT")
    mesh = b.store(
        mesh, "UVMap", b.divide(rest, bake.most("tile_size", 0)), compat.uv_type(), "CORNER"
    )
    cells = b.times(half, b.math("POWER", 2, b.stored(meshes.HALVED, "FLOAT")))
    spacing = b.divide(b.times(b.vector("DISTANCE", rest, view.place), follows, 1.4), cells)
    wild = b.subtract(1, b.stored(CALM_ATTRIBUTE, "FLOAT"))
    offset, velocity = motion(frames, rest=rest, width=spacing, wild=wild)

    # Vertices that follow a camera change places, so a render can blur them only by their velocity.
    mesh = b.store(mesh, "velocity", velocity)
    mesh = b.store(mesh, "foam", frames.now.one("foam", rest=rest, width=0, wild=wild), "FLOAT")
    mesh = b.value("GeometryNodeSetPosition", mesh, named={"Offset": offset})
    mesh = b.value("GeometryNodeSetShadeSmooth", mesh)
    is_thinned = b.times(is_viewport, b.math("LESS_THAN", inputs[VIEWPORT_LIMIT], NO_LIMIT))
    marked = b.grouped("Hulls", lambda: hulls.marked(b, mesh, inputs[hulls.INPUT]))
    mesh = b.switch("GEOMETRY", is_viewport, marked, mesh)
    # On screen a floor would be in the way, unless it is out of sight. Exports get none.
    has_floor = b.times(
        b.math("GREATER_THAN", inputs["Floor"], 0),
        b.math("MAXIMUM", b.subtract(1, is_viewport), b.times(is_thinned, follows)),
    )
    mesh = b.store(mesh, NORMAL_ATTRIBUTE, b.value("GeometryNodeInputNormal"))
    mesh = b.store(mesh, ZOOM_ATTRIBUTE, view.zoom, "FLOAT")
    mesh = b.store(mesh, FLOOR_ATTRIBUTE, has_floor, "FLOAT")
    mesh = b.value("GeometryNodeSetMaterial", mesh, named={"Material": materials["water"]})
    mesh.node.name = WATER_NODE

    # A file can be lost after the import. The viewport is spared reading those that only shade.
    used = [*bake.moving, *bake.stills.values()]
    whole = b.switch(
        "FLOAT",
        is_viewport,
        frames.found(used),
        frames.found([s for s in bake.moving if s.map in ("displacement", "height")]),
    )
    alarmed = b.value("GeometryNodeSetMaterial", mesh, named={"Material": materials["alarm"]})
    mesh = b.switch("GEOMETRY", whole, b.store(alarmed, LOST_ATTRIBUTE, 1.0, "FLOAT"), mesh)

    depth = b.subtract(inputs["Floor"], b.math("MINIMUM", b.split(view.place)[2], 0))
    floor = b.store(meshes.tank(b, flat, depth, view.place), FLOOR_ATTRIBUTE, follows, "FLOAT")
    floor = b.value("GeometryNodeSetMaterial", floor, named={"Material": materials["floor"]})
    # Cycles finds a camera under water only within the bounds of the water's own mesh.
    apart = b.value("GeometryNodeGeometryToInstance", floor)
    floored = b.together(b.switch("GEOMETRY", is_viewport, floor, apart), mesh)
    mesh = b.switch("GEOMETRY", has_floor, mesh, floored)

    ground = particles.Ground(frames, inputs, view, flat, follows)
    shows = b.times(b.math("LESS_THAN", has_own, 0.5), b.subtract(1, is_thinned))
    clouds = [
        b.switch("GEOMETRY", b.times(inputs[name], shows), None, cloud)
        for name, cloud in (
            ("Spray", b.grouped("Mist", lambda: mist.build(ground))),
            ("Breakers", b.grouped("Breakers", lambda: breakers.build(ground))),
        )
        if cloud
    ]
    if clouds:
        cloud = particles.with_sound_vectors(b, b.together(*clouds), materials["spray"])
        mesh = b.together(cloud, mesh)
    b.node("NodeGroupOutput", mesh)
    b.arrange()
