"""The operators that run the program: one draft frame, or the whole range."""

from __future__ import annotations

import contextlib
import json
import re
import shutil
import time
from pathlib import Path
from typing import Any

import bpy

from . import controls, drafts, preset_file, program
from .model.manifest import BakeError
from .operators import Reporting

DRAFT = ("-r", "256", "--maps", "displacement,normal,whitecaps")
# The job in the background, its folder and preset, and the scene and the seas that it is for.
running: dict[str, Any] = {}


def finish() -> str:
    context, folder = bpy.context, running["folder"]
    preset_file.write(folder, running["preset"])
    if context.scene.name != running["scene"]:
        return (
            f"Baked to {folder}. Go back to the scene {running['scene']}, and reload or import it."
        )
    if "record" in running:
        running["record"](context.scene)
    # A name can change, and after an undo so does an address.
    objects = list(context.view_layer.objects)
    seas = [o for o in objects if o.as_pointer() in running["seas"]] or [
        o for o in objects if o.name in running["seas"].values()
    ]
    return (
        f"Baked to {folder}.{drafts.show_finished(context, running.get('manifest', folder), seas)}"
    )


def leave_unfinished() -> None:
    """The sea.toml of earlier frames stays with them."""
    if running["job"].has_written() and not (running["folder"] / preset_file.NAME).exists():
        with contextlib.suppress(BakeError):
            preset_file.write(running["folder"], running["preset"])
    running.clear()


def poll_job() -> None:
    """Shows the result once the job is done. Raises BakeError if it has failed."""
    try:
        if running["job"].is_done():
            controls.state["messages"].append(finish())
            running.clear()
    except BakeError as error:
        leave_unfinished()
        raise BakeError(
            re.sub(r"\b(add|with) --overwrite", r"\1 --overwrite (tick Overwrite)", str(error))
        ) from error


def watch() -> float | None:
    """A timer: it says when to look again."""
    if not running:
        return None
    try:
        poll_job()
    except BakeError as error:
        controls.state["messages"] = [str(error)]
    for area in (a for window in bpy.context.window_manager.windows for a in window.screen.areas):
        area.tag_redraw()
    return 0.25 if running else None


def cancel(*_: object) -> None:
    if running:
        running["job"].cancel()
        leave_unfinished()
        controls.state["messages"] = ["Cancelled. Bake again to go on from the finished frames."]


def prepare(text: str, name: str) -> tuple[Path, dict[str, Any]]:
    """Writes a preset into an empty temporary directory. Returns its path and `info`'s report."""
    folder = Path(bpy.app.tempdir) / name
    shutil.rmtree(folder, ignore_errors=True)
    path = preset_file.write(folder, text)
    report = json.loads(program.run(controls.find_program(), "info", "--json", str(path)))
    controls.state["messages"] = report["warnings"]
    return path, report


def has_event_loop() -> bool:
    """Timers do not run under `blender -b`."""
    return not bpy.app.background


def start(folder: Path, preset: str, runs: list[list[str]], **overrides: object) -> None:
    """Without an event loop, it returns once the bake is shown, and raises BakeError on failure.
    `overrides` replace or add entries of `running`."""
    job = program.Job(Path(bpy.app.tempdir) / "ocean-bake.log", controls.find_program(), *runs)
    seas = {sea.as_pointer(): sea.name for sea in drafts.seas_for(bpy.context, folder)}
    running.update(job=job, folder=folder, preset=preset, scene=bpy.context.scene.name, seas=seas)
    running.update(overrides)
    if has_event_loop():
        bpy.app.timers.register(watch)
        return
    try:
        while running:
            time.sleep(0.01)
            poll_job()
    finally:
        cancel()
    print(*controls.state["messages"], sep="\n")


class Controls(Reporting):
    """Ask ocean-bake for its presets and keys"""

    bl_idname = "scene.ocean_bake_controls"
    bl_label = "Show Controls"

    def work(self, context: bpy.types.Context) -> None:
        controls.register()
        if not context.scene.ocean_bake.is_property_set("preset"):
            context.scene.ocean_bake.preset = context.scene.ocean_bake.preset


class Draft(Reporting):
    """Bake this frame at a low resolution, and show it"""

    bl_idname = "scene.ocean_bake_draft"
    bl_label = "Preview Frame"

    def work(self, context: bpy.types.Context) -> None:
        controls.register()
        path, _ = prepare(controls.preset_text(context.scene), "ocean-draft")
        frame = str(max(context.scene.frame_current, 0))
        program.run(controls.find_program(), str(path), "-o", str(path.parent), "-f", frame, *DRAFT)
        drafts.show_draft(context, path.parent)


class Bake(Reporting):
    """Bake the scene's frames, and write their sea.toml"""

    bl_idname = "scene.ocean_bake_start"
    bl_label = "Bake"

    @classmethod
    def poll(cls, _context: bpy.types.Context) -> bool:
        return not running

    def work(self, context: bpy.types.Context) -> None:
        controls.register()
        folder = controls.folder_of(context.scene)
        preset_file.require_replaceable(folder)
        text = controls.preset_text(context.scene)
        path, _ = prepare(text, "ocean-bake")
        overwrite = ["--overwrite"] if context.scene.ocean_bake.overwrite else []
        start(folder, text, [[str(path), "-o", f"{folder}/", *overwrite]])


class Cancel(Reporting):
    """Stop the bake. Finished frames stay"""

    bl_idname = "scene.ocean_bake_cancel"
    bl_label = "Cancel"

    def work(self, _context: bpy.types.Context) -> None:
        cancel()


CLASSES = (controls.Preferences, Controls, Draft, Bake, Cancel)
