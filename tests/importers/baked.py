"""Bakes with the real program, and reads the files through OpenImageIO."""

import os
import subprocess
from unittest import mock

import numpy as np

SIZE = 32


def bake(output, *keys, frames="1-3", maps="displacement", size=SIZE):
    command = [os.environ["OCEAN_BAKE"], "breeze", "-q", "--overwrite", "-r", str(size)]
    command += ["-o", str(output), "-f", frames, "--maps", maps]
    for key in ("tile.variation=0", "output.type=float", *keys):
        command += ["--set", key]
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)


def plain_program():
    return os.environ["OCEAN_BAKE_BUILD"] + "/tests/ocean-bake-plain"


def with_hump():
    """Within it, the program has the layer of tests/layers/plain_layer.cpp."""
    return mock.patch.dict(os.environ, OCEAN_BAKE=plain_program(), HUMP="3")


def probe(preset, frames, places):
    """Rows of the program's own summed surface."""
    command = [os.environ["OCEAN_BAKE"], "probe", str(preset), "-f", str(frames)]
    command += [f"--at={x:.5f},{y:.5f}" for x, y in places]
    text = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    return np.loadtxt(text.splitlines(), delimiter=",", skiprows=1, ndmin=2)


def read(path):
    """Rows from the top, columns, channels."""
    text = subprocess.check_output(["oiiotool", "--dumpdata", str(path)], text=True)
    rows = [line.split(":")[1].split() for line in text.splitlines() if "Pixel (" in line]
    side = round(len(rows) ** 0.5)
    return np.array(rows, dtype=float).reshape(side, side, -1)


def sample(path, size, x, y):
    """A map at rest positions in metres, interpolated between texel centres."""
    texels = read(path)
    side = len(texels)
    column, row = x / size * side - 0.5, (1 - y / size) * side - 0.5
    i, j = np.floor(column).astype(int), np.floor(row).astype(int)
    s, t = (column - i)[:, None], (row - j)[:, None]
    return sum(
        texels[(j + dj) % side, (i + di) % side] * (s if di else 1 - s) * (t if dj else 1 - t)
        for di in (0, 1)
        for dj in (0, 1)
    )


def truth(folder, keys, sizes, frame, x, y, name="displacement"):
    """One map of each cascade as (U, V, up) in metres, from a bake of its own."""
    bake(folder, *keys, f"tile.size={sizes}", "output.axes=z-up", frames=str(frame), maps=name)
    names = [name] if len(sizes) == 1 else [f"{name}_c{i}" for i in range(len(sizes))]
    paths = [folder / f"{n}.{frame:04d}.exr" for n in names]
    return [sample(path, size, x, y) for path, size in zip(paths, sizes) if path.exists()]
