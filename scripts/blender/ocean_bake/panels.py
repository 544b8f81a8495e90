"""Where the operators and the controls appear."""

from __future__ import annotations

import textwrap

import bpy

from . import baking, compat, controls, geometry, layering, operators, shading, wake_records
from .model.manifest import BakeError
from .sea import MAPS_KEY, seas_in


def say(layout: bpy.types.UILayout, context: bpy.types.Context, text: str) -> None:
    column = layout.column(align=True)
    column.scale_y = 0.75
    for line in textwrap.wrap(
        text, max(int(context.region.width / context.preferences.system.ui_scale / 7.5), 10)
    ):
        column.label(text=line)


class Sidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Ocean"


class SeaPanel(Sidebar):
    bl_idname = "VIEW3D_PT_ocean_bake_sea"
    bl_label = "Sea"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        try:
            controls.find_program()
        except BakeError as error:
            say(layout, context, str(error))
            return
        if not controls.state["class"] or not context.scene.ocean_bake.is_property_set("preset"):
            layout.operator(baking.Controls.bl_idname)
            return
        values = context.scene.ocean_bake
        layout.prop(values, "preset")
        if values.preset == controls.OWN_FILE:
            layout.prop(values, "file")
        column = layout.column(align=True)
        for key in controls.state["keys"]:
            name, row = controls.name_of(key), column.row(align=True)
            row.prop(values, "sets_" + name, text="")
            word = controls.state["unnumbered"].get(key["name"])
            if word and not getattr(values, "sets_" + name):
                row.label(text=f"  {values.bl_rna.properties[name].name}: {word}")
            else:
                row.prop(values, name)
            if key["name"] == "sea.wind_speed" and controls.outweighs_wind(values):
                say(column, context, "The height is set, so this changes only foam and ripples.")
            if key["name"] == "sea.wind_speed" and controls.state["sets_height"]:
                column.prop(values, "wind_sets_height")
        layout.prop(values, "others", text="Other")
        layout.operator(baking.Draft.bl_idname, icon="HIDE_OFF")
        layout.prop(values, "folder")
        row = layout.row()
        if baking.running:
            percent, seconds = baking.running["job"].progress()
            row.label(text=f"{percent}%, {seconds:.0f} s left")
            row.operator(baking.Cancel.bl_idname, icon="CANCEL")
        else:
            row.prop(values, "overwrite")
            row.operator(baking.Bake.bl_idname, icon="RENDER_ANIMATION")
        for message in controls.state["messages"]:
            say(layout.box(), context, message[0].upper() + message[1:])


class LookPanel(Sidebar):
    bl_idname = "VIEW3D_PT_ocean_bake_look"
    bl_label = "Look"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(seas_in(context))

    def draw(self, context: bpy.types.Context) -> None:
        modifier, column = seas_in(context)[0], self.layout.column()
        column.use_property_split = True
        for node in shading.nodes_of(modifier.node_group[MAPS_KEY])[:1]:
            for socket in node.inputs:
                column.prop(socket, "default_value", text=socket.name)
        row = self.layout.row()
        row.operator(operators.AddSky.bl_idname, icon="LIGHT_SUN")
        row.operator(operators.AddPasses.bl_idname, icon="RENDERLAYERS")


class FloatPanel(Sidebar):
    bl_idname = "VIEW3D_PT_ocean_bake_float"
    bl_label = "Selected Objects"

    def draw(self, context: bpy.types.Context) -> None:
        for make, remove, icon in (
            (layering.Wakes, layering.RemoveWakes, "FORCE_WIND"),
            (layering.Shore, layering.RemoveShore, "RNDCURVE"),
        ):
            row = self.layout.row(align=True)
            row.operator(make.bl_idname, icon=icon)
            row.operator(remove.bl_idname, icon="X")
        if stale := wake_records.list_stale_ships(context.scene):
            say(
                self.layout.box(),
                context,
                f"The wake of {', '.join(stale)} no longer matches. Press Make Wakes.",
            )
        row = self.layout.row(align=True)
        row.operator(operators.Float.bl_idname, icon="MOD_OCEAN")
        row.operator(operators.Unfloat.bl_idname, icon="X")


class ModifierPanel(bpy.types.Panel):
    bl_idname = "OBJECT_PT_ocean_bake"
    bl_label = "Ocean Bake"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "modifier"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return operators.Reload.poll(context)

    def draw(self, context: bpy.types.Context) -> None:
        row = self.layout.row()
        row.operator(operators.Reload.bl_idname, icon="FILE_REFRESH")
        row.operator(operators.Reload.bl_idname, text="Reload and Keep a Copy").keep_copy = True
        warn_of_thinning(self, context)


def offer_import(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(operators.Import.bl_idname, text="Ocean Bake (.json)")


def warn_of_thinning(menu: bpy.types.Menu, context: bpy.types.Context) -> None:
    if any(
        compat.get_input(sea, geometry.VIEWPORT_LIMIT) < geometry.NO_LIMIT
        for sea in seas_in(context)
    ):
        menu.layout.label(text="Exports get a thinned sea", icon="ERROR")
        menu.layout.operator(operators.FullMesh.bl_idname)
        menu.layout.separator()


CLASSES = (SeaPanel, LookPanel, FloatPanel, ModifierPanel)
