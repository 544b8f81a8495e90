"""Renders a bake with Cycles, under a daylight sky.

blender -b --factory-startup -P render.py -- MANIFEST PICTURE [--size W H] [--samples N]
"""

import argparse
import sys
from pathlib import Path

import bpy

sys.path.insert(0, str(Path(__file__).parent))
import ocean_bake  # noqa: E402
import props  # noqa: E402


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest")
    parser.add_argument("picture")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720))
    parser.add_argument("--samples", type=int, default=48)
    parser.add_argument("--camera-height", type=float, default=6)
    parser.add_argument("--camera-pitch", type=float, default=9)
    parser.add_argument("--overcast", action="store_true")
    options = parser.parse_args(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else [])

    bpy.ops.wm.read_factory_settings(use_empty=True)
    ocean_bake.register()
    scene = bpy.context.scene
    props.add_camera(scene, options.camera_height, options.camera_pitch)
    bpy.ops.import_scene.ocean_bake(filepath=options.manifest, match_scene=True)
    bpy.ops.world.ocean_bake_sky(overcast=float(options.overcast))

    props.render(scene, options.picture, options.size, options.samples)


if __name__ == "__main__":
    main()
