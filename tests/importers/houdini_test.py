"""The Houdini importer, against the stand-in in hou.py."""

import importlib
import json
import sys
import tempfile
import unittest
from pathlib import Path

import hou
import numpy as np
from baked import bake, probe, truth, with_hump

sys.path.insert(0, "scripts/houdini")
importer = importlib.import_module("import_ocean")


def y_up(vectors):
    return vectors[:, [0, 2, 1]] * (1, 1, -1)


class Import(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.folder / "$HOME `date` %s"
        hou.state.fault = ""
        hou.objects.children.clear()

    def cook(self, sea, frame, baked_frame, keys=(), sizes=(200,)):
        """The geometry, and a function that gives each cascade's true map at its points."""
        hou.state.frame = frame
        geometry = sea.shown.geometry()
        rest = geometry.points("rest")

        def true(name):
            x, y = rest[:, 0], -rest[:, 2]
            return truth(self.folder / "truth", keys, list(sizes), baked_frame, x, y, name)

        moved = geometry.points("P") - rest
        self.assertGreater(np.abs(moved).max(), 0.1)
        self.assertLess(np.abs(moved - y_up(sum(true("displacement")))).max(), 1e-3)
        return geometry, true

    def test_points_normals_velocity_and_foam_of_looping_cascades(self):
        keys, sizes = ("time.loop_frames=3", "foam.coverage=0.3"), [300, 131]
        maps = "displacement,normal,velocity,foam"
        bake(
            self.out,
            *keys,
            f"tile.size={sizes}",
            "output.units=cm",
            "output.axes=z-up-left",
            maps=maps,
        )
        sea, warnings = importer.import_ocean(str(self.out))
        self.assertEqual(warnings, [])
        sea.parms["time_offset"] = -20
        geometry, true = self.cook(sea, 10, 2, keys, sizes)

        velocity = y_up(sum(true("velocity")))
        self.assertLess(
            np.abs(geometry.points("v") - velocity).max(), 1e-3 * np.abs(velocity).max()
        )
        (foam,) = true("foam")
        self.assertLess(np.abs(geometry.points("foam") - foam).max(), 1e-3)
        normal = sum(n / n[:, 2:] for n in true("normal")) - (0, 0, 1)
        normal /= np.linalg.norm(normal, axis=1, keepdims=True)
        self.assertLess(np.abs(geometry.points("N") - y_up(normal)).max(), 1e-3)

    def test_between_frames_with_variation_and_keys_it_is_the_probed_surface(self):
        keys = ("tile.size=[300,131]", "tile.variation=1", "time.speed=4", "foam.coverage=0.3")
        bake(
            self.out,
            *keys,
            "sea.wind_speed={1=4,3=14}",
            "sea.period=6",
            maps="displacement,whitecaps",
        )
        bake(
            self.folder / "twice",
            *keys,
            "sea.wind_speed={2=4,6=14}",
            "sea.period=6",
            "time.fps=48",
            frames="3",
        )
        sea, _ = importer.import_ocean(str(self.out))
        sea.parms["time_offset"], hou.state.frame = 0.25, 1.25
        geometry = sea.shown.geometry()
        x, height, z = geometry.points("P").T
        wanted = probe(self.folder / "twice" / "ocean.json", 3, zip(x, -z))[:, 3]
        self.assertLess(np.abs(height - wanted).max(), 0.02)
        self.assertAlmostEqual(geometry.points("foam").mean(), 0.3, delta=0.1)
        keyed = json.loads((self.out / "ocean.json").read_text())["sea_state"]["keys"]
        first, last = (key["roughness"] for key in keyed)
        self.assertAlmostEqual(geometry.points("roughness")[0, 0], first + (last - first) * 5 / 32)

    def test_a_layer_of_a_kind_that_it_does_not_know(self):
        with with_hump():
            bake(self.out, "tile.size=[300,131]", maps="displacement,foam")
            sea, _ = importer.import_ocean(str(self.out))
            hou.state.frame = 3
            geometry = sea.shown.geometry()
            x, height, z = geometry.points("P").T
            wanted = probe(self.out / "ocean.json", 3, zip(x, -z))[:, 3]
        self.assertGreater(height.max(), 2.5)
        self.assertLess(np.abs(height - wanted).max(), 0.004)
        self.assertGreater(geometry.points("foam").max(), 0.4)

    def test_gaps_hold_with_a_warning_and_a_lost_frame_is_an_error(self):
        bake(self.out, frames="-2-0,4")
        sea, warnings = importer.import_ocean(str(self.out))
        self.assertIn("Frames 1-3 are missing", warnings[0])
        for frame, shown in ((-9, -2), (-1, -1), (3.5, 0), (40, 4)):
            self.cook(sea, frame, shown)
        (self.out / "displacement.0004.exr").unlink()
        self.assertIsNone(sea.shown.geometry())
        self.assertIn("0004.exr is missing", sea.shown.errors()[0])

    def test_a_houdini_that_calls_raw_data_linear_reads_it(self):
        bake(self.out, frames="-2-0,4")
        hou.state.fault = "linear"
        sea, _ = importer.import_ocean(str(self.out))
        self.cook(sea, 0, 0)

    def test_a_flipped_or_colour_managed_read_is_an_error(self):
        bake(self.out, frames="-2-0,4")
        for hou.state.fault in ("flip", "gamut"):
            with self.assertRaisesRegex(importer.BakeError, "flipped or colour-managed"):
                importer.import_ocean(str(self.out))
            self.assertEqual(hou.objects.children, [])


if __name__ == "__main__":
    unittest.main()
