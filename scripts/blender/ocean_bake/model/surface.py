"""The whole surface at a rest position: what the layers leave of the cascades, plus the layers.

This is its only definition. Vectors are along U, along V and up, in metres.
"""

from __future__ import annotations

from .language import (
    BAKE,
    CASCADE,
    LAYER,
    Term,
    Value,
    term,
    lesser,
    greater,
    exceeds,
    fraction,
    sqrt,
    dot,
    smoothstep,
    vector,
    either,
    normalised,
    given,
    figure,
    has,
    read,
    number_of,
    total,
    product,
)

REST = given("rest", is_vector=True)
# The metres that a pixel or a face covers here. Shorter waves are left out.
WIDTH = given("width")
# 1 if the host averages its maps over that width, and 0 if it has no mip-maps.
FILTERS = given("filters")
# 1 for a normal that shades, which gusts and slicks change; 0 for that of the surface itself.
SHADES = given("shades")
# 1 in the open sea, and less under a mask of the host's own.
WILD = given("wild")

# Inside a fold a normal points down, and has no slope.
LEAST_UPRIGHT = 0.1
# Without mip-maps, a band of waves moves a mesh until its faces are these shares of the longest.
FADING_FACES = (1 / 8, 1 / 3)
# And its slopes have half faded where a pixel is this share of its middle wavelength.
FADING_PIXEL = 0.5
# The share of the ripples that a slick flattens.
SLICK_CALM = 0.7

TILE = figure(CASCADE, "tile_size")
IS_FIRST = exceeds(0.5, number_of(CASCADE))
IS_LAST = exceeds(number_of(CASCADE) + 1.5, total(CASCADE, term(1)))

_in_tiles = REST / TILE
_variation = read(BAKE, "variation", _in_tiles / figure(BAKE, "variation_tiles"), 0)
# Where the cascade in hand is read, in tiles.
PLACE = _in_tiles + _variation * (1, 1, 0)
# Some stretches of sea have more foam than others.
FOAMINESS = either(1, total(CASCADE, IS_FIRST * _variation[2]), has(BAKE, "variation"))

DOWNWIND = figure(BAKE, "downwind", is_vector=True)
WIND = figure(BAKE, "wind_speed")
# Gusts are the variation's gain at three sizes that never line up, in metres along and across the
# wind. Each travels at a share of the wind's speed.
GUST_SIZES = ((1730, 1130, 0.8), (407, 263, 0.55), (131, 47, 0.45))
# Under this wind the lulls between gusts are glassy, and in one three times as strong they are
# faint.
GLASSY_WIND = 4


def in_wind_axes(metres: Term) -> Term:
    return vector(dot(metres, DOWNWIND), dot(metres, vector(0 - DOWNWIND[1], DOWNWIND[0])))


def gusts_after(seconds: Term) -> Term:
    first, second, third = (
        read(BAKE, "variation", place / (along, across, 1), 0)[2] - 1
        for along, across, pace in GUST_SIZES
        for place in [in_wind_axes(REST) - vector(pace * WIND * seconds, 0)]
    )
    return 0.72 * first + 0.4 * second + 0.3 * third


# In a loop, the gusts fade into those of one loop earlier.
_loop = figure(BAKE, "loop_seconds")
_loops = exceeds(_loop, 0)
_share = _loops * fraction(figure(BAKE, "seconds") / greater(_loop, 1e-6))
_seconds = either(figure(BAKE, "seconds"), _share * _loop, _loops)
_gusts = (1 - _share) * gusts_after(_seconds) + _share * gusts_after(_seconds - _loop)
_contrast = 2.1 - 1.4 * smoothstep(GLASSY_WIND, 3 * GLASSY_WIND, WIND)
# It scales the slope variance of the last cascade and of what is too small to bake.
GUST = 1 + has(BAKE, "variation") * lesser(greater(_contrast * _gusts, -0.94), 0.94)


def in_layer(map_name: str, rest: Term = REST, width: Value = WIDTH) -> Term:
    low, size = (figure(LAYER, name, True, map_name) for name in ("window_low", "window_size"))
    return read(LAYER, map_name, (rest - low) / size, width)


# A shelter's channels are for the first cascade, the second, and all the rest.
_is_late = exceeds(number_of(CASCADE), 1.5)
LEFT = product(
    LAYER, 1 - dot(in_layer("shelter"), vector(IS_FIRST, 1 - IS_FIRST - _is_late, _is_late))
)
# Bubbles, a slick, and wet ground, each from 0 to 1.
TRACES = 1 - product(LAYER, 1 - in_layer("traces"))
# A layer that shelters is made of the sea's own waves, so a mask calms it too.
LAYER_WILD = either(1, WILD, has(LAYER, "shelter"))


