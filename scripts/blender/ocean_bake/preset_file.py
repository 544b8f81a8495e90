"""The sea.toml beside a bake's frames. Its first line has a checksum of the rest."""

from __future__ import annotations

import itertools
import json
import re
import zlib
from pathlib import Path

from .model.manifest import BakeError

NAME = "sea.toml"
OPENING = "# Written by the Ocean Bake add-on"
# That of release 0.2.0, which cannot tell whether the file was changed since.
UNCHECKED = f"{OPENING}, which replaces this file. Copy it to change it by hand."
# A line of `info --toml` that names an input file. Its value is a JSON string.
INPUT_FILE = re.compile(r'^(file|bed) = (".*")$', re.MULTILINE)


def list_input_files(body: str, directory: Path) -> list[Path]:
    """`directory` is what relative paths start from."""
    return [directory / json.loads(match[2]) for match in INPUT_FILE.finditer(body)]


def make_paths_relative(body: str, directory: Path) -> str:
    """So that input files within `directory` move with it."""

    def rewrite_line(match: re.Match[str]) -> str:
        path = Path(json.loads(match[2]))
        if not path.is_relative_to(directory):
            return match[0]
        relative = f"./{path.relative_to(directory).as_posix()}"
        return f"{match[1]} = {json.dumps(relative, ensure_ascii=False)}"

    return INPUT_FILE.sub(rewrite_line, body)


def read_body(directory: Path) -> str:
    """Empty if there is no such file."""
    return parts_of(directory / NAME)[1] if (directory / NAME).is_file() else ""


def first_line(body: str) -> str:
    checksum = zlib.crc32(body.encode())
    return f"{OPENING}, which replaces it unless you change it. ({checksum:08x})"


def parts_of(path: Path) -> tuple[str, str]:
    first, _, body = path.read_text(encoding="utf-8-sig", errors="replace").partition("\n")
    return first, body


def require_replaceable(folder: Path) -> None:
    path = folder / NAME
    if not path.is_file():
        return
    first, body = parts_of(path)
    if first not in (first_line(body), UNCHECKED):
        fault = "has been changed by hand" if OPENING in first else "was not written by this add-on"
        raise BakeError(
            f"{path} {fault}. To bake from it, give it another name and choose it as the Preset's "
            "file. Or choose another folder."
        )


def write(folder: Path, body: str) -> Path:
    path, body = folder / NAME, make_paths_relative(body, folder)
    try:
        require_replaceable(folder)
        if path.is_file() and parts_of(path)[0] == UNCHECKED and parts_of(path)[1] != body:
            names = (folder / f"sea.earlier-{number}.toml" for number in itertools.count(1))
            path.rename(next(name for name in names if not name.exists()))
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{first_line(body)}\n{body}", encoding="utf-8")
    except OSError as error:
        raise BakeError(f"Cannot write {path}: {error.strerror}.") from error
    return path
