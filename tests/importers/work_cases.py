"""In Blender: the add-on loses none of the user's work, and Float is right in any scene."""

import os
import shutil
import sys
import time
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import blender_cases  # noqa: E402
from baked import bake, probe  # noqa: E402
from blender_cases import SOURCE, set_input  # noqa: E402
from shot_cases import add, positions, select, track  # noqa: E402

FRAMES = range(1, 25)


def addon():
    return sys.modules["ocean_bake"]


def float_(*bodies):
    select(*bodies)
    bpy.ops.object.ocean_bake_float(sway=False)


def heights(body, frames=FRAMES):
    return track(body, frames)[:, 2, 3]


def shown_material():
    mesh = bpy.context.object.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return mesh.materials[mesh.polygons[0].material_index].name


class Floating(blender_cases.Case):
    def sea(self, *keys):
        bake(self.out, "time.speed=3", *keys, frames="1-25")
        self.load()
        bpy.context.scene.frame_end = 24
        return bpy.context.object

    def assert_rides(self, body, place, level=0, scale=1):
        water = probe(self.out / "ocean.json", "1-24", [place])[:, 3]
        self.assertGreater(np.ptp(water), 0.2)
        self.assertLess(np.abs((heights(body) - level) / scale - water).max(), 0.05)

    def test_the_users_own_deltas_strips_and_constraints_stay_and_count(self):
        self.sea()
        buoy = add("Buoy", (0, 0, 0), (1, 1, 1))
        float_(buoy)
        for frame, buoy.delta_location.x in ((1, 30), (24, 30.01)):
            buoy.keyframe_insert("delta_location", frame=frame)
        action = buoy.animation_data.action
        for is_pushed_down in (False, True):
            if is_pushed_down:
                buoy.animation_data.nla_tracks.new().strips.new("Drift", 1, action)
                buoy.animation_data.action = None
            float_(buoy)
            self.assert_rides(buoy, (30, 0))
            bpy.ops.object.ocean_bake_unfloat()
            self.assertLess(np.abs(track(buoy, FRAMES)[:, :3, 3] - (30, 0, 0)).max(), 0.011)
            self.assertEqual(
                [len(c.keyframe_points) for c in addon().compat.curves_of(action)], [2] * 3
            )
        float_(buoy)
        buoy.constraints.new("COPY_LOCATION").target = add("Mooring", (-20, 9, 0))
        float_(buoy)
        self.assert_rides(buoy, (-20, 9))

    def test_a_duplicate_keeps_its_ride_and_changed_keys_stop_float(self):
        self.sea()
        buoy = add("Buoy", (5, 5, 0), (1, 1, 1))
        float_(buoy)
        twin = buoy.copy()
        bpy.context.scene.collection.objects.link(twin)
        select(buoy)
        bpy.ops.object.ocean_bake_unfloat()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "a.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(self.folder / "a.blend"))
        twin = bpy.data.objects["Buoy.001"]
        self.assert_rides(twin, (5, 5))
        twin.constraints[0].target.keyframe_insert("location", frame=99)
        self.assertRaisesRegex(RuntimeError, "changed the keys", float_, twin)

    def test_centimetres_a_keyed_level_and_the_sea_that_is_under_it(self):
        sea = self.sea()
        sea.scale = (100, 100, 100)
        for frame, sea.location.z in ((1, 0), (24, 300)):
            sea.keyframe_insert("location", frame=frame)
        bake(self.folder / "lake", "seed=4", frames="1-25")
        bpy.ops.import_scene.ocean_bake(filepath=str(self.folder / "lake"))
        bpy.context.object.location = (-9000, 0, 0)
        buoy = add("Buoy", (3000, 700, 0), (100, 100, 100))
        float_(buoy)
        self.assert_rides(buoy, (30, 7), heights(sea), 100)

    def test_inertia_follows_the_seas_time(self):
        rides = []
        for speed, frames in ((1, 48), (0.5, 96)):
            self.setUp()
            bake(self.out, f"time.speed={speed}", frames=f"0-{frames + 1}")
            self.load()
            bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, frames
            ship = add("Ship", (0, 0, 0), (14, 12, 3))
            float_(ship)
            rides.append(heights(ship, range(0, frames + 1, frames // 48)))
        self.assertLess(np.abs(rides[0] - rides[1]).max(), 0.03 * np.ptp(rides[0]))

    def test_a_floated_child_heaves_once(self):
        self.sea()
        boat, dinghy = add("Boat", (0, 0, 0), (3, 1, 1)), add("Dinghy", (-20, 9, 0), (1, 1, 1))
        dinghy.parent = boat
        for body in (dinghy, boat, dinghy):
            float_(body)
            self.assert_rides(dinghy, (-20, 9))
        select(boat)
        bpy.ops.object.ocean_bake_unfloat()
        self.assert_rides(dinghy, (-20, 9))

    def test_a_loop_has_no_seam(self):
        self.sea("time.loop_frames=24", "time.speed=8")
        ship = add("Ship", (0, 0, 0), (14, 12, 3))
        float_(ship)
        ride = heights(ship)
        bends = np.abs(np.roll(ride, 1) - 2 * ride + np.roll(ride, -1))
        self.assertLess(bends[[0, -1]].max(), 1.2 * bends[1:-1].max())
        self.assertLess(np.abs(heights(ship, range(25, 49)) - ride).max(), 1e-3)

    def test_a_lost_file_stops_it(self):
        self.sea()
        (self.out / "displacement.0009.exr").write_bytes(b"")
        buoy = add("Buoy", (0, 0, 0), (1, 1, 1))
        self.assertRaisesRegex(RuntimeError, "on frame 9", float_, buoy)
        self.assertEqual((len(buoy.constraints), len(bpy.data.objects)), (0, 2))


class Reloading(blender_cases.Case):
    def test_added_nodes_and_changed_values_stop_a_reload_or_are_kept(self):
        bake(self.out)
        self.load()
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "a.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(self.folder / "a.blend"))
        bpy.ops.object.ocean_bake_reload()
        self.assertEqual(sum(not g.name.startswith(".") for g in bpy.data.node_groups), 2)
        for name in ("Ocean Bake", "Ocean Maps"):
            bpy.data.node_groups[name].nodes.new("ShaderNodeMath").name = "Mine"
            self.assertRaisesRegex(RuntimeError, name, bpy.ops.object.ocean_bake_reload)
            self.assertIn("Mine", bpy.data.node_groups[name].nodes)
            bpy.ops.object.ocean_bake_reload(keep_copy=True)
            self.assertIn("Mine", bpy.data.node_groups[f"{name} before reload"].nodes)
        bpy.data.node_groups["Ocean Bake"].nodes["Math"].inputs[1].default_value = 7
        self.assertRaisesRegex(RuntimeError, "You have changed", bpy.ops.object.ocean_bake_reload)

    def test_the_first_slot_is_the_waters_material(self):
        bake(self.out)
        self.load()
        sea = bpy.context.object
        sea.data.materials.append(bpy.data.materials.new("Second"))
        sea.active_material_index = 1
        bpy.ops.object.ocean_bake_reload()
        self.assertEqual(shown_material(), "Ocean Water")
        sea.material_slots[0].material = bpy.data.materials.new("Mine")
        bpy.context.view_layer.update()
        self.assertEqual(shown_material(), "Mine")

    def test_a_scene_of_release_0_2_0_plays_reloads_and_floats_again(self):
        shutil.copytree(SOURCE / "tests/store/format-2", self.out)
        for has_drift in (False, True):
            bpy.ops.wm.open_mainfile(filepath=str(self.out / "scene.blend"))
            before, buoy = positions(5), bpy.data.objects["Buoy"]
            floated = heights(buoy, [5])
            self.assertGreater(np.ptp(before[:, 2]), 0.5)
            bpy.ops.object.ocean_bake_reload()
            self.assertLess(np.abs(positions(5) - before).max(), 1e-4)
            if has_drift:
                buoy.keyframe_insert("delta_location", frame=40)
                self.assertRaisesRegex(RuntimeError, "An earlier Float", float_, buoy)
            else:
                float_(buoy)
                self.assertAlmostEqual(heights(buoy, [5])[0], floated[0], delta=0.02)
                self.assertEqual(buoy.delta_location.z, 0)


class Buttons(blender_cases.Case):
    def setUp(self):
        super().setUp()
        self.enterContext(blender_cases.with_event_loop())
        bpy.context.preferences.addons["ocean_bake"].preferences.path = os.environ["OCEAN_BAKE"]
        bpy.ops.scene.ocean_bake_controls()
        self.controls = bpy.context.scene.ocean_bake
        self.controls.preset, self.controls.folder = "breeze", str(self.out)
        self.controls.others = "tile.resolution=32; output.maps=displacement"
        bpy.context.scene.frame_end = 2

    def bake(self, meanwhile=lambda: None):
        bpy.ops.scene.ocean_bake_start()
        meanwhile()
        while addon().baking.watch():
            time.sleep(0.02)

    def test_the_draft_becomes_the_sea_and_a_later_one_goes_only_if_untouched(self):
        bpy.ops.scene.ocean_bake_draft()
        draft = bpy.context.object
        draft.location.z = 3
        set_input("Tiles X", 2.0)
        draft.active_material.node_tree.nodes.new("ShaderNodeMath").name = "Mine"
        self.bake()
        self.assertEqual(list(bpy.data.objects), [draft])
        self.assertEqual((draft.name, draft.location.z), ("Ocean", 3))
        self.assertIn("Mine", draft.active_material.node_tree.nodes)
        self.assertAlmostEqual(np.ptp(positions(2)[:, 0]), 400, delta=5)
        self.assertTrue(addon().drafts.plays(draft.modifiers[0], self.out))
        for moved, count in ((0, 1), (1, 2)):
            bpy.ops.scene.ocean_bake_draft()
            bpy.context.object.location.x = moved
            self.bake()
            self.assertEqual(len(bpy.data.objects), count)
            self.assertFalse(draft.hide_get())

    def test_a_hand_edited_preset_stays_and_so_does_that_of_a_cancelled_bakes_frames(self):
        self.bake()
        path = self.out / "sea.toml"
        first = path.read_text()
        self.controls.seed, self.controls.overwrite, bpy.context.scene.frame_end = 5, True, 100_000
        bpy.ops.scene.ocean_bake_start()
        bpy.ops.scene.ocean_bake_cancel()
        self.assertEqual(path.read_text(), first)
        path.write_text(first.replace("seed = 1", "seed = 2"))
        self.assertRaisesRegex(RuntimeError, "changed by hand", bpy.ops.scene.ocean_bake_start)

    def test_the_result_goes_to_the_sea_that_it_was_started_for(self):
        self.bake()
        own = bpy.context.object
        bake(self.folder / "lake")
        self.controls.seed, self.controls.overwrite = 5, True
        self.bake(lambda: bpy.ops.import_scene.ocean_bake(filepath=str(self.folder / "lake")))
        self.assertTrue(addon().drafts.plays(bpy.context.object.modifiers[0], self.folder / "lake"))
        bpy.context.view_layer.objects.active = own
        self.assertGreater(np.ptp(positions(1)[:, 2]), 0.2)

    def test_a_height_that_outweighs_the_wind_is_shown_and_can_be_dropped(self):
        self.assertTrue(addon().controls.outweighs_wind(self.controls))
        self.controls.wind_sets_height = True
        self.assertFalse(addon().controls.outweighs_wind(self.controls))
        self.assertNotIn("\nheight", addon().controls.preset_text(bpy.context.scene))


class Spray(blender_cases.Case):
    def drops(self, frame, *keys):
        self.setUp()
        sea = ("tile.size=[400,37]", "sea.wind_speed=22", "sea.height=5")
        bake(self.out, *sea, *keys, frames=f"0-{frame}", maps="displacement,spray", size=128)
        self.load()
        set_input("Spray", 0.05)
        bpy.ops.object.ocean_bake_full_mesh()
        bpy.context.scene.frame_set(frame)
        for instance in bpy.context.evaluated_depsgraph_get().object_instances:
            if instance.object.type == "POINTCLOUD":
                places = instance.object.data.attributes["position"].data
                return np.array([point.vector for point in places])
        return np.zeros((0, 3))

    def test_drops_are_above_the_water_and_follow_the_seas_time(self):
        slow, drops = self.drops(24, "time.speed=3"), self.drops(12, "time.speed=6")
        self.assertGreater(len(drops), 1000)
        some = drops[:: len(drops) // 300]
        under = some[:, 2] < probe(self.out / "ocean.json", 12, some[:, :2])[:, 3] - 0.1
        self.assertLess(under.mean(), 0.02)
        self.assertAlmostEqual(len(slow) / len(drops), 1, delta=0.3)


if __name__ == "__main__":
    blender_cases.main()
