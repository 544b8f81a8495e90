"""Shores under every kind of sea: lakes, keyframes, cascades, spectra and heroes."""

import json
import re
import sys
import unittest

import numpy as np
from shore_case import SWELL, Case

sys.path.insert(0, "tests/importers")
from baked import read  # noqa: E402

SURF_POINTS = [(u, v) for u in (110, 125, 140) for v in range(-150, 151, 25)]


def make_beach(u, _v):
    return np.maximum((u - 180) / 35, -12)


class Lakes(Case):
    def test_a_lake_has_the_sea_of_the_preset(self):
        sea = "[[swell]]\nheight = 0.5\nperiod = 5\n"
        lake = self.bed(lambda u, v: np.clip(np.hypot(u, v) / 3 - 25, -20, 5), 200, 4)
        points = [(0, 0), (-10, 5), (8, -8)]
        actual, expected = (self.heights(sea + bed, points, "1-16x3") for bed in (lake, ""))
        self.assertGreater(expected.std(), 0.08)
        self.assertLess(abs(actual - expected).max(), 0.02)
        self.assertNotIn("cut off", self.run_checked(sea + lake, "info"))

    def test_a_lagoon_stays_dry_with_a_warning_until_it_has_a_channel(self):
        def make_lagoon(channel_width):
            def get_height(u, v):
                is_water = (
                    (u < 0)
                    | (np.hypot(u - 150, v) < 60)
                    | ((abs(v) < channel_width / 2) & (u < 150))
                )
                return np.where(is_water, -5, 3)

            return SWELL + self.bed(get_height, 600, 2)

        output = self.run_checked(make_lagoon(0), "info")
        self.assertIn("cut off from the sea", output)
        self.assertLess(self.heights(make_lagoon(0), [(150, 0)], "1")[0, 0], -5)
        opened = make_lagoon(float(re.search(r"at least ([\d.]+) m", output)[1]))
        self.assertNotIn("cut off", self.run_checked(opened, "info"))
        self.assertLess(abs(self.heights(opened, [(150, 0)], "1")[0, 0]), 0.5)


class Keyframes(Case):
    def test_the_lee_of_an_island_follows_a_swell_with_many_keys(self):
        island = self.bed(lambda u, v: np.clip(25 - np.hypot(u, v) / 4, -12, 5))
        sea = "depth = 12\n[[swell]]\nheight = 1\nperiod = 8\ndirection = "
        keys = "{ 1 = 0, 100 = 1, 200 = 0, 300 = 1, 400 = 0, 500 = 1, 600 = 0, 900 = 90 }"
        for direction, frames in ((90, "900-930x10"), (45, "748-752x2")):
            angles = np.radians(direction + np.arange(-20, 21, 5))
            lee = [(r * np.cos(a), r * np.sin(a)) for r in (125, 145, 165) for a in angles]
            keyed, steady = (
                self.heights(f"{sea}{value}{island}", lee, frames) for value in (keys, direction)
            )
            print("lee at", direction, "degrees, keyed over steady:", keyed.std() / steady.std())
            self.assertAlmostEqual(keyed.std() / steady.std(), 1, delta=0.25)


