"""What hosts can ask of the source, by name."""

from __future__ import annotations

import json
from typing import Any

from . import look, standard, surface
from .language import BAKE, CASCADE, Term, figure, term, total, walk

OUTPUTS: dict[str, Term] = {
    "displacement": surface.DISPLACEMENT,
    "velocity": surface.VELOCITY,
    "spray": surface.SPRAY,
    "head": surface.HEAD,
    "slope": surface.SLOPE,
    "normal": surface.NORMAL,
    "gust": surface.GUST,
    "whitecaps": surface.WHITECAPS,
    "foam": surface.FOAM,
    "wetness": surface.TRACES[2],
    "first_place": total(CASCADE, surface.IS_FIRST * surface.PLACE * surface.TILE),
    **{f"next_{name}": each for name, each in surface.INVERSION.items()},
    "first_stride": term(surface.FIRST_STRIDE),
    "ripple_roughness": figure(BAKE, "roughness"),
    "variance": look.VARIANCE,
    "cover": look.COVER,
    "thickness": look.THICKNESS,
    "whiteness": look.WHITENESS,
    "glow": look.GLOW,
    "plain_whiteness": look.PLAIN_WHITENESS,
    "facet": look.FACET,
    "reflectance": look.REFLECTANCE,
    "body": look.BODY,
    "shine": look.SHINE,
    "extinction": look.EXTINCTION,
    "scattering": look.SCATTERING,
    "haze": look.HAZE,
    **{f"standard_{name}": each for name, each in standard.INPUTS.items()},
    "clearing": figure(BAKE, "clearing"),
    "open_share": total(CASCADE, surface.IS_FIRST * surface.LEFT),
}


def outputs(*names: str) -> dict[str, Term]:
    return {name: OUTPUTS[name] for name in names}


def as_json() -> str:
    """Each term comes after its arguments, and names them by their place in the list."""
    rows: list[list[Any]] = []

    def add(each: Term, args: list[int]) -> int:
        rows.append([each.op, each.is_vector, args, each.detail])
        return len(rows) - 1

    return json.dumps({"outputs": walk(OUTPUTS, add), "terms": rows})
