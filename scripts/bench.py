"""Times whole processes and prints Markdown tables of medians.

blender  against Blender's Ocean bake of the same size, frames and maps, in alternating pairs
stages   the same jobs alone, with the time of each stage
gpu      long bakes on a GPU, beside the time to write their bytes and any --baseline
sizes    what one more frame costs at each resolution, apart from the start
features keyframes, order 2, foam, heroes, probe, pack and movies, each small and large
baseline everyday commands against another build (--baseline), in alternating pairs
layers   ships and shores
studio   probe below the surface, volume and usd
mesh     Blender's viewport, and its render's mesh
shot     Float, and a frame in Cycles
rest     other maps, formats and commands
"""

from __future__ import annotations

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from bench_gpu import benchmark_gpu
from bench_measure import Run, measure, print_heading, print_row
from bench_scenes import BLENDER_BAKE, BLENDER_MESH, BLENDER_SHOT

# The sea of both bakers: Phillips, 200 m, 12 m/s.
PRESET = "tile.size = 200\nsea.wind_speed = 12\noutput.type = 'half'\n"
THREE_MAPS = "displacement,normal,foam"
SCRIPTS = Path(__file__).absolute().parent
BLENDER = ("blender", "-b", "--factory-startup", "--python-exit-code", "1", "--python-expr")


@dataclass(frozen=True)
class Job:
    size: int
    frames: int
    maps: str = "displacement"
    type: str = "half"

    def __str__(self) -> str:
        return f"{self.size}², {self.frames} frames, {self.maps.replace(',', ', ')}, {self.type}"

    def flags(self) -> str:
        return f"-r {self.size} -f 1-{self.frames} --maps {self.maps} --set output.type={self.type}"


JOBS = (
    Job(1024, 96),
    Job(1024, 96, THREE_MAPS),
    Job(1024, 96, type="float"),
    Job(256, 240),
    Job(4096, 6),
)


def bake(program: str, flags: str) -> Run:
    run = measure([program, *f"sea.toml -o out -q --progress json {flags}".split()])
    # The system reports the largest process. Shared libraries are thus counted once for each.
    return replace(run, peak_mb=run.peak_mb * json.loads(run.log.splitlines()[-1])["processes"])


def against_blender(program: str, repeats: int) -> None:
    print_heading("job", "speed-up", "seconds, ours / Blender", "MB written", "peak MB")
    for job in JOBS:
        script = BLENDER_BAKE.format(
            size=job.size, frames=job.frames, more_maps=job.maps == THREE_MAPS
        )
        bake(program, job.flags() + " --chunk 1/6")
        pairs = [(bake(program, job.flags()), measure([*BLENDER, script])) for _ in range(repeats)]
        if any(ours.files != theirs.files for ours, theirs in pairs):
            sys.exit(f"{job}: Blender wrote another number of files")
        cells = [
            " / ".join(
                format(median(getattr(pair[side], name) for pair in pairs), form) for side in (0, 1)
            )
            for name, form in (("seconds", ".2f"), ("written_mb", ".0f"), ("peak_mb", ".0f"))
        ]
        print_row(
            job, f"{median(theirs.seconds / ours.seconds for ours, theirs in pairs):.1f}x", *cells
        )


def stages(program: str, repeats: int) -> None:
    names = ("compute", "encode", "write")
    print_heading("job", "seconds", "setup, s", *(f"{name}, ms a frame" for name in names))
    for job in JOBS:
        runs = [bake(program, job.flags()) for _ in range(repeats + 1)][1:]
        each = (
            f"{1000 * median(run.stage(name) for run in runs) / job.frames:.1f}" for name in names
        )
        whole, setup = median(run.seconds for run in runs), median(
            run.stage("setup") for run in runs
        )
        print_row(job, f"{whole:.2f}", f"{setup:.2f}", *each)


def sizes(program: str, repeats: int) -> None:
    print_heading(
        "size", "frames", "seconds", "start, s", "ns a texel and further frame", "peak MB"
    )
    for size, frames in ((512, 192), (1024, 48), (2048, 12), (4096, 4), (8192, 2)):
        jobs = (Job(size, frames), Job(size, 3 * frames))
        pairs = [[bake(program, job.flags()) for job in jobs] for _ in range(repeats + 1)][1:]
        short, long = (median(pair[side].seconds for pair in pairs) for side in (0, 1))
        each = (long - short) / (2 * frames)
        print_row(
            f"{size}²",
            f"{frames} / {3 * frames}",
            f"{short:.2f} / {long:.2f}",
            f"{short - frames * each:.2f}",
            f"{each / size**2 * 1e9:.0f}",
            f"{pairs[0][1].peak_mb:.0f}",
        )


