"""The one source of the surface, worked out with NumPy on a bake's files."""

import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from baked import bake, probe, sample

sys.path.insert(0, "scripts/houdini")
from ocean_model import arithmetic, language, manifest, outputs, specialising  # noqa: E402


def evaluate(folder, frame, names, rest):
    found = manifest.load_bake(folder)

    def value(term, args):
        if term.op != "read":
            return rest if term.op == "given" else arithmetic.calculate(term, args)
        texels = sample(found.path(term.detail[0], frame), 1, args[0][0], args[0][1])
        return np.array([factor * texels[:, c] for c, factor in term.detail[0].components])

    fixed = {"width": 0, "filters": 0, "shades": 0, "wild": 1}
    return language.walk(specialising.specialise(outputs.outputs(*names), found, **fixed), value)


class Source(unittest.TestCase):
    def test_the_programs_glsl_and_the_importers_terms_are_one_surface(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        keys = ("tile.size=[300,131,47]", "tile.variation=1", "output.units=cm")
        bake(folder, *keys, frames="2", maps="displacement,normal,velocity")
        rest = np.random.default_rng(1).uniform(-900, 900, (3, 50)) * [[1], [1], [0]]
        found = evaluate(folder, 2, ("displacement", "normal", "velocity"), rest)
        moved = rest + found["displacement"]
        rows = probe(folder / "ocean.json", 2, moved[:2].T)
        wanted = np.vstack([moved[2], found["normal"], found["velocity"]])
        self.assertGreater(wanted.std(axis=1)[[0, 1, 4]].min(), 0.01)
        self.assertLess(np.abs(rows[:, 3:].T - wanted).max(), 3e-4)


if __name__ == "__main__":
    unittest.main()
