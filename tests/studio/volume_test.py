"""The water below the surface, from `probe` and `volume`, against Airy's theory."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import pyopenvdb as vdb

G, WEIGHT, AMPLITUDE, K = 9.81, 1025 * 9.81, 0.05, 2 * np.pi / 40
WAY = np.array([0.6, 0.8])
TANK = ("--box", "-3,1,-6,7,9,2", "--voxel", "0.25")


def omega(depth):
    return np.sqrt(G * K * np.tanh(K * depth))


def airy(points, depth, seconds):
    """The velocity along U, along V and up, and the pressure beyond still water's."""
    phase, over = K * points[:, :2] @ WAY - omega(depth) * seconds, K * (points[:, 2] + depth)
    speed = AMPLITUDE * omega(depth) / np.sinh(K * depth)
    along = np.cosh(over) * np.cos(phase)
    head = AMPLITUDE * along / np.cosh(K * depth)
    return np.column_stack(
        [*(speed * along * WAY[:, None]), speed * np.sinh(over) * np.sin(phase), WEIGHT * head]
    )


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def wave(self, depth=500, keys=""):
        (self.folder / "wave.toml").write_text(
            f"tile = {{ size = 200, resolution = 512 }}\nsea = {{ spectrum = 'none'{keys}"
            f"{f', depth = {depth}' if depth < 500 else ''} }}\n"
            f"[[wave]]\nheight = {2 * AMPLITUDE}\nperiod = {2 * np.pi / omega(depth)}\n"
            f"direction = {np.degrees(np.arctan2(4, 3))}"
        )
        return "wave.toml"

    def call(self, *arguments, status=0):
        command = [os.environ["OCEAN_BAKE"], *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def probe(self, points, *arguments):
        places = (f"--at={','.join(map(str, point))}" for point in points)
        text = self.call("probe", *arguments, *places)
        return np.loadtxt(text.splitlines(), delimiter=",", skiprows=1, ndmin=2)

    def grids(self, name, low, shape):
        surface, velocity = (vdb.read(str(self.folder / name), g) for g in ("surface", "vel"))
        self.assertEqual(surface.gridClass, vdb.GridClass.LEVEL_SET)
        arrays = np.zeros(shape, np.float32), np.zeros((*shape, 3), np.float32)
        for grid, array in zip((surface, velocity), arrays):
            grid.copyToArray(array, low)
        return surface.transform.voxelSize()[0], *arrays


class Probe(Case):
    def test_a_gentle_wave_is_airys_at_any_depth_and_choppiness(self):
        for depth, keys in ((500, ""), (12, ""), (4, ", choppiness = 0")):
            for z in np.array([-0.05, -0.4, -0.95]) * min(depth, 20):
                points = np.array([(u, 3, z) for u in range(0, 66, 3)])
                rows = self.probe(points, self.wave(depth, keys), "-f", "30")
                wanted = airy(points, depth, 30 / 24)
                misses = abs(rows[:, 5:] + (0, 0, 0, WEIGHT * z) - wanted).max(axis=0)
                print(depth, z, "off Airy's:", misses / abs(wanted).max(axis=0))
                self.assertTrue((misses < 0.03 * abs(wanted).max(axis=0)).all())

    def test_the_water_ends_at_the_surface_of_a_keyed_sea_with_a_hero_and_at_the_bed(self):
        sea = "rogue-wave", "-r", "256", "-f", "96", "--set", "sea.choppiness={1=0.5,90=1}"
        top = self.probe([(u, 0) for u in range(-40, 41, 8)], *sea)
        places = [(u, v, h + step) for step in (-0.01, 0.01) for _, u, v, h, *_ in top]
        under, over = self.probe(places, *sea).reshape(2, len(top), -1)
        self.assertTrue(under[:, 4].all() and not over[:, 4:].any())
        self.assertLess(abs(under[:, 5:8] - top[:, 7:]).max(), 0.05)
        self.assertLess(abs(under[:, 8] / WEIGHT - 0.01).max(), 0.01)
        rows = self.probe([(0, 0, -11.9), (0, 0, -12.1)], self.wave(12), "-f", "1")
        self.assertEqual(list(rows[:, 4]), [1, 0])

    def test_a_place_does_not_depend_on_the_others_and_the_deep_is_still(self):
        places = [(5, 5, -3), (0, 0, -0.9), (9, 9, -5000)]
        rows = self.probe(places, "breeze", "-r", "64", "-f", "3")
        self.assertEqual(list(rows[0]), list(self.probe(places[:1], "breeze", "-r64", "-f3")[0]))
        self.assertLess(abs(rows[2, 5:] / (1, 1, 1, 5000 * WEIGHT) - (0, 0, 0, 1)).max(), 1e-4)

    def test_a_calm_frame_of_a_keyed_sea_has_the_water_of_that_steady_sea(self):
        sea = "breeze", "-r128", "--set=tile.size=[800,60,6]", "-f1"
        keyed, steady = (
            self.probe([(0, 0, -0.2)], *sea, f"--set=sea.height={h}", f"--set=sea.period={t}")
            for h, t in (("{1=0.05,100=6}", "{1=1.2,100=14}"), (0.05, 1.2))
        )
        np.testing.assert_allclose(keyed, steady, rtol=1e-3)

    def test_refusals(self):
        self.assertIn("both", self.call("probe", "breeze", "--at=0,0", "--at=0,0,1", status=2))
        self.assertIn("shore reaches", self.call("probe", "bay", "--at=0,0,-1", status=2))


class Volume(Case):
    def test_a_wave_has_its_velocity_and_no_divergence(self):
        self.call("volume", self.wave(12), *TANK, "-f30", "-o", "t.vdb", "--set=output.axes=z-up")
        voxel, distance, velocity = self.grids("t.vdb", (-12, 4, -24), (41, 33, 33))
        points = (np.argwhere(distance < 0) + (-12, 4, -24)) * voxel
        wanted = airy(points, 12, 30 / 24)[:, :3]
        self.assertLess(abs(velocity[distance < 0] - wanted).max(), 0.03 * abs(wanted).max())
        self.assertGreater(len(points), 41 * 33 * 23)
        self.assertTrue(velocity[:, :, :27].any(axis=3).all() and not velocity[:, :, 28:].any())
        parts = np.array([np.gradient(velocity[:, :, :23, i], voxel, axis=i) for i in range(3)])
        parts = parts[:, 1:-1, 1:-1, 1:-1]
        share = np.sqrt((parts.sum(axis=0) ** 2).mean() / (parts**2).sum(axis=0).mean())
        print("the divergence, over the gradients:", share)
        self.assertLess(share, 0.05)

    def test_the_surface_is_probes_in_any_axes_and_units(self):
        sea = "trade-wind", "-r", "256", "-f", "7"
        self.call("volume", *sea, *TANK, "-o", "t.vdb", "--set", "output.units=cm")
        voxel, distance, velocity = self.grids("t.vdb", (-12, -24, -36), (41, 33, 33))
        self.assertEqual(voxel, 25)
        columns = [(i, k) for i in range(0, 41, 5) for k in range(0, 33, 4)]
        places = [((i - 12) / 4, (36 - k) / 4) for i, k in columns]
        zeros = [np.interp(0, distance[i, :, k], np.arange(-24, 9) / 4) for i, k in columns]
        miss = abs(zeros - self.probe(places, *sea)[:, 3]).max()
        print("the level set's miss, in voxels:", miss * 4)
        self.assertLess(miss, 0.125)
        u, v, up = 100 * self.probe([(*places[0], -3)], *sea)[0, 5:8]
        self.assertLess(abs(velocity[0, 12, 0] - (u, up, -v)).max(), 0.01)

    def test_the_water_ends_at_the_bed(self):
        self.call("volume", self.wave(4), *TANK, "-f1", "-o", "t.vdb", "--set=output.axes=z-up")
        column = self.grids("t.vdb", (0, 8, -24), (1, 1, 33))[1].ravel()
        self.assertEqual(list(np.sign(column[[0, 7, 9, 22, 26]])), [1, 1, -1, -1, 1])

    def test_the_level_set_is_closed(self):
        self.call("volume", self.wave(), *TANK, "-f1", "-o", "t.vdb", "--set=output.axes=z-up")
        surface = vdb.read(str(self.folder / "t.vdb"), "surface")
        points, quads = surface.convertToQuads()
        edges = np.sort(np.stack([quads, np.roll(quads, 1, axis=1)], axis=2).reshape(-1, 2))
        self.assertEqual(set(np.unique(edges, axis=0, return_counts=True)[1]), {2})
        rebuilt = vdb.FloatGrid.createLevelSetFromPolygons(
            points, quads=quads, transform=surface.transform
        )
        self.assertAlmostEqual(
            rebuilt.activeVoxelCount() / surface.activeVoxelCount(), 1, delta=0.1
        )
        # A flood fill takes signs from the narrow band, and would drain an open tank.
        surface.signedFloodFill()
        values = surface.getConstAccessor()
        self.assertEqual(
            [np.sign(values.getValue(v)) for v in ((8, 20, -12), (8, 20, -40), (60, 20, -12))],
            [-1, 1, 1],
        )

    def test_verify_finds_missing_damaged_and_foreign_frames(self):
        tank = "volume", "breeze", "-r", "32", *TANK, "-o", "tank/t-##.vdb"
        self.call(*tank, "-f", "1-13x2")
        for target in ("tank", "tank/t-##.vdb"):
            self.assertEqual(json.loads(self.call("verify", target, "--json"))["frames"], "1-13x2")
        (self.folder / "tank/t-03.vdb").unlink()
        damaged = bytearray((self.folder / "tank/t-05.vdb").read_bytes())
        damaged[len(damaged) // 2] ^= 1
        (self.folder / "tank/t-05.vdb").write_bytes(damaged)
        self.call(*tank, "-f", "9", "--overwrite", "--set", "seed=2")
        command = [os.environ["OCEAN_BAKE"], "verify", "tank", "--json"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True)
        report = json.loads(result.stdout)
        self.assertEqual(
            [result.returncode, report["missing"], report["damaged"], report["foreign"]],
            [1, "3", "5", "9"],
        )
        self.call(*tank, "--overwrite", "-f", report["rebake"])
        self.call("verify", "tank")
        self.call("verify", "tank", "-f", "1-15x2", status=1)

    def test_it_splits_resumes_and_keeps_what_is_not_its_own(self):
        sea = "volume", "breeze", "-r", "32", *TANK, "-f", "1-4"
        self.call(*sea, "-o", "whole/t.##.vdb")
        for chunk in ("2/2", "1/2"):
            self.call(*sea, "-o", "split/t.##.vdb", "--chunk", chunk, "--threads", "1")
        cut = self.folder / "split/t.03.vdb"
        for kept in (0, 40, 200, 9000):
            cut.write_bytes(cut.read_bytes()[:kept])
            self.assertIn("kept 3 files", self.call(*sea, "-o", "split/t.##.vdb"))
        for file in (self.folder / "whole").iterdir():
            self.assertEqual(file.read_bytes(), (self.folder / "split" / file.name).read_bytes())

        more = *sea[:-1], "5", "-o", "whole/t.##.vdb"
        for key in ("seed=2", "tile.variation=0.3", "output.axes=z-up"):
            self.assertIn(key.split("=")[0], self.call(*more, "--set", key, status=2))
        vdb.write(str(self.folder / "whole/t.05.vdb"), vdb.FloatGrid())
        self.assertIn("not a file that ocean-bake made", self.call(*more, status=2))
        self.call(*more, "--overwrite")

    def test_refusals(self):
        for words, status, flags in (
            ("of memory", 2, "breeze --box 0,0,-900,9000,9000,0 --voxel 0.1"),
            ("no space", 4, "breeze --box 0,0,-20,50,50,0 --voxel 0.25 -f 1-1000000"),
            ("is flat", 2, "breeze --box 0,0,0,9,9,0 --voxel 1"),
            ("shore reaches", 2, "bay --box 0,0,-1,9,9,1 --voxel 1"),
            ("end in .vdb", 2, "breeze --box 0,0,-1,9,9,1 --voxel 1 -o out"),
        ):
            self.assertIn(words, self.call("volume", *flags.split(), status=status))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_no_other_command_loads_the_library(self):
        linked = subprocess.check_output(["ldd", os.environ["OCEAN_BAKE"]], text=True)
        self.assertNotIn("openvdb", linked)


if __name__ == "__main__":
    unittest.main()
