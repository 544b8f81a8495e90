"""Turns terrain meshes into a shore's bed."""

from __future__ import annotations

import hashlib
import io
from pathlib import Path

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from .measuring import Indices, corners_of, points_in
from .model.manifest import BakeError
from .riding import Array
from .sea import get_manifest_path, ocean_modifier

# On the scene: its shore's keys, as --set takes them.
SHORE_KEY = "ocean_bake_shore"
# Along the bed's longer side.
CELLS = 600
BED_KEY = "shore.bed="
SHORE_KEYS = ("bed", "position", "size", "level", "scale", "range", "variable")


def list_reset_keys() -> list[str]:
    """Assignments that remove a preset's shore."""
    return [f"shore.{key}=auto" for key in SHORE_KEYS]


def get_shore_keys(scene: bpy.types.Scene) -> list[str]:
    """The bed is looked for beside the scene's bakes first, so that it moves with the project."""
    manifests = map(get_manifest_path, filter(None, map(ocean_modifier, scene.objects)))
    directories = [manifest.parent for manifest in manifests if manifest]

    def relocate(assignment: str) -> str:
        if not assignment.startswith(BED_KEY) or assignment in list_reset_keys():
            return assignment
        name = Path(assignment.removeprefix(BED_KEY)).name
        paths = (directory / name for directory in directories)
        return next((f"{BED_KEY}{path}" for path in paths if path.is_file()), assignment)

    return [relocate(assignment) for assignment in scene.get(SHORE_KEY, ())]


def triangles_of(meshes: list[bpy.types.Object], sea: bpy.types.Object) -> tuple[Array, Indices]:
    """Points in the sea's space, and their numbers in threes."""
    points: list[Array] = [np.zeros((0, 3))]
    corners: list[Indices] = [np.zeros((0, 3), np.int32)]
    for part in meshes:
        mesh, own = points_in(part, sea)
        mesh.calc_loop_triangles()
        corners.append(corners_of(mesh.loop_triangles, 3) + sum(map(len, points)))
        points.append(own)
    return np.vstack(points), np.vstack(corners)


def write_bed(meshes: list[bpy.types.Object], sea: bpy.types.Object, folder: Path) -> list[str]:
    """Returns the keys of the shore. Between the meshes, the bed is as deep as their lowest point.
    The file is named after what it holds, so it replaces no other."""
    points, corners = triangles_of(meshes, sea)
    if not len(corners) or points[:, 2].min() >= 0 or np.ptp(points[:, :2], axis=0).min() <= 0:
        raise BakeError("Select terrain meshes that reach down under the sea's level.")
    tree = BVHTree.FromPolygons(points.tolist(), corners.tolist())
    low, high = points.min(axis=0), points.max(axis=0)
    cell = (high - low)[:2].max() / CELLS
    columns, rows = np.maximum(np.round((high - low)[:2] / cell), 2).astype(int)
    heights = np.full((rows, columns), low[2])
    for row, column in np.ndindex(rows, columns):
        above = (low[0] + (column + 0.5) * cell, high[1] - (row + 0.5) * cell, high[2] + 1)
        if hit := tree.ray_cast(above, (0, 0, -1))[0]:
            heights[row, column] = hit.z
    text = io.BytesIO()
    np.savetxt(
        text, heights, "%.3f", header=f"ncols {columns}\nnrows {rows}\ncellsize {cell}", comments=""
    )
    path = folder / f"bed-{hashlib.sha1(text.getvalue()).hexdigest()[:8]}.asc"
    try:
        path.write_bytes(text.getvalue())
    except OSError as error:
        raise BakeError(f"Cannot write {path}: {error.strerror}.") from error
    middle = f"[{low[0] + columns * cell / 2}, {high[1] - rows * cell / 2}]"
    return [
        *list_reset_keys(),
        f"{BED_KEY}{path}",
        f"shore.position={middle}",
        f"shore.size={columns * cell}",
    ]
