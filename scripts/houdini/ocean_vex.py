"""The VEX that reads a bake, and the check that it reads rightly. Nothing here needs Houdini.

Only numbers go into the code. File names reach it through string parameters.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ocean_model.frames import read_header
from ocean_model.language import Term, walk
from ocean_model.manifest import Bake, BakeError, Sequence
from ocean_model.outputs import outputs
from ocean_model.specialising import specialise


# Filtering and wrapping are done here, on single texels, so that nothing rests on how colormap()
# treats edges or texel centres.
LIBRARY = """\
int wrapped(int value; int period) {
    return (value % period + period) % period;
}

vector texel(string file; int width; int height; int column; int row) {
    float u = (float(wrapped(column, width)) + 0.5) / float(width);
    float v = 1.0 - (float(wrapped(row, height)) + 0.5) / float(height);
    vector colour = rawcolormap(file, u, v, "srccolorspace", chs("../colour_space"));
    return colour;
}

vector bilinear(string file; int width; int height; vector place; int tiles) {
    float x = place.x * float(width) - 0.5;
    float y = (1.0 - place.y) * float(height) - 0.5;
    if (tiles == 0) {
        x = clamp(x, 0.0, float(width - 1));
        y = clamp(y, 0.0, float(height - 1));
    }
    int i = int(floor(x));
    int j = int(floor(y));
    vector a = texel(file, width, height, i, j);
    vector b = texel(file, width, height, i + 1, j);
    vector c = texel(file, width, height, i, j + 1);
    vector d = texel(file, width, height, i + 1, j + 1);
    return lerp(lerp(a, b, x - float(i)), lerp(c, d, x - float(i)), y - float(j));
}
"""

FORMS = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "minimum": "min({}, {})",
    "maximum": "max({}, {})",
    "exceeds": "{} > {} ? 1.0 : 0.0",
    "power": "pow({}, {})",
    "sqrt": "sqrt({})",
    "fract": "{0} - floor({0})",
    "dot": "dot({}, {})",
    "smoothstep": "smooth({}, {}, {})",
    "join": "set({}, {}, {})",
    "splat": "set({0}, {0}, {0})",
}
# The point attributes, by the source's names. Houdini's X is U, its Y is up and its Z is -V.
IN_SPACE = {"displacement": "v@P", "velocity": "v@v", "normal": "v@N"}
PLAIN = {
    "whitecaps": "v@whitecaps",
    "foam": "f@foam",
    "gust": "f@gust",
    "wetness": "f@wetness",
    "ripple_roughness": "f@roughness",
}


@dataclass(frozen=True)
class Probe:
    column: int
    row: int
    values: tuple[float, ...]


# Versions of Houdini differ on the name under which they leave data alone.
COLOUR_SPACES = ("raw", "linear")
TIME = 'float time = f@Frame + chf("../time_offset");'


def frame_code(bake: Bake) -> str:
    """Sets `number` to a frame that is on disk, for the frame `now`."""
    lines = [f"int number = {bake.first};"]
    if bake.loops:
        lines.append(f"number += wrapped(now - number, {bake.last - bake.first + 1});")
    else:
        lines += [f"if (now >= {first}) number = min(now, {last});" for first, last in bake.runs]
    return "\n".join(lines)


def file_code(sequence: Sequence, slot: int) -> str:
    """Sets `file` from `number`. A missing frame is an error, never a flat sea."""
    digits = f'sprintf("%0{sequence.digits}d", number)' if sequence.digits else '""'
    return f"""
string file{slot} = chs("../folder") + "/" + chs("../prefix{slot}") + {digits} +
    chs("../suffix{slot}");
