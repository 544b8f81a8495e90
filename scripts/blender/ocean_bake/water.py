"""The water's shaders, made of what the source says of a point."""

from __future__ import annotations

from functools import reduce

import bpy

from . import compat
from .nodes import Builder, Socket, Value

IOR = 1.333


class Water:
    """`found` has the source's outputs, and `normal` is the one to shade with, in the world."""

    def __init__(
        self, b: Builder, found: dict[str, Value], normal: Socket, controls: bpy.types.NodeOutputs
    ) -> None:
        self.b, self.found, self.normal, self.controls = b, found, normal, controls
        self.hit = b.node("ShaderNodeNewGeometry").outputs
        self.path = b.node("ShaderNodeLightPath").outputs
        self.roughness = b.math("POWER", b.add(found["variance"], 1e-5), 0.25)
        self.ahead = b.vector("NORMALIZE", b.times(self.hit["Incoming"], (-1, -1, 0)))

    def mixed(self, share: Value, first: Socket, second: Socket) -> Socket:
        return self.b.value("ShaderNodeMixShader", share, first, second)

    def both(self, *shaders: Socket) -> Socket:
        return reduce(lambda a, b: self.b.value("ShaderNodeAddShader", a, b), shaders)

    def matt(self, colour: Value, normal: Value | None = None) -> Socket:
        named = {} if normal is None else {"Normal": normal}
        return self.b.value("ShaderNodeBsdfDiffuse", colour, named=named)

    def glossy(self, colour: Value, roughness: Value, normal: Value) -> Socket:
        named = {"Roughness": roughness, "Normal": normal}
        return self.b.value(compat.even_glossy(), colour, named=named, distribution="BECKMANN")

    def leaning(self) -> Socket:
        """The mesh's normal with twice its slope. Under an even sky, foam would otherwise look
        flat."""
        return self.b.vector("NORMALIZE", self.b.times(self.hit["Normal"], (2, 2, 1)))

    def air(self, share: Value) -> Socket:
        """A mirror of the sky just over the horizon ahead. From high up, it is the sky's mean."""
        b, incoming = self.b, self.hit["Incoming"]
        slope = b.divide(
            b.vector("DOT_PRODUCT", self.hit["True Normal"], self.ahead),
            b.subtract(0, b.split(self.hit["True Normal"])[2]),
        )
        rise = b.add(b.math("MAXIMUM", slope, 0), 0.03)
        towards = b.vector("NORMALIZE", b.add(self.ahead, b.join(0, 0, rise)))
        mirror = self.glossy(share, 0.05, b.vector("NORMALIZE", b.add(incoming, towards)))
        steep = b.smoothstep(b.split(incoming)[2], 0.05, 0.5)
        return self.mixed(
            steep, mirror, self.matt(b.times(share, (0.5, 0.53, 0.57)), b.join(0, 0, 1))
        )

    def from_above(self, interest: Value) -> Socket:
        """Glass would spend most samples on deep water, where there is nothing to see. So each
        sample goes either into the water or back from it, by how much light it expects from
        each."""
        b, found = self.b, self.found
        white, clear = found["whiteness"], b.subtract(1, found["haze"])
        wet = b.times(b.subtract(1, white), clear)
        mirrored = b.times(wet, found["reflectance"])
        through = b.subtract(wet, mirrored)
        worth = b.times(through, interest)
        share = b.divide(
            worth,
            b.add(
                worth,
                mirrored,
                b.times(b.subtract(1, wet), 2),
                b.vector("DOT_PRODUCT", found["body"], (2, 2, 2)),
            ),
        )
        share = b.math("MINIMUM", share, 0.8)
        weight = b.divide(1, b.subtract(1, share))

        # Light that comes back from below is shaded by the large waves alone.
        albedo = b.times(b.mix(found["body"], self.controls["Foam Colour"], white), clear)
        # Forward scattering through a crest, as a wide glossy lobe. A diffuse closure cannot do
        # this: Cycles 3 bends a normal that faces away from the camera back to the surface's.
        forward = b.vector("NORMALIZE", b.add(self.ahead, (0, 0, 0.4)))
        half_vector = b.vector("NORMALIZE", b.add(self.hit["Incoming"], forward))
        back = self.both(
            self.glossy(b.times(mirrored, weight), self.roughness, self.normal),
            self.matt(b.times(albedo, weight), self.leaning()),
            self.glossy(b.times(found["shine"], b.times(wet, weight)), 1.0, half_vector),
            self.air(b.times(found["haze"], weight)),
        )
        named = {"Roughness": 0.0, "IOR": IOR, "Normal": self.normal}
        into = b.value("ShaderNodeBsdfRefraction", b.divide(through, share), named=named)
        window = b.node("ShaderNodeTexCoord").outputs["Window"]
        draw = b.math("FRACT", b.vector("DOT_PRODUCT", window, (5003, 1999, 0)))
        return self.mixed(b.math("LESS_THAN", draw, share), back, into)

    def caustics(self) -> Socket:
        """A net of light, with a mean of about 1, that the waves push about. It stands in for the
        focusing that shadow rays cannot do."""
        b = self.b
        place = b.node("ShaderNodeTexCoord").outputs["Object"]
        warp = b.node("ShaderNodeTexNoise", place, named={"Scale": 1.3, "Detail": 1.5}).outputs
        place = b.add(place, b.times(warp["Color"], 0.9), b.times(self.hit["Normal"], 0.3))
        lines = []
        for scale in (1.5, 2.6):
            cells = {"feature": "DISTANCE_TO_EDGE", "voronoi_dimensions": "2D"}
            away = b.value("ShaderNodeTexVoronoi", place, named={"Scale": scale}, **cells)
            lines.append(b.divide(0.011, b.add(away, 0.008)))
        # Nothing is in focus close under the surface, or far under it.
        metres = self.path["Ray Length"]
        focus = b.divide(b.smoothstep(metres, 0.1, 1.2), b.add(1, b.times(metres, metres, 0.01)))
        return b.mix(1, b.add(0.25, b.times(b.add(*lines), 2.3)), focus)

    def for_cycles(self, interest: Value, is_dry: Value) -> Socket:
        """The sun and the sky pass straight through, so that they light what is under water."""
        b, path = self.b, self.path
        seen = self.from_above(interest)
        above = self.mixed(path["Is Camera Ray"], self.light_form(), seen)
        named = {"Roughness": 0.1, "IOR": IOR, "Normal": b.subtract(0, self.normal)}
        glass = b.value("ShaderNodeBsdfGlass", (1, 1, 1, 1), named=named)
        froth = b.value("ShaderNodeBsdfTranslucent", (0.5, 0.6, 0.62, 1))
        below = self.mixed(self.found["plain_whiteness"], glass, froth)
        is_seen = b.add(path["Is Camera Ray"], path["Is Singular Ray"], path["Is Glossy Ray"])
        passes = b.math(
            "MAXIMUM",
            b.add(path["Is Shadow Ray"], is_dry),
            b.times(self.hit["Backfacing"], b.math("LESS_THAN", is_seen, 0.5)),
        )
        sides = self.mixed(self.hit["Backfacing"], above, below)
        clear = self.mixed(
            b.times(path["Is Shadow Ray"], self.hit["Backfacing"]),
            b.value("ShaderNodeBsdfTransparent"),
            b.value("ShaderNodeBsdfTransparent", self.caustics()),
        )
        return self.mixed(passes, sides, clear)

    def light_form(self) -> Socket:
        """For what Cycles sees only in a reflection."""
        b, found = self.b, self.found
        mirror = self.glossy(found["reflectance"], self.roughness, self.normal)
        albedo = b.mix(
            self.controls["Colour"], self.controls["Foam Colour"], found["plain_whiteness"]
        )
        return self.both(self.matt(albedo), mirror)

    def for_eevee(self, normal: Socket, foam: Value, roughness: Value) -> Socket:
        b = self.b
        share = b.math("MINIMUM", b.value("ShaderNodeFresnel", IOR, normal), 0.6)
        mirror = self.glossy(
            b.times(share, b.subtract(1, foam)), b.mix(0.05, roughness, 0.5), normal
        )
        white = b.math("MINIMUM", b.times(foam, self.controls["Foam Amount"]), 1)
        return self.both(
            self.matt(b.mix(self.controls["Colour"], self.controls["Foam Colour"], white)), mirror
        )

    def volume(self) -> Socket:
        """From above, the surface gives the water's colour without noise. Only rays that began
        under water are scattered."""
        b = self.b
        is_under = b.math("LESS_THAN", self.path["Transmission Depth"], 0.5)
        scattering = b.times(self.found["scattering"], is_under)
        absorption = b.subtract(self.found["extinction"], scattering)
        density = b.vector("LENGTH", self.found["extinction"])
        # The node absorbs (1 - its colour) (1 - the root of its absorption colour) of its density.
        root = b.subtract(1, b.divide(absorption, b.subtract(density, scattering)))
        named: dict[str, Value] = {
            "Color": b.divide(scattering, density),
            "Density": density,
            "Density Attribute": "",
            "Anisotropy": 0.35,
            "Absorption Color": b.times(root, root),
            "Temperature Attribute": "",
        }
        return b.value("ShaderNodeVolumePrincipled", named=named)
