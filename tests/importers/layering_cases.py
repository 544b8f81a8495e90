"""Runs inside Blender: adding, updating and removing wakes and shores from a script."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import blender_cases  # noqa: E402
from baked import bake  # noqa: E402
from boat_cases import open_box  # noqa: E402
from shot_cases import select  # noqa: E402


def get_addon():
    return sys.modules["ocean_bake"]


def list_stale_ships():
    return get_addon().wake_records.list_stale_ships(bpy.context.scene)


def set_linear_keys(owner, path, index, keys):
    for frame in keys:
        owner.keyframe_insert(path, index=index, frame=frame)
    for curve in get_addon().rides.curves_of(owner):
        for key in curve.keyframe_points if curve.data_path == path else ():
            key.co.y, key.interpolation = keys[key.co.x], "LINEAR"
        curve.update()


def add_boat(keys=None, y=0):
    boat = open_box((5, 1.5, 1), (0, y, 0.2))
    set_linear_keys(boat, "location", 0, keys or {1: 0, 25: 2.4})
    return boat


class Layering(blender_cases.Case):
    def load_sea(self, *keys):
        os.environ["PATH"] += os.pathsep + os.path.dirname(os.environ["OCEAN_BAKE"])
        bake(self.out, *keys, frames="1-4")
        self.load()
        bpy.context.scene.frame_end = 3
        self.sea = bpy.context.object
        self.offset_path = get_addon().compat.input_path(self.sea.modifiers[0], "Time Offset")

    def read_manifest(self):
        return json.loads((self.out / "ocean.json").read_text())

    def list_layers(self):
        return [layer["name"] for layer in self.read_manifest()["layers"]]

    def read_path(self):
        return self.read_manifest()["settings"]["ship"][0]["path"]

    def test_without_a_window_operators_finish_their_work_and_raise_on_failure(self):
        self.load_sea()
        controls = bpy.context.scene.ocean_bake
        controls.preset, controls.others = "breeze", "tile.resolution=32"
        controls.folder = f"{self.folder}\\new\\v2"
        bpy.ops.scene.ocean_bake_start()
        self.assertTrue((self.folder / "new/v2/displacement.0003.exr").is_file())
        controls.seed = 7
        self.assertRaisesRegex(RuntimeError, "tick Overwrite", bpy.ops.scene.ocean_bake_start)
        self.assertFalse(get_addon().baking.running)

    def test_a_backslash_in_a_bakes_directory_gives_a_message(self):
        self.out = self.folder / "a\\b"
        bake(self.out)
        self.assertRaisesRegex(RuntimeError, "^Error: Blender reads the backslash", self.load)
        self.assertEqual(len(bpy.data.objects), 0)

    def test_a_wake_is_stale_after_any_change_that_moves_it(self):
        self.load_sea()
        boat = add_boat()
        scene, modifier = bpy.context.scene, self.sea.modifiers[0]
        for name, change in {
            "range": lambda: setattr(scene, "frame_end", 4),
            "sea": lambda: setattr(self.sea.location, "y", 3),
            "offset": lambda: get_addon().compat.set_input(modifier, "Time Offset", 1.0),
            "keys": lambda: boat.keyframe_insert("rotation_euler", frame=3),
        }.items():
            bpy.ops.object.ocean_bake_wakes()
            scene.frame_set(scene.frame_current % 3 + 1)
            self.assertEqual(list_stale_ships(), [], name)
            change()
            self.assertEqual(list_stale_ships(), [boat.name], name)

    def test_a_scene_that_is_older_than_the_bake_has_a_stale_wake_and_can_make_it_again(self):
        self.load_sea()
        boat = add_boat()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "before.blend"))
        bpy.ops.object.ocean_bake_wakes()
        first_path = self.read_path()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "older.blend"))
        boat.location.y = 4
        bpy.ops.object.ocean_bake_wakes()
        self.assertNotEqual(self.read_path(), first_path)
        for name, stale in (("older", ["Cube"]), ("before", [])):
            bpy.ops.wm.open_mainfile(filepath=str(self.folder / f"{name}.blend"))
            self.assertEqual(list_stale_ships(), stale)
            bpy.ops.object.ocean_bake_wakes()
            self.assertEqual((self.read_path(), list_stale_ships()), (first_path, []))

    def test_ships_of_the_preset_are_replaced_only_with_overwrite(self):
        self.load_sea("ship.1.length=5", "ship.1.reach=10", "ship.2.length=6", "ship.2.reach=10")
        add_boat()
        self.assertRaisesRegex(RuntimeError, "tick Overwrite", bpy.ops.object.ocean_bake_wakes)
        bpy.context.scene.ocean_bake.overwrite = True
        bpy.ops.object.ocean_bake_wakes()
        self.assertEqual((self.list_layers(), list_stale_ships()), (["ship1"], []))

    def test_animation_before_the_first_frame_is_in_the_path(self):
        self.load_sea()
        add_boat({-200: -20, -100: -20, 3: 0})
        bpy.ops.object.ocean_bake_wakes()
        path = self.read_path()
        self.assertEqual([path["-200"], path["-103"], path["3"]], [[-20, 0], [-20, 0], [0, 0]])

    def test_a_falling_time_offset_slows_the_path_and_a_reversing_one_gives_a_message(self):
        self.load_sea()
        bpy.context.scene.frame_end = 7
        boat = add_boat()
        set_linear_keys(self.sea, self.offset_path, -1, {1: 0, 7: -3})
        select(boat)
        bpy.ops.object.ocean_bake_wakes()
        self.assertEqual(self.read_path(), {f"{n + 1}": [round(0.2 * n, 4), 0] for n in range(4)})
        set_linear_keys(self.sea, self.offset_path, -1, {1: 0, 7: -9})
        self.assertRaisesRegex(RuntimeError, "stops or reverses", bpy.ops.object.ocean_bake_wakes)

    def test_a_measured_sea_gets_a_wake_once_the_advice_is_followed(self):
        record = self.folder / "buoy.csv"
        record.write_text("frequency_hz,density_m2_per_hz\n0.15,0.1\n0.2,0.4\n0.25,0.2\n0.3,0.1\n")
        self.load_sea("sea.spectrum=measured", f"sea.file={record}")
        add_boat()
        self.assertRaisesRegex(RuntimeError, "Copy it into", bpy.ops.object.ocean_bake_wakes)
        shutil.copy(record, self.out)
        bpy.ops.object.ocean_bake_wakes()
        self.assertEqual(self.list_layers(), ["ship1"])

    def test_wakes_can_be_removed_down_to_the_last(self):
        self.load_sea()
        first, second = add_boat(), add_boat(y=20)
        select(first, second)
        bpy.ops.object.ocean_bake_wakes()
        select(first)
        bpy.ops.object.ocean_bake_remove_wakes()
        self.assertEqual((self.list_layers(), self.read_path()["1"]), (["ship1"], [0, 20]))
        bpy.data.objects.remove(second)
        select(self.sea)
        bpy.ops.object.ocean_bake_wakes()
        self.assertEqual(self.list_layers(), [])
        self.assertFalse([image.name for image in bpy.data.images if "ship" in image.name])
        self.assertNotIn("[[ship]]", (self.out / "sea.toml").read_text())

    def test_a_shore_moves_with_its_project_and_can_be_removed(self):
        self.load_sea("sea.depth=8")
        bpy.ops.mesh.primitive_plane_add(size=100, location=(0, 0, -3), rotation=(0, -0.1, 0))
        bpy.ops.object.ocean_bake_shore()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.out.parent / "shot.blend"))
        self.out = self.out.parent.rename(self.folder / "moved") / "out"
        bpy.ops.wm.open_mainfile(filepath=str(self.out.parent / "shot.blend"))
        command = [os.environ["OCEAN_BAKE"], self.out / "sea.toml", "-o", self.out, "-f", "1-4"]
        self.assertIn("Nothing to bake", subprocess.check_output(command, text=True))
        bpy.context.scene.ocean_bake.preset = "breeze"
        self.assertIn(
            f'bed = "{self.out}/bed-', get_addon().controls.preset_text(bpy.context.scene)
        )

        bpy.data.objects.remove(bpy.data.objects["Plane"])
        bpy.ops.object.ocean_bake_remove_shore()
        self.assertEqual(self.list_layers(), [])
        self.assertNotIn("[shore]", get_addon().controls.preset_text(bpy.context.scene))
        bpy.context.view_layer.objects.active = bpy.data.objects["Ocean"]
        self.assertGreater(np.ptp(blender_cases.attribute("position", 2)[:, 2]), 0.2)


if __name__ == "__main__":
    blender_cases.main()
