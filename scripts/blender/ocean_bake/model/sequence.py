"""The files of one map."""

from __future__ import annotations

import bisect
import re
from dataclasses import dataclass, field

# Its u_min, v_min, u_max and v_max.
Window = tuple[float, ...]


class BakeError(Exception):
    """A fault that the user can mend. The message says how."""


@dataclass(frozen=True)
class Sequence:
    """The frames of one map of a cascade or a layer, or a still."""

    name: str
    map: str
    # In texels.
    width: int
    height: int
    # For each of U, V and up: a channel, and the factor that gives metres.
    components: tuple[tuple[int, float], ...]
    prefix: str
    digits: int
    suffix: str
    cascade: int = 0
    identity: str = ""
    # For a layer: each frame on which its window moves, and where to.
    windows: tuple[tuple[int, Window], ...] = field(default=(), compare=False)

    def window_on(self, frame: int) -> Window:
        return self.windows[max(bisect.bisect(self.windows, (frame + 1,)) - 1, 0)][1]

    def file_name(self, frame: int) -> str:
        return self.prefix + (f"{frame:0{self.digits}d}" if self.digits else "") + self.suffix

    def frames_among(self, names: set[str]) -> set[int]:
        """A file without a number is a still, and counts as frame 1."""
        if not self.digits:
            return {1} if self.file_name(1) in names else set()
        pattern = re.compile(re.escape(self.prefix) + r"(-?\d+)" + re.escape(self.suffix))
        numbers = {int(match[1]) for match in map(pattern.fullmatch, names) if match}
        return {number for number in numbers if self.file_name(number) in names}
