"""A sky and a sun for a sea."""

from __future__ import annotations

import math

import bpy
from mathutils import Vector

from . import compat, edits
from .nodes import Builder, Socket, output

# Radiance by the sine of the height. A clouded sky is brightest overhead.
HEIGHTS = (0, 0.06, 0.3, 1)
CLEAR = ((0.62, 0.74, 0.83), (0.4, 0.6, 0.8), (0.13, 0.33, 0.62), (0.05, 0.17, 0.42))
OVERCAST = ((0.45, 0.55, 0.64), (0.36, 0.47, 0.57), (0.17, 0.28, 0.38), (0.42, 0.55, 0.68))
# On the world: its sun, and the state that the sun was left in.
SUN_KEY, STATE_KEY = "ocean_bake_sun", "ocean_bake_state"


def gradient(b: Builder, height: Socket, colours: tuple[tuple[float, ...], ...]) -> Socket:
    ramp = b.node("ShaderNodeValToRGB", height)
    for place in HEIGHTS[1:-1]:
        ramp.color_ramp.elements.new(place)
    for stop, colour in zip(ramp.color_ramp.elements, colours):
        stop.color = (*colour, 1)
    return output(ramp)


def radiance(b: Builder, overcast: float, sun: Vector, ahead: Vector) -> Socket:
    direction = b.value("ShaderNodeTexCoord")
    height = b.math("ABSOLUTE", b.split(direction)[2])
    ceiling = b.divide(b.times(direction, (1, 1, 0)), b.add(height, 0.09))

    def clouds(place: Socket, scale: float) -> Socket:
        named = {"Scale": scale, "Detail": 5, "Roughness": 0.58}
        return b.value("ShaderNodeTexNoise", place, named=named, noise_dimensions="2D")

    # Clouds are lost in the haze at the horizon.
    distinct = b.smoothstep(height, 0, 0.14)
    thickness = clouds(ceiling, 0.55)
    grey = b.times(gradient(b, height, OVERCAST), b.mix(1, b.mix(1.75, 0.25, thickness), distinct))
    white = b.mix((0.9, 0.93, 0.96), (0.5, 0.6, 0.7), b.smoothstep(thickness, 0.55, 0.8))
    edge = 0.56 - 0.85 * overcast
    cover = b.times(b.smoothstep(thickness, edge, edge + 0.22), b.mix(overcast, 1, distinct))
    sky = b.mix(gradient(b, height, CLEAR), b.mix(white, grey, overcast), cover)

    def glow(middle: Vector, tightness: float, colour: Vector) -> Socket:
        facing = b.math("MAXIMUM", b.vector("DOT_PRODUCT", direction, tuple(middle)), 0)
        return b.times(b.math("POWER", facing, tightness), tuple(colour))

    # Cloud is thin high on the sun's side, which shows the ripples, and behind the camera, which
    # whitens the foam and is not mirrored in the water.
    high = (sun + Vector((0, 0, 1))).normalized()
    behind = (Vector((0, 0, 0.8)) - ahead).normalized()
    gaps = b.mix(2.2, 0.2, b.smoothstep(clouds(ceiling, 1.7), 0.38, 0.6))
    return b.add(
        sky,
        glow(sun, 12, Vector((0.3, 0.29, 0.26)) * (1 - 0.6 * overcast)),
        b.times(glow(high, 11, Vector((1.1, 1.6, 2.0)) * overcast**2), gaps),
        glow(behind, 14, Vector((5.3, 5.05, 4.75)) * overcast**2),
    )


def state_of(sun: bpy.types.Object) -> str:
    light = sun.data
    parts = (sun.location, sun.rotation_euler, light.color, light.energy, light.angle)
    return edits.digest([*map(edits.plain, parts), bool(sun.animation_data or sun.constraints)])


def add(scene: bpy.types.Scene, overcast: float, elevation: float, bearing: float) -> None:
    """Angles are in degrees. The sun of an earlier call goes, unless the user has changed it."""
    if old := scene.world:
        old.use_fake_user = True
        if (sun := old.get(SUN_KEY)) and old[STATE_KEY] == state_of(sun):
            bpy.data.objects.remove(sun)
    bpy.context.view_layer.update()
    ahead = -scene.camera.matrix_world.col[2] if scene.camera else Vector((0, 1, 0))
    turn, rise = math.atan2(ahead.y, ahead.x) + math.radians(bearing), math.radians(elevation)
    towards = Vector((math.cos(turn), math.sin(turn), math.tan(min(rise, 1.57)))).normalized()
    level = ahead.xy.normalized().to_3d()

    scene.world = bpy.data.worlds.new("Ocean Sky")
    b = Builder(compat.node_tree_of(scene.world))
    background = b.value("ShaderNodeBackground", radiance(b, overcast, towards, level))
    b.node("ShaderNodeOutputWorld", background)
    b.arrange()

    sun = bpy.data.objects.new("Ocean Sun", bpy.data.lights.new("Ocean Sun", "SUN"))
    # The air takes the blue out of a low sun.
    air = 1 / (towards.z + 0.05)
    sun.data.color = [math.exp(-loss * air) for loss in (0.01, 0.03, 0.07)]
    sun.data.energy, sun.data.angle = 4.2 * (1 - overcast**2), 0.01 + 0.3 * overcast**4
    sun.rotation_euler = towards.to_track_quat("Z", "Y").to_euler()
    scene.collection.objects.link(sun)
    scene.world[SUN_KEY], scene.world[STATE_KEY] = sun, state_of(sun)
