"""Runs inside Blender: the mesh about a camera, time, floating, masks, spray and the controls."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import blender_cases  # noqa: E402
from baked import bake, probe, read  # noqa: E402
from blender_cases import SOURCE, attribute, render_from_above, set_input  # noqa: E402


def add(name, location, size=None):
    """A box, or an Empty."""
    mesh = size and bpy.data.meshes.new(name)
    if mesh:
        corners = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
        mesh.from_pydata((np.array(corners) * size).tolist(), [], [(1, 5, 7, 3), (0, 2, 6, 4)])
    made = bpy.data.objects.new(name, mesh)
    made.location = location
    bpy.context.scene.collection.objects.link(made)
    return made


def select(*objects):
    bpy.context.view_layer.update()
    for each in bpy.context.view_layer.objects:
        each.select_set(each in objects)


def positions(frame, subframe=0.0):
    bpy.context.scene.frame_set(frame, subframe=subframe)
    mesh = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    values = np.zeros(3 * len(mesh.vertices))
    mesh.vertices.foreach_get("co", values)
    return values.reshape(-1, 3)


def track(rider, frames):
    matrices = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        matrices.append(np.array(rider.matrix_world))
    return np.array(matrices)


class Shot(blender_cases.Case):
    def storm(self, frames, *flags):
        command = [os.environ["OCEAN_BAKE"], "storm", "-q", "-o", str(self.out), "-f", frames]
        subprocess.run([*command, *flags], check=True, stderr=subprocess.DEVNULL)
        self.load()

    def test_the_camera_mesh_is_fine_close_by_reaches_the_horizon_and_is_the_probed_surface(self):
        self.storm("1", "--maps", "displacement,normal")
        eye = np.array((1003.3, -411.7, 2))
        set_input("Camera", add("Eye", eye))
        bpy.ops.object.ocean_bake_full_mesh()
        rest, moved = attribute("ocean_rest", 1), positions(1)
        away = np.linalg.norm((rest - eye)[:, :2], axis=1)
        self.assertLess(len(rest), 2_000_000)
        self.assertGreater(min(np.abs(rest - eye).max(axis=0)[:2]), 20_000)
        ring = np.unique(rest[np.abs(away - 3) < 0.2][:, 0].round(3))
        self.assertLess(np.diff(ring).max(), 0.05)
        near = moved[away < 60][::3001]
        error = np.abs(near[:, 2] - probe("storm", 1, near[:, :2])[:, 3]).max()
        print(f"{len(rest)} vertices; within {error / 9:.2%} of Hs")
        self.assertLess(error, 0.008 * 9)

    def test_the_camera_mesh_has_no_cracks_and_neither_swims_nor_pops(self):
        bake(self.out, frames="1")
        self.load()
        eye = add("Eye", (0, 0, 2))
        set_input("Camera", eye)

        def places(location):
            eye.location = location
            return attribute("ocean_rest", 1)[:, :2]

        for location in ((0.3, 7.9, 2), (-77.7, 31.1, 4.6), (500.2, -3, 260)):
            rest = places(location)
            mesh = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
            # With vertices at one place made one, only the outer rim has edges with a single face.
            points, names = np.unique(rest.round(3) + 0.0, axis=0, return_inverse=True)
            corners = np.zeros(len(mesh.loops), dtype=np.int32)
            mesh.loops.foreach_get("vertex_index", corners)
            quads = names.ravel()[corners].reshape(-1, 4)
            edges = np.sort(np.dstack([quads, np.roll(quads, 1, axis=1)]).reshape(-1, 2), axis=1)
            edges, counts = np.unique(edges[edges[:, 0] != edges[:, 1]], axis=0, return_counts=True)
            rim = points[edges[counts % 2 == 1].ravel()]
            self.assertGreater(np.abs(rim - location[:2]).max(axis=1).min(), 20_000)

        # Over a step at which every ring moves on, or one is left out, no place is new.
        for before, after in (((-1e-4, 0.3, 2), (1e-4, 0.3, 2)), ((0, 0, 4.9999), (0, 0, 5.0001))):
            sets = [
                {tuple(p) for p in places(at).round(1) if abs(p).max() < 500}
                for at in (before, after)
            ]
            self.assertLess(len(sets[0] ^ sets[1]), 0.02 * len(sets[0]))

    def test_no_face_of_the_camera_mesh_is_steeper_than_the_sea(self):
        bake(self.out, "sea.choppiness=0", frames="1", size=256)
        self.load()
        heights = read(self.out / "displacement.0001.exr")[:, :, 1]
        steepest = np.hypot(*(np.abs(np.diff(heights, axis=a)).max() * 256 / 200 for a in (0, 1)))
        eye = add("Eye", (0, 0, 2))
        set_input("Camera", eye)
        set_input("Viewport Limit", 640)
        for eye.location in ((12, 24, 15), (0.3, 7.9, 2), (-77.71, 31.13, 4.6), (50.2, -3, 150)):
            moved = positions(1)
            mesh = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
            mesh.calc_loop_triangles()
            corners = np.zeros(3 * len(mesh.loop_triangles), dtype=np.int32)
            mesh.loop_triangles.foreach_get("vertices", corners)
            a, b, c = moved[corners].reshape(-1, 3, 3).transpose(1, 0, 2)
            normals = np.cross(b - a, c - a)
            excess = np.hypot(normals[:, 0], normals[:, 1]) > steepest * normals[:, 2]
            self.assertEqual(excess.sum(), 0)

    def test_between_frames_the_sea_is_that_of_a_faster_bake(self):
        for maps, speed in (("displacement", 1), ("displacement,velocity", 12)):
            self.setUp()
            bake(self.out, f"time.speed={speed}", frames="60-61", maps=maps)
            self.load()
            half, rest = positions(60, 0.5), attribute("ocean_rest", 60)
            set_input("Time Offset", 10.5)
            self.assertLess(np.abs(positions(50) - half).max(), 1e-4)
            keys = (f"time.speed={speed}", "time.fps=48")
            (wanted,) = blender_cases.truth(
                self.folder / "truth", keys, [200], 121, rest[:, 0], rest[:, 1]
            )
            print(f"{maps}: within {np.abs(half - rest - wanted).max():.3%} of Hs")
            self.assertLess(np.abs(half - rest - wanted).max(), 0.0015)

    def test_a_buoy_follows_the_sea_a_ship_does_not_and_both_keep_their_own_motion(self):
        bake(self.out, "tile.size=[150,31]", "sea.period=4", "tile.variation=1", frames="1-96")
        self.load()
        frames = range(1, 97)
        bpy.context.scene.frame_end = 96
        buoy, ship = add("Buoy", (130, -7, 0.2), (1, 1, 1)), add("Ship", (0, 30, 0), (40, 8, 5))
        boat = add("Boat", (0, 0, 0), (3, 1, 1))
        boat.parent = add("Path", (0, 0, 0))
        boat.parent.scale, boat.rotation_mode = (2, 2, 2), "QUATERNION"
        for frame, x in ((1, 0), (96, 20)):
            boat.parent.location.x, boat.parent.rotation_euler.z = x, x / 10
            boat.parent.keyframe_insert("location", frame=frame)
            boat.parent.keyframe_insert("rotation_euler", frame=frame)
        path = track(boat, frames)
        select(buoy, ship, boat)
        for _ in range(2):
            self.assertEqual(bpy.ops.object.ocean_bake_float(sway=False), {"FINISHED"})

        manifest = self.out / "ocean.json"
        water, ride = probe(manifest, "1-96", [(130, -7)]), track(buoy, frames)
        error = np.abs(ride[:, 2, 3] - 0.2 - water[:, 3]).max()
        heave = track(ship, frames)[:, 2, 3].std() / ride[:, 2, 3].std()
        print(f"the buoy is within {error:.1%} of Hs; the ship heaves {heave:.0%} as much")
        self.assertLess(error, 0.05)
        self.assertLess(heave, 0.3)
        self.assertGreater(np.corrcoef(ride[:, 0, 2], water[:, 4])[0, 1], 0.8)

        ride = track(boat, frames)
        self.assertLess(np.abs(ride[:, :2, 3] - path[:, :2, 3]).max(), 1e-4)
        under = np.array([probe(manifest, f, [path[f - 1, :2, 3]])[0] for f in frames[::12]])
        self.assertGreater(np.corrcoef(ride[::12, 2, 3], under[:, 3])[0, 1], 0.7)
        bpy.ops.object.ocean_bake_unfloat()
        self.assertLess(np.abs(track(boat, frames) - path).max(), 1e-5)
        self.assertEqual(len(bpy.data.objects), 5)

    def test_objects_and_a_painted_image_calm_waves_and_foam(self):
        bake(self.out, "foam.coverage=0.3", frames="1", maps="displacement,foam")
        self.load()
        set_input("Tiles X", 2.5)
        set_input("Tiles Y", 2.5)
        rest, wild = attribute("ocean_rest", 1), positions(1)[:, 2]
        harbour = bpy.data.collections.new("Harbour")
        harbour.objects.link(add("Basin", (50, 100, -9), (100, 220, 1)))
        set_input("Calm Objects", harbour)
        set_input("Calm Strength", 1.0)
        inside = (np.abs(rest[:, :2] - (50, 100)) < (49, 99)).all(axis=1)
        self.assertLess(np.abs(positions(1)[inside, 2]).max(), 1e-4)
        self.assertLess(np.abs(positions(1)[:, 2] - wild)[rest[:, 0] > 131].max(), 1e-4)
        foam = render_from_above("Foam", 1, self.folder / "foam.exr")
        self.assertLess(foam[:, 1:15].max(), 1e-3)
        self.assertGreater(foam[:, 22:].mean(), 0.1)

        paint = bpy.data.images.new("Paint", 8, 8)
        paint.generated_color = (1, 1, 1, 1)
        set_input("Calm Objects", None)
        set_input("Calm Image", paint)
        set_input("Calm Image Size", 200.0)
        reach = np.abs(rest[:, :2]).max(axis=1)
        self.assertLess(np.abs(positions(1)[reach < 80, 2]).max(), 1e-4)
        self.assertLess(np.abs(positions(1)[:, 2] - wild)[reach > 120].max(), 1e-4)

    def test_spray_rises_from_fronts_and_renders_alike_with_no_run_up(self):
        self.storm("1-41", "--maps", "displacement,spray", "-r", "128")
        scene = bpy.context.scene
        scene.camera = bpy.data.objects.new("Eye", bpy.data.cameras.new("Eye"))
        scene.collection.objects.link(scene.camera)
        scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 300
        scene.camera.location.z = 40
        set_input("Density", 0.3)
        set_input("Spray", 0.3)
        tree = bpy.data.materials["Ocean Spray"].node_tree
        tree.links.new(
            tree.nodes.new("ShaderNodeEmission").outputs[0], tree.nodes["Material Output"].inputs[0]
        )
        scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 16, False
        scene.cycles.max_bounces = 0
        scene.render.resolution_x = scene.render.resolution_y = 128
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.filepath = str(self.folder / "spray.exr")

        def picture(frame):
            scene.frame_set(frame)
            bpy.ops.render.render(write_still=True)
            return blender_cases.read(scene.render.filepath)[:, :, 0]

        alone, before = picture(41), picture(40)
        self.assertTrue(np.array_equal(picture(41), alone))
        self.assertTrue(0.005 < (alone > 0.01).mean() < 0.4)
        blocks = [p.reshape(16, 8, 16, 8).mean(axis=(1, 3)).ravel() for p in (alone, before)]
        self.assertGreater(np.corrcoef(*blocks)[0, 1], 0.7)
        set_input("Spray", 0.0)
        self.assertLess(picture(41).max(), 1e-3)

    def test_the_material_follows_keyed_roughness_and_the_mesh_has_uvs(self):
        bake(self.out, "sea.wind_speed={1=3,3=20}", "tile.variation=1")
        self.load()
        set_input("Tiles X", 2.5)
        set_input("Tiles Y", 2.5)
        set_input("Time Offset", 10)
        for key in json.loads((self.out / "ocean.json").read_text())["sea_state"]["keys"]:
            picture = render_from_above("Roughness", key["frame"] - 10, self.folder / "a.exr")
            self.assertAlmostEqual(picture.mean(), key["roughness"], delta=1e-3)
        mesh = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        layer = mesh.uv_layers if bpy.app.version >= (3, 5) else mesh.attributes
        corner = layer["UVMap"].data[5]
        rest = mesh.attributes["ocean_rest"].data[mesh.loops[5].vertex_index].vector
        self.assertAlmostEqual(
            (corner.uv if hasattr(corner, "uv") else corner.vector)[0], rest[0] / 200, delta=1e-5
        )

    def test_the_controls_draft_and_bake_what_a_farm_would(self):
        addon = sys.modules["ocean_bake"]
        scene = bpy.context.scene
        bpy.context.preferences.addons["ocean_bake"].preferences.path = "/nowhere"
        self.assertRaisesRegex(RuntimeError, "was not found", bpy.ops.scene.ocean_bake_draft)
        bpy.context.preferences.addons["ocean_bake"].preferences.path = os.environ["OCEAN_BAKE"]
        bpy.ops.scene.ocean_bake_controls()
        controls = scene.ocean_bake
        controls.preset = "squall"
        self.assertEqual(addon.controls.state["unnumbered"]["sea.height"], "keyed")
        self.assertEqual(controls.bl_rna.properties["sea_choppiness"].hard_max, 10)
        controls.sea_choppiness, controls.others = 0.5, "sea.hieght=2"
        self.assertRaisesRegex(
            RuntimeError, "nearest is sea.height", bpy.ops.scene.ocean_bake_draft
        )
        controls.others = "tile.resolution=32; output.maps=displacement"
        bpy.ops.scene.ocean_bake_draft()
        self.assertGreater(np.ptp(positions(1)[:, 2]), 0.2)

        self.enterContext(blender_cases.with_event_loop())
        self.assertRaisesRegex(RuntimeError, "Save that first", bpy.ops.scene.ocean_bake_start)
        controls.folder, scene.frame_end = str(self.out), 100_000
        bpy.ops.scene.ocean_bake_start()
        while addon.baking.running["job"].progress()[1] == 0:
            time.sleep(0.05)
        bpy.ops.scene.ocean_bake_cancel()
        shutil.rmtree(self.out)
        scene.frame_end = 3
        bpy.ops.scene.ocean_bake_start()
        while addon.baking.watch():
            time.sleep(0.05)
        self.assertEqual(len(bpy.data.objects), 1)
        self.assertGreater(np.abs(positions(3) - positions(1)).max(), 0.005)
        farm = [os.environ["OCEAN_BAKE"], str(self.out / "sea.toml"), "-o", str(self.out)]
        self.assertIn("Nothing to bake", subprocess.check_output(farm, text=True))
        settings = json.loads((self.out / "ocean.json").read_text())["settings"]["sea"]
        self.assertEqual(
            (settings["choppiness"], settings["height"]), (0.5, {"1": 0.08, "480": 1.9})
        )

        # Neither a draft nor a bake that is refused disturbs what is there.
        sea, preset = bpy.context.object, (self.out / "sea.toml").read_text()
        controls.seed = 9
        bpy.ops.scene.ocean_bake_draft()
        self.assertTrue(sea.hide_get())
        self.assertIn(str(self.out), addon.sea.images_of(sea.modifiers[0].node_group)[0].filepath)
        bpy.ops.scene.ocean_bake_start()
        while addon.baking.watch():
            time.sleep(0.05)
        self.assertIn("tick Overwrite", addon.controls.state["messages"][0])
        self.assertEqual((self.out / "sea.toml").read_text(), preset)
        controls.preset = "rogue-wave"
        self.assertEqual(addon.controls.state["unnumbered"]["sea.wind_speed"], "auto")
        self.assertAlmostEqual(controls.sea_height, 7)

        (self.out / "sea.toml").write_text("# My own.\n")
        self.assertRaisesRegex(RuntimeError, "not written by", bpy.ops.scene.ocean_bake_start)

    def test_the_export_menu_says_when_the_mesh_is_thinned(self):
        bake(self.out)
        self.load()
        for warnings in (1, 0):
            menu = mock.Mock()
            sys.modules["ocean_bake"].panels.warn_of_thinning(menu, bpy.context)
            self.assertEqual(menu.layout.label.call_count, warnings)
            bpy.ops.object.ocean_bake_full_mesh()

    def test_a_scene_of_release_0_1_0_opens_renders_and_reloads(self):
        shutil.copytree(SOURCE / "tests/store/format-1", self.out)
        bpy.ops.wm.open_mainfile(filepath=str(self.out / "scene.blend"))
        before = positions(1)
        self.assertGreater(np.ptp(before[:, 2]), 1)
        foam = render_from_above("Foam", 1, self.folder / "a.exr")
        self.assertGreater(foam.mean(), 0.005)
        self.assertEqual(bpy.ops.object.ocean_bake_reload(), {"FINISHED"})
        self.assertLess(np.abs(positions(1) - before).max(), 1e-4)
        self.assertLess(
            np.abs(render_from_above("Foam", 1, self.folder / "b.exr") - foam).max(), 1e-3
        )
        set_input("Camera", add("Eye", (0, 0, 2)))
        self.assertGreater(positions(1)[:, 0].max(), 20_000)


if __name__ == "__main__":
    blender_cases.main()
