"""The operators that need no program: import, reload and float."""

from collections.abc import Callable
from pathlib import Path

import bpy
from bpy_extras.io_utils import ImportHelper

from . import compat, floating, geometry, images, material, sky
from .model.manifest import Bake, BakeError, load_bake
from .sea import OVERCAST_KEY, images_of, new_sea, ocean_modifier, protect_edits, rebuild, seas_in

# Blender reads file 0 for any negative number.
LOWEST_FRAME = 0


def show_bake(
    path: Path, sea: Callable[[], bpy.types.NodesModifier], relative: bool, keeps_copy: bool = False
) -> Bake:
    """`sea` is asked for only once the bake has been read."""
    bake = load_bake(path, LOWEST_FRAME)
    files = images.first_files(bake)
    modifier = sea()
    protect_edits(modifier, keeps_copy)
    rebuild(modifier, bake, images.load_images(bake, files, relative))
    return bake


def chosen_in(context: bpy.types.Context) -> list[bpy.types.Object]:
    """The selected objects but for seas, and for children, which go with their parents."""
    chosen = [o for o in context.selected_objects if not ocean_modifier(o)]
    return [o for o in chosen if not any(o in other.children_recursive for other in chosen)]


def match_scene(scene: bpy.types.Scene, bake: Bake) -> None:
    scene.render.fps = max(round(bake.fps), 1)
    scene.render.fps_base = scene.render.fps / bake.fps
    scene.frame_start, scene.frame_end = bake.first, bake.last
    scene.frame_set(bake.first)


class Reporting(bpy.types.Operator):
    """An operator whose work() may raise BakeError."""

    bl_options = {"REGISTER", "UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            self.work(context)
        except BakeError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}

    def warn_of(self, bake: Bake, scene: bpy.types.Scene) -> None:
        warnings = [*bake.warnings, *bake.rate_warnings(scene.render.fps / scene.render.fps_base)]
        if not bake.loops and (scene.frame_start < bake.first or scene.frame_end > bake.last):
            warnings.append(
                f"The bake has frames {bake.first}-{bake.last} and the scene "
                f"{scene.frame_start}-{scene.frame_end}. Outside the bake's, the sea stands still."
            )
        for warning in warnings:
            self.report({"WARNING"}, warning)


class Import(Reporting, ImportHelper):
    """Import a sea baked by ocean-bake, from its manifest"""

    bl_idname = "import_scene.ocean_bake"
    bl_label = "Import Ocean Bake"

    filename_ext = ".json"
    # Blender declares properties as annotations, which type checkers do not expect.
    __annotations__ = {
        "filter_glob": bpy.props.StringProperty(default="*.json", options={"HIDDEN"}),
        "match_scene": bpy.props.BoolProperty(
            name="Match Scene", description="Give the scene the bake's frame range and rate"
        ),
        "follow_camera": bpy.props.BoolProperty(
            name="Follow Camera",
            description="Reach the horizon about the scene's camera, and extend its Clip End",
            default=True,
        ),
    }

    def work(self, context: bpy.types.Context) -> None:
        relative = context.preferences.filepaths.use_relative_paths
        bake = show_bake(
            Path(bpy.path.abspath(self.filepath)),
            lambda: new_sea(context, self.follow_camera),
            relative,
        )
        if self.match_scene:
            match_scene(context.scene, bake)
        self.warn_of(bake, context.scene)


class Reload(Reporting):
    """Read the bake again, keeping the modifier's inputs and the material"""

    bl_idname = "object.ocean_bake_reload"
    bl_label = "Reload Bake"
    __annotations__ = {
        "keep_copy": bpy.props.BoolProperty(
            name="Keep a Copy",
            description="Reload even if its node groups were changed, and keep copies of those",
            options={"SKIP_SAVE"},
        )
    }

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        modifier = ocean_modifier(context.object)
        return modifier is not None and bool(images_of(modifier.node_group))

    def work(self, context: bpy.types.Context) -> None:
        modifier = seas_in(context)[0]
        old = images_of(modifier.node_group)[0]
        bake = show_bake(
            images.manifest_of(old), lambda: modifier, images.is_relative(old), self.keep_copy
        )
        self.warn_of(bake, context.scene)


class FullMesh(Reporting):
    """Give every sea its render's mesh in the viewport too, which is the one that exporters take"""

    bl_idname = "object.ocean_bake_full_mesh"
    bl_label = "Use Full Mesh"

    def work(self, context: bpy.types.Context) -> None:
        for modifier in seas_in(context):
            compat.set_input(modifier, geometry.VIEWPORT_LIMIT, geometry.NO_LIMIT)


class AddSky(Reporting):
    """Add a sky and a sun that suit the sea's weather. The scene's old world is kept in the file"""

    bl_idname = "world.ocean_bake_sky"
    bl_label = "Add Sky"
    __annotations__ = {
        "overcast": bpy.props.FloatProperty(
            name="Overcast",
            min=0,
            max=1,
            description="Unless it is set, it follows the wind",
            options={"SKIP_SAVE"},
        ),
        "elevation": bpy.props.FloatProperty(name="Sun's Height", min=1, max=90, default=32),
        "bearing": bpy.props.FloatProperty(
            name="Sun's Bearing", description="Degrees left of the camera's view", default=55
        ),
    }

    def work(self, context: bpy.types.Context) -> None:
        if not self.properties.is_property_set("overcast"):
            seas = seas_in(context)
            self.overcast = seas[0].node_group.get(OVERCAST_KEY, 0) if seas else 0
        sky.add(context.scene, self.overcast, self.elevation, self.bearing)


class AddPasses(Reporting):
    """Give the view layer passes of the foam and of the water's rest position"""

    bl_idname = "scene.ocean_bake_passes"
    bl_label = "Add Passes"

    def work(self, context: bpy.types.Context) -> None:
        for name, (kind, _) in material.AOVS.items():
            if all(aov.name != name for aov in context.view_layer.aovs):
                aov = context.view_layer.aovs.add()
                aov.name, aov.type = name, kind


class Float(Reporting):
    """Make the selected objects heave, pitch and roll on the sea, over the scene's frames"""

    bl_idname = "object.ocean_bake_float"
    bl_label = "Float"
    __annotations__ = {
        "sway": bpy.props.BoolProperty(
            name="Sway",
            description="Move to and fro with the water, as its wake does",
            default=True,
        )
    }

    def work(self, context: bpy.types.Context) -> None:
        seas = seas_in(context)
        riders = chosen_in(context)
        if not seas or not riders:
            raise BakeError("Import a sea, and select the objects that are to float on it.")
        floating.float_on(seas, riders, self.sway)


class Unfloat(Reporting):
    """Take the sea's motion off the selected objects"""

    bl_idname = "object.ocean_bake_unfloat"
    bl_label = "Remove"

    def work(self, context: bpy.types.Context) -> None:
        floating.remove(seas_in(context), list(context.selected_objects))


CLASSES = (Import, Reload, FullMesh, AddSky, AddPasses, Float, Unfloat)
