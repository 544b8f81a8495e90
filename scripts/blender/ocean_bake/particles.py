"""What mist and breakers share. Both are clouds of points that are smaller than a pixel, and whose
shapes come from smooth fields, so it does not show which cell a point came from."""

from __future__ import annotations

import math

import bpy

from . import meshes
from .nodes import Builder, Socket, Value, output
from .surface import Frames, calm_at
from .view import View

# Cells from the middle of a ring to its edge, and the metres from the camera at which points end.
HALF_CELLS = 72
REACH = 320
# A point's radius as an angle, and its least in metres.
GRAIN, LEAST_RADIUS = 0.00022, 0.0012
# A cloud that would have more points has fewer, up to so many times larger; beyond that it thins.
MOST_POINTS, MOST_GROWTH = 1_500_000, 2.5
VECTORS_NODE = "Vector Pass"
CELL, SIZE, COUNT, CLEAR = "ocean_cell", "ocean_size", "ocean_count", "ocean_clear"
# The share of a point's light that the water in it takes.
DIM = "ocean_dim"


def chance(b: Builder, place: Value, number: Value) -> list[Socket]:
    """Three numbers from 0 to 1."""
    node = b.node("ShaderNodeTexWhiteNoise", place, number, noise_dimensions="4D")
    return b.split(node.outputs["Color"])


def swirls(b: Builder, place: Value, metres: float, detail: float = 2) -> Socket:
    """A smooth vector, each of whose parts is mostly within 1 of 0."""
    named = {"Scale": 1 / metres, "Detail": detail, "Roughness": 0.62}
    return b.times(
        b.subtract(output(b.node("ShaderNodeTexNoise", place, named=named), "Color"), 0.5), 5
    )


def with_sound_vectors(b: Builder, points: Socket, material: bpy.types.Material) -> Socket:
    """Cycles gives points a wrong Vector pass. So if there is such a pass, they become
    triangles."""
    has_pass = b.value("ShaderNodeValue", name=VECTORS_NODE)
    has_pass.default_value = 0
    turn = b.times(b.join(*chance(b, b.value("GeometryNodeInputPosition"), 0)), math.tau)
    named = {
        "Instance": b.value("GeometryNodeMeshCircle", 3, 2.2, fill_type="NGON"),
        "Rotation": turn,
        "Scale": b.value("GeometryNodeInputRadius"),
    }
    facets = b.value("GeometryNodeInstanceOnPoints", points, named=named)
    facets = b.value(
        "GeometryNodeGeometryToInstance", b.value("GeometryNodeRealizeInstances", facets)
    )
    either = b.switch("GEOMETRY", has_pass, points, facets)
    return b.value("GeometryNodeSetMaterial", either, named={"Material": material})


def follow_passes(tree: bpy.types.NodeTree) -> None:
    wanted = any(layer.use_pass_vector for scene in bpy.data.scenes for layer in scene.view_layers)
    if (node := tree.nodes.get(VECTORS_NODE)) and node.outputs[0].default_value != wanted:
        node.outputs[0].default_value = wanted


class Ground:
    """The cells of water that points can come from."""

    def __init__(
        self,
        frames: Frames,
        inputs: bpy.types.NodeOutputs,
        view: View,
        flat: Socket,
        follows: Socket,
    ) -> None:
        self.frames, self.inputs, self.view = frames, inputs, view
        b = self.b = frames.b
        self.bake = frames.bake
        self.seconds = frames.seconds(frames.time)
        # Seconds of sea to one of playback.
        self.speed = b.times(
            b.subtract(frames.seconds(b.add(frames.time, 1)), self.seconds), self.bake.fps
        )
        self.eye = b.switch("VECTOR", follows, b.join(0, 0, 120), view.place)
        place = b.value("GeometryNodeInputPosition")
        size = b.math("SQRT", b.value("GeometryNodeInputMeshFaceArea"))
        bounds = b.node("GeometryNodeBoundBox", flat).outputs
        within = b.vector("MINIMUM", b.vector("MAXIMUM", place, bounds["Min"]), bounds["Max"])
        wanted = b.times(
            view.sees(place, b.add(size, 2 + 2 * self.bake.most("wave_height"))),
            b.math("LESS_THAN", b.vector("DISTANCE", place, self.eye), REACH),
            b.math("LESS_THAN", b.vector("DISTANCE", place, within), 0.01),
        )
        rings = b.store(
            b.grouped("Rings", lambda: meshes.camera_rings(b, self.eye, HALF_CELLS)),
            SIZE,
            size,
            "FLOAT",
            "FACE",
        )
        cells = b.value("GeometryNodeMeshToPoints", rings, wanted, mode="FACES")
        self.cells = b.store(cells, CELL, place)
        self.rest, self.size = b.stored(CELL), b.stored(SIZE, "FLOAT")
        self.wild = b.subtract(1, calm_at(b, inputs, self.rest))

    def radius_at(self, position: Value) -> Socket:
        b = self.b
        angle = b.divide(GRAIN, self.view.zoom)
        return b.math(
            "MAXIMUM", b.times(b.vector("DISTANCE", position, self.eye), angle), LEAST_RADIUS
        )

    def scatter(self, cells: Socket, depth: Value) -> tuple[Socket, Socket, Socket]:
        """Points that cover each cell so many times over, each one's number in its cell, and how
        much larger than usual they must be."""
        b = self.b
        across = b.divide(self.size, self.radius_at(self.rest))
        fading = b.smoothstep(b.vector("DISTANCE", self.rest, self.eye), 0.5 * REACH, REACH)
        wanted = b.times(depth, across, across, b.subtract(1, fading), 1 / math.pi)
        cells = b.store(cells, COUNT, wanted, "FLOAT")
        count = b.stored(COUNT, "FLOAT")
        whole = b.node("GeometryNodeAttributeStatistic", cells, named={"Attribute": count})
        most = b.times(MOST_POINTS, self.inputs["Quality"])
        excess = b.math("MAXIMUM", b.divide(output(whole, "Sum"), most), 1)
        amount = b.add(b.divide(count, excess), chance(b, self.rest, -1)[0])
        copies = b.node("GeometryNodeDuplicateElements", cells, named={"Amount": amount})
        return (
            copies.outputs["Geometry"],
            copies.outputs["Duplicate Index"],
            b.math("MINIMUM", b.math("SQRT", excess), MOST_GROWTH),
        )

    def drift(self, seconds: Value, pace: float) -> Socket:
        """A way through a field of noise, at so many metres a second, that closes with a loop."""
        b, period = self.b, self.bake.most("loop_seconds") or 600
        angle = b.times(seconds, math.tau / period)
        circle = b.join(0, b.math("COSINE", angle), b.math("SINE", angle))
        return b.times(circle, pace * period / math.tau)
