"""The object that holds a sea, and the node groups and images that are its own."""

from __future__ import annotations

from pathlib import Path

import bpy

from . import compat, drivers, edits, geometry, hulls, images, material, particles, shading, view
from .meshes import HORIZON
from .model.manifest import Bake, BakeError, Sequence
from .nodes import parts_of

# On the geometry node group: the shader node group that goes with it.
MAPS_KEY = "ocean_bake_maps"
# On the node that gives the water its material: the one that was last seen in the first slot.
SLOT_KEY = "ocean_bake_slot"
# On the geometry node group: how overcast a sky would suit the bake.
OVERCAST_KEY = "ocean_bake_overcast"
# On a temporary copy of a sea that is only measured.
PROBE_KEY = "ocean_bake_probe"


def ocean_modifier(sea: bpy.types.Object | None) -> bpy.types.NodesModifier | None:
    for modifier in sea.modifiers if sea else ():
        if modifier.type == "NODES" and modifier.node_group and MAPS_KEY in modifier.node_group:
            return modifier
    return None


def seas_in(context: bpy.types.Context) -> list[bpy.types.NodesModifier]:
    """Those of the scene: the active one first, and then the selected."""
    objects = sorted(
        context.view_layer.objects, key=lambda o: (o != context.object, not o.select_get())
    )
    return [modifier for modifier in map(ocean_modifier, objects) if modifier]


def images_of(tree: bpy.types.NodeTree) -> list[bpy.types.Image]:
    held = [getattr(node, "image", None) for node in tree.nodes]
    held += [s.default_value for node in tree.nodes for s in node.inputs if s.type == "IMAGE"]
    return [image for image in held if image and images.MANIFEST_KEY in image]


def get_manifest_path(modifier: bpy.types.NodesModifier) -> Path | None:
    """None if the sea has lost its images."""
    return next(map(images.manifest_of, images_of(modifier.node_group)), None)


def first_material(sea: bpy.types.Object) -> bpy.types.Material | None:
    return sea.material_slots[0].material if sea.material_slots else None


def follow_first_slot(modifier: bpy.types.NodesModifier) -> None:
    """Nodes that make a mesh must name its material, and cannot ask the object for it."""
    node = modifier.node_group.nodes.get(geometry.WATER_NODE)
    wanted = first_material(modifier.id_data)
    if node and wanted and node.get(SLOT_KEY) != wanted:
        node[SLOT_KEY] = node.inputs["Material"].default_value = wanted


def follow_camera(modifier: bpy.types.NodesModifier) -> None:
    """Nodes cannot ask a camera for its lens."""
    if socket := view.lens_socket(modifier.node_group):
        drivers.follow_lens(socket, compat.get_input(modifier, "Camera"))


def take_camera(modifier: bpy.types.NodesModifier, camera: bpy.types.Object | None) -> None:
    compat.set_input(modifier, "Camera", camera)
    if camera and camera.type == "CAMERA":
        camera.data.clip_end = max(camera.data.clip_end, 4 * HORIZON)


def protect_edits(modifier: bpy.types.NodesModifier, keeps_copy: bool) -> None:
    """Before the node groups are built anew. Those that may hold the user's work are copied."""
    keep_up()
    trees = [t for t in (modifier.node_group, modifier.node_group[MAPS_KEY]) if t.nodes]
    verdicts = [(tree, edits.is_edited(tree)) for tree in trees]
    for tree, is_edited in verdicts:
        if is_edited and not keeps_copy:
            raise BakeError(
                f"You have changed the node group {tree.name}, which a reload builds anew, so "
                "nothing was loaded. Move your nodes into the material or a modifier of their own, "
                "or press Reload and Keep a Copy in the Modifiers tab."
            )
    for tree, is_edited in verdicts:
        if is_edited is not False:
            copy = tree.copy()
            copy.name, copy.use_fake_user = f"{tree.name} before reload", True
            copy.pop(MAPS_KEY, None)