def features(program: str, repeats: int) -> None:
    def seconds(command: str, keep: bool = False) -> str:
        runs = [measure([program, *command.split()], keep) for _ in range(repeats + 1)][1:]
        return f"{median(run.seconds for run in runs):.2f}"

    print_heading("job", "seconds at 256²", "at 1024²")
    sea = "sea.toml -o out --set tile.size=600 --set sea.spectrum=jonswap"
    ramp = "sea.wind_speed={1=8,96=16}"
    for name, command in {
        "96 frames of a steady sea": f"{sea} -f 1-96",
        "the wind keyed from 8 to 16 m/s over them": f"{sea} -f 1-96 --set {ramp}",
        "at order 2": f"{sea} -f 1-96 --set sea.order=2",
        "with a hero": f"{sea} -f 1-96 --set hero.1.frame=50",
        "a chunk of 4 frames at 21 m/s": f"{sea} -f 101-104 --set sea.wind_speed=21",
        "the same with foam": f"{sea} -f 101-104 --set sea.wind_speed=21 --maps displacement,foam",
        "`probe storm`, 24 frames of 1 point": "probe storm -f 1-24 --at 0,0",
        "of 100 points": "probe storm -f 1-24" + "".join(f" --at {i * 7},{i}" for i in range(100)),
        "a movie of `storm`, 24 frames": "preview storm -f 1-24 -o out/sea.mp4",
    }.items():
        print_row(name, *(seconds(f"{command} -r {size}") for size in (256, 1024)))
    packs = []
    for size in (256, 1024):
        measure([program, *f"game-loop -o out -r {size}".split()])
        packs.append(seconds("pack out -o pack", keep=True))
    print_row("`pack` of `game-loop`", *packs)


def layers(program: str, repeats: int) -> None:
    """A run of many frames less one of a single frame gives the cost of a further frame."""

    def run(command: str, frames: int) -> tuple[float, float]:
        runs = [
            measure([program, *command.split(), "-o", "out", "-f", f"1-{frames}"])
            for _ in range(repeats + 1)
        ][1:]
        return median(each.seconds for each in runs), runs[0].peak_mb

    def ships(count: int, keys: range) -> str:
        text = "tile = { resolution = 16 }\n"
        text += 'output = { type = "half", maps = ["displacement", "normal", "foam"] }\n'
        for ship in range(count):
            path = ", ".join(f"{f} = [{0.3 * f:.2f}, {50 * ship + f * f / 1e5:.4f}]" for f in keys)
            text += f"[[ship]]\npath = {{ {path} }}\n"
        Path(f"ships-{count}-{len(keys)}.toml").write_text(text)
        return f"ships-{count}-{len(keys)}.toml"

    print_heading("job", "seconds for one frame", "for each further frame", "peak MB")
    for name, (command, frames) in {
        "a ship of 30 m": (ships(1, range(0, 241, 240)), 41),
        "with a key on each of 10,000 frames": (ships(1, range(10_000)), 41),
        "16 ships": (ships(16, range(0, 241, 240)), 5),
        "the shore of `bay`, solved each time": ("bay --only shore", 21),
        "the same at 7 km": ("bay --only shore --set shore.size=7000", 9),
    }.items():
        (short, _), (long, peak) = run(command, 1), run(command, frames)
        print_row(name, f"{short:.2f}", f"{(long - short) / (frames - 1):.3f}", f"{peak:.0f}")


def studio(program: str, repeats: int) -> None:
    print_heading("job", "seconds", "peak MB")
    measure([program, *"yacht -o out -f 1-96".split()])
    tank = "volume storm -f 1-4 -o tank.####.vdb --overwrite --voxel 0.25 --box"
    for name, command in {
        "`probe storm` at one place under water, 24 frames": "probe storm -f 1-24 --at 0,0,-8",
        "`volume`, 4 frames of 20 x 20 x 10 m at 0.25 m": f"{tank} 0,0,-6,20,20,4",
        "of 100 x 100 x 20 m": f"{tank} 0,0,-15,100,100,5",
        "`usd` of 96 frames of `yacht`": "usd out",
        "of 24 with 513² points": "usd out --region 0,0,128,128 --spacing 0.25 -f 1-24",
    }.items():
        runs = [measure([program, *command.split()], keep=True) for _ in range(repeats + 1)][1:]
        print_row(name, f"{median(run.seconds for run in runs):.2f}", f"{runs[0].peak_mb:.0f}")


