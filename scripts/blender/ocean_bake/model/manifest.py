"""Reads a bake's manifest."""

from __future__ import annotations

import bisect
import json
import math
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Union

from . import earlier, frames
from .sequence import BakeError, Sequence

__all__ = ["Bake", "BakeError", "Sequence", "load_bake"]

FORMAT_VERSION = 3

# By the names that the source has for them. One that follows the sea's keys has a value for each.
Figures = dict[str, Union[float, tuple[float, ...], dict[int, float]]]


@dataclass(frozen=True)
class Layer:
    name: str
    # By map.
    sequences: dict[str, Sequence]
    figures: dict[str, float]


@dataclass(frozen=True)
class Bake:
    manifest: Path
    # Those of the cascades.
    sequences: tuple[Sequence, ...]
    layers: tuple[Layer, ...]
    stills: dict[str, Sequence]
    fps: float
    figures: Figures
    cascades: tuple[Figures, ...]
    # Runs of frames that every sequence has, as (first, last), rising. A frame between or beyond
    # them shows the nearest earlier one, or the first.
    runs: tuple[tuple[int, int], ...]
    # If true, there is one run, a whole loop, which repeats for ever.
    loops: bool
    warnings: tuple[str, ...]
    # Frames and the sea's seconds then, at least two. Time is linear between and beyond them.
    clock: tuple[tuple[float, float], ...]

    def seconds_at(self, frame: float) -> float:
        after = bisect.bisect(self.clock, (frame, 0), 1, len(self.clock) - 1)
        (start, first), (end, last) = self.clock[after - 1 : after + 1]
        return first + (last - first) * (frame - start) / (end - start)

    @property
    def first(self) -> int:
        return self.runs[0][0]

    @property
    def last(self) -> int:
        return self.runs[-1][1]

    def of(self, map_name: str) -> list[Sequence]:
        return [sequence for sequence in self.sequences if sequence.map == map_name]

    @property
    def shape(self) -> list[Sequence]:
        return self.of("displacement") or self.of("height")

    @property
    def moving(self) -> list[Sequence]:
        """All but the stills."""
        return [*self.sequences, *(s for layer in self.layers for s in layer.sequences.values())]

    def most(self, name: str, cascade: int | None = None) -> float:
        """A figure's greatest value over the shot."""
        value = (self.figures if cascade is None else self.cascades[cascade])[name]
        return max(
            value.values()
            if isinstance(value, dict)
            else value
            if isinstance(value, tuple)
            else [value]
        )

    def path(self, sequence: Sequence, frame: int) -> Path:
        return self.manifest.parent / sequence.file_name(frame)

    def rate_warnings(self, scene_fps: float) -> list[str]:
        if abs(scene_fps / self.fps - 1) < 2e-4:
            return []
        return [
            f"The bake is at {self.fps:g} fps and the scene at {scene_fps:g} fps, so the waves "
            f"move at {scene_fps / self.fps:.0%} of their speed. Change the scene's frame rate, "
            f"or bake with --set time.fps={scene_fps:g}."
        ]


def parse_sequence(entry: dict[str, Any], windows: dict[str, Any] | None = None) -> Sequence:
    parts = re.fullmatch(r"([^#/]*)(#*)([^#/]*)", entry["pattern"])
    if parts is None:
        raise ValueError(f"the pattern {entry['pattern']!r} is not a file name")
    width, height = entry["resolution"] if windows else [entry["resolution"]] * 2
    return Sequence(
        name=str(entry["name"]),
        map=str(entry["map"]),
        width=int(width),
        height=int(height),
        components=tuple((int(channel), float(factor)) for channel, factor in entry["components"]),
        prefix=parts[1],
        digits=len(parts[2]),
        suffix=parts[3],
        cascade=int(entry.get("cascade", 0)),
        identity=str(entry["identity"]),
        windows=tuple((int(f), tuple(map(float, edges))) for f, edges in (windows or {}).items()),
    )


def parse_still(entry: dict[str, Any], manifest: Path) -> Sequence:
    name, file, side = str(entry["name"]), Path(entry["file"]).name, int(entry["resolution"])
    if not manifest.with_name(file).is_file():
        raise BakeError(f"{file} is missing beside {manifest}. Run the bake again.")
    return Sequence(name, name, side, side, ((0, 1), (1, 1), (2, 1)), file, 0, "")


def usable(sequences: list[Sequence]) -> list[Sequence]:
    """The maps that a host takes. A bake of height alone stands in for displacement."""
    baked = {sequence.map for sequence in sequences}
    if "displacement" not in baked:
        return [s for s in sequences if s.map == "height"]
    unused = ("jacobian", "height", "foam" if "whitecaps" in baked else "")
    return [s for s in sequences if s.map not in unused]