class Spectra(Case):
    base = ""

    def format_sea(self, tile, sea):
        return f"tile = {{ {tile} }}\ntime.fps = 1\n[sea]\ndepth = 12\n{sea}\n"

    def measure_surf_foam(self, preset):
        self.run_checked(preset, "-o", "o", "-f", "1", "--maps", "displacement,foam", "--overwrite")
        small = self.folder / "small.exr"
        self.resize_image(self.folder / "o/foam_shore.0001.exr", small)
        return read(small).mean()

    def test_surf_follows_the_real_height_of_every_spectrum(self):
        (self.folder / "buoy.csv").write_text(
            "frequency_hz,density_m2_per_hz\n"
            + "".join(
                f"{f:.3f},{4.5 * np.exp(-(((f - 0.125) / 0.025) ** 2)):.5f}\n"
                for f in np.arange(0.05, 0.3, 0.005)
            )
        )
        tile, beach = "size = 900, resolution = 256", self.bed(make_beach, 500, 5)
        for spectrum in ("phillips", "jonswap", "tma", "pierson-moskowitz", "measured"):
            with self.subTest(spectrum):
                sea = f'spectrum = "{spectrum}"\n' + 'file = "buoy.csv"' * (spectrum == "measured")
                preset = self.format_sea(tile, sea) + beach
                report = json.loads(self.run_on(preset, "info", "--json").stdout)
                height, period = (
                    report["sea_state"][key] for key in ("baked_height", "peak_period")
                )
                stated = f'spectrum = "jonswap"\nheight = {height}\nperiod = {period}'
                stated = self.format_sea(tile, stated) + beach
                ratio = self.measure_surf_foam(preset) / self.measure_surf_foam(stated)
                print(spectrum, "foam over that of a stated height:", ratio)
                self.assertAlmostEqual(ratio, 1, delta=0.3)
                self.assertLess(report["layers"][0]["displacement_bound"], 8 * height)

    def test_surf_is_the_same_wherever_the_cascades_put_the_peak(self):
        sea, beach = 'spectrum = "jonswap"\nheight = 1.5\nperiod = 7', self.bed(make_beach, 500, 5)
        heights, foam = [], []
        for tile in (
            "size = 900, resolution = 256",
            "size = [4000, 900], resolution = 256",
            "size = 12000, resolution = 1024",
        ):
            preset = self.format_sea(tile, sea) + beach
            heights.append(self.heights(preset, SURF_POINTS, "1-40x13").std())
            foam.append(self.measure_surf_foam(preset))
        print("surf heights:", heights, "foam:", foam)
        np.testing.assert_allclose(heights[1:], heights[0], rtol=0.2)
        np.testing.assert_allclose(foam[1:], foam[0], rtol=0.35)

    def test_the_height_map_of_a_layer_is_its_vertical_displacement(self):
        preset = self.format_sea("size = 900, resolution = 64", "height = 1.5") + self.bed(
            make_beach, 500, 5
        )
        preset += "[[ship]]\nreach = 50\npath = { 0 = [0, 0], 1 = [6, 0] }"
        self.run_checked(preset, "-o", "o", "-f", "1", "--maps", "height,displacement")
        for layer in ("shore", "ship1"):
            for name in ("height", "displacement"):
                self.resize_image(
                    self.folder / f"o/{name}_{layer}.0001.exr", self.folder / f"{name}.exr"
                )
            height, displacement = (
                read(self.folder / f"{name}.exr") for name in ("height", "displacement")
            )
            self.assertGreater(abs(height).max(), 0.1)
            np.testing.assert_allclose(height[:, :, 0], displacement[:, :, 1], atol=1e-5)


class Heroes(Case):
    def test_a_hero_that_cannot_arrive_says_why_and_where_it_can(self):
        sea = (
            "depth = 12\n[[swell]]\nheight = 1.7\nperiod = 10\n[[hero]]\nframe = 30\ncrest = 2.5\n"
        )
        beach = self.bed(make_beach, 700, 5)
        for u, reason in ((250, "on land"), (100, "breaks in the 2.3 m"), (-30, "breaks")):
            output = self.run_checked(f"{sea}position = [{u}, 0]{beach}", "info")
            self.assertIn(reason, output)
        position = re.search(r"Set hero.1.position to (\[.*?\])", output)[1]
        moved = f"{sea}position = {position}{beach}"
        self.assertNotIn("does not have its crest", self.run_checked(moved, "info"))
        self.assertAlmostEqual(
            self.heights(moved, [json.loads(position)], "30")[0, 0], 2.5, delta=0.25
        )


if __name__ == "__main__":
    unittest.main()
