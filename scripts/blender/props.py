"""A camera and a boat, for trying a sea out."""

import importlib
import math
import os

import bpy
from ocean_bake import compat, nodes


def add_camera(scene: bpy.types.Scene, height: float, pitch: float) -> None:
    """It looks towards -X, into waves of the default direction."""
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.data.lens, scene.camera.data.clip_end = 40, 1e6
    scene.camera.location = (0, 0, height)
    scene.camera.rotation_euler = (math.radians(90 - pitch), 0, math.radians(70))
    scene.collection.objects.link(scene.camera)


def painted(name: str, colour: tuple[float, float, float]) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    b = nodes.Builder(compat.node_tree_of(material))
    stains = b.value(
        "ShaderNodeTexNoise", b.times(b.node("ShaderNodeTexCoord").outputs["Object"], (2, 2, 0.3))
    )
    worn = b.mix((0.08, 0.045, 0.03), colour, b.smoothstep(stains, 0.2, 0.45))
    b.node(
        "ShaderNodeOutputMaterial",
        b.value("ShaderNodeBsdfPrincipled", named={"Base Color": worn, "Roughness": 0.3}),
    )
    return material


def add_boat(scene: bpy.types.Scene) -> bpy.types.Object:
    """A trawler 22 m long, with its bow towards +X and its waterline at 0."""
    paints = {
        "hull": (0.42, 0.03, 0.02),
        "white": (0.8, 0.8, 0.76),
        "dark": (0.015, 0.02, 0.025),
        "gear": (0.7, 0.35, 0.03),
    }
    points: list[tuple[float, float, float]] = []
    faces: list[tuple[list[int], str]] = []

    def loft(rings: list[list[tuple[float, float, float]]], paint: str) -> None:
        first, size = len(points), len(rings[0])
        points.extend(point for ring in rings for point in ring)
        for i in range(first, len(points) - size):
            beside = i + 1 if (i - first + 1) % size else i + 1 - size
            faces.append(([i, beside, beside + size, i + size], paint))
        faces.extend(
            (list(range(start, start + size)), paint) for start in (first, len(points) - size)
        )

    def block(
        foot: tuple[float, ...], top: tuple[float, ...], half: tuple[float, float], paint: str
    ) -> None:
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        loft(
            [
                [(x + i * half[0], y + j * half[1], z) for i, j in corners]
                for x, y, z in (foot, top)
            ],
            paint,
        )

    def section(
        t: float, low: float, high: float, flare: float
    ) -> list[tuple[float, float, float]]:
        width = 3.2 * flare * min(0.8 + t, 1) * max(1 - max(2 * t - 1, 0) ** 2.6, 0.02)
        sheer = 1.7 + 6 * max(t - 0.35, 0) ** 2
        shares = [low + (high - low) * i / 6 for i in range(7)]
        side = [
            (
                22 * t - 11 - 3 * t**4 * (1 - s),
                width * s ** (0.25 + 0.6 * t**3),
                -2 + s * (2 + sheer),
            )
            for s in shares
        ]
        return side + [(x, -y, z) for x, y, z in reversed(side)]

    loft([section(i / 24, 0, 0.93, 1) for i in range(25)], "hull")
    loft([section(i / 24, 0.93, 1, 1.01) for i in range(25)], "white")
    block((0.5, 0, 1.6), (0.5, 0, 3.9), (3.6, 2.1), "white")
    block((1.8, 0, 3.9), (2.1, 0, 6.1), (1.8, 1.8), "white")
    block((2.1, 0, 6.1), (2.1, 0, 6.25), (2.1, 2), "white")
    for offset in (-1.2, -0.4, 0.4, 1.2):
        block((1.95 + offset, 0, 5.05), (2.05 + offset, 0, 5.75), (0.3, 1.82), "dark")
        block((1.95, offset, 5.05), (2.05, offset, 5.75), (1.83, 0.3), "dark")
        block((0.5 + 2 * offset, 0, 2.9), (0.5 + 2 * offset, 0, 3.3), (0.2, 2.12), "dark")
    block((-1.8, 0, 3.9), (-2, 0, 5.9), (0.6, 0.45), "dark")
    block((1.3, 0, 6.2), (1, 0, 10.5), (0.08, 0.08), "white")
    block((1.15, 0, 8.4), (1.15, 0, 8.5), (0.1, 1.3), "white")
    block((8, 0, 3), (7.8, 0, 7.5), (0.07, 0.07), "gear")
    block((7.8, 0, 7.4), (1, 0, 10.2), (0.04, 0.02), "dark")
    block((-8.5, 0, 6.3), (1, 0, 10.2), (0.04, 0.02), "dark")
    block((-5.5, 0, 1.6), (-5.5, 0, 2.8), (0.8, 1.5), "dark")
    block((-8.5, 0, 6.1), (-8.5, 0, 6.4), (0.2, 1.7), "gear")
    for side in (-1, 1):
        block((-9.3, 2.4 * side, 1.6), (-8.5, 1.5 * side, 6.2), (0.18, 0.18), "gear")

    mesh = bpy.data.meshes.new("Boat")
    mesh.from_pydata(points, [], [corners for corners, _ in faces])
    for name, colour in paints.items():
        mesh.materials.append(painted(f"Boat {name}", colour))
    mesh.polygons.foreach_set("material_index", [list(paints).index(paint) for _, paint in faces])
    boat = bpy.data.objects.new("Boat", mesh)
    scene.collection.objects.link(boat)
    boat.select_set(True)
    return boat


def render(scene: bpy.types.Scene, path: str, size: tuple[int, int], samples: int) -> None:
    scene.render.engine = "CYCLES"
    scene.cycles.samples = samples
    # Debian's Blender has no denoiser.
    scene.cycles.use_denoising = importlib.import_module("_cycles").with_openimagedenoise
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x, scene.render.resolution_y = size
    is_jpeg = path.lower().endswith((".jpg", ".jpeg"))
    scene.render.image_settings.file_format = "JPEG" if is_jpeg else "PNG"
    scene.render.filepath = os.path.abspath(path)
    bpy.ops.render.render(write_still=True)
