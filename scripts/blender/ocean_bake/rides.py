"""Where Float keeps an object's motion: as keys on an Empty that is in no scene, which a last
constraint adds to the object's own transform. So nothing of the user's is keyed or changed."""

from __future__ import annotations

import bpy
import numpy as np

from . import compat, edits
from .model.manifest import BakeError
from .riding import Array

NAME = "Ocean Float"
# On the Empty: a digest of the keys that Float gave it.
RIDE_KEY = "ocean_bake_ride"
# On an object that release 0.2.0 floated: the frames that it keyed, and the deltas before that.
DELTAS_KEY = "ocean_bake_float"


def constraint_of(rider: bpy.types.Object) -> bpy.types.Constraint | None:
    for constraint in rider.constraints:
        if constraint.type == "COPY_TRANSFORMS" and RIDE_KEY in (constraint.target or {}):
            return constraint
    return None


def curves_of(owner: bpy.types.Object) -> list[bpy.types.FCurve]:
    animation = owner.animation_data
    return compat.curves_of(animation.action) if animation and animation.action else []


def keys_of(curve: bpy.types.FCurve) -> Array:
    keys = np.zeros(2 * len(curve.keyframe_points))
    curve.keyframe_points.foreach_get("co", keys)
    return keys.reshape(-1, 2)


def digest_of(ride: bpy.types.Object) -> str:
    return edits.digest(keys_of(curve).tobytes() for curve in curves_of(ride))


def delta_curves(rider: bpy.types.Object) -> list[bpy.types.FCurve]:
    """Those of release 0.2.0. Raises BakeError unless they are as it left them."""
    kept = rider[DELTAS_KEY].to_dict()
    first, last = kept.pop("frames")
    tracks = rider.animation_data.nla_tracks if rider.animation_data else ()
    pushed = [c for t in tracks for s in t.strips if s.action for c in compat.curves_of(s.action)]
    curves = [c for c in curves_of(rider) if c.data_path in kept and c.keyframe_points]
    is_own = all(np.array_equal(keys_of(c)[:, 0], range(first, last + 1)) for c in curves)
    # It moved an object along one line only.
    moves = [
        keys_of(c)[:, 1] - kept[c.data_path][c.array_index]
        for c in curves
        if is_own and c.data_path == "delta_location"
    ]
    is_own = is_own and not (moves and np.linalg.matrix_rank(np.array(moves), tol=1e-3) > 1)
    if not is_own or any(c.group and c.group.name == NAME for c in pushed):
        raise BakeError(
            f"An earlier Float keyed the delta transform of {rider.name}, and those keys have been "
            "changed or moved since. Keep what you need of them, and delete the rest by hand."
        )
    return curves


def require_untouched(rider: bpy.types.Object) -> None:
    if DELTAS_KEY in rider:
        delta_curves(rider)
    constraint = constraint_of(rider)
    if constraint and constraint.target[RIDE_KEY] != digest_of(constraint.target):
        raise BakeError(
            f"You have changed the keys of {constraint.target.name}. To give them up, delete the "
            f"constraint {constraint.name} of {rider.name}."
        )


def remove_deltas(rider: bpy.types.Object) -> None:
    if DELTAS_KEY not in rider:
        return
    if delta_curves(rider) and rider.animation_data.action.users > 1:
        rider.animation_data.action = rider.animation_data.action.copy()
    kept = rider[DELTAS_KEY].to_dict()
    first, last = kept.pop("frames")
    for path, index in [(curve.data_path, curve.array_index) for curve in delta_curves(rider)]:
        for frame in range(first, last + 1):
            rider.keyframe_delete(path, index=index, frame=frame)
    for path, value in kept.items():
        setattr(rider, path, value)
    del rider[DELTAS_KEY]


def release(ride: bpy.types.Object) -> None:
    """A duplicate of the object may still use it."""
    if not any(getattr(c, "target", None) == ride for o in bpy.data.objects for c in o.constraints):
        bpy.data.batch_remove([ride, ride.animation_data.action])


def remove(rider: bpy.types.Object) -> None:
    remove_deltas(rider)
    if constraint := constraint_of(rider):
        ride = constraint.target
        rider.constraints.remove(constraint)
        release(ride)


def give(rider: bpy.types.Object, frames: range, motion: Array, repeats: bool) -> None:
    """`motion` has a row for each frame: an offset and a quaternion, in the world."""
    ride = bpy.data.objects.new(f"{NAME} {rider.name}", None)
    ride.use_fake_user, ride.rotation_mode = True, "QUATERNION"
    for path in ("location", "rotation_quaternion"):
        ride.keyframe_insert(path, frame=frames[0])
    for curve in curves_of(ride):
        values = motion[:, curve.array_index + (0 if curve.data_path == "location" else 3)]
        curve.keyframe_points.add(len(frames) - 1)
        curve.keyframe_points.foreach_set("co", np.column_stack([frames, values]).ravel())
        if repeats:
            curve.modifiers.new("CYCLES")
        curve.update()
    ride[RIDE_KEY] = digest_of(ride)

    constraint = constraint_of(rider)
    if constraint is None:
        constraint = rider.constraints.new("COPY_TRANSFORMS")
        constraint.name, constraint.mix_mode = NAME, "BEFORE_SPLIT"
    earlier, constraint.target = constraint.target, ride
    rider.constraints.move(list(rider.constraints).index(constraint), len(rider.constraints) - 1)
    if earlier:
        release(earlier)
