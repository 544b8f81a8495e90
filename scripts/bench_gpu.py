"""Long bakes on a GPU, beside the time that writing their bytes takes."""

from __future__ import annotations

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from bench_measure import measure, print_heading, print_row

# The arguments and frame count of each job. Each writes 8 to 12 GB.
JOBS = {
    "1024², half": ("sea.toml -r 1024", 2400),
    "1024², three maps": ("sea.toml -r 1024 --maps displacement,normal,foam", 1200),
    "4096², half": ("sea.toml -r 4096", 200),
    "`film-ocean`": ("film-ocean", 1000),
}
STAGES = ("device_compute", "device_encode", "write")


def measure_write_seconds(thread_count: int) -> float:
    """Replaces the files in `out` by files of the same sizes, written from memory."""
    sizes = [file.stat().st_size for file in Path("out").iterdir()]
    data = memoryview(os.urandom(max(sizes)))
    shutil.rmtree("out")
    Path("out").mkdir()

    def write_file(index: int) -> None:
        Path(f"out/{index}").write_bytes(data[: sizes[index]])

    start = time.perf_counter()
    with ThreadPoolExecutor(thread_count) as pool:
        list(pool.map(write_file, range(len(sizes))))
    return time.perf_counter() - start


def benchmark_gpu(program: str, repeats: int, baseline: str | None) -> None:
    print_heading(
        "job",
        "threads",
        "frames/s",
        "writing alone",
        "baseline",
        "ms a frame: shaders, encoding, writing",
    )
    for name, (arguments, frame_count) in JOBS.items():
        for thread_count in sorted({4, len(os.sched_getaffinity(0))}):
            flags = f"{arguments} -o out -q --progress json --device gpu --threads {thread_count}"
            for each in filter(None, (program, baseline)):
                measure([each, *flags.split(), "-f", "1"])
            command = [*flags.split(), "-f", f"1-{frame_count}"]
            runs, write_seconds, baseline_seconds = [], [], []
            for _ in range(repeats):
                runs.append(measure([program, *command]))
                write_seconds.append(measure_write_seconds(thread_count))
                if baseline:
                    baseline_seconds.append(measure([baseline, *command]).seconds)
            rates = (
                f"{frame_count / median(seconds):.0f}" if seconds else ""
                for seconds in ([run.seconds for run in runs], write_seconds, baseline_seconds)
            )
            stage_milliseconds = (
                f"{1000 * median(run.stage(stage) for run in runs) / frame_count:.2f}"
                for stage in STAGES
            )
            print_row(
                f"{name}, {frame_count} frames", thread_count, *rates, ", ".join(stage_milliseconds)
            )
