"""What `usd` writes, in real OpenUSD. scripts/test-usd runs it."""

import math
import os
import subprocess
import tempfile
import unittest

from pxr import Gf, Sdf, Usd, UsdGeom, UsdLux, UsdShade


def run(command):
    return subprocess.check_output([os.environ["OCEAN_BAKE"], *command.split()], text=True)


class OpenUsd(unittest.TestCase):
    def setUp(self):
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))

    def shot(self, bake, flags=""):
        """A stage of the user's, which references the sea."""
        run(f"{bake} -q -o a@b")
        run(f"usd a@b {flags} -o sea.usda")
        said = subprocess.run(["usdchecker", "sea.usda"], capture_output=True, text=True)
        lines = (said.stdout + said.stderr).splitlines()
        faults = [x for x in lines if x.strip() and "'ND_" not in x and "Failed!" not in x]
        self.assertEqual([x for x in faults if not x.startswith("Validation Result")], [])
        stage = Usd.Stage.CreateNew(os.path.abspath("shot.usda"))
        stage.SetTimeCodesPerSecond(Sdf.Layer.OpenAsAnonymous("sea.usda").timeCodesPerSecond)
        stage.DefinePrim("/Sea").GetReferences().AddReference("./sea.usda")
        return stage, UsdGeom.Mesh.Get(stage, "/Sea/Mesh")

    def check_heights(self, mesh, frame, height):
        to_world = mesh.ComputeLocalToWorldTransform(frame)
        points = [to_world.Transform(p) for p in list(mesh.GetPointsAttr().Get(frame))[::37]]
        places = " ".join(f"--at={x},{-z}" for x, _, z in points)
        rows = run(f"probe a@b/ocean.json -f {frame} {places}").splitlines()[1:]
        misses = [float(row.split(",")[3]) - p[1] for row, p in zip(rows, points)]
        share = math.hypot(*misses) / len(misses) ** 0.5 / height
        print("the mesh's rms miss, of Hs:", share)
        self.assertLess(share, 0.02)

    def test_a_wake_is_checked_and_drawn(self):
        stage, mesh = self.shot("yacht -f 239-241", "--region=-40,-50,110,50 --spacing 0.4")
        self.check_heights(mesh, 240, 0.56)
        horizon = UsdShade.MaterialBindingAPI(stage.GetPrimAtPath("/Sea/Horizon"))
        material = horizon.ComputeBoundMaterial()[0]
        self.assertTrue(material.ComputeDisplacementSource("mtlx")[0])
        self.assertTrue(material.ComputeSurfaceSource("mtlx")[0])

        camera = UsdGeom.Camera.Define(stage, "/Camera")
        camera.CreateFocalLengthAttr(22)
        camera.CreateVerticalApertureAttr(11)
        view = Gf.Matrix4d().SetLookAt(Gf.Vec3d(115, 38, 52), Gf.Vec3d(52, 0, 4), Gf.Vec3d(0, 1, 0))
        camera.AddTransformOp().Set(view.GetInverse())
        sun = UsdLux.DistantLight.Define(stage, "/Sun")
        sun.AddRotateXYZOp().Set((-35, 170, 0))
        sun.CreateIntensityAttr(20_000)
        stage.Save()
        picture = os.environ["PICTURE"]
        flags = "--camera Camera --frames 240 shot.usda shot.#.png"
        subprocess.run(["usdrecord", *flags.split()], check=True)
        with open("shot.240.png", "rb") as drawn, open(picture, "wb") as kept:
            self.assertGreater(kept.write(drawn.read()), 100_000)

        stage.GetPrimAtPath("/Sea").GetVariantSet("form").SetVariantSelection("mesh")
        self.assertEqual(mesh.ComputePurpose(), "default")

    def test_the_mesh_layer_shows_only_the_moving_mesh(self):
        for flags in ("", "--set time.loop_frames=4"):
            self.shot(f"breeze -r 64 -f 1-4 --overwrite {flags}")
            stage = Usd.Stage.Open("sea.mesh.usda")
            stage.Reload()
            meshes = [UsdGeom.Mesh(prim) for prim in stage.Traverse() if prim.IsA(UsdGeom.Mesh)]
            visible = [mesh for mesh in meshes if mesh.ComputeVisibility() != "invisible"]
            self.assertEqual([mesh.ComputePurpose() for mesh in visible], ["default"])
            self.assertNotEqual(*(visible[0].GetPointsAttr().Get(frame) for frame in (2, 3)))

    def test_a_loop_repeats(self):
        stage, mesh = self.shot("breeze -r 64 -f 1-12 --set time.loop_frames=12 --set time.fps=1")
        self.check_heights(mesh, 1003, 1)
        files = [prim.GetAttribute("inputs:file") for prim in stage.Traverse()]
        for frame, shown in ((1002.6, 7), (1008.7, 1), (0, 12)):
            paths = [each.Get(frame).resolvedPath for each in files if each]
            self.assertTrue(any(p.endswith(f"displacement.{shown:04d}.exr") for p in paths), paths)


if __name__ == "__main__":
    unittest.main()
