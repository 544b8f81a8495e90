"""Runs inside Blender."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
from baked import SIZE, bake, plain_program, probe, read, truth, with_hump  # noqa: E402

SOURCE = Path(__file__).parents[2]


def attribute(name, frame):
    bpy.context.scene.frame_set(frame)
    mesh = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    values = np.zeros(3 * len(mesh.vertices))
    if name == "position":
        mesh.vertices.foreach_get("co", values)
    else:
        mesh.attributes[name].data.foreach_get("vector", values)
    return values.reshape(-1, 3)


def set_input(name, value):
    sys.modules["ocean_bake"].compat.set_input(bpy.context.object.modifiers[0], name, value)


def render_from_above(output, frame, path):
    """One output of the material's maps group, a pixel to a texel, over the tile at the origin."""
    scene, tree = bpy.context.scene, bpy.context.object.active_material.node_tree
    tree.links.new(tree.nodes["Group"].outputs[output], tree.nodes["Material Output"].inputs[0])
    # White water would hide the surface. Not every scene has it, nor the add-on to set an input.
    groups = (n for n in bpy.context.object.modifiers[0].node_group.nodes if n.type == "GROUP")
    links = [
        n.outputs[0].links[0] for n in groups if n.node_tree.name.startswith(".Ocean Breakers")
    ]
    for link in links:
        link.is_muted = True
    scene.camera = bpy.data.objects.new("Above", bpy.data.cameras.new("Above"))
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 200
    scene.camera.location = (100, 100, 50)
    scene.collection.objects.link(scene.camera)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.cycles.filter_width = 0.01
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", str(path)
    scene.frame_set(frame)
    bpy.ops.render.render(write_still=True)
    for link in links:
        link.is_muted = False
    return read(path)[:, :, :3]


def with_event_loop():
    """Within it, operators start their bake and return, as they do in a window."""
    return mock.patch.object(sys.modules["ocean_bake"].baking, "has_event_loop", lambda: True)


class Case(unittest.TestCase):
    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        self.folder = Path(tempfile.mkdtemp())
        self.out = self.folder / "shot" / "out"

    def load(self, name="ocean.json"):
        self.assertEqual(
            bpy.ops.import_scene.ocean_bake(filepath=str(self.out / name)), {"FINISHED"}
        )
        self.assertEqual(bpy.context.object.type, "MESH")

    def assert_shows(self, frame, baked_frame, *keys, sizes=(200,)):
        rest = attribute("ocean_rest", frame)
        moved = sum(
            truth(self.folder / "truth", keys, list(sizes), baked_frame, rest[:, 0], rest[:, 1])
        )
        self.assertGreater(np.abs(moved).max(), 0.1)
        self.assertLess(np.abs(attribute("position", frame) - rest - moved).max(), 1e-3)

    def elsewhere(self, *arguments):
        """Another Blender, without the add-on, that does not trust scripts."""
        command = [bpy.app.binary_path, "-b", "--factory-startup", "-Y", "--python-exit-code", "1"]
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout


