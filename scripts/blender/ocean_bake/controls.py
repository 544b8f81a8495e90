"""The scene's sea controls. The program says what they are, and they end up in a preset file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import bpy

from . import compat, program, terrain, wakes
from .model.manifest import BakeError

OWN_FILE = "FILE"

# What the panel shows: the program's last messages, and the keys that the preset gives no number.
state: dict[str, Any] = {
    "messages": [],
    "unnumbered": {},
    "sets_height": False,
    "keys": [],
    "loading": False,
    "class": None,
}


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "path": bpy.props.StringProperty(
            name="Program",
            subtype="FILE_PATH",
            options=compat.path_options(),
            description="ocean-bake, if it is not on the PATH",
        )
    }

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.prop(self, "path")


def find_program() -> str:
    addon = bpy.context.preferences.addons.get(__package__)
    return program.find(bpy.path.abspath(addon.preferences.path) if addon else "")


def name_of(key: dict[str, Any]) -> str:
    return str(key["name"]).replace(".", "_")


def base_of(controls: bpy.types.PropertyGroup) -> str:
    return str(bpy.path.abspath(controls.file) if controls.preset == OWN_FILE else controls.preset)


def show_preset(controls: bpy.types.PropertyGroup, _context: object = None) -> None:
    """Gives every control the preset's value, or the figure that follows from it."""
    try:
        report = json.loads(program.run(find_program(), "info", "--json", "--", base_of(controls)))
    except BakeError as error:
        state["messages"] = [str(error)]
        return
    state.update(loading=True, messages=report["warnings"], unnumbered={})
    state["sets_height"] = report["settings"]["sea"].get("height", "auto") != "auto"
    figures = report["sea_state"]
    follows = {
        "sea.height": figures["significant_height"],
        "sea.period": figures["peak_period"],
        "foam.coverage": figures["foam_coverage"],
    }
    for key in state["keys"]:
        table, _, leaf = key["name"].rpartition(".")
        value = (report["settings"].get(table, {}) if table else report["settings"]).get(
            leaf, "auto" if key["can_change"] else key["default"]
        )
        is_plain = value != "auto" and not isinstance(value, dict)
        if not is_plain:
            state["unnumbered"][key["name"]] = "auto" if value == "auto" else "keyed"
            value = follows.get(key["name"], key["default"])
        if value != "auto" and (not isinstance(value, int) or abs(value) < 2**31):
            setattr(controls, name_of(key), value)
        setattr(controls, "sets_" + name_of(key), False)
    state["loading"] = False


def outweighs_wind(controls: bpy.types.PropertyGroup) -> bool:
    """Whether the waves' height is set, so that the wind does not change it."""
    return bool(controls.sets_sea_height or state["sets_height"] and not controls.wind_sets_height)


def control_for(key: dict[str, Any]) -> object:
    def changed(controls: bpy.types.PropertyGroup, _context: object) -> None:
        if not state["loading"]:
            setattr(controls, "sets_" + name_of(key), True)

    label = key["name"].removeprefix("sea.").replace(".", " ").replace("_", " ").title()
    unit = f" ({key['unit']})" if key.get("unit") else ""
    common = {
        "name": label,
        "description": key["help"].rstrip(".") + unit,
        "update": changed,
        "options": set(),
    }
    if "enum" in key:
        return bpy.props.EnumProperty(items=[(name, name, "") for name in key["enum"]], **common)
    bounds = {
        short: key[long] for short, long in (("min", "minimum"), ("max", "maximum")) if long in key
    }
    return (bpy.props.IntProperty if key["type"] == "integer" else bpy.props.FloatProperty)(
        **bounds, **common
    )


def register() -> None:
    """Raises BakeError without the program."""
    manual = program.manual(find_program())
    if state["class"]:
        return
    state["keys"] = [key for key in manual["keys"] if key["is_main"]]
    presets = [(p["name"], p["name"], p["summary"], p["number"]) for p in manual["presets"]]
    properties = {
        "preset": bpy.props.EnumProperty(
            name="Preset",
            items=[*presets, (OWN_FILE, "A file", "Your own preset, or a manifest", 0)],
            default=presets[0][0],
            update=show_preset,
        ),
        "file": bpy.props.StringProperty(
            name="File", subtype="FILE_PATH", options=compat.path_options(), update=show_preset
        ),
        "others": bpy.props.StringProperty(
            name="Other Keys", description="Any keys, as in hero.1.frame=96; swell.1.height=2"
        ),
        "folder": bpy.props.StringProperty(
            name="Folder",
            subtype="DIR_PATH",
            options=compat.path_options(),
            default="//ocean",
            description="For sea.toml and the frames",
        ),
        "wind_sets_height": bpy.props.BoolProperty(
            name="Wind Sets the Height", description="Leave the height and the period to the wind"
        ),
        "overwrite": bpy.props.BoolProperty(
            name="Overwrite", description="Replace the frames that are there"
        ),
    }
    for key in state["keys"]:
        properties[name_of(key)] = control_for(key)
        properties["sets_" + name_of(key)] = bpy.props.BoolProperty(
            name="Change", description="Use this value in place of the preset's"
        )
    state["class"] = type(
        "OceanBakeControls", (bpy.types.PropertyGroup,), {"__annotations__": properties}
    )
    bpy.utils.register_class(state["class"])
    bpy.types.Scene.ocean_bake = bpy.props.PointerProperty(type=state["class"])


def unregister() -> None:
    if state["class"]:
        del bpy.types.Scene.ocean_bake
        bpy.utils.unregister_class(state["class"])
    state["class"] = None


def folder_of(scene: bpy.types.Scene) -> Path:
    if scene.ocean_bake.folder.startswith("//") and not bpy.data.filepath:
        raise BakeError(
            "The folder is relative to the .blend file. Save that first, or choose another folder."
        )
    return Path(bpy.path.abspath(scene.ocean_bake.folder.replace("\\", "/"))).absolute()


def preset_text(scene: bpy.types.Scene) -> str:
    """The preset with the changes, and the scene's frames and rate."""
    controls = scene.ocean_bake
    fps = f"{scene.render.fps * 1000}/{round(scene.render.fps_base * 1000)}"
    sets = [f"time.frames={scene.frame_start}-{scene.frame_end}", f"time.fps={fps}"]
    if controls.wind_sets_height:
        sets += ["sea.height=auto", "sea.period=auto"]
    for key in state["keys"]:
        value = getattr(controls, name_of(key))
        if getattr(controls, "sets_" + name_of(key)):
            sets.append(
                f"{key['name']}={value:.6g}"
                if isinstance(value, float)
                else f"{key['name']}={value}"
            )
    sets += [text.strip() for text in controls.others.split(";") if text.strip()]
    sets += terrain.get_shore_keys(scene)
    ships: str = scene.get(wakes.SHIPS_KEY, "")
    flags = (f"--set={s}" for s in sets + ["ship=auto"] * bool(ships))
    return program.run(find_program(), "info", "--toml", *flags, "--", base_of(controls)) + ships
