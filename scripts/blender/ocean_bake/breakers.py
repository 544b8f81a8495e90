"""White water that stands on the fronts of breaking crests and tumbles down them."""

from __future__ import annotations

from .nodes import Socket
from .particles import DIM, Ground, chance, swirls
from .surface import motion

# Its greatest height, as a share of the waves' height and of a layer's bound.
HEIGHT, LAYER_HEIGHT = 0.095, 0.17
# How many times its points cover a whole front, and how much patches count beside fronts.
DEPTH, PATCHES = 3.5, 0.12
REST, HEAP = "ocean_source", "ocean_heap"


def build(ground: Ground) -> Socket | None:
    b, bake, frames = ground.b, ground.bake, ground.frames
    if not any(sequence.map in ("foam", "whitecaps") for sequence in bake.moving):
        return None
    highest = max(
        HEIGHT * bake.most("wave_height"),
        0.01,
        *(LAYER_HEIGHT * min(layer.figures["bound"], 8) for layer in bake.layers),
    )
    downwind = bake.figures["downwind"]
    assert isinstance(downwind, tuple)

    def fronts(rest: Socket) -> Socket:
        found = frames.now.one("whitecaps", rest=rest, width=0, wild=ground.wild)
        return b.smoothstep(b.vector("DOT_PRODUCT", found, (1, PATCHES, 0)), 0.12, 1)

    velocity = motion(frames, rest=ground.rest, width=ground.size, wild=ground.wild)[1]
    calm = b.math("LESS_THAN", fronts(ground.rest), 0.01)
    cells = b.store(b.value("GeometryNodeDeleteGeometry", ground.cells, calm), "velocity", velocity)
    points, number, growth = ground.scatter(cells, b.times(fronts(ground.rest), DEPTH))

    across, along, level = chance(b, ground.rest, number)
    spread = b.times(b.subtract(b.join(across, along, 0.5), 0.5), ground.size)
    points = b.store(points, REST, b.add(ground.rest, spread))
    rest = b.stored(REST)
    churn = b.add(rest, ground.drift(ground.seconds, 1.5 * highest**0.5))
    lumps = b.split(swirls(b, churn, 2.2 * highest, 3))[0]
    heap = b.times(fronts(rest), b.math("MAXIMUM", b.math("MULTIPLY_ADD", lumps, 0.75, 0.6), 0))
    points = b.store(points, HEAP, b.times(heap, ground.inputs["Breakers"], highest), "FLOAT")
    heap = b.stored(HEAP, "FLOAT")

    # Most points are near the top of the heap, and a few are thrown well over it.
    rise = b.times(
        heap, b.add(b.math("POWER", level, 0.4), b.times(b.math("POWER", level, 40), 0.8))
    )
    # The top curls forward, and each layer of it is torn another way.
    tear = swirls(b, b.add(churn, b.join(0, 0, rise)), 0.4 * highest, 5)
    lean = b.add(b.times(tear, 0.55), (0.7 * downwind[0], 0.7 * downwind[1], 1))
    offset = motion(frames, rest=rest, width=b.divide(ground.size, 3), wild=ground.wild)[0]
    points = b.moved_to(points, b.add(rest, offset, b.times(lean, rise)))
    # Clefts, and the foot of the heap, hold more water than air.
    clefts = b.split(swirls(b, b.add(churn, b.join(0, 0, rise)), 0.1 * highest, 5))[2]
    dim = b.smoothstep(b.subtract(clefts, b.times(level, 0.8)), -0.4, 0.6)
    points = b.store(points, DIM, dim, "FLOAT")
    # Points that would lie flat on the water shrink away, or they would show their cell.
    radius = b.times(ground.radius_at(rest), growth, b.smoothstep(heap, 0, 0.2 * highest))
    # A few are clots.
    luck = b.math("POWER", chance(b, ground.rest, b.add(number, 0.5))[0], 40)
    radius = b.times(radius, b.math("MULTIPLY_ADD", luck, 2.2, 0.9))
    return b.value("GeometryNodeSetPointRadius", points, named={"Radius": radius})
