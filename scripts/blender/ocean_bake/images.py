"""A bake's frames as Blender images, and the paths that they are saved with."""

from __future__ import annotations

import contextlib
import os
import re
from pathlib import Path

import bpy

from .model.manifest import Bake, BakeError, Sequence

# On each image: the manifest's path from the image's folder.
MANIFEST_KEY = "ocean_bake_manifest"
# The paths that were imported into this scene before it had a file.
waiting_for_a_file: set[str] = set()


def first_file(bake: Bake, sequence: Sequence) -> Path:
    """Blender takes the last digits of a name for the frame. If those are others, as in
    "0001.foam_c0.exr", it is given relative links with plain names."""
    if not sequence.digits or not re.search(r"\d", sequence.prefix[-1:] + sequence.suffix):
        return bake.path(sequence, bake.first)
    folder = bake.manifest.with_suffix(".links")
    name = re.sub(r"\W", "_", sequence.name)
    try:
        folder.mkdir(exist_ok=True)
        for frame in (f for first, last in bake.runs for f in range(first, last + 1)):
            link = folder / f"{name}.{frame:04d}.exr"
            if link.is_symlink():
                link.unlink()
            link.symlink_to(Path("..") / sequence.file_name(frame))
    except OSError as error:
        raise BakeError(
            f"Blender misreads the frame number in {sequence.file_name(bake.first)}, and links "
            f"with plainer names cannot be made in {folder} ({error.strerror}). Bake to a pattern "
            "that ends in .####.exr."
        ) from error
    return folder / f"{name}.{bake.first:04d}.exr"


def first_files(bake: Bake) -> dict[Sequence, Path]:
    for sequence in bake.moving:
        if "\\" in (path := bake.path(sequence, bake.first)).as_posix():
            raise BakeError(
                f"Blender reads the backslash in {path} as a directory separator. Rename that "
                "directory, or bake to a pattern without one."
            )
    return {s: first_file(bake, s) for s in (*bake.moving, *bake.stills.values())}


def load_images(
    bake: Bake, paths: dict[Sequence, Path], relative: bool
) -> dict[Sequence, bpy.types.Image]:
    """Paths can be relative only once the scene has a file."""
    images = {}
    for sequence, path in paths.items():
        image = images[sequence] = bpy.data.images.load(str(path))
        image.name = f"Ocean {sequence.name}"
        image.source = "SEQUENCE" if sequence.digits else "FILE"
        # Not by the name "Non-Color", which ACES configurations lack.
        image.colorspace_settings.is_data = True
        image.use_half_precision = False
        image[MANIFEST_KEY] = os.path.relpath(bake.manifest, path.parent)
        if relative and bpy.data.filepath:
            make_relative(image)
        elif relative:
            waiting_for_a_file.add(image.filepath_raw)
    return images


def manifest_of(image: bpy.types.Image) -> Path:
    folder = Path(bpy.path.abspath(image.filepath_raw, library=image.library)).parent
    return folder / str(image[MANIFEST_KEY])


def make_relative(image: bpy.types.Image) -> None:
    # It cannot be if it is on another Windows drive.
    with contextlib.suppress(ValueError):
        image.filepath_raw = bpy.path.relpath(image.filepath_raw)


def is_relative(image: bpy.types.Image) -> bool:
    return image.filepath_raw.startswith("//") or image.filepath_raw in waiting_for_a_file


def relate_after_first_save(*_: object) -> None:
    """A first Save As has already made them relative. After a first Save, the next has them so."""
    if not bpy.data.filepath:
        return
    for image in bpy.data.images:
        if MANIFEST_KEY in image and image.filepath_raw in waiting_for_a_file:
            make_relative(image)
    waiting_for_a_file.clear()


def forget_imports(*_: object) -> None:
    waiting_for_a_file.clear()