class Import(Case):
    def test_every_axis_convention_unit_and_type(self):
        for key in (
            "axes=y-up",
            "axes=z-up",
            "axes=y-up-left",
            "axes=z-up-left",
            "units=cm",
            "type=half",
            "mipmaps=true",
        ):
            with self.subTest(key):
                self.setUp()
                bake(self.out, f"output.{key}")
                self.load()
                self.assert_shows(2, 2)

    def test_vertices_lie_on_texel_centres_and_are_thinned_on_screen(self):
        bake(self.out)
        self.load()
        for limit, side in ((256, SIZE + 1), (10, 9)):
            set_input("Viewport Limit", limit)
            texels = attribute("ocean_rest", 1)[:, :2] / 200 * SIZE - 0.5
            self.assertEqual(len(texels), side * side)
            self.assertLess(np.abs(texels - texels.round()).max(), 1e-4)

    def test_cascades_and_velocity_across_seams_at_any_density(self):
        sizes = [300, 131, 47]
        bake(self.out, f"tile.size={sizes}", "output.units=cm", maps="displacement,velocity")
        self.load()
        set_input("Tiles X", 2.6)
        set_input("Density", 1.7)
        self.assert_shows(3, 3, sizes=sizes)
        rest = attribute("ocean_rest", 3)
        self.assertAlmostEqual(np.ptp(rest[:, 0]), 780, delta=10)
        speed = sum(truth(self.folder / "truth", (), sizes, 3, rest[:, 0], rest[:, 1], "velocity"))
        self.assertLess(np.abs(attribute("velocity", 3) - speed).max(), 1e-3)

    def test_frames_play_at_their_own_numbers_and_hold_beyond(self):
        for first in (0, 1, 1001):
            with self.subTest(first):
                self.setUp()
                bake(self.out, frames=f"{first}-{first + 2}")
                self.load()
                for frame, shown in ((0, 0), (2, 2), (9, 2), (-1, 0)):
                    self.assert_shows(first + frame, first + shown)
                set_input("Time Offset", first - 49)
                self.assert_shows(50, first + 1)

    def test_a_loop_repeats_for_ever(self):
        bake(self.out, "time.loop_frames=7", frames="1-7")
        self.load()
        for frame in (7, 8, 14, 0, -3, 100001):
            self.assert_shows(frame, (frame - 1) % 7 + 1, "time.loop_frames=7")

    def test_a_missing_frame_never_flattens_the_sea(self):
        bake(self.out, frames="1-2,5,8-9")
        self.load()
        for frame, shown in ((3, 2), (4, 2), (5, 5), (7, 5), (8, 8)):
            self.assert_shows(frame, shown)

    def test_a_file_lost_after_the_import_turns_the_sea_magenta(self):
        bake(self.out, frames="1-5", maps="displacement,normal,foam")
        self.load()
        set_input("Tiles X", 2.5)
        set_input("Tiles Y", 2.5)
        (self.out / "displacement.0002.exr").unlink()
        (self.out / "foam.0003.exr").unlink()
        (self.out / "normal.0004.exr").write_bytes(b"")
        for frame, lost in ((1, False), (2, True), (3, True), (4, True), (5, False)):
            with self.subTest(frame):
                picture = render_from_above("Roughness", frame, self.folder / "picture.exr")
                self.assertEqual(np.allclose(picture, (1, 0, 1), atol=1e-3), lost)

    def test_a_layer_of_a_kind_that_it_does_not_know(self):
        if not os.path.exists(plain_program()):
            self.skipTest("an installation lacks the tests' program")
        with with_hump():
            bake(self.out, "sea.choppiness=0", "foam.coverage=0", maps="displacement,foam")
            self.load()
            set_input("Tiles X", 2.5)
            set_input("Tiles Y", 2.5)
            for frame in (1, 3):
                moved = attribute("position", frame)[::3]
                wanted = probe(self.out / "ocean.json", frame, moved[:, :2])[:, 3]
                self.assertGreater(wanted.max(), 2)
                self.assertLess(np.abs(moved[:, 2] - wanted).max(), 1e-3)
                foam = render_from_above("Foam", frame, self.folder / "foam.exr")[:, :, 0]
                middle = (foam.sum(axis=0) @ (np.arange(SIZE) + 0.5)) / foam.sum() * 200 / SIZE
                self.assertAlmostEqual(middle, 10 * frame + 40, delta=1)

    def test_any_output_pattern(self):
        for pattern, manifest in (
            ("a.{map}.%d.exr", "a"),
            ("####.{map}.v2.exr", "v2"),
            ("{map}2###.exr", "2"),
            ("still.exr", "still"),
        ):
            with self.subTest(pattern):
                self.setUp()
                bake(self.out / pattern, frames="10" if manifest == "still" else "9-10")
                self.load(f"{manifest}.json")
                self.assert_shows(10, 10)

    def test_the_material_reads_the_frame_that_the_geometry_does(self):
        keys = ("sea.choppiness=0", "foam.coverage=0.3", "time.loop_frames=7", "time.speed=20")
        for frames, frame, shown in (("1001-1007", 5, 1004), ("0-1,4", 7, 1), ("0-1,4", 2, 0)):
            with self.subTest(frames=frames, frame=frame):
                self.setUp()
                bake(self.out, *keys, frames=frames, maps="displacement,normal,foam")
                self.load()
                set_input("Tiles X", 2.5)
                set_input("Tiles Y", 2.5)
                set_input("Time Offset", -9 if shown > 9 else -4)
                self.assert_shows(frame, shown, *keys)
                foam = render_from_above("Foam", frame, self.folder / "foam.exr")
                self.assertLess(np.abs(foam - read(self.out / f"foam.{shown:04d}.exr")).max(), 0.02)
                normal = render_from_above("Normal", frame, self.folder / "normal.exr")
                expected = read(self.out / f"normal.{shown:04d}.exr")[:, :, [0, 2, 1]] * (1, -1, 1)
                self.assertLess(np.abs(normal.clip(0) - expected.clip(0)).max(), 0.005)

    def test_reload_takes_the_new_bake_and_keeps_the_inputs(self):
        bake(self.out)
        self.load()
        set_input("Time Offset", 1)
        self.assert_shows(1, 2)
        bake(self.out, "seed=5", "output.axes=z-up", "tile.size=170", frames="1-6")
        self.assertEqual(bpy.ops.object.ocean_bake_reload(), {"FINISHED"})
        self.assert_shows(1, 2, "seed=5", sizes=[170])
        self.assert_shows(5, 6, "seed=5", sizes=[170])
        self.assertEqual(sum(image.source == "SEQUENCE" for image in bpy.data.images), 1)

    def test_a_moved_scene_plays_without_the_add_on(self):
        bake(self.out, "time.loop_frames=3", "foam.coverage=0.3", maps="displacement,foam")
        self.load()
        self.assert_shows(5, 2, "time.loop_frames=3")
        np.save(self.folder / "points.npy", attribute("position", 5))
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "shot" / "sea.blend"))
        np.save(self.folder / "foam.npy", render_from_above("Foam", 5, self.folder / "a.exr"))
        shutil.move(self.folder / "shot", self.folder / "moved")
        self.assertEqual(sorted(os.listdir(self.folder / "moved")), ["out", "sea.blend"])
        self.elsewhere(
            str(self.folder / "moved" / "sea.blend"),
            "--python-expr",
            f"""import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})
from blender_cases import *
folder = Path({str(self.folder)!r})
assert "ocean_bake" not in sys.modules
assert np.abs(attribute("position", 5) - np.load(folder / "points.npy")).max() < 1e-5
foam = render_from_above("Foam", 5, folder / "b.exr")
assert np.abs(foam - np.load(folder / "foam.npy")).max() < 1e-3""",
        )

    def test_saving_writes_one_file_and_keeps_the_users_choice_of_paths(self):
        bake(self.out)
        self.load()
        main = self.folder / "shot" / "main.blend"
        bpy.ops.wm.save_mainfile(filepath=str(main))
        saved = main.read_bytes()
        self.assertTrue(all(image.filepath_raw.startswith("//") for image in bpy.data.images))
        bpy.ops.file.make_paths_absolute()
        set_input("Time Offset", 1)
        bpy.ops.wm.save_as_mainfile(filepath=str(main.with_name("copy.blend")), copy=True)
        bpy.ops.object.ocean_bake_reload()
        self.assertEqual(main.read_bytes(), saved)
        self.assertEqual(sorted(os.listdir(main.parent)), ["copy.blend", "main.blend", "out"])
        bpy.ops.wm.save_mainfile()
        self.assertFalse(any(image.filepath_raw.startswith("//") for image in bpy.data.images))

    def test_frames_of_another_sea_are_named_and_not_played(self):
        bake(self.out, frames="1-6")
        self.load()
        bake(self.out, "seed=5", frames="1-2,6")
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "sea.blend"))
        for call in (
            f"import_scene.ocean_bake(filepath={str(self.out)!r})",
            "object.ocean_bake_reload()",
        ):
            said = self.elsewhere(
                "--addons",
                "ocean_bake",
                bpy.data.filepath,
                "--python-expr",
                f"import bpy; bpy.ops.{call}",
            )
            self.assertIn("Frames 3-5 of displacement are of another sea (seed differs)", said)
        bpy.ops.object.ocean_bake_reload()
        self.assert_shows(4, 2, "seed=5")

    def test_a_duplicate_shades_with_its_own_time_offset(self):
        for linked in (False, True):
            self.setUp()
            bake(self.out, "sea.choppiness=0", "time.speed=20", maps="displacement,normal")
            self.load()
            set_input("Tiles X", 2.5)
            set_input("Tiles Y", 2.5)
            original = bpy.context.object
            bpy.ops.object.duplicate(linked=linked)
            set_input("Time Offset", 2)
            for shown, hidden, frame in (
                (bpy.context.object, original, 3),
                (original, bpy.context.object, 1),
            ):
                shown.hide_render, hidden.hide_render = False, True
                bpy.context.view_layer.objects.active = shown
                normal = render_from_above("Normal", 1, self.folder / "normal.exr")
                expected = read(self.out / f"normal.{frame:04d}.exr")[:, :, [0, 2, 1]] * (1, -1, 1)
                self.assertLess(np.abs(normal.clip(0) - expected.clip(0)).max(), 0.005)

    def test_faults_get_clear_messages(self):
        bake(self.out, "time.fps=30", frames="1-2,5")
        script = f"import bpy; bpy.ops.import_scene.ocean_bake(filepath={str(self.out)!r})"
        said = self.elsewhere("--addons", "ocean_bake", "--python-expr", script)
        self.assertIn("Frames 3-4 are missing", said)
        self.assertIn("at 30 fps and the scene at 24 fps", said)

        manifest = json.loads((self.out / "ocean.json").read_text())
        for frame in self.out.glob("*.exr"):
            frame.unlink()
        for text, message in (
            (json.dumps(manifest), "displacement are missing"),
            (json.dumps({**manifest, "format_version": 99}), "newer ocean-bake"),
            ("[1, 2", "not a manifest"),
        ):
            (self.out / "ocean.json").write_text(text)
            self.assertRaisesRegex(RuntimeError, message, self.load)
        self.assertEqual(len(bpy.data.objects), 0)

    def test_cycles_renders_blue_water_with_white_foam(self):
        bake(
            self.out,
            "foam.coverage=0.1",
            "tile.size=60",
            frames="1",
            maps="displacement,normal,foam",
            size=256,
        )
        picture = self.folder / "sea.png"
        script = str(SOURCE / "scripts/blender/render.py")
        self.elsewhere(
            "-P", script, "--", str(self.out), str(picture), "--size", "96", "96", "--samples", "8"
        )
        pixels = np.array(bpy.data.images.load(str(picture)).pixels).reshape(96, 96, 4)[:32, :, :3]
        red, _, blue = np.median(pixels, axis=(0, 1))
        self.assertGreater(blue, 1.4 * red)
        self.assertLess(blue, 0.6)
        self.assertGreater(pixels[:, :, 0].max(), 0.6)


def main():
    bpy.ops.preferences.addon_install(
        filepath=os.environ["OCEAN_BAKE_BUILD"] + "/ocean_bake_blender.zip"
    )
    bpy.ops.preferences.addon_enable(module="ocean_bake")
    if not unittest.main(
        argv=["blender", *os.environ.get("CASES", "").split()], exit=False
    ).result.wasSuccessful():
        raise RuntimeError("some cases failed")


if __name__ == "__main__":
    main()
