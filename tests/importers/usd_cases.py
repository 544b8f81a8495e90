"""Runs inside Blender: the files of `usd` and `volume`, against `probe` and Blender's own sea."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import blender_cases  # noqa: E402
from baked import bake, probe  # noqa: E402
from usda import Stage, evaluator  # noqa: E402

STORED = Path(__file__).parents[1] / "store"
REGION = "--region=-40,-30,40,30", "--spacing=4"


@cache
def texels(path):
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.name = "Non-Color"
    pixels = np.zeros(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    return pixels.reshape(image.size[1], image.size[0], 4)


class Usd(blender_cases.Case):
    def call(self, *arguments, status=0):
        done = subprocess.run([os.environ["OCEAN_BAKE"], *map(str, arguments)], capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr.decode()

    def stage(self, *flags):
        self.call("usd", self.out, *REGION, *flags)
        return Stage(self.out / "ocean.usda")

    def test_the_graph_and_the_mesh_are_probes_surface_and_blenders_foam(self):
        self.out.mkdir(parents=True)
        rows = " ".join(f"{-9 + 0.5 * column}" for _ in range(20) for column in range(24))
        (self.out / "bed.asc").write_text(f"ncols 24\nnrows 20\ncellsize 5\n{rows}")
        keys = "tile.size=[160,19]", "tile.variation=1", "output.units=cm", "sea.depth=9"
        keys += "sea.wind_speed=14", "sea.height={1=1,9=1.2}", f"shore.bed={self.out}/bed.asc"
        keys += "ship.1.length=12", "ship.1.reach=40", "ship.1.path={0=[-20,0],24=[-13,0]}"
        bake(self.out, *keys, frames="3-4", maps="displacement,normal,velocity,whitecaps", size=64)
        stage = self.stage()
        st = stage.get("Mesh", "primvars:st")
        value = evaluator(stage, st, 3.6, texels)
        moved = value("Displacement") + np.pad(st, ((0, 0), (0, 1)))
        points = stage.get("Mesh", "points", 4)
        self.assertLess(abs(moved - points).max(), 0.002)
        found = probe(self.out / "ocean.json", 4, moved[:, :2])
        print("the graph's rms miss, of Hs:", np.sqrt(((found[:, 3] - moved[:, 2]) ** 2).mean()))
        self.assertLess(np.sqrt(((found[:, 3] - moved[:, 2]) ** 2).mean()), 0.01)
        miss = found[:, 7:] - stage.get("Mesh", "velocities", 4)
        self.assertLess(np.sqrt((miss**2).mean()), 0.03)

        self.load()
        faces = [(i, i + 1, i + 21) for i in range(len(st) - 21)]
        sea = bpy.context.object
        sea.data.from_pydata(np.pad(st, ((0, 0), (0, 1))).tolist(), [], faces)
        sea.update_tag()
        bpy.context.scene.frame_set(4)
        mesh = sea.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        foam = np.array([each.value for each in mesh.attributes["foam"].data])
        self.assertGreater(foam.max(), 0.3)
        self.assertLess(abs(value("Foam")[:, 0] - foam).max(), 0.01)
        self.assertLess(abs(stage.get("Mesh", "primvars:foam", 4) - foam).max(), 0.01)

        for name in stage.prims["Surface"]:
            if name.endswith(".connect"):
                self.assertTrue(np.isfinite(value("Surface", name[:-8])).all(), name)
        white = value("Surface", "inputs:base_color")[:, 0]
        self.assertGreater(np.corrcoef(white, foam)[0, 1], 0.6)

    def test_the_surface_reaches_the_horizon_within_its_bounds(self):
        bake(self.out)
        stage = self.stage()
        points, (low, high) = stage.get("Horizon", "points"), stage.get("Horizon", "extent")
        moved = points + evaluator(stage, points[:, :2], 2, texels)("Displacement")
        self.assertTrue((moved > low).all() and (moved < high).all() and high[0] > 20_000)
        lines = np.unique(points[:, 0])
        self.assertEqual(set(np.diff(lines[abs(lines) <= 40])), {4})

    def test_a_gap_holds_and_velocities_come_from_the_neighbours(self):
        bake(self.out, frames="1-3,7-8")
        self.assertIn("only some frames", self.call("usd", self.out))
        stage = self.stage()
        points = [stage.get("Mesh", "points", frame) for frame in range(11)]
        for frame, shown in ((0, 1), (5, 3), (6, 3), (10, 8)):
            self.assertTrue((points[frame] == points[shown]).all())
            self.assertFalse(stage.get("Mesh", "velocities", frame).any())
            moved = evaluator(stage, stage.get("Mesh", "primvars:st"), frame, texels)
            self.assertLess(abs(moved("Displacement")[:, 2] - points[shown][:, 2]).max(), 0.002)
        rate = (points[3] - points[1]) * 12
        self.assertLess(abs(stage.get("Mesh", "velocities", 2) - rate).max(), 0.02)

    def test_a_loop_closes_and_repeats(self):
        bake(self.out, "time.loop_frames=4", "time.fps=1", frames="1-6")
        stage = self.stage()
        self.assertEqual(*(stage.prims["Mesh"]["points"][frame] for frame in (1, 5)))
        self.assertIn("(1001, 1), (1005, 5)", stage.text)

    def test_it_moves_with_its_folder_and_odd_names_stay_text(self):
        name = 'a@b@@@ "c" `d` é'
        bake(self.out / f"{name}.####.exr")
        self.call("usd", next(self.out.glob("*.json")), *REGION, "-o", self.out / "in/sea.usda")
        stage = Stage(self.out.rename(self.out.with_name("moved")) / "in/sea.usda")
        self.assertGreater(evaluator(stage, np.ones((1, 2)), 1, texels)("Displacement").std(), 0)

    def test_an_edited_file_is_kept_and_too_much_is_refused(self):
        bake(self.out)
        path = self.stage().path
        path.write_text(self.stage().text.replace("clarity = ", "clarity = 1"))
        self.assertIn("has been edited", self.call("usd", self.out, status=2))
        self.call("usd", self.out, "--overwrite")
        self.assertIn("Raise --spacing", self.call("usd", self.out, "--spacing=0.001", status=2))

    def test_the_bakes_of_every_release_open(self):
        for folder in sorted(STORED.glob("format-*")):
            shutil.rmtree(self.out, ignore_errors=True)
            shutil.copytree(folder, self.out)
            stage = self.stage()
            frame = min(stage.prims["Mesh"]["points"]) + 1
            points = stage.get("Mesh", "points", frame)
            found = probe(folder / "sea.toml", int(frame), points[:, :2])[:, 3]
            self.assertLess(np.median(abs(found - points[:, 2])), 0.005, folder.name)

    def test_blender_reads_a_tank(self):
        self.out.mkdir(parents=True)
        tank = "--box=0,0,-4,8,6,2", "--voxel=0.25", "--set=output.axes=z-up", "-f5", "-r32"
        self.call("volume", "breeze", *tank, "-o", self.out / "t.vdb")
        bpy.ops.object.volume_import(filepath=str(self.out / "t.vdb"))
        volume = bpy.context.object
        bpy.ops.mesh.primitive_plane_add()
        mesher = bpy.context.object.modifiers.new("Mesh", "VOLUME_TO_MESH")
        mesher.object, mesher.grid_name, mesher.threshold = volume, "surface", 0
        mesh = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        # That modifier adds half a voxel along each axis.
        points = np.array([vertex.co for vertex in mesh.vertices]) - 0.125
        points = points[(abs(points - (4, 3, 0)) < (3.7, 2.7, 2)).all(axis=1)][::7]
        self.assertGreater(len(points), 50)
        bake(self.out, "tile.variation=1", frames="5")
        found = probe(self.out / "ocean.json", 5, points[:, :2])[:, 3]
        self.assertLess(abs(found - points[:, 2]).max(), 0.03)


if __name__ == "__main__":
    blender_cases.main()
