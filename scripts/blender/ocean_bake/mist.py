"""Mist that streams from breaking crests. Each point is worked out from the frame that it left on,
so any frame renders alone."""

from __future__ import annotations

import math
from dataclasses import replace

from .nodes import Socket
from .particles import CLEAR, Ground, chance, swirls
from .surface import height_over

GRAVITY = 9.81
# It leaves in bursts, of which this many are in the air.
BURSTS = 6
# How many times a burst's points cover the front that it leaves.
DEPTH = 0.7
# Within so many metres of the camera, one point in so many is a clear drop of about this radius.
DROPS_REACH, DROPS_RARITY, DROP_RADIUS = 14, 900, 0.004
START, HEADING, BIRTH, PLUME = "spray_start", "spray_heading", "spray_birth", "spray_plume"


def build(ground: Ground) -> Socket | None:
    b, bake, frames = ground.b, ground.bake, ground.frames
    if not bake.of("spray"):
        return None
    height, wind = max(bake.most("wave_height"), 0.01), bake.most("wind_speed")
    throw = 0.6 * math.sqrt(GRAVITY * height)
    interval = 3.6 * throw / GRAVITY / (BURSTS - 1)
    if loop := bake.most("loop_seconds"):
        interval = loop / max(round(loop / interval), 1)
    life = (BURSTS - 1) * interval

    # A window that moves is known only for the present.
    still = tuple(
        layer for layer in bake.layers if all(len(s.windows) == 1 for s in layer.sequences.values())
    )
    bursts = []
    for number in range(BURSTS):
        burst = b.subtract(b.math("FLOOR", b.divide(ground.seconds, interval)), number)
        birth = b.times(burst, interval)
        terms = frames.terms(frames.on_disk(frames.frame_at(birth)), "")
        terms.bake = replace(bake, layers=still)
        found = terms.make("spray", "displacement", rest=ground.rest, width=0, wild=1)
        strength = b.times(b.vector("LENGTH", found["spray"]), ground.wild)
        # Some places throw much, and high, so that mist comes in plumes.
        noise = swirls(b, b.add(ground.rest, ground.drift(birth, 0.3 * throw)), 0.6 * height)
        plume = b.times(strength, b.smoothstep(b.split(noise)[0], -0.7, 0.9))
        cells = b.value(
            "GeometryNodeDeleteGeometry", ground.cells, b.math("LESS_THAN", strength, 0.1)
        )
        cells = b.store(cells, START, b.add(ground.rest, found["displacement"]))
        cells = b.store(cells, HEADING, b.vector("NORMALIZE", found["spray"]))
        bursts.append(b.store(b.store(cells, PLUME, plume, "FLOAT"), BIRTH, birth, "FLOAT"))

    plume, heading = b.stored(PLUME, "FLOAT"), b.stored(HEADING)
    points, number, growth = ground.scatter(
        b.together(*bursts), b.times(plume, ground.inputs["Spray"], DEPTH)
    )
    delay, lift, weight = chance(b, b.stored(START), number)
    across, along, luck = chance(b, b.stored(START), b.add(number, 0.5))
    delay = b.times(delay, interval)
    age = b.subtract(b.subtract(ground.seconds, b.stored(BIRTH, "FLOAT")), delay)
    gone = b.math("GREATER_THAN", b.math("ABSOLUTE", b.subtract(age, life / 2)), life / 2)
    points = b.value("GeometryNodeDeleteGeometry", points, gone)

    # The crest runs on between one burst and the next.
    start = b.add(
        b.stored(START),
        b.times(b.subtract(b.join(across, along, 0.5), 0.5), ground.size, 1.5),
        b.times(heading, delay, 1.5 * throw),
    )
    near = b.math("LESS_THAN", b.vector("DISTANCE", start, ground.eye), DROPS_REACH)
    clear = b.times(near, b.math("LESS_THAN", luck, 1 / DROPS_RARITY))
    eddy = swirls(b, b.add(start, b.join(0, 0, b.times(lift, 0.1 * height))), 0.22 * height, 3)
    up = b.times(
        b.math("POWER", lift, 1.3), b.math("MULTIPLY_ADD", plume, 1.9 * throw, 0.3 * throw)
    )
    launch = b.add(b.times(heading, throw), b.join(0, 0, up), b.times(eddy, 0.22 * throw))
    # A drop takes up the air's velocity in this time, and falls through it at g times that.
    lag = b.add(b.mix(0.3, 0.62, weight), b.times(clear, 1.5))
    downwind = bake.figures["downwind"]
    assert isinstance(downwind, tuple)
    air = b.add(b.times(eddy, 0.05 * wind), tuple(0.45 * wind * part for part in downwind))
    final = b.subtract(air, b.join(0, 0, b.times(b.subtract(lag, 0.3), GRAVITY)))
    left = b.math("EXPONENT", b.divide(b.subtract(0, age), lag))
    extra = b.subtract(launch, final)
    flown = b.add(b.times(final, age), b.times(extra, lag, b.subtract(1, left)))
    points = b.store(b.moved_to(points, b.add(start, flown)), CLEAR, clear, "FLOAT")

    place = b.value("GeometryNodeInputPosition")
    fine = b.times(ground.radius_at(place), growth, b.subtract(1, b.smoothstep(age, 0, 1.1 * life)))
    radius = b.mix(fine, b.times(b.add(weight, 0.5), DROP_RADIUS), b.stored(CLEAR, "FLOAT"))
    points = b.store(points, "velocity", b.times(b.add(final, b.times(extra, left)), ground.speed))
    points = b.value("GeometryNodeSetPointRadius", points, named={"Radius": radius})
    landed = b.math("LESS_THAN", b.split(place)[2], height_over(frames, place, 1))
    return b.value("GeometryNodeDeleteGeometry", points, landed)
