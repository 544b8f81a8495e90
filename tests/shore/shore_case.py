"""What the shore suites share: a preset, a bed file, and heights from `probe`."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

G = 9.81
BASE = """
tile = { size = 2000, resolution = 512 }
time = { fps = 1 }
[sea]
spectrum = "none"
choppiness = 0
"""
SWELL = "depth = 12\n[[swell]]\nheight = 2\nperiod = 10\n"


def wavenumber(omega, depth):
    k = omega**2 / G / np.sqrt(np.tanh(omega**2 / G * depth))
    for _ in range(200):
        k = (k + omega**2 / G / np.tanh(k * depth)) / 2
    return k


class Case(unittest.TestCase):
    base = BASE

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_on(self, text, *arguments):
        (self.folder / "s.toml").write_text(self.base + text)
        return self.run_program(*arguments, "s.toml")

    def run_program(self, *arguments):
        command = [os.environ["OCEAN_BAKE"], *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def run_checked(self, text, *arguments):
        """Both output streams of a run that must succeed."""
        result = self.run_on(text, *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout + result.stderr

    def heights(self, text, points, frames="0-9"):
        """By frame and by point."""
        done = self.run_on(text, "probe", "-f", frames, *(f"--at={u},{v}" for u, v in points), "--")
        self.assertEqual(done.returncode, 0, done.stderr)
        rows = np.loadtxt(done.stdout.splitlines(), delimiter=",", skiprows=1, ndmin=2)
        return rows[:, 3].reshape(-1, len(points))

    def resize_image(self, source, target):
        subprocess.run(["oiiotool", source, "--resize", "64x64", "-o", target], check=True)

    def bed(self, height, side=600, cell=3):
        steps = np.arange(cell / 2 - side / 2, side / 2, cell)
        values = height(*np.meshgrid(steps, -steps)) + np.zeros((len(steps),) * 2)
        header = f"ncols {len(steps)}\nnrows {len(steps)}\ncellsize {cell}"
        np.savetxt(self.folder / "bed.asc", values, "%.3f", header=header, comments="")
        return '\n[shore]\nbed = "bed.asc"\n'

    def steady(self, bed, cycles, depth, points):
        """The complex amplitudes of a low regular wave, over its own; and its frequency."""
        k = 2 * np.pi * np.hypot(*cycles) / 2000
        omega = np.sqrt(G * k * np.tanh(k * depth))
        wave = f"[[wave]]\nheight = 0.02\nperiod = {2 * np.pi / omega}\n"
        wave += f"direction = {np.degrees(np.arctan2(cycles[1], cycles[0]))}"
        found = self.heights(f"depth = {depth}\n{wave}{bed}", points, "0-3")
        phases = omega * np.arange(4)
        parts = np.linalg.lstsq(np.column_stack([np.cos(phases), np.sin(phases)]), found, None)[0]
        return (parts[0] + 1j * parts[1]) / 0.01, omega
