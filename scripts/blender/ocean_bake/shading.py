"""The node group that reads the maps for a material, and holds its controls. It is rebuilt on
reload."""

from __future__ import annotations

import functools

import bpy

from . import compat, drivers, edits, geometry, hulls

from .model.manifest import Bake, Sequence
from .nodes import Builder, Socket, Value, output
from .terms import Terms
from .water import IOR, Water

# Each output's type, and its name in the source if it comes straight from there.
OUTPUTS = {
    "Normal": ("Vector", ""),
    "Foam": ("Float", "foam"),
    "Roughness": ("Float", "ripple_roughness"),
    "Rest Position": ("Vector", ""),
    "Surface Roughness": ("Float", ""),
    "Foam Cover": ("Float", "cover"),
    "Foam Thickness": ("Float", "thickness"),
    "Glow": ("Float", "glow"),
    "Surface": ("Shader", ""),
    "Volume": ("Shader", ""),
    "Light Surface": ("Shader", ""),
    "Light Foam": ("Float", ""),
}
# Each control's type, its default or the figure that gives it, its bounds, and its help.
CONTROLS: dict[str, tuple[str, float | str | tuple[float, ...], tuple[float, ...], str]] = {
    "Colour": ("Color", "colour", (), "The albedo of deep water"),
    "Clarity": ("Float", "clarity", (0.05, 200), "Metres that one can see under water"),
    "Foam Colour": ("Color", (0.77, 0.82, 0.82, 1), (), "The albedo of the thickest foam"),
    "Foam Amount": ("Float", 1, (0, 10), "Scales the foam"),
    "Foam Sharpness": (
        "Float",
        1,
        (0, 10),
        "0 is a smooth film; more gives harder threads and holes",
    ),
    "Crest Glow": ("Float", 1, (0, 20), "Scales the light that comes through crests"),
    "Visibility": ("Float", "visibility", (10, 1e7), "Metres that one can see through the air"),
    "Depth Samples": ("Float", 1, (0, 100), "More gives less noise under water, and more on it"),
}
# Things under water are expected to be this bright beside the sky: far off, close by, and at a
# shore.
FAR_INTEREST, NEAR_INTEREST, SHORE_INTEREST = 0.003, 0.25, 0.25
# About the angle of a pixel, in radians.
PIXEL = 0.001


def add_sockets(tree: bpy.types.NodeTree) -> None:
    for name, (kind, _) in OUTPUTS.items():
        compat.add_socket(tree, name, f"NodeSocket{kind}", "OUTPUT")
    for name, (kind, _, bounds, description) in CONTROLS.items():
        limits = dict(zip(("min_value", "max_value"), bounds))
        compat.add_socket(
            tree, name, f"NodeSocket{kind}", "INPUT", description=description, **limits
        )


def nodes_of(tree: bpy.types.NodeTree) -> list[bpy.types.Node]:
    """Those that use the group, in any material."""
    nodes = (node for m in bpy.data.materials if m.node_tree for node in m.node_tree.nodes)
    return [node for node in nodes if getattr(node, "node_tree", None) == tree]


def start_controls(tree: bpy.types.NodeTree, bake: Bake) -> None:
    """A control follows the bake's look until the user changes it."""
    for socket in compat.sockets_of(tree, "INPUT"):
        if socket.name not in CONTROLS:
            continue
        default = CONTROLS[socket.name][1]
        wanted = bake.figures[default] if isinstance(default, str) else default
        was = edits.plain(socket.default_value)
        socket.default_value = (*wanted, 1)[:4] if isinstance(wanted, tuple) else wanted
        for node in nodes_of(tree):
            if edits.plain(node.inputs[socket.name].default_value) == was:
                node.inputs[socket.name].default_value = socket.default_value


def rings_about(b: Builder, normal: Socket, outside: Socket, distance: Socket) -> Socket:
    """The water climbs what stands in it, and ripples run out as it rises and falls. `outside` is
    the metres from that thing."""
    height = b.split(b.node("ShaderNodeTexCoord").outputs["Object"])[2]
    phase = b.subtract(b.times(b.math("SQRT", outside), 42), b.times(height, 30))
    rings = b.times(b.math("SINE", phase), b.math("POWER", 0.02, outside), 0.004)
    climb = b.times(b.math("POWER", 1e-20, outside), 0.01)
    named = {
        "Strength": b.subtract(1, b.smoothstep(distance, 10, 40)),
        "Distance": 1.0,
        "Height": b.add(rings, climb),
        "Normal": normal,
    }
    return b.value("ShaderNodeBump", named=named)