def against_baseline(program: str, repeats: int, baseline: str) -> None:
    print_heading("job", "speed-up", "seconds, ours / the baseline", "MB written")
    winds = ", ".join(f"{2 * key} = {9 + 5 * math.sin(key / 3):.3f}" for key in range(1000))
    Path("keys.toml").write_text(f"tile.size = 800\nsea.wind_speed = {{ {winds} }}")
    heroes = "".join(
        f" --set hero.{n}.frame={150 * n} --set hero.{n}.position=[{53 * n},{211 * n % 800}]"
        for n in range(1, 17)
    )
    for name, command in {
        "`film-ocean`, 48 frames": "film-ocean -o out -f 1-48",
        "`probe storm`, 48 frames, one point": "probe storm -f 1-48 --at 0,0",
        "a movie of `storm`, 48 frames": "preview storm -f 1-48 -o sea.mp4",
        "10 frames of `storm`": "storm -o out -f 1-10",
        "the same with a cold shader cache": "storm -o out -f 1-10",
        "one frame of a sea with 1000 keys": "keys.toml -o out -f 1",
        "one frame of `storm` with 16 heroes": f"storm -o out -f 1 --maps displacement{heroes}",
    }.items():
        pairs = [
            [measure([p, *command.split()], cold="cold" in name) for p in (program, baseline)]
            for _ in range(repeats + 1)
        ][1:]
        print_row(
            name,
            f"{median(theirs.seconds / ours.seconds for ours, theirs in pairs):.1f}x",
            " / ".join(f"{median(pair[side].seconds for pair in pairs):.2f}" for side in (0, 1)),
            " / ".join(f"{run.written_mb:.0f}" for run in pairs[0]),
        )


def in_blender(program: str, frames: int, script: str) -> None:
    measure([program, *f"storm -o out -f 1-{frames}".split()])
    log = measure([*BLENDER, script.format(scripts=str(SCRIPTS / "blender"))], keep=True).log
    print(*(line for line in log.splitlines() if line.startswith("|")), sep="\n")


def mesh(program: str, _repeats: int) -> None:
    print_heading("`storm` in Blender", "vertices", "ms a frame")
    in_blender(program, 24, BLENDER_MESH)


def shot(program: str, _repeats: int) -> None:
    print_heading("`storm` in Blender", "seconds")
    in_blender(program, 48, BLENDER_SHOT)


def rest(program: str, repeats: int) -> None:
    print_heading("bake", "seconds", "MB written", "peak MB")
    bakes = [
        f"--maps {name}"
        for name in "displacement normal velocity jacobian foam whitecaps spray height".split()
    ]
    keys = [f"output.compression={name}" for name in "none zips piz pxr24".split()]
    keys += ["output.mipmaps=true", "tile.size=[1200,97,8.3]", "sea.spectrum=jonswap"]
    bakes += [f"--set {key}" for key in keys] + ["--set sea.spectrum=tma --set sea.depth=10"]
    for flags in bakes:
        runs = [bake(program, f"-r 1024 -f 1-48 {flags}") for _ in range(repeats + 1)][1:]
        seconds = median(run.seconds for run in runs)
        print_row(
            f"`{flags}`", f"{seconds:.2f}", f"{runs[0].written_mb:.0f}", f"{runs[0].peak_mb:.0f}"
        )

    print_heading("command", "seconds", "with a cold shader cache")
    bake(program, "-f 1-240")
    for command in (
        "sea.toml -o out",
        "verify out",
        "info film-ocean",
        "sea.toml -o out -f 1 --overwrite",
        f"sea.toml -o out -f 101-110 --maps {THREE_MAPS} --overwrite",
        "preview breeze",
        "preview film-ocean",
        "preview storm",
        "preview breeze --view maps",
        "preview breeze --view spectrum",
    ):
        warm = [measure([program, *command.split()], keep=True).seconds for _ in range(repeats + 1)]
        cold = measure([program, *command.split()], keep=True, cold=True).seconds
        print_row(f"`{command}`", f"{median(warm[1:]):.2f}", f"{cold:.2f}")


def main() -> None:
    tables: dict[str, Callable[[str, int], None]] = {
        "blender": against_blender,
        "stages": stages,
        "gpu": lambda ours, count: benchmark_gpu(ours, count, options.baseline),
        "sizes": sizes,
        "features": features,
        "layers": layers,
        "studio": studio,
        "baseline": lambda ours, count: against_baseline(ours, count, options.baseline or ours),
        "mesh": mesh,
        "shot": shot,
        "rest": rest,
    }
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tables", nargs="*", metavar="TABLE", help="by default, blender and stages")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--program", default="ocean-bake")
    parser.add_argument(
        "--baseline", type=lambda path: str(Path(path).absolute()), help="an earlier build"
    )
    options = parser.parse_args()
    if not set(options.tables) <= set(tables) or options.repeats < 1:
        parser.error(f"the tables are {', '.join(tables)}, and --repeats is 1 or more")

    program = os.path.abspath(shutil.which(options.program) or options.program)
    devices = subprocess.check_output([program, "devices"], text=True)
    print(f"{len(os.sched_getaffinity(0))} cores. Devices:\n{devices}", end="", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("sea.toml").write_text(PRESET)
        for name in options.tables or ("blender", "stages"):
            tables[name](program, options.repeats)


if __name__ == "__main__":
    main()
