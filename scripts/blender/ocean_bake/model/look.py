"""How the water and its foam look at a rest position. This is the only definition of that."""

from __future__ import annotations

from .language import (
    BAKE,
    CASCADE,
    Term,
    Value,
    lesser,
    greater,
    power,
    sqrt,
    dot,
    exp,
    smoothstep,
    vector,
    mix,
    saturate,
    normalised,
    given,
    figure,
    has,
    read,
    total,
)
from .surface import (
    DOWNWIND,
    FOAMINESS,
    HIDDEN_VARIANCE,
    IS_LAST,
    PLACE,
    RUFFLE,
    SLOPE,
    TILE,
    TRACES,
    WIDTH,
    WILD,
    in_wind_axes,
    layer_whitecaps,
    sea_whitecaps,
    seen,
    slopes_of,
)

# Three numbers from 0 to 1 that differ from sample to sample, or 0.5 in a host that has none.
JITTER = given("jitter", is_vector=True)
# The unit vector to the camera, the metres to it, and the point's height above level 0.
TO_EYE, RANGE, HEIGHT = given("to_eye", is_vector=True), given("range"), given("height")
# The foam that gathers about whatever floats here.
CONTACT = given("contact")
# The controls.
COLOUR = given("colour", is_vector=True)
CLARITY, VISIBILITY, CREST_GLOW = given("clarity"), given("visibility"), given("crest_glow")
FOAM_AMOUNT, FOAM_SHARPNESS = given("foam_amount"), given("foam_sharpness")

# The surface.

# Close by, the eye sees the ripples that are too small to bake one by one, each a mirror. So the
# last cascade is laid on again, this many times smaller, with a share of their slope variance.
RIPPLE_SCALE, RIPPLES_DRAWN = 4.3, 0.45
# This share of that variance is roughness close by. Half of the rest returns at this pixel's width.
RIPPLES_TAKEN, RIPPLES_RETURN = 0.03, 0.7
# Facets that face the eye hide those that do not. This share of the baked slope variance is taken
# to be too fine for a mesh to do that hiding.
UNHIDDEN = 0.4

_unresolved = RUFFLE * WILD * power(figure(BAKE, "roughness"), 4)
_small = [
    read(CASCADE, name, PLACE * RIPPLE_SCALE, WIDTH * RIPPLE_SCALE) for name in ("normal", "slope")
]
_gain = RIPPLES_DRAWN * _unresolved / greater(figure(CASCADE, "slope_variance"), 1e-5)
# From above it returns sooner, or the sun would glint on the water as on foil.
_near = 1 / (1 + WIDTH * (1 + 12 * saturate(TO_EYE[2])) / RIPPLES_RETURN)
_ripples = total(CASCADE, IS_LAST * slopes_of(*_small)[0] * sqrt(lesser(_gain, 1) * _near * _near))
VARIANCE = HIDDEN_VARIANCE + _unresolved * mix(1, RIPPLES_TAKEN, _near)

_shown = total(CASCADE, seen(CASCADE) * figure(CASCADE, "slope_variance"))
_unhidden = WILD * UNHIDDEN / 2 * _shown
_lean = _unhidden / sqrt(TO_EYE[2] * TO_EYE[2] + 0.64 * _unhidden + 1e-9)
# The normal to shade with.
FACET = normalised((0, 0, 1) - SLOPE - _ripples + TO_EYE * (1, 1, 0) * _lean)

# Schlick 1994, lowered at grazing angles by roughness as in Bruneton, Neyret and Holzschuch 2010.
_deviation = sqrt(VARIANCE / 2)
_facing = saturate(dot(FACET, TO_EYE))
REFLECTANCE = 0.02 + 0.98 * power(1.000001 - _facing, 5 * exp(-2.69 * _deviation)) / (
    1 + 22.7 * _deviation * sqrt(_deviation)
)

# The foam.