def parse_layer(entry: dict[str, Any]) -> Layer:
    sequences = [
        parse_sequence(s, entry["sheets"][s["sheet"]]["windows"]) for s in entry["sequences"]
    ]
    longest, shortest = map(float, entry["wavelengths"])
    figures = {
        "longest": longest,
        "shortest": shortest,
        "bound": float(entry["displacement_bound"]),
    }
    return Layer(str(entry["name"]), {s.map: s for s in usable(sequences)}, figures)


def parse_figures(data: dict[str, Any]) -> tuple[Figures, tuple[Figures, ...]]:
    """Those of the bake, and of each cascade."""
    state, count = data["sea_state"], len(data["cascades"])
    keys = {int(key.get("frame", 0)): key for key in state.get("keys", [state])}
    peak, downwind = float(state["peak_wavelength"]) or math.inf, math.radians(data["downwind"])
    look = data["look"]
    (start, first), (end, last) = data["clock"][0], data["clock"][-1]
    visibilities = look.get("visibilities", {0: look["visibility"]})
    figures: Figures = {
        "colour": tuple(map(float, look["colour"])),
        **{name: float(look[name]) for name in ("clarity", "visibility", "overcast", "wind_speed")},
        "clearing": {int(f): each / look["visibility"] for f, each in visibilities.items()},
        "loop_seconds": data["loop_frames"] * (last - first) / (end - start),
        "downwind": (math.cos(downwind), math.sin(downwind), 0),
        "wave_height": {f: float(key["baked_height"]) for f, key in keys.items()},
        "foam_coverage": {f: float(key.get("foam_coverage", 0)) for f, key in keys.items()},
        "roughness": {f: float(key["roughness"]) for f, key in keys.items()},
        "variation_tiles": max([1.0, *(float(s.get("tiles", 1)) for s in data.get("stills", ()))]),
    }
    # Format 1 has only their sum.
    variances = {
        f: key.get("slope_variances", [key["baked_slope_variance"] / count] * count)
        for f, key in keys.items()
    }
    return figures, tuple(
        {
            "tile_size": float(entry["tile_size"]),
            "texel": entry["tile_size"] / entry["resolution"],
            "longest": min(float(entry["wavelengths"][0]), math.inf if i else peak),
            "shortest": float(entry["wavelengths"][1]),
            "slope_variance": {f: float(each[i]) for f, each in variances.items()},
        }
        for i, entry in enumerate(data["cascades"])
    )


def parse_bake(path: Path, data: dict[str, Any], lowest_frame: int | None) -> Bake:
    if data["format_version"] > FORMAT_VERSION:
        raise BakeError(
            f"{path} is from a newer ocean-bake (format {data['format_version']}). "
            "Install the importer that came with it."
        )
    if data["format_version"] < 3:
        earlier.upgrade(data)
    sequences = usable([parse_sequence(entry) for entry in data["sequences"]])
    if not sequences:
        raise BakeError(
            f"{path} has no displacement map. Run the bake again with --maps displacement."
        )
    names, layers, unbaked = set(os.listdir(path.parent)), [], []
    for layer in map(parse_layer, data.get("layers", ())):
        if layer.sequences and all(s.frames_among(names) for s in layer.sequences.values()):
            layers.append(layer)
        else:
            unbaked.append(
                f"The layer {layer.name} is not baked, and is left out. Run the bake again."
            )
    everything = [*sequences, *(s for layer in layers for s in layer.sequences.values())]
    runs, loops, warnings = frames.find_frames(path, everything, data, lowest_frame)
    return Bake(
        path,
        tuple(sequences),
        tuple(layers),
        {entry["name"]: parse_still(entry, path) for entry in data.get("stills", ())},
        float(data["frames_per_second"]),
        *parse_figures(data),
        tuple(runs),
        loops,
        (*warnings, *unbaked),
        tuple((float(frame), float(seconds)) for frame, seconds in data["clock"]),
    )


def load_bake(path: Path, lowest_frame: int | None = None) -> Bake:
    """`path` is a manifest or its folder. Frames below `lowest_frame` are left out."""
    path = Path(os.path.abspath(path / "ocean.json" if path.is_dir() else path))
    try:
        return parse_bake(path, json.loads(path.read_bytes()), lowest_frame)
    except OSError as error:
        raise BakeError(f"Cannot read {path}: {error.strerror}.") from error
    except (LookupError, TypeError, ValueError) as error:
        raise BakeError(
            f"{path} is not a manifest of ocean-bake. Choose the ocean.json beside the frames."
        ) from error
