"""The look as the inputs of a standard surface shader, for hosts that reflect and refract by
themselves."""

from __future__ import annotations

from .language import BAKE, Term, exp, figure, given, greater, lesser, mix, power, vector
from .look import EXTINCTION, HAZE, LIGHT_BODY, LIGHT_WHITENESS, PLAIN_SHINE
from .surface import HIDDEN_VARIANCE, SLOPE

FOAM_COLOUR, HAZE_COLOUR = given("foam_colour", True), given("haze_colour", True)
# The share of the light that goes into the water. The rest comes back with the deep water's colour.
TRANSPARENCY = given("transparency")

_wet = (1 - LIGHT_WHITENESS) * (1 - HAZE)
_transmission = lesser(TRANSPARENCY, 0.95) * _wet
# The host lights the glow from above and not from behind, so it gets this fraction of it.
SHINE_FRACTION = 0.035
_albedo = mix(LIGHT_BODY + SHINE_FRACTION * PLAIN_SHINE, FOAM_COLOUR, LIGHT_WHITENESS) * (1 - HAZE)
_variance = HIDDEN_VARIANCE + power(figure(BAKE, "roughness"), 4)

INPUTS: dict[str, Term] = {
    "base_color": lesser(_albedo / (1 - _transmission), 1),
    "specular": _wet,
    "specular_roughness": power(greater(_variance, 1e-5), 0.25),
    "transmission": _transmission,
    # After one metre.
    "transmission_color": vector(*(exp(0 - EXTINCTION[i]) for i in range(3))),
    "emission_color": HAZE_COLOUR * HAZE,
    # The host normalises it.
    "normal": (0, 0, 1) - SLOPE,
}
