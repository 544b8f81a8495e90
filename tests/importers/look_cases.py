"""Runs inside Blender: water that one sees into, its controls, and what a camera does to it."""

import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

sys.path.insert(0, str(Path(__file__).parent))
import blender_cases  # noqa: E402
from baked import bake, read  # noqa: E402
from blender_cases import attribute, set_input  # noqa: E402


def camera(location, pitch, lens=35):
    scene = bpy.context.scene
    scene.camera = bpy.data.objects.new("Eye", bpy.data.cameras.new("Eye"))
    scene.collection.objects.link(scene.camera)
    scene.camera.location, scene.camera.data.lens = location, lens
    scene.camera.rotation_euler = (np.radians(90 - pitch), 0, 0)
    return scene.camera


def control(name):
    return bpy.data.materials["Ocean Water"].node_tree.nodes["Group"].inputs[name]


def even_sky(colour):
    bpy.context.scene.world = bpy.data.worlds.new("Even")
    bpy.context.scene.world.use_nodes = True
    bpy.context.scene.world.node_tree.nodes["Background"].inputs[0].default_value = (*colour, 1)


class Look(blender_cases.Case):
    def sea(self, *keys, maps="displacement,normal"):
        bake(self.out, *keys, maps=maps)
        self.load()
        set_input("Quality", 0.15)

    def picture(self, samples=64):
        scene = bpy.context.scene
        scene.render.engine, scene.cycles.samples = "CYCLES", samples
        scene.cycles.use_denoising = False
        scene.render.resolution_x = scene.render.resolution_y = 24
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.filepath = str(self.folder / "picture.exr")
        bpy.ops.render.render(write_still=True)
        return read(scene.render.filepath)[:, :, :3]

    def test_a_lamp_under_water_dims_by_beers_law_from_above_and_from_below(self):
        eye = camera((0, 0, 3), 90, lens=200)
        self.sea("sea.height=0.001", "look.water=[0.0001,0.0001,0.0001]", "look.clarity=8")
        bpy.ops.mesh.primitive_plane_add(location=(0, 0, -4))
        lamp = bpy.data.materials.new("Lamp")
        lamp.use_nodes = True
        nodes = lamp.node_tree.nodes
        lamp.node_tree.links.new(
            nodes.new("ShaderNodeEmission").outputs[0], nodes["Material Output"].inputs[0]
        )
        bpy.context.object.data.materials.append(lamp)
        self.assertAlmostEqual(self.picture().mean(), 0.98 * np.exp(-2 * 4 / 8), delta=0.02)
        eye.location.z = -2
        self.assertAlmostEqual(self.picture().mean(), np.exp(-2 * 2 / 8), delta=0.02)

    def test_haze_has_the_skys_colour_and_no_sky_shows_under_water(self):
        eye = camera((0, 0, 10), 2, lens=600)
        self.sea("sea.height=0.5", "look.visibility=100")
        even_sky((0.8, 0.4, 0.2))
        self.assertTrue(np.allclose(self.picture().mean(axis=(0, 1)), (0.8, 0.4, 0.2), rtol=0.1))
        eye.location.z, eye.data.lens = -20, 50
        self.assertLess(self.picture()[:, :, 0].mean(axis=1).max(), 0.02)

    def test_crest_glow_shows_against_the_sun_and_not_with_the_sun_behind_the_camera(self):
        camera((0, 0, 8), 10, lens=100)
        self.sea("sea.height=0.3", "wave.1.height=2", "wave.1.period=4.5", "wave.1.direction=-90")

        def measure_gain(bearing):
            bpy.ops.world.ocean_bake_sky(overcast=0, elevation=30, bearing=bearing)
            control("Crest Glow").default_value = 0
            without_glow = self.picture()[:, :, 1]
            control("Crest Glow").default_value = 1
            return np.median(self.picture()[:, :, 1] / without_glow - 1, axis=1).max()

        backlit, frontlit = measure_gain(40), measure_gain(180)
        self.assertGreater(backlit, 0.5)
        self.assertLess(frontlit, backlit / 2)

    def test_controls_follow_the_bake_until_they_are_changed(self):
        self.sea("look.water=muddy", "look.visibility=900")
        self.assertAlmostEqual(control("Clarity").default_value, 0.4)
        control("Visibility").default_value = 77
        bake(self.out, "look.water=lake", "look.visibility=500", maps="displacement,normal")
        bpy.ops.object.ocean_bake_reload()
        self.assertEqual([control(n).default_value for n in ("Clarity", "Visibility")], [4, 77])

    def test_import_takes_the_camera_and_a_long_lens_keeps_far_waves(self):
        eye = camera((0, 0, 10), 0.1, lens=1000)
        self.sea("sea.height=2")
        set_input("Quality", 1.0)
        set_input("Viewport Limit", 1000)
        self.assertGreater(eye.data.clip_end, 30_000)

        def far_height():
            points = attribute("position", 1)
            return 4 * points[(abs(points[:, 0]) < 80) & (abs(points[:, 1] - 5000) < 700), 2].std()

        self.assertGreater(far_height(), 1.4)
        eye.data.lens = 35
        self.assertLess(far_height(), 0.5)

    def test_a_later_modifier_turns_the_normal_and_the_mesh_has_foam_and_velocity(self):
        self.sea("sea.height=0.01", "foam.coverage=0.2", maps="displacement,normal,foam")
        sea = bpy.context.object
        self.assertGreater(np.abs(attribute("velocity", 1)).max(), 1e-3)
        foam = sea.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.attributes["foam"]
        self.assertAlmostEqual(np.mean([v.value for v in foam.data]), 0.2, delta=0.05)
        hook = sea.modifiers.new("Tilt", "WARP")
        hook.falloff_type = "NONE"
        hook.object_from, hook.object_to = (bpy.data.objects.new("", None) for _ in range(2))
        hook.object_to.matrix_world = Matrix.Rotation(-0.1, 4, "Y")
        set_input("Tiles X", 3.0)
        set_input("Tiles Y", 3.0)
        normal = blender_cases.render_from_above("Normal", 1, self.folder / "normal.exr")
        self.assertAlmostEqual(np.median(normal[:, :, 2]), np.cos(0.1), delta=1e-3)

    def test_gusts_travel_downwind_and_loop(self):
        keys = ("tile.variation=1", "sea.wind_speed=5", "time.fps=0.2", "sea.height=0.001")
        self.sea(*keys)
        set_input("Tiles X", 3.0)
        set_input("Tiles Y", 3.0)

        def rough(frame):
            return blender_cases.render_from_above(
                "Surface Roughness", frame, self.folder / "g.exr"
            )

        first, second = rough(1)[:, :, 0], rough(2)[:, :, 0]
        size = len(first)
        misses = [np.abs(second[:, n:] - first[:, : size - n]).mean() for n in range(size // 4)]
        self.assertTrue(12 < np.argmin(misses) * 200 / size < 23)
        bake(self.out, *keys, "time.loop_frames=3", maps="displacement,normal")
        bpy.ops.object.ocean_bake_reload()
        self.assertLess(np.abs(rough(1) - rough(4)).max(), 1e-3)

    def test_the_sky_keeps_the_old_world_and_a_sun_that_was_changed(self):
        self.sea("sea.wind_speed=25")
        even_sky((1, 0, 0))
        bpy.ops.world.ocean_bake_sky()
        self.assertTrue(bpy.data.worlds["Even"].use_fake_user)
        self.assertEqual(bpy.data.objects["Ocean Sun"].data.energy, 0)
        bpy.ops.world.ocean_bake_sky(overcast=0)
        bpy.data.objects["Ocean Sun"].data.energy = 9
        bpy.ops.world.ocean_bake_sky(overcast=0)
        self.assertEqual(sum(o.type == "LIGHT" for o in bpy.data.objects), 2)


if __name__ == "__main__":
    blender_cases.main()
