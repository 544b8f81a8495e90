"""Reads what `usd` writes, and evaluates a MaterialX graph by that specification's rules. It shares
nothing with the program."""

import re
from functools import cache

import numpy as np

ATTRIBUTE = re.compile(r"(?:uniform )?(\S+) ([\w:.]+) = (.*?)(?: \(interpolation.*)?$")


def literal(text):
    if text[0] in '<"':
        return text[1:-1]
    if text[0] == "@":
        return text[3:-3].replace("\\@@@", "@@@") if text.startswith("@@@") else text[1:-1]
    numbers = np.array(re.sub(r"[][(),]", " ", text).split(), float)
    return numbers.reshape(text.count("("), -1) if text.startswith("[(") else numbers


class Stage:
    def __init__(self, path):
        self.path, self.prims, self.text = path, {}, path.read_text()
        self.types = {}
        samples = prim_name = None
        for line in map(str.strip, self.text.splitlines()):
            if declared := re.match(r"(\w+) ((?:in|out)puts:\w+)", line):
                self.types[prim_name, declared[2]] = declared[1]
            if found := re.match(r'def \w+ "(\w+)"', line):
                prim_name = found[1]
                prim = self.prims[prim_name] = {}
            elif line.startswith("variantSet"):
                break
            elif samples is not None and line != "}":
                time, value = line[:-1].split(": ", 1)
                samples[float(time)] = value
            elif found := re.match(r"\S+ (\S+)\.timeSamples", line):
                samples = prim[found[1]] = {}
            elif self.prims and (found := ATTRIBUTE.match(line)):
                prim[found[2]] = found[3]
            else:
                samples = None

    def get(self, prim, name, time=0):
        value = self.prims[prim][name]
        if not isinstance(value, dict):
            return literal(value)
        before = max((t for t in value if t <= time), default=min(value))
        after = min((t for t in value if t > time), default=before)
        first = literal(value[before])
        if isinstance(first, str) or not before < time < after:
            return first
        return first + (literal(value[after]) - first) * (time - before) / (after - before)


def image(texels, place, mode):
    size = np.array(texels.shape[1::-1])
    at = place * size - 0.5
    corner, (s, t) = np.floor(at).astype(int), (at % 1).T[:, :, None]

    def texel(step):
        x, y = (corner + step).T
        x, y = (
            n % side if mode == "periodic" else np.clip(n, 0, side - 1)
            for n, side in zip((x, y), size)
        )
        return texels[y, x]

    return (1 - t) * ((1 - s) * texel((0, 0)) + s * texel((1, 0))) + t * (
        (1 - s) * texel((0, 1)) + s * texel((1, 1))
    )


def smoothstep(low, high, x):
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def length(x):
    return np.linalg.norm(x, axis=1, keepdims=True)


NODES = {
    "add": lambda i: i("in1") + i("in2"),
    "subtract": lambda i: i("in1") - i("in2"),
    "multiply": lambda i: i("in1") * i("in2"),
    "divide": lambda i: i("in1") / i("in2"),
    "min": lambda i: np.minimum(i("in1"), i("in2")),
    "max": lambda i: np.maximum(i("in1"), i("in2")),
    "power": lambda i: i("in1") ** i("in2"),
    "sqrt": lambda i: np.sqrt(i("in")),
    "floor": lambda i: np.floor(i("in")),
    "absval": lambda i: abs(i("in")),
    "transformvector": lambda i: i("in"),
    "dot": lambda i: i("in"),
    "transformnormal": lambda i: i("in"),
    "constant": lambda i: i("value"),
    "displacement": lambda i: i("displacement"),
    "magnitude": lambda i: length(i("in")),
    "normalize": lambda i: i("in") / length(i("in")),
    "dotproduct": lambda i: (i("in1") * i("in2")).sum(axis=1, keepdims=True),
    "smoothstep": lambda i: smoothstep(i("low"), i("high"), i("in")),
    "ifgreater": lambda i: np.where(i("value1") > i("value2"), i("in1"), i("in2")),
    "extract": lambda i: i("in")[:, int(i("index")[0, 0]), None],
    "combine3": lambda i: np.hstack([i("in1"), i("in2"), i("in3")]),
}


def evaluator(stage, st, time, load):
    """Gives a shader's input or its output, with a row for each point. `load` gives a file's texels
    from the bottom row."""

    @cache
    def value(prim, name="outputs:out"):
        if f"{name}.connect" in stage.prims[prim]:
            return value(*stage.get(prim, f"{name}.connect").split("/")[-1].split("."))
        if name != "outputs:out":
            found = stage.get(prim, name, time)
            return found if isinstance(found, str) else np.tile(found, (len(st), 1))

        def given(name):
            return value(prim, f"inputs:{name}")

        _, kind, *_, made = stage.get(prim, "info:id").split("_")
        width = 1 if made == "float" else int(made[-1])
        if kind == "texcoord":
            return st
        if kind == "viewdirection":
            return np.tile((0.6, 0, -0.8), (len(st), 1))
        if kind == "convert":
            return np.tile(given("in"), 3)[:, :width]
        if kind == "image":
            texels = load(stage.path.parent / given("file"))
            return image(texels, given("texcoord"), given("uaddressmode"))[:, :width]
        return NODES[kind](given)

    return value