def build(
    tree: bpy.types.NodeTree,
    bake: Bake,
    images: dict[Sequence, bpy.types.Image],
    modifier: bpy.types.NodesModifier,
) -> None:
    tree.animation_data_clear()
    add_sockets(tree)
    start_controls(tree, bake)
    b = Builder(tree)

    def read(
        b: Builder, sequence: Sequence, place: Value, _frame: Value, how: str = "Linear"
    ) -> Socket:
        extension = "EXTEND" if sequence.windows else "REPEAT"
        node = b.node(
            "ShaderNodeTexImage",
            place,
            image=images[sequence],
            interpolation=how,
            extension=extension,
        )
        if sequence.digits:
            drivers.drive_frame(node.image_user, bake, modifier)
        return output(node)

    def read_plainly(b: Builder, sequence: Sequence, place: Value, frame: Value) -> Socket:
        """EEVEE filters anisotropically unless it reads single texels, and in software that takes
        minutes. Its samples average a frame's texels; a still must be smooth in each."""
        size = (sequence.width, sequence.height, 1)
        if sequence.digits:
            return read(b, sequence, b.add(place, b.divide(scatter, size)), frame, "Closest")
        u, v, _ = b.split(b.vector("FRACTION", b.subtract(b.times(place, size), 0.5)))
        corners = [
            read(b, sequence, b.add(place, (i / size[0], j / size[1], 0)), frame, "Closest")
            for j in (-0.5, 0.5)
            for i in (-0.5, 0.5)
        ]
        return b.mix(b.mix(corners[0], corners[1], u), b.mix(corners[2], corners[3], u), v)

    corner = functools.partial(drivers.window_corner, b, modifier, bake, frame=drivers.NEAREST)
    terms = Terms(b, bake, modifier, read, corner)
    controls, hit = b.node("NodeGroupInput").outputs, b.node("ShaderNodeNewGeometry").outputs

    def stored(name: str, kind: str = "Vector") -> Socket:
        outputs = b.node("ShaderNodeAttribute", attribute_name=name).outputs
        return outputs[1 if kind == "Vector" else 2]

    def moved(vector: Value, kind: str, into: str) -> Socket:
        start = "WORLD" if into == "OBJECT" else "OBJECT"
        return b.value(
            "ShaderNodeVectorTransform",
            vector,
            vector_type=kind,
            convert_from=start,
            convert_to=into,
        )

    rest, to_eye = stored(geometry.REST_ATTRIBUTE), moved(hit["Incoming"], "VECTOR", "OBJECT")
    metres = b.times(
        output(b.node("ShaderNodeCameraData"), "View Distance"), b.vector("LENGTH", to_eye)
    )
    outside = b.times(b.subtract(1, stored(hulls.ATTRIBUTE, "Float")), hulls.REACH)
    # Foam gathers more thickly, and further out, about a large hull in a rough sea.
    size = stored(hulls.SIZE_ATTRIBUTE, "Float")
    stir = b.math("MINIMUM", b.mix(1e-3, size, 0.25), min(0.15 + 0.5 * bake.most("wave_height"), 1))
    contact = b.times(b.smoothstep(b.subtract(stir, outside), 0, stir), b.mix(0.1, 0.65, stir))
    jitter = b.node("ShaderNodeTexWhiteNoise", rest).outputs["Color"]
    scatter = b.subtract(jitter, 0.5)
    where: dict[str, Value] = {
        "rest": rest,
        "width": b.divide(b.times(metres, PIXEL), stored(geometry.ZOOM_ATTRIBUTE, "Float")),
        "wild": b.subtract(1, stored(geometry.CALM_ATTRIBUTE, "Float")),
    }
    plain = Terms(b, bake, modifier, read_plainly, corner).make("normal", "foam", **where, shades=0)
    found = terms.make(
        *("normal", "facet", "variance", "reflectance", "body", "shine", "haze", "open_share"),
        *("whiteness", "plain_whiteness", "extinction", "scattering"),
        *(name for _, name in OUTPUTS.values() if name),
        **where,
        jitter=jitter,
        to_eye=b.vector("NORMALIZE", to_eye),
        range=metres,
        contact=contact,
        height=b.split(b.node("ShaderNodeTexCoord").outputs["Object"])[2],
        visibility=b.times(controls["Visibility"], terms.one("clearing")),
        **{
            name.lower().replace(" ", "_"): controls[name]
            for name in ("Colour", "Clarity", "Foam Amount", "Foam Sharpness", "Crest Glow")
        },
    )
    # A later modifier turns the maps' normal as it has turned the mesh's.
    outward = b.times(hit["Normal"], b.mix(1, -1, hit["Backfacing"]))
    before = b.vector("NORMALIZE", stored(geometry.NORMAL_ATTRIBUTE))
    halfway = b.vector("NORMALIZE", b.add(before, moved(outward, "NORMAL", "OBJECT")))

    def in_world(normal: Value) -> Socket:
        if not bake.of("normal"):
            return outward
        turned = b.vector("REFLECT", b.vector("REFLECT", normal, before), halfway)
        return b.vector("NORMALIZE", moved(turned, "NORMAL", "WORLD"))

    if not bake.of("normal"):
        found["reflectance"] = b.value("ShaderNodeFresnel", IOR)
    # A rough sea hides what is under it.
    near = NEAR_INTEREST / (1 + (bake.most("wave_height") / 1.5) ** 3)
    interest = b.add(
        b.mix(
            near, FAR_INTEREST, b.smoothstep(metres, 5, b.add(b.times(controls["Clarity"], 2), 6))
        ),
        b.times(b.subtract(1, found["open_share"]), SHORE_INTEREST),
    )
    interest = b.times(
        interest, controls["Depth Samples"], stored(geometry.FLOOR_ATTRIBUTE, "Float")
    )
    water = Water(b, found, rings_about(b, in_world(found["facet"]), outside, metres), controls)
    named = {label: found[name] for label, (_, name) in OUTPUTS.items() if name}
    named |= {"Normal": in_world(found["normal"]), "Rest Position": rest}
    named |= {
        "Surface Roughness": water.roughness,
        "Light Surface": water.for_eevee(
            in_world(plain["normal"]), plain["foam"], found["ripple_roughness"]
        ),
    }
    named |= {
        "Surface": b.grouped(
            "Water", lambda: water.for_cycles(interest, b.math("LESS_THAN", outside, 0))
        ),
        "Volume": water.volume(),
    }
    named["Light Foam"] = plain["foam"]
    b.node("NodeGroupOutput", named=named)
    b.arrange()