def rebuild(
    modifier: bpy.types.NodesModifier, bake: Bake, loaded: dict[Sequence, bpy.types.Image]
) -> None:
    tree, sea = modifier.node_group, modifier.id_data
    stale = {*images_of(tree), *images_of(tree[MAPS_KEY])}
    parts = [*parts_of(tree), *parts_of(tree[MAPS_KEY])]
    node = tree.nodes.get(geometry.WATER_NODE)
    water = node.inputs["Material"].default_value if node else first_material(sea)
    geometry.add_sockets(modifier)

    geometry.build(
        modifier,
        bake,
        loaded,
        {
            "water": water,
            "spray": material.spray(),
            "floor": material.floor(),
            "alarm": material.alarm(),
        },
    )
    shading.build(tree[MAPS_KEY], bake, loaded, modifier)
    tree.nodes[geometry.WATER_NODE][SLOT_KEY] = first_material(sea)
    tree[OVERCAST_KEY] = bake.most("overcast")
    follow_camera(modifier)
    edits.stamp(tree)
    edits.stamp(tree[MAPS_KEY])
    for part in parts:
        if not part.users:
            bpy.data.node_groups.remove(part)
    bpy.data.batch_remove([image for image in stale if not image.users])
    sea.update_tag()


def new_sea(context: bpy.types.Context, follows_camera: bool = True) -> bpy.types.NodesModifier:
    maps = bpy.data.node_groups.new("Ocean Maps", "ShaderNodeTree")
    shading.add_sockets(maps)
    sea = bpy.data.objects.new("Ocean", bpy.data.meshes.new("Ocean"))
    sea.data.materials.append(material.new_water(maps))
    modifier = sea.modifiers.new("Ocean Bake", "NODES")
    modifier.node_group = bpy.data.node_groups.new("Ocean Bake", "GeometryNodeTree")
    modifier.node_group[MAPS_KEY] = maps
    geometry.add_sockets(modifier)
    take_camera(modifier, context.scene.camera if follows_camera else None)

    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for other in context.view_layer.objects:
        other.select_set(False)
    context.collection.objects.link(sea)
    sea.select_set(True)
    context.view_layer.objects.active = sea
    return modifier


def give_own_nodes(modifier: bpy.types.NodesModifier) -> None:
    sea, shared = modifier.id_data, modifier.node_group[MAPS_KEY]
    tree = modifier.node_group = modifier.node_group.copy()
    maps = tree[MAPS_KEY] = shared.copy()
    for target in (*drivers.targets_of(maps), *drivers.targets_of(tree)):
        target.id, target.data_path = sea, compat.input_path(modifier, drivers.TIME_OFFSET)
    for socket in (s for node in tree.nodes for s in node.inputs if s.type == "MATERIAL"):
        water = socket.default_value
        nodes = water.node_tree.nodes if water and water.node_tree else ()
        if not any(getattr(node, "node_tree", None) == shared for node in nodes):
            continue
        socket.default_value = water.copy()
        for node in socket.default_value.node_tree.nodes:
            if getattr(node, "node_tree", None) == shared:
                node.node_tree = maps
        if sea.material_slots:
            sea.material_slots[0].link = "OBJECT"
            sea.material_slots[0].material = socket.default_value


def keep_up(*_: object) -> None:
    """Follows the user's changes to the seas. A material cannot pick an image's frame by object, so
    each copy of a sea needs its own."""
    if not any(MAPS_KEY in tree for tree in bpy.data.node_groups):
        return
    hulls.strike_off([])
    for sea in bpy.data.objects:
        modifier = None if sea.library or not sea.users or PROBE_KEY in sea else ocean_modifier(sea)
        if modifier and any(t.id != sea for t in drivers.targets_of(modifier.node_group[MAPS_KEY])):
            give_own_nodes(modifier)
        if modifier:
            follow_first_slot(modifier)
            follow_camera(modifier)
            particles.follow_passes(modifier.node_group)
