"""Finds the frames that a bake has on disk."""

from __future__ import annotations

import json
import os
import struct
from pathlib import Path
from typing import Any

from . import earlier
from .sequence import BakeError, Sequence

# Each break in the frames costs nodes or code in the host.
MAX_RUNS = 1000


def runs_of(frames: set[int]) -> list[tuple[int, int]]:
    firsts = sorted(frame for frame in frames if frame - 1 not in frames)
    lasts = sorted(frame for frame in frames if frame + 1 not in frames)
    return list(zip(firsts, lasts))


def format_runs(runs: list[tuple[int, int]]) -> str:
    shown = [str(first) if first == last else f"{first}-{last}" for first, last in runs[:20]]
    return ",".join(shown) + (",..." if len(runs) > len(shown) else "")


def read_header(path: Path, name: str) -> Any:
    """One of a frame's attributes that hold JSON; None if it has no such thing."""
    marker = f"oceanBake:{name}\0string\0".encode()
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            header = file.read(4096)
            if marker not in header[:-4]:
                header += file.read(1 << 20)
            start = header.index(marker) + len(marker)
            (length,) = struct.unpack_from("<i", header, start)
            file.seek(start + 4)
            return json.loads(file.read(length))
    except (OSError, ValueError, struct.error):
        return None


def difference(path: Path, sequence: Sequence, settings: dict[str, Any]) -> str:
    """What tells a frame from those of the manifest; nothing if it is one of them."""
    identity = read_header(path, "identity")
    if identity == sequence.identity:
        return ""
    # Earlier frames have no identity, and this finds a name for what differs in later ones.
    named = "" if sequence.windows else earlier.difference(read_header(path, "settings"), settings)
    return named or ("a setting" if identity and sequence.identity else "")


def find_other_seas(
    path: Path, sequences: list[Sequence], found: list[set[int]], settings: dict[str, Any]
) -> tuple[set[int], list[str]]:
    """The frames that have a file of other settings, and a warning if there are any."""
    keys = {
        (frame, sequence.name): difference(
            path.parent / sequence.file_name(frame), sequence, settings
        )
        for sequence, frames in zip(sequences, found)
        for frame in frames
    }
    others = {place: key for place, key in keys.items() if key}
    if not others:
        return set(), []
    frames = {frame for frame, _ in others}
    return frames, [
        f"Frames {format_runs(runs_of(frames))} of {', '.join(sorted({n for _, n in others}))} are "
        f"of another sea ({others[min(others)]} differs), and are not played. Bake them again with "
        "--overwrite, then reload."
    ]


def find_frames(
    path: Path, sequences: list[Sequence], data: dict[str, Any], lowest: int | None
) -> tuple[list[tuple[int, int]], bool, list[str]]:
    loop, settings = int(data["loop_frames"]), data["settings"]
    names = set(os.listdir(path.parent))
    found = [sequence.frames_among(names) for sequence in sequences]
    others, warnings = find_other_seas(path, sequences, found, settings)
    some = set().union(*found)
    playable = {f for f in some.intersection(*found) - others if lowest is None or f >= lowest}
    runs = runs_of(playable)
    for first, last in runs:
        if 0 < loop <= last - first + 1:
            return [(first, first + loop - 1)], True, warnings

    if lowest is not None and some and min(some) < lowest:
        warnings.append(
            f"Frames below {lowest} cannot be played here. Bake from frame {lowest} or later, "
            "with time.offset to start the sea earlier."
        )
    if not runs:
        empty = [s.name for s, frames in zip(sequences, found) if not frames] or ["some maps"]
        cure = " ".join(warnings) or "Run the bake again."
        raise BakeError(f"Frames of {', '.join(empty)} are missing beside {path}. {cure}")
    if len(runs) > MAX_RUNS:
        raise BakeError(f"The frames have over {MAX_RUNS} gaps. Bake the missing frames.")

    start = min(f for f in some if lowest is None or f >= lowest)
    edges = [
        (start, start - 1),
        *runs_of(playable | others),
        (max(max(some), start + loop - 1) + 1, 0),
    ]
    gaps = [(a[1] + 1, b[0] - 1) for a, b in zip(edges, edges[1:]) if a[1] + 1 < b[0]]
    if gaps:
        warnings.append(
            f"Frames {format_runs(gaps)} are missing, so the sea stands still there"
            f"{' and does not loop' if loop else ''}. Bake them with -f, then reload."
        )
    return runs, False, warnings
