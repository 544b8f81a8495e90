"""Turns animated objects into a preset's ships."""

from __future__ import annotations

import math

import bpy
import numpy as np

from . import compat, drivers, floating, rides
from .measuring import corners_of, points_in
from .model.manifest import BakeError
from .riding import Array

# On the scene: its ships, as a preset's text.
SHIPS_KEY = "ocean_bake_ships"
# Tells a ship that was made from an object from one that was written by hand.
SHIP_COMMENT = "# Measured by Make Wakes."
# Animation before the scene's first frame is sampled this far back, every PREROLL_STEP frames.
PREROLL_SECONDS, PREROLL_STEP = 180, 4


def list_guides(body: bpy.types.Object) -> list[bpy.types.Constraint]:
    """The constraints on it and on its ancestors, other than those of Float."""
    owners = (body, *floating.ancestors(body))
    return [c for o in owners for c in o.constraints if c != rides.constraint_of(o)]


def list_movers(body: bpy.types.Object) -> list[bpy.types.Object]:
    """The objects whose transforms move it."""
    targets = [c.target for c in list_guides(body) if getattr(c, "target", None)]
    return [o for each in (body, *targets) for o in (each, *floating.ancestors(each))]


def find_first_key(body: bpy.types.Object) -> float:
    """The frame on which its animation starts, or infinity."""
    frames = [math.inf]
    for owner in (each for o in list_movers(body) for each in (o, o.data)):
        if animation := getattr(owner, "animation_data", None):
            frames += [k.co.x for c in rides.curves_of(owner) for k in c.keyframe_points[:1]]
            frames += [s.frame_start for track in animation.nla_tracks for s in track.strips]
    return min(frames)


def wet_points(body: bpy.types.Object, sea: bpy.types.Object) -> Array:
    """Those of its meshes at and under the sea's level, in the sea's space."""
    found: list[Array] = [np.zeros((0, 3))]
    for part in (o for o in (body, *body.children_recursive) if o.type == "MESH"):
        mesh, points = points_in(part, sea)
        ends = points[corners_of(mesh.edges, 2)]
        a, b = ends[ends[:, 0, 2] * ends[:, 1, 2] < 0].transpose(1, 0, 2)
        found += [points[points[:, 2] <= 0], a + (b - a) * (a[:, 2] / (a[:, 2] - b[:, 2]))[:, None]]
    return np.vstack(found)


def resample_track(name: str, sea_frames: Array, track: Array) -> tuple[list[int], Array]:
    """Interpolates `track`, whose rows are U, V and a heading, at whole frames of the sea."""
    is_later = np.diff(np.maximum.accumulate(sea_frames), prepend=-math.inf) > 0

    def interpolate(frames: Array) -> Array:
        return np.column_stack(
            [np.interp(frames, sea_frames[is_later], x[is_later]) for x in track.T]
        )

    errors = np.abs(interpolate(sea_frames) - track)[:, :2].max(axis=1)
    if errors.max() > 0.01:
        raise BakeError(
            "The sea's Time Offset stops or reverses its time at frame "
            f"{sea_frames[errors.argmax()]:g} of the bake, while {name} moves on. Let Time Offset "
            "fall by less than 1 per frame, or stop the boat too."
        )
    first, last = math.ceil(sea_frames[0] - 1e-3), math.floor(sea_frames.max() + 1e-3)
    frames = sorted(
        {min(max(round(frame), first), last) for frame in map(float, sea_frames[is_later])}
    )
    return frames, interpolate(np.array(frames, float))


def format_ship(name: str, wet: Array, rest: Array, transforms: Array, sea_frames: Array) -> str:
    """`transforms` take the object into the sea's space on each of `sea_frames`. `wet` was measured
    under the transform `rest`."""
    if len(wet) < 3 or wet[:, 2].min() > -0.01:
        raise BakeError(f"{name} does not reach into the water. Lower it to its waterline.")
    level = [axis / np.linalg.norm(axis) for axis in rest[:2, :3].T if np.linalg.norm(axis) > 1e-9]
    ahead = max(level, key=lambda axis: float(np.ptp(wet[:, :2] @ axis)))
    axes = np.array([ahead, (-ahead[1], ahead[0])])
    low, high = (wet[:, :2] @ axes.T).min(axis=0), (wet[:, :2] @ axes.T).max(axis=0)
    motions = transforms @ np.linalg.inv(rest)
    path = (motions @ np.array([*((low + high) / 2 @ axes), 0, 1]))[:, :2]
    bows = (motions @ np.array([*ahead, 0, 0]))[:, :2]
    if (np.diff(path, axis=0) * bows[1:]).sum() < 0:
        bows = -bows
    angles = np.degrees(np.unwrap(np.arctan2(bows[:, 1], bows[:, 0])))
    frames, track = resample_track(name, sea_frames, np.column_stack([path, angles]))
    keys = ", ".join(
        f"{frame} = [{u:.4f}, {v:.4f}]" for frame, u, v in zip(frames, track[:, 0], track[:, 1])
    )
    headings = ", ".join(
        f"{frame} = {math.remainder(angle, 360):.3f}" for frame, angle in zip(frames, track[:, 2])
    )
    length, beam = high - low
    return (
        f"\n[[ship]]\n{SHIP_COMMENT}\nlength = {length:.3f}\nbeam = {beam:.3f}\n"
        f"draught = {-wet[:, 2].min():.3f}\npath = {{ {keys} }}\nheading = {{ {headings} }}\n"
    )


def measure_ships(modifier: bpy.types.NodesModifier, bodies: list[bpy.types.Object]) -> list[str]:
    """A [[ship]] table for each object."""
    if not bodies:
        return []
    scene, sea = bpy.context.scene, modifier.id_data
    start, now = scene.frame_start, scene.frame_current
    earliest = start - PREROLL_SECONDS * scene.render.fps / scene.render.fps_base
    # A ship goes straight on before its first key, so each path starts where its animation does.
    firsts = [math.floor(min(max(find_first_key(body), earliest), start)) for body in bodies]
    frames = sorted(
        {*firsts, *range(start, min(firsts), -PREROLL_STEP), *range(start, scene.frame_end + 1)}
    )
    sea_frames, transforms = [], []
    try:
        with floating.switched([modifier], "show_viewport", False), floating.unfloated(
            scene.objects
        ):
            for frame in frames:
                scene.frame_set(frame)
                sea_frames.append(frame + compat.get_input(modifier, drivers.TIME_OFFSET))
                transforms.append(
                    [sea.matrix_world.inverted_safe() @ o.matrix_world for o in bodies]
                )
            scene.frame_set(start)
            wet = [wet_points(body, sea) for body in bodies]
    finally:
        scene.frame_set(now)
    matrices = np.array(transforms)
    return [
        format_ship(
            body.name,
            wet[i],
            matrices[frames.index(start), i],
            matrices[row:, i],
            np.array(sea_frames[row:], float),
        )
        for i, (body, row) in enumerate(zip(bodies, map(frames.index, firsts)))
    ]
