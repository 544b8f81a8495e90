"""Finds the water over points, with the sea's own modifier on a mesh of those points."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

import bpy
import numpy as np

from . import compat, hulls
from .geometry import LOST_ATTRIBUTE
from .model.arithmetic import calculate
from .model.language import walk
from .model.manifest import BakeError
from .model.surface import FIRST_STRIDE, INVERSION
from .riding import Array
from .sea import PROBE_KEY
from .surface import HIDDEN_LAYER


class Probe:
    def __init__(self, copy: bpy.types.Object) -> None:
        self.copy = copy
        self.shift = np.zeros((3, len(copy.data.vertices)))

    def moved(self, rest: Array) -> Array:
        self.copy.data.vertices.foreach_set("co", rest.flatten())
        self.copy.data.update()
        mesh = self.copy.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        if LOST_ATTRIBUTE in mesh.attributes:
            raise BakeError(
                f"A file of the sea cannot be read on frame {bpy.context.scene.frame_current}, so "
                "nothing was changed. `ocean-bake verify` names it. Bake it, and press Reload Bake."
            )
        found = np.zeros(rest.size)
        mesh.vertices.foreach_get("co", found)
        return found.reshape(-1, 3)

    def heights(self, points: Array) -> Array:
        """How far the water is above its rest level. All is in the sea's own axes."""
        position = (points * (1, 1, 0)).T
        state = {
            "rest": position - self.shift,
            "miss": 0 * position,
            "stride": np.array([FIRST_STRIDE]),
        }
        for _ in range(40):
            moved = self.moved(state["rest"].T).T - state["rest"]
            given = {**state, "position": position, "moved": moved}
            state = walk(
                INVERSION,
                lambda t, args: given[t.detail[0]] if t.op == "given" else calculate(t, args),
            )
            if np.abs(state["miss"]).max() < 0.01:
                break
        self.shift = position - state["rest"]
        return np.array(moved[2])


@contextlib.contextmanager
def probing(modifier: bpy.types.NodesModifier, count: int, hidden_layer: int) -> Iterator[Probe]:
    copy, mesh = modifier.id_data.copy(), bpy.data.meshes.new("Ocean Probe")
    copy.data, copy[PROBE_KEY], copy.hide_viewport = mesh, True, False
    mesh.vertices.add(count)
    for each in copy.modifiers:
        each.show_viewport = each.name == modifier.name
    compat.set_input(copy.modifiers[modifier.name], HIDDEN_LAYER, hidden_layer)
    compat.set_input(copy.modifiers[modifier.name], hulls.INPUT, None)
    bpy.context.scene.collection.objects.link(copy)
    try:
        yield Probe(copy)
    finally:
        bpy.data.batch_remove([copy, mesh])