def held_by_faces(owner: str) -> Term:
    low, high = (share * figure(owner, "longest") for share in FADING_FACES)
    return either(1 - smoothstep(low, high, WIDTH), 1, FILTERS)


def summed(map_name: str) -> Term:
    cascade = read(CASCADE, map_name, PLACE, WIDTH) * (LEFT * held_by_faces(CASCADE))
    layer = in_layer(map_name) * (LAYER_WILD * held_by_faces(LAYER))
    return total(CASCADE, cascade) * WILD + total(LAYER, layer)


# A bake of `height` alone has that in place of displacement.
DISPLACEMENT = summed("displacement") + summed("height") * (0, 0, 1)
VELOCITY = summed("velocity")
SPRAY = summed("spray")
# Below the surface: the metres of water that the pressure has beyond those of the rest depth.
HEAD = summed("head")[0]


def slopes_of(normal: Term, filtered: Term) -> tuple[Term, Term]:
    """A slope, and the variance that filtering has taken from it. A host that filters has the map
    `slope`, whose third part is the mean square, in place of `normal`."""
    flat = filtered * (1, 1, 0)
    return flat - normal * (1, 1, 0) / greater(normal[2], LEAST_UPRIGHT), greater(
        filtered[2] - dot(flat, flat), 0
    )


def seen(owner: str) -> Term:
    """The share of a band's slope variance that pixels of this width show."""
    middle = figure(owner, "longest") * figure(owner, "shortest")
    return either(1 / (1 + WIDTH * WIDTH / (FADING_PIXEL**2 * middle)), 1, FILTERS)


# The share of the smallest waves' slope variance that is here.
RUFFLE = GUST * (1 - SLICK_CALM * TRACES[1])
_gain = either(1, RUFFLE, IS_LAST * SHADES) * LEFT * LEFT
_slope, _lost = slopes_of(
    read(CASCADE, "normal", PLACE, WIDTH), read(CASCADE, "slope", PLACE, WIDTH)
)
_layer_slope, _layer_lost = slopes_of(in_layer("normal"), in_layer("slope"))
# Sheltered water keeps some ripples.
SLOPE = total(CASCADE, _slope * sqrt(_gain * seen(CASCADE) * WILD)) + total(
    LAYER, _layer_slope * sqrt(seen(LAYER) * LAYER_WILD)
)
NORMAL = normalised((0, 0, 1) - SLOPE)
# That of the waves in the maps that this width hides.
HIDDEN_VARIANCE = WILD * total(
    CASCADE, _gain * (_lost + (1 - seen(CASCADE)) * figure(CASCADE, "slope_variance"))
) + total(LAYER, _layer_lost)


def as_whitecaps(whitecaps: Term, foam: Term, has_whitecaps: Term) -> Term:
    """Of `foam` alone, the densest counts as fronts and the rest as patches."""
    fronts = foam * foam * foam
    return either(vector(fronts, foam - fronts), whitecaps, has_whitecaps)


def sea_whitecaps(offset: Value = 0, width: Value = WIDTH) -> Term:
    """The cascades' fronts, patches and streaks, read some metres off."""
    place = PLACE + offset / TILE
    # Format 1 has foam in every cascade.
    foam = 1 - product(CASCADE, 1 - LEFT * read(CASCADE, "foam", place, width)[2])
    whitecaps = total(CASCADE, LEFT * read(CASCADE, "whitecaps", place, width))
    return WILD * as_whitecaps(whitecaps, foam, total(CASCADE, has(CASCADE, "whitecaps")))


def layer_whitecaps(offset: Value = 0, width: Value = WIDTH) -> Term:
    whitecaps, foam = (in_layer(name, REST + offset, width) for name in ("whitecaps", "foam"))
    return 1 - product(
        LAYER, 1 - LAYER_WILD * as_whitecaps(whitecaps, foam[2], has(LAYER, "whitecaps"))
    )


WHITECAPS = lesser(sea_whitecaps() * FOAMINESS + layer_whitecaps(), 1)
FOAM = lesser(dot(WHITECAPS, (1, 1, 1)), 1)

# To find the water over a fixed position, start with the rest position there, a stride of
# FIRST_STRIDE and a last miss of 0, and repeat this step. Damped steps reach a sheet that faces up
# from anywhere. They crawl where the surface is compressed, so one that goes the way of the last is
# made longer.
FIRST_STRIDE, STRIDE_GROWTH, LONGEST_STRIDE = 0.5, 1.3, 4
_miss = (given("position", True) - REST - given("moved", True)) * (1, 1, 0)
_stride = either(
    FIRST_STRIDE,
    lesser(STRIDE_GROWTH * given("stride"), LONGEST_STRIDE),
    exceeds(dot(_miss, given("miss", True)), 0),
)
INVERSION = {"rest": REST + _stride * _miss, "miss": _miss, "stride": _stride}
