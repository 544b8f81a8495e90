"""Runs inside Blender: wakes from animated objects, and hulls in the water."""

import json
import os
import sys
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import blender_cases  # noqa: E402
from baked import bake, probe, read  # noqa: E402
from blender_cases import set_input  # noqa: E402
from look_cases import camera, even_sky  # noqa: E402
from shot_cases import add, select, track  # noqa: E402

FRAMES = range(1, 7)


def open_box(size, location):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location)
    box = bpy.context.object
    corners = [np.multiply(vertex.co, size) for vertex in box.data.vertices]
    faces = [list(face.vertices) for face in box.data.polygons if face.normal.z < 0.5]
    box.data.clear_geometry()
    box.data.from_pydata(corners, [], faces)
    return box


class Boats(blender_cases.Case):
    def sea(self, *keys):
        os.environ["PATH"] += os.pathsep + os.path.dirname(os.environ["OCEAN_BAKE"])
        bake(self.out, *keys, frames="1-7", maps="displacement")
        self.load()
        bpy.context.scene.frame_end = 6

    def test_a_wake_is_made_from_keys_and_rocks_others_but_not_its_maker(self):
        self.sea("sea.height=0.0001")
        ship = open_box((4, 20, 2), (0, 0, 0.2))
        for frame, y in ((1, 0), (7, -1.5)):
            ship.location.y = y
            ship.keyframe_insert("location", frame=frame)
        for curve in sys.modules["ocean_bake"].rides.curves_of(ship):
            for key in curve.keyframe_points:
                key.interpolation = "LINEAR"
        before = (self.out / "displacement.0002.exr").stat().st_mtime_ns
        bpy.ops.object.ocean_bake_wakes()
        made = json.loads((self.out / "ocean.json").read_text())["settings"]["ship"][0]
        self.assertEqual([made[key] for key in ("length", "beam", "draught")], [20, 4, 0.8])
        self.assertEqual((made["path"]["5"], made["heading"]["5"]), ([0, -1], 270))
        self.assertEqual((self.out / "displacement.0002.exr").stat().st_mtime_ns, before)

        buoy = add("Buoy", (0, 25, 0))
        select(ship, buoy)
        bpy.ops.object.ocean_bake_float()
        found = np.array(track(buoy, [3]))[0, :3, 3]
        self.assertGreater(abs(found[2]), 0.03)
        wanted = probe(self.out / "ocean.json", 3, [found[:2]])[0, 3]
        self.assertAlmostEqual(found[2], wanted, delta=0.01)
        self.assertLess(np.abs(np.array(track(ship, FRAMES))[:, 2, 3] - 0.2).max(), 1e-3)

    def test_a_buoy_sways_with_the_water_and_a_fast_boat_leans_into_a_turn(self):
        self.sea("sea.height=2")
        buoy = add("Buoy", (10, 20, 0))
        select(buoy)
        bpy.ops.object.ocean_bake_float()
        found = np.array(track(buoy, [4]))[0, :3, 3]
        self.assertGreater(np.hypot(*(found[:2] - (10, 20))), 0.05)
        self.assertAlmostEqual(
            found[2], probe(self.out / "ocean.json", 4, [found[:2]])[0, 3], delta=0.02
        )
        seconds = np.arange(9) / 10
        circle = 40 * np.column_stack([np.sin(seconds / 4), 1 - np.cos(seconds / 4)])
        slopes = sys.modules["ocean_bake"].riding.heel(circle, seconds, 5)
        self.assertLess(slopes[4, 1], -0.15)

    def test_terrain_becomes_a_shore_that_floats_follow(self):
        self.sea("sea.height=1.5", "sea.period=8", "sea.depth=8")
        harbour = open_box((60, 60, 16), (30, -10, 0))
        harbour.modifiers.new("Walls", "SOLIDIFY").thickness = 8
        bpy.ops.mesh.primitive_plane_add(size=150, location=(30, -10, -8))
        select(harbour, bpy.context.object)
        bpy.ops.object.ocean_bake_shore()
        inside, outside = add("In", (30, -10, 0)), add("Out", (-90, 0, 0))
        select(inside, outside)
        bpy.ops.object.ocean_bake_float(sway=False)
        for buoy in (inside, outside):
            found = np.array(track(buoy, [3]))[0, :3, 3]
            self.assertAlmostEqual(
                found[2], probe(self.out / "ocean.json", 3, [found[:2]])[0, 3], delta=0.03
            )
        # The sea cannot reach a closed basin, so its water is under the ground.
        self.assertLess(inside.matrix_world.translation.z, -1)
        self.assertEqual(len(list(self.out.glob("*.solved.exr"))), 1)

    def test_no_water_shows_inside_an_open_boat(self):
        camera((0, 0, 4), 90, lens=150)
        self.sea("sea.height=0.001", "look.water=[0.5,0.001,0.001]")
        set_input("Quality", 0.2)
        even_sky((1, 1, 1))
        open_box((3, 2, 1), (0, 0, 0.2))
        scene = bpy.context.scene
        scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 16, False
        scene.render.resolution_x = scene.render.resolution_y = 16
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.filepath = str(self.folder / "boat.exr")

        def redness():
            bpy.ops.render.render(write_still=True)
            red, green = read(scene.render.filepath)[:, :, :2].mean(axis=(0, 1))
            return red / green

        self.assertGreater(redness(), 3)
        bpy.ops.object.ocean_bake_float()
        self.assertAlmostEqual(redness(), 1, delta=0.05)


if __name__ == "__main__":
    blender_cases.main()