# The lace is laid on at five sizes. Each has its length along the wind and across it, in metres,
# and the depth of its cut.
LACES = ((339, 150, 0.35), (97, 52, 0.55), (17.3, 12.1, 0.8), (2.9, 2.5, 0.7), (0.47, 0.47, 0.6))
# How much of the surface fronts, patches and streaks cover, and how high they heap up.
COVERS, HEAPS = (1.2, 0.92, 0.8), (4.5, 2.6, 0.7)
# How much light the bubbles under each send back.
GLOWS = (0.7, 0.9, 0.3)
# The opacity of a single layer of bubbles.
THINNEST = 0.14
SHARPNESS = 1.3
# The sizes at which the lace's threads are laid on.
THREADS = ((170, 70, 1), (47, 31, 1))

COVERAGE = figure(BAKE, "foam_coverage")
_is_foamy = lesser(has(CASCADE, "whitecaps") + has(CASCADE, "foam"), 1)
_texel = total(CASCADE, _is_foamy * figure(CASCADE, "texel"))
_blown = in_wind_axes(total(CASCADE, _is_foamy * PLACE * TILE))
_laces = [read(BAKE, "lace", _blown / (along, across, 1), 0) for along, across, _ in LACES]
_clear = [
    has(BAKE, "lace") * (1 - smoothstep(across / 120, across / 25, WIDTH)) for _, across, _ in LACES
]
_billows = vector(*(clear * (lace[2] - 0.5) for clear, lace in zip(_clear[1:4], _laces[1:4])))
_toe = 0.5 / greater(SHARPNESS * FOAM_SHARPNESS, 1)


def cut(amount: Term, rank: Term) -> Term:
    """Gathers foam into the densest threads of a pattern, and keeps its mean."""
    low, high = (sqrt(_toe * lesser(greater(x, 0), _toe)) for x in (amount, 1 - amount))
    reach = 2 * (low - high) + lesser(greater(amount, _toe), 1 - _toe) + _toe
    return saturate((reach - rank) * (0.5 / _toe))


def whitecaps_at(offset: Value, width: Value = WIDTH) -> Term:
    return FOAM_AMOUNT * (
        sea_whitecaps(offset, width) * FOAMINESS + layer_whitecaps(0, width) + vector(0, CONTACT)
    )


# Billows push the foam up and down the wind, which tears its edges into tongues.
_reach = lesser(30 * sqrt(lesser(COVERAGE, 0.1)), total(CASCADE, _is_foamy * TILE) / 50)
_tear = dot(_billows, (0.45, 0.3, 0.12)) + sum(
    depth * _clear[i] * (_laces[i][1] - 0.5) for i, depth in ((2, 0.2), (3, 0.2))
)
_torn = whitecaps_at(0 - DOWNWIND * (_reach * _tear))
# Where the wind is strong enough for streaks, fine threads lie everywhere between them too.
_threads = [read(BAKE, "lace", _blown / size, 0)[0] for size in THREADS]
_film = (
    FOAM_AMOUNT
    * WILD
    * FOAMINESS
    * lesser(greater(COVERAGE - 0.035, 0), 0.25)
    * 0.55
    * has(BAKE, "lace")
)
_net = sum(power(1 - rank, 3) for rank in _threads) * 2
_torn = _torn + vector(0, 0, _film * mix(1, _net, _clear[1]) * power(2, 3 * _billows[0]))
COVER = lesser(dot(_torn, COVERS), 1)
_solid = saturate(2 * dot(_torn, (1, 1, 0)))
# Streaks are thin already, and deep cuts would break them into dashes.
_bite = lesser(FOAM_SHARPNESS, 1) * mix(0.6, 1, saturate(5 * _solid))
for _lace, _depth in zip(_laces, (clear * depth for clear, (_, _, depth) in zip(_clear, LACES))):
    COVER = mix(COVER, cut(COVER, _lace[1]), _depth * _bite)

