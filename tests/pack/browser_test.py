"""The three.js example on a pack of game-loop, in a real headless Chromium."""

import base64
import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np

sys.path.insert(0, "tests/importers")
from baked import probe, read  # noqa: E402
from chromium import EXAMPLE, BrowserCase  # noqa: E402


class Browser(BrowserCase):
    scripts = Path("tests/pack")

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for arguments in (["game-loop", "-q", "-o", "bake"], ["pack", "bake", "-o", "pack"]):
            subprocess.run([os.environ["OCEAN_BAKE"], *arguments], cwd=cls.site, check=True)
        for name in ("measure", "picture"):
            page = (EXAMPLE / "index.html").read_text().replace("main.js", f"{name}.js")
            (cls.site / f"{name}.html").write_text(page)

    def test_the_pack_is_small(self):
        index = json.loads((self.site / "pack/pack.json").read_text())
        self.assertLess(sum(file.stat().st_size for file in (self.site / "pack").iterdir()), 20e6)
        self.assertLess(
            sum(4 * entry["side"] ** 2 for entry in index["atlases"] + index["stills"]), 64e6
        )

    def test_the_drawn_surface_and_the_height_function_are_the_baked_sea(self):
        # On packed frames, between them, and either side of the loop's end. The view spans the
        # tile's edges, and reaches into where the variation bends it.
        frames = [1, 3, 4, 148, 298, 300, 301, 302]
        asked = {"times": [(frame - 1) / 30 for frame in frames], "side": 48, "reach": 55}
        (self.site / "asked.json").write_text(json.dumps(asked))
        result = self.run_page("measure.html")
        self.assertNotIn("error", result)
        print(f"loaded in {result['seconds']:.2f} s")
        heights = []
        for frame, points in zip(frames, np.array(result["points"])):
            self.assertGreater(np.ptp(points[:, 0]), 100)
            errors = (
                points[:, 2:] - probe(self.site / "bake/ocean.json", frame, points[:, :2])[:, 3:4]
            ) / 0.9
            rms = np.sqrt((errors**2).mean(axis=0))
            print(f"frame {frame}: drawn {rms[0]:.2%}, function {rms[1]:.2%} of Hs")
            self.assertLess(rms.max(), 0.03)
            at_seams = np.abs(points[:, :2]).min(axis=1) < 1.2
            self.assertLess(np.sqrt((errors[at_seams] ** 2).mean()), 0.03)
            heights.append(points[:, 2])
        last, wrap, first = (np.std(heights[b] - heights[a]) for a, b in ((1, 2), (5, 6), (6, 7)))
        self.assertLess(wrap, 1.2 * (last + first) / 2)

    def test_the_example_shows_a_box_on_blue_water_under_a_sky(self):
        picture = Path(os.environ.get("SCREENSHOT", self.site / "picture.png"))
        picture.write_bytes(base64.b64decode(self.run_page("picture.html?time=2.5").split(",")[1]))
        small = self.site / "small.exr"
        subprocess.run(
            ["oiiotool", picture, "--resize", "64x64", "-d", "float", "-o", small], check=True
        )
        pixels = read(small)
        self.assertGreater(pixels[:4, :, 2].mean(), 1.5 * pixels[36:44, :, 2].mean())
        self.assertGreater(pixels[36:44, :, 2].mean(), 1.5 * pixels[36:44, :, 0].mean())
        self.assertGreater((pixels[:, :, 0] - pixels[:, :, 2]).max(), 0.3)


if __name__ == "__main__":
    unittest.main()
