"""The points of the user's meshes, for what is baked from them."""

from __future__ import annotations

import bpy
import numpy as np
import numpy.typing as npt

from .riding import Array

Indices = npt.NDArray[np.int32]


def points_in(part: bpy.types.Object, sea: bpy.types.Object) -> tuple[bpy.types.Mesh, Array]:
    """Its mesh after all modifiers, and that mesh's points in the sea's space."""
    mesh = part.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    points = np.zeros(3 * len(mesh.vertices))
    mesh.vertices.foreach_get("co", points)
    to_sea = np.array(sea.matrix_world.inverted_safe() @ part.matrix_world)
    return mesh, points.reshape(-1, 3) @ to_sea[:3, :3].T + to_sea[:3, 3]


def corners_of(elements: bpy.types.bpy_prop_collection, count: int) -> Indices:
    """The numbers of the points of each edge or triangle."""
    numbers = np.zeros(count * len(elements), np.int32)
    elements.foreach_get("vertices", numbers)
    return numbers.reshape(-1, count)
