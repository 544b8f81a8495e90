"""Writes the source of the surface and the look as the graph that the program embeds."""

import importlib
import sys
from pathlib import Path

# The folder above it would import Blender's modules.
sys.path.append(str(Path(__file__).parents[1] / "blender" / "ocean_bake"))
Path(sys.argv[1]).write_text(importlib.import_module("model.outputs").as_json())
