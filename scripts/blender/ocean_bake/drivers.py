"""Drivers that keep the material at the modifier's time. Their expressions are simple enough to run
without Python, so they work on farms that do not trust scripts."""

from __future__ import annotations

import bpy

from . import compat
from .model.manifest import Bake, Sequence
from .nodes import Builder, Socket, Value

TIME_OFFSET = "Time Offset"
# On the node that follows a lens: that lens.
LENS_KEY = "ocean_bake_lens"
# The frame nearest to the geometry's time.
NEAREST = "floor(frame + shift + 0.5)"


def drive(
    curve: bpy.types.FCurve,
    modifier: bpy.types.NodesModifier,
    expression: str,
    keys: dict[int, tuple[float, str]],
) -> None:
    """`keys` give the value and the interpolation at results of the expression."""
    shift = curve.driver.variables.new()
    shift.name = "shift"
    shift.targets[0].id = modifier.id_data
    shift.targets[0].data_path = compat.input_path(modifier, TIME_OFFSET)
    curve.driver.expression = expression
    for default in list(curve.modifiers):
        curve.modifiers.remove(default)
    points = curve.keyframe_points
    while points:
        points.remove(points[0])
    points.add(len(keys))
    for point, (number, (value, interpolation)) in zip(points, keys.items()):
        point.co, point.interpolation = (number, value), interpolation
        point.handle_left_type = point.handle_right_type = "AUTO_CLAMPED"
    curve.extrapolation = "CONSTANT"
    curve.update()


def driven(
    b: Builder,
    modifier: bpy.types.NodesModifier,
    expression: str,
    keys: dict[int, tuple[float, str]],
) -> Socket:
    socket = Builder(b.root, clear=False).value("ShaderNodeValue")
    socket.default_value = next(iter(keys.values()), (0,))[0]
    drive(socket.driver_add("default_value"), modifier, expression, keys)
    return socket


def follow_lens(socket: Socket, camera: bpy.types.Object | None) -> None:
    """Drives a value with the distance at which the camera's picture is 1 wide, or else 0."""
    lens = camera.data if camera and camera.type == "CAMERA" else None
    if socket.node.get(LENS_KEY) == lens:
        return
    socket.driver_remove("default_value")
    socket.default_value = 0
    socket.node.pop(LENS_KEY, None)
    if lens:
        socket.node[LENS_KEY] = lens
        driver = socket.driver_add("default_value").driver
        for name in ("lens", "sensor_width", "shift_x", "shift_y", "type"):
            variable = driver.variables.new()
            variable.name, target = name, variable.targets[0]
            target.id_type, target.id, target.data_path = "CAMERA", lens, name
        driver.expression = (
            "lens / sensor_width / (1 + 2 * abs(shift_x) + 2 * abs(shift_y)) if type == 0 else 0"
        )


def window_corner(
    b: Builder, modifier: bpy.types.NodesModifier, bake: Bake, sequence: Sequence, frame: str
) -> Value:
    """That of the file that is shown for the frame that an expression gives."""
    moves = {f for f, _ in sequence.windows if any(first <= f <= last for first, last in bake.runs)}
    corners = {
        f: sequence.window_on(f)[:2] for f in sorted(moves | {first for first, _ in bake.runs})
    }
    if len(set(corners.values())) == 1:
        return *corners[bake.first], 0
    keys = [{f: (corner[axis], "CONSTANT") for f, corner in corners.items()} for axis in (0, 1)]
    return b.join(
        *(driven(b, modifier, f"{within_loop(frame, bake)} + 0.25", each) for each in keys)
    )


def within_loop(frame: str, bake: Bake) -> str:
    length = bake.last - bake.first + 1
    return (
        f"{frame} - {length} * floor(({frame} - {bake.first}) / {length})" if bake.loops else frame
    )


def drive_frame(user: bpy.types.ImageUser, bake: Bake, modifier: bpy.types.NodesModifier) -> None:
    """Shows the frame nearest to the geometry's time."""
    # A cycle of one frame always shows file 1 + offset.
    user.frame_start = user.frame_duration = 1
    user.use_cyclic = user.use_auto_refresh = True
    user.frame_offset = bake.first - 1
    # The curve follows each run of frames, and holds level between and beyond them. Blender
    # truncates the result towards zero, so it is kept clear of whole numbers.
    keys = {
        f: (f - 0.75 if f else -1, "CONSTANT" if f == last else "LINEAR")
        for first, last in bake.runs
        for f in (first, last)
    }
    drive(user.driver_add("frame_offset"), modifier, within_loop(NEAREST, bake), keys)


def targets_of(maps: bpy.types.NodeTree) -> list[bpy.types.DriverTarget]:
    curves = maps.animation_data.drivers if maps.animation_data else ()
    return [v.targets[0] for curve in curves for v in curve.driver.variables if v.name == "shift"]