if (teximport(file{slot}, "texture:xres", size) == 0 || size != {sequence.width}) {{
    error("%s is missing or has changed. Bake it, or import the sea again.", file{slot});
    return;
}}"""


def slots_of(bake: Bake) -> list[Sequence]:
    """The object has two parameters for the name of each, numbered by its place here."""
    return [*bake.moving, *bake.stills.values()]


def corner_code(windows: tuple[tuple[int, tuple[float, ...]], ...]) -> str:
    """Halves the list at each step, since a long shot has thousands."""
    if len(windows) == 1:
        return f"set({windows[0][1][0]!r}, {windows[0][1][1]!r}, 0.0)"
    half = len(windows) // 2
    earlier, later = corner_code(windows[:half]), corner_code(windows[half:])
    return f"(number < {windows[half][0]} ? {earlier} : {later})"


def seconds_code(clock: tuple[tuple[float, float], ...]) -> str:
    rates = [(d - b) / (c - a) for (a, b), (c, d) in zip(clock, clock[1:])]
    bends = (
        f"{after - before!r} * max(time - ({frame!r}), 0.0)"
        for (frame, _), before, after in zip(clock[1:], rates, rates[1:])
    )
    return " + ".join([f"{clock[0][1]!r} + {rates[0]!r} * (time - ({clock[0][0]!r}))", *bends])


def expression(term: Term, args: list[str], bake: Bake, slots: list[Sequence]) -> str:
    op, detail = term.op, term.detail
    if op == "constant":
        return f"set{detail!r}" if term.is_vector else repr(detail[0])
    if op == "given":
        return "set(v@rest.x, -v@rest.z, 0.0)"
    if op == "part":
        return f"{args[0]}.{'xyz'[detail[0]]}"
    if op == "keyed":
        steps = (
            f"{d - b!r} * smooth({a}.0, {c}.0, time)" for (a, b), (c, d) in zip(detail, detail[1:])
        )
        return " + ".join([repr(detail[0][1]), *steps])
    if op == "seconds":
        return seconds_code(bake.clock)
    if op == "window_low":
        return corner_code(detail[0].windows)
    if op == "window_size":
        u_min, v_min, u_max, v_max = detail[0].windows[0][1]
        return f"set({u_max - u_min!r}, {v_max - v_min!r}, 1.0)"
    if op == "read":
        s = detail[0]
        size, tiles = f"{s.width}, {s.height}", int(not s.windows)
        return f"bilinear(file{slots.index(s)}, {size}, {args[0]}, {tiles})"
    return FORMS[op].format(*args)


def surface_code(bake: Bake) -> str:
    """For a point wrangle: the whole surface, between its two nearest frames. Across a gap or an
    end, the sea holds."""
    slots, lines = slots_of(bake), list[str]()

    def declare(term: Term, args: list[str]) -> str:
        name = f"t{len(lines)}"
        if term.op == "read":
            lines.append(file_code(term.detail[0], slots.index(term.detail[0])))
        kind = "vector" if term.is_vector else "float"
        lines.append(f"{kind} {name} = {expression(term, args, bake, slots)};")
        if term.op == "read":
            parts = (f"{factor!r} * {name}.{'xyz'[c]}" for c, factor in term.detail[0].components)
            lines.append(f"{name} = set({', '.join(parts)});")
        return name

    in_space = {
        name: to for name, to in IN_SPACE.items() if name == "displacement" or bake.of(name)
    }
    found = walk(
        specialise(outputs(*in_space, *PLAIN), bake, width=0, filters=0, shades=1, wild=1), declare
    )
    values = {to: "set({0}.x, {0}.z, -{0}.y)".format(found[name]) for name, to in in_space.items()}
    values.update({to: found[name] for name, to in PLAIN.items()})
    follows = " && ".join(["number == now", *(f"now != {first}" for first, _ in bake.runs)])
    return "\n".join(
        [
            LIBRARY,
            TIME,
            "v@rest = v@P;",
            "int whole = int(floor(time));",
            "int size = 0;",
            "for (int now = whole; float(now) < time + 1.0; now++) {",
            frame_code(bake),
            *dict.fromkeys(line for line in lines),
            f"float share = ({1 if bake.loops else follows}) ? time - float(whole) : 0.0;",
            "if (now == whole) share = 1.0;",
            *(f"{to} = lerp({to}, {value}, share);" for to, value in values.items()),
            "}",
            "v@P += v@rest;",
            *(["v@N = normalize(v@N);"] if "normal" in in_space else []),
        ]
    )


def probe_code(bake: Bake, sequence: Sequence, probes: list[Probe]) -> str:
    """For a detail wrangle: reads the first frame's probe texels into probe0, probe1 and so on."""
    slot, size = slots_of(bake).index(sequence), f"{sequence.width}, {sequence.height}"
    reads = (
        f"v@probe{i} = texel(file{slot}, {size}, {p.column}, {p.row});"
        for i, p in enumerate(probes)
    )
    return "\n".join(
        [LIBRARY, f"int number = {bake.first};", "int size = 0;", file_code(sequence, slot), *reads]
    )


def read_probes(path: Path) -> list[Probe]:
    try:
        probes = read_header(path, "probes")
        return [Probe(int(p["column"]), int(p["row"]), tuple(p["values"])) for p in probes]
    except (KeyError, TypeError, ValueError) as error:
        raise BakeError(
            f"{path} is not a valid frame. Check it with `ocean-bake verify`."
        ) from error


def check_probes(path: Path, probes: list[Probe], found: list[tuple[float, ...]]) -> None:
    """Half precision is allowed for, since a texture cache may use it."""
    for probe, colour in zip(probes, found):
        if not all(abs(a - b) <= 1e-3 * abs(a) + 1e-7 for a, b in zip(probe.values, colour)):
            raise BakeError(
                f"Houdini reads texel ({probe.column}, {probe.row}) of {path} as {colour}, but it "
                f"holds {probe.values}. The image is being flipped or colour-managed, so the sea "
                "would be wrong. Add an OCIO file rule that reads these files as raw data."
            )
