"""Builds a SOP network that plays a bake of ocean-bake. It has not been run in Houdini.

From a shelf tool:  import import_ocean; import_ocean.ask_and_import()
From a terminal:    hython import_ocean.py out/ocean.json sea.hip
"""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

import hou
import ocean_vex
from ocean_model.manifest import Bake, BakeError, Sequence, load_bake

DETAIL, POINTS = 0, 2


def add_text(node: hou.Node, name: str, text: str) -> None:
    """A string parameter whose $ and backticks are not expanded."""
    node.addSpareParmTuple(hou.StringParmTemplate(name, name.title(), 1))
    node.parm(name).set(re.sub(r"([$`])", r"\\\1", text))


def wrangle(source: hou.Node, name: str, code: str, over: int) -> hou.Node:
    node = source.parent().createNode("attribwrangle", re.sub(r"\W", "_", name))
    node.setInput(0, source)
    node.setParms({"class": over, "snippet": code})
    return node


def check_reading(grid: hou.Node, bake: Bake, sequence: Sequence, chooses: bool = False) -> None:
    """If it `chooses`, it sets the colour space to the first that reads the file rightly."""
    path = bake.path(sequence, bake.first)
    probes = ocean_vex.read_probes(path)
    node = wrangle(grid, "check", ocean_vex.probe_code(bake, sequence, probes), DETAIL)
    for space in ocean_vex.COLOUR_SPACES if chooses else (None,):
        if space:
            grid.parent().parm("colour_space").set(space)
        try:
            geometry = node.geometry()
            if geometry is None or node.errors():
                raise BakeError(f"Houdini cannot read {path}: {' '.join(node.errors())}")
            found = [tuple(geometry.attribValue(f"probe{i}")) for i in range(len(probes))]
            ocean_vex.check_probes(path, probes, found)
            break
        except BakeError:
            if space in (None, ocean_vex.COLOUR_SPACES[-1]):
                raise
    node.destroy()


def build(sea: hou.Node, bake: Bake) -> None:
    add_text(sea, "folder", bake.manifest.parent.as_posix())
    sea.addSpareParmTuple(hou.FloatParmTemplate("time_offset", "Time Offset", 1))

    slots = ocean_vex.slots_of(bake)
    for slot, sequence in enumerate(slots):
        add_text(sea, f"prefix{slot}", sequence.prefix)
        add_text(sea, f"suffix{slot}", sequence.suffix)
    add_text(sea, "colour_space", "")

    # A point on each texel centre of the largest tile.
    size, centre, points = bake.most("tile_size", 0), bake.most("texel", 0) / 2, slots[0].width + 1
    grid = sea.createNode("grid", "rest_grid")
    grid.setParms({"sizex": size, "sizey": size, "rows": points, "cols": points})
    grid.setParms({"tx": centre, "tz": -centre})
    for sequence in slots:
        check_reading(grid, bake, sequence, chooses=sequence == slots[0])

    last = wrangle(grid, "surface", ocean_vex.surface_code(bake), POINTS)
    last.setDisplayFlag(True)
    last.setRenderFlag(True)
    sea.layoutChildren()


def import_ocean(manifest: str) -> tuple[hou.Node, list[str]]:
    """Returns the new object and any warnings. On BakeError, nothing is left behind."""
    bake = load_bake(Path(manifest))
    sea = hou.node("/obj").createNode("geo", "ocean")
    try:
        build(sea, bake)
    except Exception:
        sea.destroy()
        raise
    return sea, [*bake.warnings, *bake.rate_warnings(hou.fps())]


def ask_and_import() -> None:
    chosen = hou.ui.selectFile(title="Import Ocean Bake", pattern="*.json")
    if not chosen:
        return
    try:
        _, warnings = import_ocean(hou.text.expandString(chosen))
    except BakeError as error:
        hou.ui.displayMessage(str(error), severity=hou.severityType.Error)
        return
    if warnings:
        hou.ui.displayMessage("\n".join(warnings), severity=hou.severityType.Warning)


def main() -> None:
    parser = argparse.ArgumentParser(description="Saves a Houdini scene that plays a bake.")
    parser.add_argument("manifest")
    parser.add_argument("scene", help="the .hip file to write")
    options = parser.parse_args()
    try:
        _, warnings = import_ocean(options.manifest)
    except BakeError as error:
        sys.exit(f"Error: {error}")
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    hou.hipFile.save(options.scene)


if __name__ == "__main__":
    main()
