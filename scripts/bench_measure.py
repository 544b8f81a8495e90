"""Times one process, and prints Markdown tables."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float
    written_mb: float
    files: int
    log: str

    def stage(self, name: str) -> float:
        return float(json.loads(self.log.splitlines()[-1])["stage_seconds"][name])


def measure(command: list[str], keep: bool = False, cold: bool = False) -> Run:
    """`keep` leaves the last run's output in place. `cold` empties the driver's shader cache."""
    if not keep:
        shutil.rmtree("out", ignore_errors=True)
    environment = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"]}
    if cold:
        cache = tempfile.mkdtemp(dir=Path.cwd())
        environment |= {"MESA_SHADER_CACHE_DIR": cache, "__GL_SHADER_DISK_CACHE_PATH": cache}
    start = time.perf_counter()
    with open("log", "w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{command} failed:\n{Path('log').read_text()}")
    sizes = [file.stat().st_size for file in Path("out").glob("*[0-9].exr")]
    return Run(
        seconds, usage.ru_maxrss * 1024 / 1e6, sum(sizes) / 1e6, len(sizes), Path("log").read_text()
    )


def print_heading(*columns: str) -> None:
    print()
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
