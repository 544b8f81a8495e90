"""Makes objects ride the sea. Their own animation stays as it is."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector

from . import compat, drivers, edits, hulls, images, rides, riding
from .model.manifest import Bake, BakeError, load_bake
from .probing import probing
from .riding import Array
from .sea import images_of


# On an object that makes a wake: its layer, and a digest of what that was made from.
WAKE_KEY = "ocean_bake_wake"


@dataclass
class Rider:
    body: bpy.types.Object
    sea: bpy.types.NodesModifier
    # For each frame: where it is with no floating at all, and then where it is to be.
    still: list[Matrix] = field(default_factory=list)
    wanted: list[tuple[Vector, Quaternion]] = field(default_factory=list)
    repeats: bool = False


def ancestors(body: bpy.types.Object) -> list[bpy.types.Object]:
    return [body.parent, *ancestors(body.parent)] if body.parent else []


def hull_of(body: bpy.types.Object) -> tuple[Array, Array]:
    """The corners of the box about it and the children that ride with it, in its own space."""
    to_own = body.matrix_world.inverted_safe()
    carried = [o for o in body.children_recursive if not rides.constraint_of(o)]
    parts = [o for o in (body, *carried) if o.type not in ("CAMERA", "LIGHT")]
    corners = np.array(
        [to_own @ o.matrix_world @ Vector(c) for o in parts or [body] for c in o.bound_box]
    )
    return corners.min(axis=0), corners.max(axis=0)


def sea_under(
    body: bpy.types.Object, seas: list[bpy.types.NodesModifier]
) -> bpy.types.NodesModifier:
    """Of those that reach under it, the one at the nearest level, and then the smallest."""

    def remoteness(modifier: bpy.types.NodesModifier) -> tuple[bool, bool, float, float]:
        sea = modifier.id_data.evaluated_get(bpy.context.evaluated_depsgraph_get())
        place = np.array(sea.matrix_world.inverted_safe() @ body.matrix_world.translation)
        corners = np.array([vertex.co for vertex in sea.data.vertices] or [(0, 0, 0)])[:, :2]
        low, high = corners.min(axis=0), corners.max(axis=0)
        is_beside = bool(((place[:2] < low) | (place[:2] > high)).any())
        return sea.hide_render, is_beside, round(abs(place[2]), 1), float(np.prod(high - low))

    return min(seas, key=remoteness) if len(seas) > 1 else seas[0]


@contextlib.contextmanager
def switched(owners: Iterable[bpy.types.bpy_struct], name: str, value: bool) -> Iterator[None]:
    before = [(owner, getattr(owner, name)) for owner in owners]
    try:
        for owner, _ in before:
            setattr(owner, name, value)
        yield
    finally:
        for owner, was in before:
            setattr(owner, name, was)


def unfloated(bodies: Iterable[bpy.types.Object]) -> contextlib.AbstractContextManager[None]:
    return switched(filter(None, map(rides.constraint_of, bodies)), "mute", True)


def own_layer(body: bpy.types.Object, bake: Bake) -> int:
    """The number of the layer that is its wake, or 0."""
    ships = [o[WAKE_KEY]["layer"] for o in (body, *ancestors(body)) if WAKE_KEY in o]
    return next((n for n, layer in enumerate(bake.layers, 1) if layer.name in ships), 0)


def ride_on(
    modifier: bpy.types.NodesModifier, bake: Bake, riders: list[Rider], frames: range, sways: bool
) -> None:
    """Works out where each is to be. They have the same wake, or none."""
    scene, sea = bpy.context.scene, modifier.id_data
    bpy.context.view_layer.update()
    boxes = [hull_of(rider.body) for rider in riders]
    planes, sways_of, tracks, seconds, spaces = [], [], [], [], []
    with probing(
        modifier, len(riders) * riding.SAMPLES**2, own_layer(riders[0].body, bake)
    ) as probe:
        for frame in frames:
            scene.frame_set(frame)
            spaces.append(sea.matrix_world.copy())
            seconds.append(bake.seconds_at(frame + compat.get_input(modifier, drivers.TIME_OFFSET)))
            for rider in riders:
                rider.still.append(rider.body.matrix_world.copy())
            places = [np.array(spaces[-1].inverted_safe() @ rider.still[-1]) for rider in riders]
            points = [riding.footprint(hull, place) for hull, place in zip(boxes, places)]
            rest = np.vstack(points) * (1, 1, 0)
            water = probe.moved(rest) if sways else rest + probe.heights(rest)[:, None] * (0, 0, 1)
            sways_of.append((water - rest).reshape(len(riders), -1, 3).mean(axis=1) * (1, 1, 0))
            tracks.append([place[:2, 3] for place in places])
            planes.append(
                [
                    riding.plane_under(under, under[:, 2], place[:3, 3] + sway)
                    for under, place, sway in zip(
                        np.split(water, len(riders)), places, sways_of[-1]
                    )
                ]
            )

    for i, rider in enumerate(riders):
        water = np.array(planes)[:, i]
        length = float(np.ptp(points[i][:, :2], axis=0).max())
        water[:, 1:] += riding.heel(np.array(tracks)[:, i], np.array(seconds), length)
        path = riding.with_inertia(water, riding.beam_of(points[i]), np.array(seconds))
        rider.repeats = riding.closes(water)
        for index, (still, space, sway) in enumerate(zip(rider.still, spaces, sways_of)):
            heave, slope_u, slope_v = path[index]
            axes = space.to_3x3()
            # It keeps the draught that it has on the first frame.
            tide = (
                0 if sea in ancestors(rider.body) else (space.translation - spaces[0].translation).z
            )
            tilt = axes.col[2].rotation_difference(
                axes.inverted_safe().transposed() @ Vector((-slope_u, -slope_v, 1))
            )
            place = still.translation + axes @ Vector((*sway[i, :2], heave)) + Vector((0, 0, tide))
            rider.wanted.append((place, tilt @ still.to_quaternion()))
            rider.repeats &= abs(tide) < 1e-6


def key(rider: Rider, frames: range) -> None:
    """What it takes from a parent that floats is not added again."""
    carried = rider.still
    if any(map(rides.constraint_of, ancestors(rider.body))):
        carried = []
        with unfloated([rider.body]):
            for frame in frames:
                bpy.context.scene.frame_set(frame)
                carried.append(rider.body.matrix_world.copy())
    motion = []
    for matrix, (place, turn) in zip(carried, rider.wanted):
        rest = turn @ matrix.to_quaternion().inverted()
        motion.append([*(place - matrix.translation), *(rest if rest.w >= 0 else -rest)])
    rides.give(rider.body, frames, np.array(motion), rider.repeats)


def floating_children(bodies: list[bpy.types.Object]) -> list[bpy.types.Object]:
    found = {o: None for body in bodies for o in body.children_recursive if o not in bodies}
    return [o for o in found if rides.constraint_of(o) or rides.DELTAS_KEY in o]


def float_on(
    seas: list[bpy.types.NodesModifier], bodies: list[bpy.types.Object], sways: bool = True
) -> None:
    scene = bpy.context.scene
    bodies = sorted([*bodies, *floating_children(bodies)], key=lambda o: len(ancestors(o)))
    for body in bodies:
        rides.require_untouched(body)
        if body.rigid_body and body.rigid_body.type == "ACTIVE" and not body.rigid_body.kinematic:
            raise BakeError(f"Physics moves {body.name}. Tick Animated in its Rigid Body settings.")
    riders = [Rider(body, sea_under(body, seas)) for body in bodies]
    if any(edits.STAMP_KEY not in rider.sea.node_group for rider in riders):
        raise BakeError(
            "This sea is from an earlier add-on. Select it and press Reload Bake first."
        )

    # One frame more shows whether the shot is a loop.
    frames = range(scene.frame_start, scene.frame_end + 2)
    now, subframe = scene.frame_current, scene.frame_subframe
    for body in bodies:
        rides.remove_deltas(body)
    try:
        with switched(seas, "show_viewport", False):
            with unfloated(scene.objects):
                for sea in seas:
                    own = [rider for rider in riders if rider.sea == sea]
                    bake = load_bake(images.manifest_of(images_of(sea.node_group)[0]))
                    for layer in {own_layer(rider.body, bake) for rider in own}:
                        alike = [rider for rider in own if own_layer(rider.body, bake) == layer]
                        ride_on(sea, bake, alike, frames, sways)
            for rider in riders:
                key(rider, frames)
                hulls.enlist(rider.sea, rider.body)
    finally:
        scene.frame_set(now, subframe=subframe)


def remove(seas: list[bpy.types.NodesModifier], bodies: list[bpy.types.Object]) -> None:
    children = floating_children([body for body in bodies if rides.constraint_of(body)])
    for body in bodies:
        rides.require_untouched(body)
    for body in bodies:
        rides.remove(body)
    hulls.strike_off(bodies)
    if seas and (left := [child for child in children if child not in bodies]):
        float_on(seas, left)