# Foam heaps up in the walls between its holes.
_walls = sum(depth * _clear[i] * (0.4 - _laces[i][1]) for i, depth in ((2, 2.8), (3, 2), (4, 1)))
_heap = power(2, dot(_billows, (2.4, 2, 1.2)) + _walls)
_layers = dot(_torn, HEAPS) * _heap


def compute_foam_albedo(layer_count: Term) -> Term:
    """Kubelka and Munk 1931, for layers that absorb nothing."""
    return lesser(1.12 * layer_count / (layer_count + 0.85), 1)


THICKNESS = compute_foam_albedo(_layers)
# Crests gather streaks and troughs clear, which shows the waves' shape from far above.
_crest = saturate(0.5 + 1.1 * HEIGHT / (figure(BAKE, "wave_height") + 0.3))
_relief = mix(mix(0.1, 1.15, _crest), 1, _solid)
WHITENESS = lesser(COVER * mix(THINNEST, 1, THICKNESS) * _relief, 1)
# For a host that can afford no lace.
PLAIN_WHITENESS = lesser(dot(whitecaps_at(0), (1, 0.8, 0.35)), 1)

# The water's body.

# The albedo of a plume of bubbles, and that of a crest with the light behind it.
PLUME, CREST = (0.07, 0.24, 0.3), (0.04, 0.21, 0.15)

_around = whitecaps_at((JITTER - 0.5) * (4 * _texel), greater(WIDTH, 2 * _texel))
_bubbles = dot(_around, GLOWS) + 0.6 * TRACES[0]
# Over wet ground there is no room for them.
GLOW = lesser(_bubbles * lesser(0.25 + _bubbles, 0.8) + 0.6 * COVERAGE * WILD, 1) * (1 - TRACES[2])
_strongest = greater(greater(COLOUR[0], COLOUR[1]), greater(COLOUR[2], 1e-6))
# Bubbles take on some of the water's own hue.
_hue = COLOUR / _strongest
_plume = mix(PLUME, 0.27 * _hue, 0.25)
# The light that comes back from below, as the albedo of a matt surface.
BODY = mix(COLOUR, _plume, GLOW * _relief)
# That which comes through high water that is seen from the side.
_high = smoothstep(0, 0.48, HEIGHT / (figure(BAKE, "wave_height") + 2))
PLAIN_SHINE = mix(CREST, 0.2 * _hue, 0.2) * (CREST_GLOW * _high * (1 - saturate(TO_EYE[2])) * 2)
SHINE = PLAIN_SHINE * smoothstep(0.1, 0.4, _facing)

# A lighter form, with one size of lace, for hosts that walk every path through a graph.
_amount = whitecaps_at(0)
_cover = lesser(dot(_amount, COVERS), 1)
_bitten = _clear[2] * LACES[2][2] * lesser(FOAM_SHARPNESS, 1)
LIGHT_WHITENESS = (_cover * (1 - _bitten) + cut(_cover, _laces[2][1]) * _bitten) * mix(
    THINNEST, 1, compute_foam_albedo(dot(_amount, HEAPS))
)
LIGHT_BODY = mix(COLOUR, _plume, 0.6 * lesser(dot(_amount, GLOWS) + 0.6 * TRACES[0], 1))

# For each metre of water. A colour that comes back weakly is one that is absorbed soon.
EXTINCTION = vector(*(power(greater(_hue[i], 0.02), -0.62) for i in range(3))) * (2 / CLARITY)
# The part of that which is scattered, for a camera under water.
SCATTERING = EXTINCTION * lesser(COLOUR * 22, 0.7)

# The air.

# Haze thins with height, to 1/e in this many metres. At the visibility, 5% of a contrast is left.
HAZE_HEIGHT = 40
_climb = greater(RANGE * TO_EYE[2] / HAZE_HEIGHT, 1e-2)
HAZE = 1 - exp(-3 * RANGE / VISIBILITY * mix((1 - exp(0 - _climb)) / _climb, 1, 0.015))
