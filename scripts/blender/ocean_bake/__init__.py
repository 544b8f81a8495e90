"""A baked sea as an animated mesh, made of stock nodes."""

import contextlib

import bpy

from . import baking, controls, images, layering, operators, panels, sea
from .model.manifest import BakeError

bl_info = {
    "name": "Ocean Bake",
    "description": "Bake, import and float things on a sea made by ocean-bake",
    "author": "ocean-bake maintainers",
    "version": (0, 3, 0),
    "blender": (3, 4, 0),
    "location": "File > Import > Ocean Bake, and the sidebar's Ocean tab",
    "category": "Import-Export",
}


CLASSES = (*operators.CLASSES, *baking.CLASSES, *layering.CLASSES, *panels.CLASSES)
HANDLERS = (
    (bpy.app.handlers.load_pre, baking.cancel),
    (bpy.app.handlers.save_post, images.relate_after_first_save),
    (bpy.app.handlers.load_post, images.forget_imports),
    (bpy.app.handlers.load_post, sea.keep_up),
    (bpy.app.handlers.save_pre, sea.keep_up),
    (bpy.app.handlers.render_init, sea.keep_up),
    (bpy.app.handlers.depsgraph_update_post, sea.keep_up),
)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    # The panel says so if the program is missing.
    with contextlib.suppress(BakeError):
        controls.register()
    bpy.types.TOPBAR_MT_file_import.append(panels.offer_import)
    bpy.types.TOPBAR_MT_file_export.prepend(panels.warn_of_thinning)
    for handlers, function in HANDLERS:
        handlers.append(bpy.app.handlers.persistent(function))


def unregister() -> None:
    for handlers, function in HANDLERS:
        handlers.remove(function)
    bpy.types.TOPBAR_MT_file_import.remove(panels.offer_import)
    bpy.types.TOPBAR_MT_file_export.remove(panels.warn_of_thinning)
    baking.cancel()
    controls.unregister()
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
