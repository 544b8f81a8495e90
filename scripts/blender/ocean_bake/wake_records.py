"""Records what each object's wake was made from, and tells when the wake no longer matches."""

from __future__ import annotations

import functools
import json
from pathlib import Path
from typing import Any

import bpy

from . import compat, drivers, edits, rides, wakes
from .floating import WAKE_KEY
from .sea import get_manifest_path, ocean_modifier

TRANSFORM_PATHS = ("location", "rotation_euler", "rotation_quaternion", "scale")


def list_ships(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return sorted(
        (o for o in scene.objects if WAKE_KEY in o), key=lambda o: int(o[WAKE_KEY]["number"])
    )


def describe_curves(curves: list[bpy.types.FCurve]) -> list[object]:
    return [
        (
            c.data_path,
            c.array_index,
            c.mute,
            [
                (tuple(k.co), tuple(k.handle_left), tuple(k.handle_right), k.interpolation)
                for k in c.keyframe_points
            ],
        )
        for c in curves
    ]


def list_animated_paths(owner: bpy.types.Object) -> set[tuple[str, int]]:
    driven = owner.animation_data.drivers if owner.animation_data else ()
    return {(curve.data_path, curve.array_index) for curve in (*rides.curves_of(owner), *driven)}


def describe_motion(body: bpy.types.Object) -> list[object]:
    """All that moves it. It does not depend on the current frame."""
    parts: list[object] = [[(c.type, c.mute) for c in wakes.list_guides(body)]]
    for mover in wakes.list_movers(body):
        animated = list_animated_paths(mover)
        parts += describe_curves(
            [c for c in rides.curves_of(mover) if not c.data_path.startswith("modifiers")]
        )
        if hasattr(mover.data, "splines"):
            parts += describe_curves(rides.curves_of(mover.data))
        for path in TRANSFORM_PATHS:
            parts.append(
                [x for i, x in enumerate(getattr(mover, path)) if (path, i) not in animated]
            )
        for spline in getattr(mover.data, "splines", ()):
            parts.append([tuple(point.co) for point in (*spline.bezier_points, *spline.points)])
    return parts


def compute_state(body: bpy.types.Object, modifier: bpy.types.NodesModifier) -> str:
    """A digest of its size, of its motion relative to the sea, and of the sea's Time Offset."""
    sea, path = modifier.id_data, compat.input_path(modifier, drivers.TIME_OFFSET)
    offset: object = compat.get_input(modifier, drivers.TIME_OFFSET)
    if (path, 0) in list_animated_paths(sea):
        offset = describe_curves([c for c in rides.curves_of(sea) if c.data_path == path])
    size = [round(x, 3) for x in body.dimensions]
    return edits.digest([size, offset, describe_motion(body), describe_motion(sea)])


def get_layer_digests(manifest: dict[str, Any]) -> dict[str, str]:
    return {layer["name"]: layer["digest"] for layer in manifest.get("layers", ())}


@functools.lru_cache(maxsize=8)
def read_layer_digests(path: Path, _modification_time: int) -> dict[str, str]:
    return get_layer_digests(json.loads(path.read_bytes()))


def is_current(
    body: bpy.types.Object, modifier: bpy.types.NodesModifier, scene: bpy.types.Scene
) -> bool:
    """Whether this sea's bake has the wake of the object's present motion, on all frames."""
    record, path = body[WAKE_KEY], get_manifest_path(modifier)
    try:
        digests = read_layer_digests(path, path.stat().st_mtime_ns) if path else {}
    except (OSError, ValueError, LookupError):
        return False
    return bool(
        digests.get(record["layer"], "") == record.get("digest")
        and record["first_frame"] <= scene.frame_start
        and record["last_frame"] >= scene.frame_end
        and record["state"] == compute_state(body, modifier)
    )


def list_stale_ships(scene: bpy.types.Scene) -> list[str]:
    seas = [sea for sea in map(ocean_modifier, scene.objects) if sea]
    return [o.name for o in list_ships(scene) if not any(is_current(o, sea, scene) for sea in seas)]


def make_records(
    bodies: list[bpy.types.Object], modifier: bpy.types.NodesModifier, digests: dict[str, str]
) -> dict[str, dict[str, object]]:
    """By the objects' names. `digests` are those of the layers that are about to be baked."""
    return {
        body.name: {
            "number": number,
            "layer": f"ship{number}",
            "digest": digests[f"ship{number}"],
            "state": compute_state(body, modifier),
            "first_frame": bpy.context.scene.frame_start,
            "last_frame": bpy.context.scene.frame_end,
        }
        for number, body in enumerate(bodies, 1)
    }


def store_records(
    scene: bpy.types.Scene, records: dict[str, dict[str, object]], ships: str
) -> None:
    """Once the layers are baked. `ships` is their part of the preset."""
    scene.pop(wakes.SHIPS_KEY, None)
    if ships:
        scene[wakes.SHIPS_KEY] = ships
    for body in list_ships(scene):
        del body[WAKE_KEY]
    for name, record in records.items():
        if body := scene.objects.get(name):
            body[WAKE_KEY] = record
