"""What the modifier's camera sees, as Geometry Nodes fields in the sea's own space."""

from __future__ import annotations

import bpy

from .nodes import Builder, Socket, Value

LENS_NODE = "Lens"
# The zoom that the mesh and the material are made for: 40 mm on a sensor of 36 mm.
USUAL_ZOOM = 1.1


class View:
    def __init__(self, b: Builder, camera: Socket) -> None:
        self.b = b
        found = b.node("GeometryNodeObjectInfo", camera, transform_space="RELATIVE").outputs
        self.place, self.rotation = found["Location"], found["Rotation"]
        self.exists = b.math("GREATER_THAN", b.vector("LENGTH", found["Scale"]), 0)
        # It is 0 unless the object is a camera with perspective.
        self.lens = b.value("ShaderNodeValue", name=LENS_NODE)
        self.lens.default_value = 0
        self.zoom = b.math("MAXIMUM", b.divide(self.lens, USUAL_ZOOM), 1)

    def sees(self, position: Value, margin: Value) -> Socket:
        """1 within so many metres of the cone that holds a picture of any shape."""
        b = self.b
        local = b.value(
            "ShaderNodeVectorRotate",
            b.subtract(position, self.place),
            named={"Rotation": self.rotation},
            rotation_type="EULER_XYZ",
            invert=True,
        )
        aside = b.subtract(b.vector("LENGTH", b.times(local, (1, 1, 0))), margin)
        depth = b.subtract(margin, b.split(local)[2])
        inside = b.math("LESS_THAN", b.times(aside, self.lens), b.times(depth, 0.75))
        return b.math("MAXIMUM", inside, b.math("LESS_THAN", self.lens, 1e-3))


def lens_socket(tree: bpy.types.NodeTree) -> Socket | None:
    return tree.nodes[LENS_NODE].outputs[0] if LENS_NODE in tree.nodes else None
