"""Regular waves and shores, against linear wave theory."""

import re
import unittest

import numpy as np
from shore_case import SWELL, Case, wavenumber


def group_speed(omega, depth):
    k = wavenumber(omega, depth)
    return omega / k * (0.5 + k * depth / np.sinh(2 * k * depth))


def fresnel(limit):
    """Sommerfeld's weight of a wave, from 0 deep in its shadow to 1 far outside."""
    t = np.linspace(0, 1, 4001)[:, None] * limit
    return 0.5 + (1 - 1j) / 2 * np.exp(0.5j * np.pi * t**2).mean(axis=0) * limit


class Waves(Case):
    def test_a_regular_wave_is_a_cosine_whichever_way_it_goes(self):
        points = np.array([(0, 0), (37, 0), (-20, 61)])
        for cycles in ((3, 1), (-2, 3), (0, 2), (0, -3)):
            found, _ = self.steady("", cycles, 50, points)
            wanted = np.exp(2j * np.pi * points @ cycles / 2000)
            self.assertLess(abs(found - wanted).max(), 0.01)

    def test_one_that_does_not_fit_is_given_a_tile_that_does(self):
        wave = "[[wave]]\nperiod = 22\ndirection = 10"
        size = self.run_checked(wave, "info").split("A tile.size of ")[1].split()[0]
        self.assertNotIn("Warning", self.run_checked(wave, "info", f"--set=tile.size={size}"))

    def test_one_that_fits_no_tile_is_given_a_period_that_does(self):
        wave = "[[wave]]\nperiod = 600\ndirection = 10"
        output = self.run_checked(wave, "info")
        self.assertNotIn("A tile.size of", output)
        flags = [
            f"--set={key}={value}"
            for key, value in re.findall(r"(wave\.1\.\w+) to ([\d.]*\d)", output)
        ]
        self.assertEqual(len(flags), 2)
        self.assertNotIn("Warning", self.run_checked(wave, "info", *flags))


