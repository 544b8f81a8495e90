"""The operators that add layers to a finished bake, and remove them."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable
from pathlib import Path

import bpy

from . import baking, controls, drafts, preset_file, program, terrain, wake_records, wakes
from .model.manifest import BakeError
from .operators import Reporting, chosen_in
from .sea import get_manifest_path, ocean_modifier, seas_in

# The keys that name an input file, of which a manifest keeps only the name.
INPUT_KEYS = (("sea", "file"), ("shore", "bed"))
BUILT_IN_BED = "bay"


class Target:
    """The sea that gets the layers."""

    def __init__(self, context: bpy.types.Context) -> None:
        seas = [sea for sea in seas_in(context) if sea not in drafts.drafts_in(context)]
        manifest = get_manifest_path(seas[0]) if seas else None
        if manifest is None:
            raise BakeError("Bake or import a sea first.")
        controls.register()
        self.scene, self.modifier, self.manifest = context.scene, seas[0], manifest
        try:
            self.stored = json.loads(manifest.read_bytes())
        except (OSError, ValueError) as error:
            raise BakeError(f"Cannot read {manifest}. Run the bake again.") from error
        self.digests = wake_records.get_layer_digests(self.stored)
        preset_file.require_replaceable(manifest.parent)

    def find_input_file(self, key: str, name: str) -> Path:
        """It is beside the manifest, or where its sea.toml or the Sea panel says."""
        directory = self.manifest.parent
        if (directory / name).is_file():
            return directory / name
        text = preset_file.read_body(directory)
        paths = [path for path in preset_file.list_input_files(text, directory) if path.is_file()]
        with contextlib.suppress(BakeError):
            paths += preset_file.list_input_files(controls.preset_text(self.scene), directory)
        for path in paths:
            if path.name == name and path.is_file():
                return path
        raise BakeError(
            f"The bake's {key}, {name}, was not found. Copy it into {directory}, or choose the "
            "bake's preset as the file in the Sea panel."
        )

    def make_preset(self, assignments: list[str]) -> str:
        """The bake's settings, changed by these assignments."""
        for table, leaf in INPUT_KEYS:
            key, name = f"{table}.{leaf}", self.stored["settings"].get(table, {}).get(leaf)
            is_assigned = any(each.startswith(f"{key}=") for each in assignments)
            if name not in (None, "auto", BUILT_IN_BED) and not is_assigned:
                assignments = [*assignments, f"{key}={self.find_input_file(key, name)}"]
        flags = (f"--set={each}" for each in assignments)
        return program.run(controls.find_program(), "info", "--toml", *flags, str(self.manifest))

    def bake_layers(
        self,
        preset: str,
        prefix: str,
        make_recorder: Callable[[dict[str, str]], Callable[[bpy.types.Scene], None]],
    ) -> None:
        """Makes the bake's layers whose names start with `prefix` those of `preset`.

        `make_recorder` gets the layers' new digests, and returns what to call once they are baked.
        """
        path, report = baking.prepare(preset, "ocean-bake")
        digests = wake_records.get_layer_digests(report)
        # One run drops all the layers that the preset lacks.
        removed = [name for name in self.digests if name not in digests][:1]
        directory, sea = self.manifest.parent, self.modifier.id_data
        runs = []
        for name in removed + [name for name in digests if name.startswith(prefix)]:
            overwrites = self.scene.ocean_bake.overwrite or digests.get(name) != self.digests.get(
                name
            )
            output = str(directory / self.stored["pattern"])
            runs.append([str(path), "-o", output, "--only", name, *["--overwrite"] * overwrites])
        record = make_recorder(digests)
        if not runs:
            record(self.scene)
            return
        baking.start(
            directory,
            preset,
            runs,
            manifest=self.manifest,
            record=record,
            seas={sea.as_pointer(): sea.name},
        )

    def bake_wakes(self, bodies: list[bpy.types.Object]) -> None:
        """The bake's ships become these objects, and no others."""
        is_own = wakes.SHIPS_KEY in self.scene or wakes.SHIP_COMMENT in preset_file.read_body(
            self.manifest.parent
        )
        if self.stored["settings"].get("ship") and not (is_own or self.scene.ocean_bake.overwrite):
            raise BakeError(
                "This bake has ships from its preset. Add the new ones there, or tick Overwrite in "
                "the Sea panel to replace them."
            )
        ships = "".join(wakes.measure_ships(self.modifier, bodies))

        def make_recorder(digests: dict[str, str]) -> Callable[[bpy.types.Scene], None]:
            records = wake_records.make_records(bodies, self.modifier, digests)
            return lambda scene: wake_records.store_records(scene, records, ships)

        self.bake_layers(self.make_preset(["ship=auto"]) + ships, "ship", make_recorder)

    def bake_shore(self, assignments: list[str]) -> None:
        """With no assignments, it removes the shore."""

        def record(scene: bpy.types.Scene) -> None:
            scene.pop(terrain.SHORE_KEY, None)
            if assignments:
                scene[terrain.SHORE_KEY] = assignments

        self.bake_layers(
            self.make_preset(assignments or terrain.list_reset_keys()), "shore", lambda _: record
        )


class Layering(Reporting):
    @classmethod
    def poll(cls, _context: bpy.types.Context) -> bool:
        return not baking.running


class Wakes(Layering):
    """Bake the wakes of the selected objects, from their animation, and of those that have one"""

    bl_idname = "object.ocean_bake_wakes"
    bl_label = "Make Wakes"

    def work(self, context: bpy.types.Context) -> None:
        target = Target(context)
        bodies = list(dict.fromkeys([*wake_records.list_ships(context.scene), *chosen_in(context)]))
        if not bodies and wakes.SHIPS_KEY not in context.scene:
            raise BakeError("Select the animated boats.")
        target.bake_wakes(bodies)


class RemoveWakes(Layering):
    """Remove the wakes of the selected objects, and of deleted ones, from the bake"""

    bl_idname = "object.ocean_bake_remove_wakes"
    bl_label = "Remove Wakes"

    def work(self, context: bpy.types.Context) -> None:
        target, ships = Target(context), wake_records.list_ships(context.scene)
        kept = [body for body in ships if not body.select_get()]
        if len(kept) == len(ships) >= len(target.stored["settings"].get("ship", ())):
            raise BakeError("Select the boats whose wakes are to be removed.")
        target.bake_wakes(kept)


class Shore(Layering):
    """Make a bed of the selected terrain meshes, and bake the shore"""

    bl_idname = "object.ocean_bake_shore"
    bl_label = "Make Shore"

    def work(self, context: bpy.types.Context) -> None:
        target = Target(context)
        meshes = [o for o in context.selected_objects if o.type == "MESH" and not ocean_modifier(o)]
        target.bake_shore(
            terrain.write_bed(meshes, target.modifier.id_data, target.manifest.parent)
        )


class RemoveShore(Layering):
    """Remove the shore from the bake"""

    bl_idname = "object.ocean_bake_remove_shore"
    bl_label = "Remove Shore"

    def work(self, context: bpy.types.Context) -> None:
        Target(context).bake_shore([])


CLASSES = (Wakes, RemoveWakes, Shore, RemoveShore)
