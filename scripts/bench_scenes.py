"""What the benchmark has Blender run. Each prints its own rows, if it has any."""

BLENDER_BAKE = """
import bpy, os, time
bpy.ops.mesh.primitive_plane_add()
ocean = bpy.context.object.modifiers.new("Ocean", "OCEAN")
ocean.geometry_mode = "DISPLACE"
ocean.resolution = ocean.viewport_resolution = round({size} ** 0.5)
ocean.spatial_size, ocean.wind_velocity = 200, 12
ocean.use_normals = ocean.use_foam = {more_maps}
ocean.frame_start, ocean.frame_end, ocean.filepath = 1, {frames}, os.path.abspath("out")
bpy.ops.object.ocean_bake(modifier="Ocean")
# The bake runs in a thread, whose frame in hand is finished before Blender quits.
while not os.path.exists("out/disp_{frames:04d}.exr"):
    time.sleep(0.005)
"""


BLENDER_MESH = """
import bpy, sys, time
sys.path.insert(0, {scripts!r})
import ocean_bake
ocean_bake.register()
start = time.perf_counter()
bpy.ops.import_scene.ocean_bake(filepath="out")
print("| the import | | %.0f |" % (1000 * (time.perf_counter() - start)))
sea, scene = bpy.context.object, bpy.context.scene
scene.camera.location.z = 2
for name, camera, limit, frames in (
    ("the grid, in the viewport", None, 256, 24),
    ("about a camera, in the viewport", scene.camera, 256, 24),
    ("about a camera, in full, with spray", scene.camera, 16384, 2),
):
    ocean_bake.compat.set_input(sea.modifiers[0], "Camera", camera)
    ocean_bake.compat.set_input(sea.modifiers[0], "Viewport Limit", limit)
    for image in bpy.data.images:
        image.reload()
    start = time.perf_counter()
    for frame in range(frames):
        scene.frame_set(24 - frame)
    each = (time.perf_counter() - start) / frames
    count = len(sea.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices)
    print("| %s | %d | %.0f |" % (name, count, 1000 * each))
"""

BLENDER_SHOT = """
import bpy, sys, time
sys.path.insert(0, {scripts!r})
import ocean_bake, props
bpy.ops.wm.read_factory_settings(use_empty=True)
ocean_bake.register()
scene = bpy.context.scene
props.add_camera(scene, height=11, pitch=9)
bpy.ops.import_scene.ocean_bake(filepath="out", match_scene=True)
bpy.ops.world.ocean_bake_sky()
def timed(name, work):
    start = time.perf_counter()
    work()
    print("| %s | %.1f |" % (name, time.perf_counter() - start))
for size, samples in (((480, 270), 8), ((960, 540), 16)):
    name = "a Cycles frame of %d x %d, with %d samples" % (*size, samples)
    timed(name, lambda: props.render(scene, "shot.png", size, samples))
bpy.context.object.select_set(False)
for numbers, name in (([0], "one boat"), (range(1, 8), "eight")):
    for number in numbers:
        props.add_boat(scene).location = (-60, 30 * number, 0)
    for image in bpy.data.images:
        image.reload()
    timed("Float of %s, over 48 frames" % name, bpy.ops.object.ocean_bake_float)
"""
