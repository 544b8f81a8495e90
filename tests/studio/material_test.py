"""The MaterialX material of `usd`: its size for Hydra, and its picture in a real renderer."""

import json
import os
import subprocess
import sys
import unittest
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

sys.path.insert(0, "tests/importers")
from chromium import BrowserCase  # noqa: E402
from usda import Stage  # noqa: E402

PAGE = """<!doctype html><script type="importmap">{"imports": {
"three": "./node_modules/three/build/three.webgpu.js",
"three/webgpu": "./node_modules/three/build/three.webgpu.js",
"three/tsl": "./node_modules/three/build/three.tsl.js",
"three/addons/": "./node_modules/three/examples/jsm/"}}</script>
<script type="module" src="material.js"></script>"""


def list_inputs(stage, shader):
    """For each input: its name, and the prim and attribute that it is connected to, or None."""
    for attribute in stage.prims[shader]:
        name, _, suffix = attribute.partition(".")
        if name.startswith("inputs:"):
            source = stage.get(shader, attribute).split("/")[-1].split(".") if suffix else None
            yield name.removeprefix("inputs:"), source


def count_paths(stage):
    @cache
    def count_from(shader):
        sources = [s[0] for _, s in list_inputs(stage, shader) if s and s[0] != "Water"]
        return max(sum(map(count_from, sources)), 1)

    return count_from("Surface") + count_from("Displacement")


def convert_to_materialx(stage, frame):
    """The surface shader as a MaterialX document."""
    document = ElementTree.Element("materialx", version="1.39")
    types = {"float2": "vector2", "float3": "vector3", "color3f": "color3", "int": "integer"}
    types |= {"asset": "filename", "token": "surfaceshader"}

    def get_type(prim, attribute):
        usd_type = stage.types[prim, attribute]
        return types.get(usd_type, usd_type)

    @cache
    def add_node(shader):
        definition = stage.get(shader, "info:id")
        category = "standard_surface" if shader == "Surface" else definition.split("_")[1]
        node = ElementTree.Element(
            category, name=shader, type=get_type(shader, "outputs:out"), nodedef=definition
        )
        for name, source in list_inputs(stage, shader):
            port = ElementTree.SubElement(
                node, "input", name=name, type=get_type(shader, f"inputs:{name}")
            )
            if source and source[0] != "Water":
                port.set("nodename", add_node(source[0]))
                continue
            value = stage.get(*(source or (shader, f"inputs:{name}")), frame)
            port.set(
                "value", value if isinstance(value, str) else ", ".join(f"{x:.9g}" for x in value)
            )
        document.append(node)
        return shader

    surface = add_node("Surface")
    material = ElementTree.SubElement(document, "surfacematerial", name="Water", type="material")
    ElementTree.SubElement(
        material, "input", name="surfaceshader", type="surfaceshader", nodename=surface
    )
    return ElementTree.tostring(document, "unicode")


class Material(BrowserCase):
    scripts = Path("tests/studio")

    def run_checked(self, *arguments):
        result = subprocess.run(
            [os.environ["OCEAN_BAKE"], *arguments], cwd=self.site, capture_output=True, text=True
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def write_stage(self, name, bake_arguments, usd_arguments=("--spacing=50",)):
        """The stage, and the warnings of `usd`."""
        self.run_checked(*bake_arguments, "-o", name)
        warnings = self.run_checked("usd", name, *usd_arguments).stderr
        return Stage(self.site / name / "ocean.usda"), warnings

    def check_size(self, stage):
        images = stage.text.count('"ND_image_')
        print(stage.path.parent.name, "has", count_paths(stage), "paths and", images, "images")
        self.assertLess(count_paths(stage), 20_000)
        self.assertTrue(0 < images < 16)

    def test_every_preset_is_small_enough_for_hydra_and_whole(self):
        presets = sorted(path.stem for path in Path("presets").glob("*.toml"))
        self.assertIn("bay", presets)
        for preset in presets:
            with self.subTest(preset):
                stage, warnings = self.write_stage(preset, [preset, "-r32", "-f1-2"])
                self.check_size(stage)
                self.assertNotIn("omits", warnings)
                self.assertIn('string form = "surface"', stage.text)

    def test_a_bake_with_too_many_layers_says_so_and_selects_the_mesh(self):
        keys = [
            f"--set=ship.{n}.{key}"
            for n in range(1, 13)
            for key in ("length=5", "reach=10", f"path={{0=[0,{9 * n}],24=[3,{9 * n}]}}")
        ]
        stage, warnings = self.write_stage("fleet", ["storm", "-r32", "-f1", *keys])
        self.check_size(stage)
        self.assertRegex(warnings, "omits .*ship12.* form = mesh")
        self.assertIn('string form = "mesh"', stage.text)

    def test_three_js_draws_the_foam_where_the_mesh_has_it_and_haze_towards_the_horizon(self):
        side, reach = 128, 100
        half = reach * (1 - 1 / side)
        mesh = f"--region={-half},{-half},{half},{half}", f"--spacing={2 * reach / side}"
        stage, _ = self.write_stage(".", ["storm", "-r256", "-f5"], mesh)
        self.assertIn("ocean.lace.exr", stage.text)
        (self.site / "material.mtlx").write_text(convert_to_materialx(stage, 5))
        (self.site / "material.html").write_text(PAGE)
        (self.site / "view.json").write_text(json.dumps({"side": side, "reach": reach}))
        result = self.run_page("material.html")
        self.assertNotIn("error", result)
        self.assertEqual(result["warnings"], [])
        # Rows start at the bottom.
        above, deck = np.array(result["views"], float).reshape(2, side, side, 4)[..., :3]
        foam = stage.get("Mesh", "primvars:foam", 5)
        correlation = np.corrcoef(above[:, :, 0].ravel(), foam)[0, 1]
        print("the picture's correlation with the foam:", correlation)
        self.assertGreater(correlation, 0.8)
        water = np.median(above.reshape(-1, 3)[foam < 0.01], axis=0)
        self.assertTrue(water[0] < water[2] < 0.1, water)
        np.testing.assert_allclose(
            deck[-1].mean(axis=0), stage.get("Water", "inputs:haze_colour"), atol=0.08
        )
        self.assertLess(np.median(deck[:20, :, 2]), 0.3)
        if path := os.environ.get("PICTURE"):
            np.save(path, [above, deck])


if __name__ == "__main__":
    unittest.main()