class Shores(Case):
    def test_an_even_bed_changes_nothing(self):
        points = np.random.default_rng(1).uniform(-450, 450, (200, 2))
        sea = SWELL + "[[swell]]\nperiod = 14\ndirection = 70\n"
        change = self.heights(sea + self.bed(lambda u, v: -12), points, "1,50") - self.heights(
            sea, points, "1,50"
        )
        print("an even bed, of Hs:", change.std() / 5**0.5)
        self.assertLess(change.std(), 1e-4 * 5**0.5)

    def test_a_plane_beach_shoals_and_refracts(self):
        bed = self.bed(lambda u, v: np.maximum((u - 250) / 40, -12), side=1800, cell=5)
        points = np.array(
            [(u + du, 150 + dv) for u in (-100, 30, 130) for du, dv in ((0, 0), (4, 0), (0, 4))]
        )
        found, omega = self.steady(bed, (18, 7), 12, points)
        found, depth = found.reshape(3, 3), (250 - points[::3, 0]) / 40
        first = np.arctan2(7, 18)
        angle = np.arcsin(np.sin(first) * wavenumber(omega, 12) / wavenumber(omega, depth))
        height = np.sqrt(
            group_speed(omega, 12) * np.cos(first) / group_speed(omega, depth) / np.cos(angle)
        )
        turns = np.angle(found[:, 1:] / found[:, :1])
        misses = np.degrees(np.arctan2(turns[:, 1], turns[:, 0]) - angle)
        print("heights over theory:", abs(found[:, 0]) / height, "degrees off Snell's law:", misses)
        self.assertLess(abs(abs(found[:, 0]) / height - 1).max(), 0.02)
        self.assertLess(abs(misses).max(), 1)

    def test_a_breakwater_has_sommerfelds_shadow(self):
        bed = self.bed(lambda u, v: np.where((abs(u) < 3) & (v < 0), 3, -10), side=2100)
        angle, radius = np.radians([-70, -40, -15, 0, 15, 40] * 2), np.repeat([110, 220], 6)
        points = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        found, _ = self.steady(bed, (22, 0), 10, points)
        kr = 2 * np.pi * 22 / 2000 * radius
        wanted = sum(
            fresnel(2 * np.sqrt(kr / np.pi) * np.sin(a / 2)) * np.exp(1j * kr * np.cos(a))
            for a in (angle, -np.pi - angle)
        )
        print("off Sommerfeld's:", abs(abs(found) - abs(wanted)).max())
        self.assertLess(abs(abs(found) - abs(wanted)).max(), 0.11)

    def test_waves_focus_behind_a_shoal(self):
        bed = self.bed(lambda u, v: -12 + 8 * np.exp(-((u + 120) ** 2 + v**2) / 70**2))
        found, _ = self.steady(bed, (22, 0), 12, [(20, 0), (20, 70)])
        self.assertTrue(abs(found[0]) > 1.5 and abs(found[1]) < 0.8, abs(found))

    def test_the_depth_limits_surf_a_bar_takes_height_for_good_and_a_hollow_is_dry(self):
        def ground(u, v):
            barred = np.where(
                u < 60, np.maximum((u - 100) / 40, -12), np.maximum(-1 - (u - 60) / 15, -4)
            )
            beach = np.where(v > 0, np.maximum((u - 150) / 40, -12), barred)
            return np.where(u > 200, np.where(np.hypot(u - 300, v) < 40, -2, 2), beach)

        points = [(50, 200), (70, 200), (90, 200), (130, -200), (300, 0)]
        found = self.heights(SWELL + self.bed(ground, 800, 4), points, "1-200x7")
        shares = 4 * found[:, :3].std(axis=0) / (2.5, 2, 1.5)
        print("Hs over the depth:", shares)
        self.assertTrue(((shares > 0.4) & (shares < 0.85)).all())
        self.assertLess(4 * found[:, 3].std(), 1.2)
        self.assertLess(found[:, 4].max(), -2)

    def test_a_harbour_in_a_gale_is_calmer_and_smoother_than_the_sea(self):
        def ground(u, v):
            mole = np.hypot(u, np.maximum(v - 40, 0))
            return np.clip(np.maximum(8 - 0.7 * mole, 0.6 * (u - 150)), -9, 4)

        sea = "depth = 9\n[[swell]]\nheight = 4\nperiod = 9\nspread = 20\n"
        points = [(u, v) for v in (-40, -80, -120) for u in range(30, 120, 2)]
        found = self.heights(sea + self.bed(ground, 500, 2), points, "1-60x7").reshape(-1, 3, 45)
        print("Hs in a harbour:", 4 * found.std(), "steepest:", abs(np.diff(found)).max() / 2)
        self.assertLess(4 * found.std(), 2)
        self.assertLess(abs(np.diff(found)).max() / 2, 0.3)

    def test_a_hero_and_a_keyed_sea_reach_the_beach(self):
        bed = self.bed(lambda u, v: np.maximum((u - 250) / 30, -12))
        sea = "depth = 12\n[[swell]]\nperiod = 10\nspread = 10\nheight = "
        keyed = self.heights(sea + "{ 60 = 0.2, 70 = 0.8 }" + bed, [(150, 0)], "1-130")
        self.assertTrue(2.5 < keyed[70:].std() / keyed[:60].std() < 6)
        hero = "0.4\n[[hero]]\nframe = 30\nposition = [-120, 0]\ncrest = 0.9"
        plain, raised = (self.heights(sea + s + bed, [(60, 0)], "40-65") for s in ("0.4", hero))
        self.assertGreater(raised.max(), 1.5 * plain.max())

    def test_a_frame_alone_has_the_same_bytes_and_a_loop_loops(self):
        sea = SWELL + self.bed(lambda u, v: np.maximum(u / 20 - 3, -12), 200)
        flags = (
            "--set",
            "time.loop_frames=40",
            "--maps",
            "displacement,foam,spray",
            "--set",
            "output.type=half",
        )
        for folder, frames in (("all", "1-3"), ("one", "3,43")):
            self.assertEqual(self.run_on(sea, "-o", folder, "-f", frames, *flags).returncode, 0)
        for name in (
            "displacement_shore",
            "foam_shore",
            "spray_shore",
            "traces_shore",
            "shelter_shore",
        ):
            alone, looped = (
                (self.folder / f"one/{name}.{f:04d}.exr").read_bytes() for f in (3, 43)
            )
            self.assertEqual(alone, (self.folder / f"all/{name}.0003.exr").read_bytes())
            self.assertEqual(alone.split(b"crc32:")[1][:8], looped.split(b"crc32:")[1][:8])


if __name__ == "__main__":
    unittest.main()
