"""Manifests and frames of formats 1 and 2, which left some of their rules to the reader."""

from __future__ import annotations

from typing import Any

# For each of U, V and up: the channel that holds it, and its sign.
AXES = {
    "y-up": ((0, 1), (2, -1), (1, 1)),
    "z-up": ((0, 1), (1, 1), (2, 1)),
    "y-up-left": ((0, 1), (2, 1), (1, 1)),
    "z-up-left": ((0, 1), (1, -1), (2, 1)),
}
METRES = {"m": 1.0, "cm": 0.01}
LOOK = {"colour": (0.001, 0.008, 0.019), "clarity": 30, "visibility": 20_000, "overcast": 0}
# Keys that change no frame, though others in their tables do.
MANIFEST_ONLY = ("time.frames", "sea.file", "tile.variation")


def as_list(value: Any) -> list[float]:
    return [float(item) for item in (value if isinstance(value, list) else [value])]


def difference(header: Any, settings: dict[str, Any]) -> str:
    """The first key in which a frame differs from the manifest. A header leaves out the keys that
    cannot change its map, and a frame that has lost its header is taken on trust."""
    if not isinstance(header, dict):
        return ""
    for table in {**settings, **header}:
        found, wanted = header.get(table), settings.get(table)
        if found == wanted or (table == "foam" and found is None):
            continue
        if not isinstance(found, dict) or not isinstance(wanted, dict):
            return str(table)
        for key in found if table == "output" else {**wanted, **found}:
            if found.get(key) != wanted.get(key) and f"{table}.{key}" not in MANIFEST_ONLY:
                return f"{table}.{key}"
    return ""


def parse_clock(speed: float | dict[str, float], fps: float) -> tuple[tuple[float, float], ...]:
    keys = [(int(f), v) for f, v in speed.items()] if isinstance(speed, dict) else [(0, speed)]
    clock = [(keys[0][0] - 1.0, -keys[0][1] / fps), (keys[0][0], 0.0)]
    for (start, first), (end, last) in zip(keys, keys[1:]):
        for t in (0.125, 0.375, 0.625, 0.875):
            rate = (first + (last - first) * t * t * (3 - 2 * t)) / fps
            clock.append(
                (clock[-1][0] + (end - start) / 4, clock[-1][1] + rate * (end - start) / 4)
            )
    return (*clock, (keys[-1][0] + 1, clock[-1][1] + keys[-1][1] / fps))


def components_of(entry: dict[str, Any]) -> list[tuple[int, float]]:
    unit = METRES[entry["units"]] if entry["map"] in ("displacement", "velocity", "height") else 1
    axes = AXES["z-up" if entry["map"] == "whitecaps" else entry["axes"]]
    if entry["channels"] == "Y":
        axes = ((0, 0), (0, 0), (0, 1))
    return [(channel, sign * unit) for channel, sign in axes]


def upgrade(data: dict[str, Any]) -> None:
    """Adds what the present format says."""
    settings, state = data["settings"], data["sea_state"]
    for entry in data["sequences"]:
        entry.update(components=components_of(entry), identity="")
    sizes, sides = as_list(settings["tile"]["size"]), as_list(settings["tile"]["resolution"])
    handovers = as_list(settings["tile"].get("handover", [size / 4 for size in sizes[1:]]))
    sides *= len(sizes)
    bands = zip([sizes[0], *handovers], [*handovers, 4 * sizes[-1] / sides[len(sizes) - 1]])
    data["cascades"] = [
        {"tile_size": size, "resolution": side, "wavelengths": band}
        for size, side, band in zip(sizes, sides, bands)
    ]
    data["clock"] = parse_clock(settings["time"]["speed"], data["frames_per_second"])
    wind = settings["sea"].get("wind_speed")
    data["look"] = {**LOOK, "wind_speed": wind if isinstance(wind, (int, float)) else 10}
    data["loop_frames"] = settings["time"]["loop_frames"]
    data["downwind"] = (state.get("systems") or [state])[0]["direction"]
