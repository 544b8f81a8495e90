"""Wakes, against Kelvin's pattern and an independent Michell integral."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

sys.path.insert(0, "tests/importers")
from baked import read  # noqa: E402

G = 9.81
SEA = """
tile = { size = 100, resolution = 16 }
output = { axes = "z-up", maps = ["displacement"] }
[sea]
height = 0
"""
TURN = ", ".join(
    f"{f} = [{170 * np.sin(f * 7 / 24 / 170)}, {170 - 170 * np.cos(f * 7 / 24 / 170)}]"
    for f in range(-600, 61, 12)
)


def michell(x, y, length, beam, draught, speed):
    """The far field of a Wigley hull at the origin that runs along +x in deep water."""
    angle = np.linspace(-1.35, 1.35, 6001)
    k = G / speed**2 / np.cos(angle) ** 2
    s, z = np.linspace(-1, 1, 401)[:, None], np.linspace(0, 1, 401)[:, None]
    along = ((1 - s**2) * np.cos(k * np.cos(angle) * s * length / 2)).mean(axis=0) * length
    down = ((1 - z**2) * np.exp(-k * draught * z)).mean(axis=0) * draught
    amplitude = k**2 * beam * along * down / np.pi * (angle[1] - angle[0])
    return np.sin(k * (x[:, None] * np.cos(angle) + y[:, None] * np.sin(angle))) @ amplitude


class Ships(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_on(self, ship, *flags, sea="", command=()):
        (self.folder / "s.toml").write_text(f"{SEA}{sea}\n[[ship]]\n{ship}")
        arguments = [os.environ["OCEAN_BAKE"], *command, "s.toml", *flags]
        return subprocess.run(arguments, cwd=self.folder, capture_output=True, text=True)

    def run_checked(self, ship, *flags):
        result = self.run_on(ship, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)

    def wake(self, ship, sea=""):
        """Its heights on frame 0, and their places."""
        done = self.run_on(ship, "-o", "o", "-f", "0", "--overwrite", sea=sea)
        self.assertEqual(done.returncode, 0, done.stderr)
        layer = json.loads((self.folder / "o/ocean.json").read_text())["layers"][0]
        low_u, low_v, high_u, high_v = layer["sheets"][0]["windows"]["0"]
        height = read(self.folder / "o/displacement_ship1.0000.exr")[:, :, 2]
        steps = (np.arange(len(height)) + 0.5) / len(height) * (high_u - low_u)
        return height, *np.meshgrid(low_u + steps, high_v - steps)

    def steady(self, speed, hull="length = 30\nbeam = 2\ndraught = 1.5", sea=""):
        return self.wake(f"{hull}\npath = {{ 0 = [0, 0], 24 = [{speed}, 0] }}", sea)

    def test_a_steady_run_has_kelvins_pattern_and_michells_heights(self):
        height, x, y = self.steady(6)
        astern = (x < -60) & (x > -170) & (abs(y) < 70)
        found, wanted = height[astern][::7], michell(x[astern][::7], y[astern][::7], 30, 2, 1.5, 6)
        print("heights over Michell's:", found.std() / wanted.std())
        self.assertAlmostEqual(found.std() / wanted.std(), 1, delta=0.1)
        self.assertGreater(np.corrcoef(found, wanted)[0, 1], 0.97)
        row = np.argmin(abs(y[:, 0]))
        line, places = height[row][astern[row]], x[row][astern[row]]
        lengths = np.linspace(15, 35, 801)
        power = abs(np.exp(2j * np.pi * places / lengths[:, None]) @ (line * np.hanning(len(line))))
        print("wavelength over Kelvin's:", lengths[power.argmax()] / (2 * np.pi * 36 / G))
        self.assertAlmostEqual(lengths[power.argmax()] / (2 * np.pi * 36 / G), 1, delta=0.03)
        outside = abs(y) > np.tan(np.radians(19.47)) * (15 - x) + 40
        self.assertLess(abs(height[outside]).max(), 0.02 * abs(height).max())
        self.assertGreater(height[row][abs(x[row] - 12) < 2].mean(), 0)
        self.assertEqual(abs(np.hstack([height[[0, -1]], height[:, [0, -1]].T])).max(), 0)

    def angle_of_highest(self, *arguments, **named):
        height, x, y = self.steady(*arguments, **named)
        ring = (abs(np.hypot(x, y) - 220) < 40) & (x < 0)
        angles = np.degrees(np.arctan2(abs(y), -x))[ring].astype(int)
        return np.argmax(np.bincount(angles, height[ring] ** 2)) + 0.5

    def test_the_wedge_narrows_at_speed_and_follows_the_depth(self):
        hull = "length = 15\nbeam = 2\ndraught = 0.8\nreach = 400"
        slow, fast = self.angle_of_highest(6, hull), self.angle_of_highest(16, hull)
        self.assertTrue(15 < slow < 19.5 and fast < 0.65 * slow, (slow, fast))
        height, x, y = self.steady(10, hull, "depth = 3")
        ring = (abs(np.hypot(x, y) - 200) < 20) & (abs(height) > 0.03 * abs(height[x < -150]).max())
        edge = np.degrees(np.arctan2(abs(y), 7.5 - x))[ring].max()
        self.assertAlmostEqual(edge, np.degrees(np.arcsin(np.sqrt(G * 3) / 10)), delta=3)

    def test_little_wraps_round_in_a_turn(self):
        small, x, y = self.wake(f"path = {{ {TURN} }}\nreach = 290")
        large, u, v = self.wake(f"path = {{ {TURN} }}\nreach = 600")
        column, row = np.argmin(abs(u[0] - x[0, 0])), np.argmin(abs(v[:, 0] - y[0, 0]))
        part = np.s_[row : row + len(small), column : column + len(small)]
        self.assertLess(abs(u[part] - x).max(), 1e-6)
        ahead = x > 40
        stray = abs(small - large[part] * (small != 0))[ahead].max() / abs(large).max()
        print("wraps round:", stray)
        self.assertLess(stray, 0.02)

    def test_a_frame_alone_has_the_same_bytes_and_velocity_is_the_change(self):
        ship, maps = f"path = {{ {TURN} }}\nreach = 100", "displacement,velocity,normal,foam"
        self.run_checked(
            ship, "-o", "all", "-f", "-40-41x9,42-44", "--maps", maps, "--threads", "1"
        )
        self.run_checked(ship, "-o", "one", "-f", "43", "--maps", maps)
        files = list((self.folder / "one").glob("*.0043.exr"))
        self.assertEqual(len(files), 9)
        for file in files:
            self.assertEqual(file.read_bytes(), (self.folder / "all" / file.name).read_bytes())
        before, after = (read(self.folder / f"all/displacement_ship1.00{f}.exr") for f in (42, 44))
        velocity = read(self.folder / "all/velocity_ship1.0043.exr")
        self.assertLess(((after - before) * 12 - velocity).std(), 0.05 * velocity.std())

    def test_several_workers_make_a_ship_alone(self):
        ship, frames = "reach = 50\npath = { 1 = [0, 0], 9 = [2, 0] }", ("-f", "1-40")
        self.run_checked(ship, "-o", "one", *frames, "--threads", "1")
        self.run_checked(ship.replace("[2, 0]", "[1, 0]"), "-o", "two", *frames, "--threads", "2")
        kept = self.folder / "two/displacement.0040.exr"
        modified = kept.stat().st_mtime_ns
        self.run_checked(
            ship, "-o", "two", *frames, "--threads", "2", "--overwrite", "--only", "ship1"
        )
        self.assertEqual(kept.stat().st_mtime_ns, modified)
        files = list((self.folder / "one").iterdir())
        self.assertEqual(len(files), 3 * 40 + 1)
        for file in files:
            self.assertTrue(
                file.read_bytes() == (self.folder / "two" / file.name).read_bytes(), file.name
            )

    def test_foam_follows_the_real_height_of_every_spectrum(self):
        (self.folder / "buoy.csv").write_text(
            "frequency_hz,density_m2_per_hz\n0.08,0.1\n0.1,4\n0.12,3\n0.14,1\n0.16,0.3\n0.2,0.1\n"
        )
        ship = "reach = 50\npath = { 1 = [0, 0], 25 = [4, 0] }"

        def measure_foam(*keys):
            flags = [f"--set={key}" for key in ("tile.size=900", "tile.resolution=128", *keys)]
            self.run_checked(ship, "-o", "o", "-f", "1", "--maps", "foam", "--overwrite", *flags)
            state = json.loads((self.folder / "o/ocean.json").read_text())["sea_state"]
            return read(self.folder / "o/foam_ship1.0001.exr").mean(), state

        for spectrum in ("phillips", "jonswap", "tma", "pierson-moskowitz", "measured"):
            with self.subTest(spectrum):
                file = ["sea.file=buoy.csv"] * (spectrum == "measured")
                actual, state = measure_foam("sea.height=auto", f"sea.spectrum={spectrum}", *file)
                expected, _ = measure_foam(
                    f"sea.height={state['significant_height']}",
                    f"sea.period={state['peak_period']}",
                )
                self.assertAlmostEqual(actual / expected, 1, delta=0.03)

    def test_at_rest_it_changes_nothing_and_cascades_are_the_same(self):
        self.assertEqual(abs(self.wake("path = [5, 5]")[0]).max(), 0)
        with_ship = (self.folder / "o/displacement.0000.exr").read_bytes()
        self.run_checked("", "--set", "ship=auto", "-o", "none", "-f", "0")
        self.assertEqual((self.folder / "none/displacement.0000.exr").read_bytes(), with_ship)

    def test_faults_name_the_line_and_the_cure(self):
        run = "path = { 1 = [0, 0], 25 = [5, 0] }"
        for ship, flags, status, words in (
            ("path = { 1 = [0, 0], 2 = [90, 0] }", (), 2, "s.toml:8: ship.1.path reaches"),
            ("path = { 1 = [0, 0], 9 = [1, 0], 10 = [2, 0], 18 = [3, 0] }", (), 0, "jumps"),
            ("path = { 1 = 4 }", (), 2, "[U, V]"),
            ("draft = 6", ("--set", "sea.depth=5"), 2, "s.toml:8: ship.1 draws 6 m"),
            (run, ("--set", "time.loop_frames=9"), 2, "a loop cannot have a ship"),
            (run, ("--set", "time.speed=0"), 2, "while time.speed is 0"),
        ):
            with self.subTest(ship):
                done = self.run_on(ship, *flags, command=["info"])
                self.assertEqual(done.returncode, status)
                self.assertIn(words, done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
