"""The summed surface as Geometry Nodes fields, at any time."""

from __future__ import annotations

import functools

import bpy

from . import drivers
from .model.manifest import Bake, Sequence
from .model.surface import FIRST_STRIDE
from .nodes import Builder, Socket, Value, output
from .terms import GroupedTerms, Parts, Terms


HIDDEN_LAYER = "Hidden Layer"


class Frames:
    """Reads the bake's files at the scene's time."""

    def __init__(
        self,
        b: Builder,
        bake: Bake,
        images: dict[Sequence, bpy.types.Image],
        modifier: bpy.types.NodesModifier,
        inputs: bpy.types.NodeOutputs,
    ) -> None:
        self.b, self.bake, self.images, self.modifier = b, bake, images, modifier
        self.time = b.add(
            output(b.node("GeometryNodeInputSceneTime"), "Frame"), inputs[drivers.TIME_OFFSET]
        )
        self.hidden = inputs[HIDDEN_LAYER]
        whole = b.math("FLOOR", self.time)
        self.share = b.subtract(self.time, whole)
        self.before, self.after = self.on_disk(whole), self.on_disk(b.add(whole, 1))
        # Across a gap or an end, the sea holds.
        self.moves: Value = (
            1 if bake.loops else b.math("COMPARE", b.subtract(self.after, self.before), 1, 0.5)
        )
        self.parts: Parts = {}
        self.now = self.terms(self.before, "floor(frame + shift)")
        self.next = self.terms(self.after, "floor(frame + shift + 1)")

    def on_disk(self, frame: Socket) -> Socket:
        """Always a frame that is there: a missing one would silently flatten the sea."""
        b, bake = self.b, self.bake
        if bake.loops:
            # Half a frame from the ends, so that rounding cannot carry it over one.
            return b.math("ROUND", b.math("WRAP", frame, bake.last + 0.5, bake.first - 0.5))
        number = b.math("MAXIMUM", b.math("MINIMUM", frame, bake.runs[0][1]), bake.first)
        for first, last in bake.runs[1:]:
            reached = b.math("GREATER_THAN", frame, first - 0.5)
            number = b.math("MAXIMUM", number, b.times(reached, b.math("MINIMUM", frame, last)))
        return number

    def seconds(self, frame: Value) -> Socket:
        """The sea's time on a frame."""
        return self.b.along(list(self.bake.clock), frame)

    def frame_at(self, seconds: Value) -> Socket:
        """The nearest whole frame."""
        # Where the sea stands still, its time is taken to creep.
        points = [(time + 1e-5 * frame, frame) for frame, time in self.bake.clock]
        return self.b.math("ROUND", self.b.along(points, seconds))

    def texel(self, b: Builder, sequence: Sequence, place: Value, frame: Value) -> bpy.types.Node:
        named = {"Image": self.images[sequence], "Vector": place}
        named |= {"Frame": frame} if sequence.digits else {}
        extension = "EXTEND" if sequence.windows else "REPEAT"
        return b.node(
            "GeometryNodeImageTexture", named=named, interpolation="Linear", extension=extension
        )

    def terms(self, frame: Socket, expression: str) -> Terms:
        """On a frame, which drivers must work out too: windows are too many for nodes to hold."""
        b = Builder(self.b.root, clear=False)

        @functools.cache
        def corner_of(number: int, windows: Sequence) -> Value:
            """A hidden layer's window is far away."""
            found = drivers.window_corner(b, self.modifier, self.bake, windows, expression)
            return b.add(found, b.times(b.math("COMPARE", self.hidden, number, 0.5), (1e7, 0, 0)))

        def corner(sequence: Sequence) -> Value:
            for number, layer in enumerate(self.bake.layers, 1):
                if sequence in layer.sequences.values():
                    alike = (s for s in layer.sequences.values() if s.windows == sequence.windows)
                    return corner_of(number, next(alike))
            raise LookupError(sequence)

        terms = GroupedTerms(
            self.b,
            self.bake,
            self.modifier,
            lambda *what: output(self.texel(*what)),
            corner,
        )
        terms.frame, terms.parts = frame, self.parts
        return terms

    def found(self, sequences: list[Sequence]) -> Socket:
        """1 if all these files can be read. One that cannot has an alpha of 0."""
        origin = self.b.join()
        later = self.b.switch(
            "FLOAT", self.b.math("GREATER_THAN", self.share, 0), self.before, self.after
        )
        alphas = (
            output(self.texel(self.b, s, origin, frame), "Alpha")
            for s in sequences
            for frame in (self.before, later)
        )
        return self.b.times(1, *alphas)


def height_over(frames: Frames, position: Socket, wild: Value) -> Socket:
    """Of the water over a fixed position."""
    state: dict[str, Value] = {"rest": position, "miss": (0, 0, 0), "stride": FIRST_STRIDE}
    for _ in range(4):
        moved = frames.now.one("displacement", rest=state["rest"], width=0, wild=wild)
        found = frames.now.make(
            *(f"next_{name}" for name in state), position=position, moved=moved, **state
        )
        state = {name: found[f"next_{name}"] for name in state}
    return frames.b.split(moved)[2]


def motion(frames: Frames, **given: Value) -> tuple[Socket, Socket]:
    """The offset and the velocity of the water at a rest position."""
    b, bake = frames.b, frames.bake
    now, later = (
        terms.make("displacement", "velocity", **given) for terms in (frames.now, frames.next)
    )

    t = b.times(frames.share, frames.moves)
    is_between = b.math("GREATER_THAN", t, 0)
    start, end = now["displacement"], later["displacement"]
    step = b.subtract(end, start)
    between = b.mix(start, end, t)
    velocity = b.times(step, b.times(frames.moves, bake.fps))
    if bake.of("velocity"):
        # Hermite's cubic.
        first, last = now["velocity"], later["velocity"]
        bulge = b.mix(
            b.subtract(b.divide(first, bake.fps), step),
            b.subtract(step, b.divide(last, bake.fps)),
            t,
        )
        between = b.add(between, b.times(bulge, b.times(t, b.subtract(1, t))))
        velocity = b.switch("VECTOR", is_between, first, b.mix(first, last, t))
    return b.switch("VECTOR", is_between, start, between), velocity


def calm_at(b: Builder, inputs: bpy.types.NodeOutputs, rest: Socket) -> Socket:
    """From 0 in the open sea to Calm Strength under a mask."""
    objects = b.value(
        "GeometryNodeCollectionInfo", inputs["Calm Objects"], transform_space="RELATIVE"
    )
    objects = b.value("GeometryNodeRealizeInstances", objects)
    shadow = b.moved_to(objects, b.times(b.value("GeometryNodeInputPosition"), (1, 1, 0)))
    near = b.smoothstep(
        b.distance(shadow, rest), 0, b.math("MAXIMUM", inputs["Calm Distance"], 1e-3)
    )
    faces = output(b.node("GeometryNodeAttributeDomainSize", objects), "Face Count")
    by_objects = b.switch("FLOAT", faces, 0.0, b.subtract(1, near))

    place = b.add(b.divide(rest, inputs["Calm Image Size"]), 0.5)
    named = {"Image": inputs["Calm Image"], "Vector": place}
    paint = b.split(b.value("GeometryNodeImageTexture", named=named, extension="CLIP"))[0]
    return b.times(
        b.math("MAXIMUM", by_objects, b.math("MINIMUM", paint, 1)), inputs["Calm Strength"]
    )
