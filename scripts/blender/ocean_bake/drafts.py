"""Which sea shows a draft or a finished bake. A draft's files do not last, so it is an object of
its own until a bake makes it the sea."""

from __future__ import annotations

from pathlib import Path

import bpy

from . import edits, images
from .operators import show_bake
from .sea import images_of, new_sea, seas_in

# On a draft: its state when it was made, and the name of the sea that it hides.
DRAFT_KEY = "ocean_bake_draft"
HIDES_KEY = "ocean_bake_hides"
DRAFT_NAME = "Ocean Draft"


def drafts_in(context: bpy.types.Context) -> list[bpy.types.NodesModifier]:
    return [modifier for modifier in seas_in(context) if DRAFT_KEY in modifier.id_data]


def plays(modifier: bpy.types.NodesModifier, folder: Path) -> bool:
    manifest = (folder / "ocean.json").resolve()
    return any(images.manifest_of(i).resolve() == manifest for i in images_of(modifier.node_group))


def seas_for(context: bpy.types.Context, folder: Path | None) -> list[bpy.types.Object]:
    """Those that play the folder already, or else the active one, or the scene's only one."""
    seas = [modifier for modifier in seas_in(context) if DRAFT_KEY not in modifier.id_data]
    playing = [modifier for modifier in seas if folder and plays(modifier, folder)]
    chosen = playing or [m for m in seas if len(seas) == 1 or m.id_data == context.object]
    return [modifier.id_data for modifier in chosen]


def show_draft(context: bpy.types.Context, folder: Path) -> None:
    seas, drafts = seas_for(context, None), drafts_in(context)
    show_bake(folder, lambda: drafts[0] if drafts else new_sea(context), relative=False)
    draft = drafts[0].id_data if drafts else context.object
    draft.hide_set(False)
    draft[HIDES_KEY] = draft.get(HIDES_KEY, "")
    if seas and not seas[0].hide_get():
        draft[HIDES_KEY] = seas[0].name
        seas[0].hide_set(True)
    if not drafts:
        draft.name, draft.hide_render, draft[DRAFT_KEY] = DRAFT_NAME, bool(seas), ""
        draft[DRAFT_KEY] = edits.state_of(draft.modifiers[0])


def show_finished(context: bpy.types.Context, folder: Path, seas: list[bpy.types.Object]) -> str:
    """Returns what the user should know of the draft."""
    relative = context.preferences.filepaths.use_relative_paths
    drafts = drafts_in(context)
    shown = [modifier for modifier in seas_in(context) if modifier.id_data in seas]
    for modifier in shown or drafts[:1]:
        show_bake(folder, lambda: modifier, relative)
    if not shown and not drafts:
        show_bake(folder, lambda: new_sea(context), relative)
    if not drafts:
        return ""

    draft = drafts[0].id_data
    if hidden := context.view_layer.objects.get(draft.get(HIDES_KEY, "")):
        hidden.hide_set(False)
    if not shown:
        del draft[DRAFT_KEY]
        draft.pop(HIDES_KEY, None)
        draft.hide_render = False
        draft.name = draft.name.replace(DRAFT_NAME, "Ocean")
    elif draft[DRAFT_KEY] == edits.state_of(drafts[0]):
        bpy.data.objects.remove(draft)
    else:
        show_bake(folder, lambda: drafts[0], relative)
        draft.hide_set(True)
        return f" {draft.name} has your changes, so it is kept, hidden, and plays the bake too."
    return ""
