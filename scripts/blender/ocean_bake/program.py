"""Runs ocean-bake. No shell is involved."""

from __future__ import annotations

import functools
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from .model.manifest import BakeError

MISSING = (
    "ocean-bake was not found. Put it on the PATH, or give its path in the add-on's preferences. "
    "Importing works without it."
)


def find(preferred: str) -> str:
    program = shutil.which(preferred or "ocean-bake")
    if program is None:
        raise BakeError(MISSING)
    return program


def error_in(messages: str) -> str:
    _, found, error = messages.rpartition("Error: ")
    return error.strip() if found else "ocean-bake stopped without a message."


def run(program: str, *arguments: str) -> str:
    try:
        done = subprocess.run(
            [program, *arguments],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise BakeError(f"Cannot run {program}: {error.strerror}.") from error
    if done.returncode != 0:
        raise BakeError(error_in(done.stderr))
    return done.stdout


@functools.cache
def manual(program: str) -> dict[str, Any]:
    """Its keys and its built-in presets."""
    try:
        return dict(json.loads(run(program, "manual", "json")))
    except (BakeError, ValueError) as error:
        raise BakeError(f"{program} is not the ocean-bake that came with this add-on.") from error


class Job:
    """A bake in the background."""

    def __init__(self, log_path: Path, program: str, *runs: list[str]) -> None:
        """Each run is a list of arguments. They go one after another."""
        self.log, self.program, self.waiting = log_path, program, list(runs)
        self.start_next()

    def start_next(self) -> None:
        command = [self.program, *self.waiting.pop(0), "--progress", "json"]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log)

    def messages(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def has_written(self) -> bool:
        return '{"event":"progress"' in self.messages()

    def progress(self) -> tuple[int, float]:
        """The percentage done, and the seconds left."""
        for line in reversed(self.messages().split("\n")[-3:-1]):
            if line.startswith('{"event":"progress"'):
                event = json.loads(line)
                return int(event["percent"]), float(event["seconds_left"])
        return 0, 0.0

    def is_done(self) -> bool:
        """Raises BakeError if it has failed."""
        if self.process.poll():
            raise BakeError(error_in(self.messages()))
        if self.process.returncode == 0 and self.waiting:
            self.start_next()
        return self.process.returncode is not None

    def cancel(self) -> None:
        """Finished frames stay, and a later bake goes on from them."""
        self.process.terminate()
        self.process.wait()
