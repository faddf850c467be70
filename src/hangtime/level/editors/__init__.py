"""Levels made in Tiled and LDtk, read in three steps.

1. `tiled` or `ldtk` turns a file into a `Drawing`. Only they know the editors apart.
2. `assign_roles` gives the drawing's items their roles, as the user said or as names suggest.
3. `build_level` makes the world, with the nearest shapes that the engine has.
"""

from pathlib import Path

from hangtime.errors import HangtimeError
from hangtime.level.editors.assign_roles import assign_roles
from hangtime.level.editors.build_level import build_level
from hangtime.level.editors.documents import read_document
from hangtime.level.editors.ldtk import read_ldtk
from hangtime.level.editors.tiled import read_tiled
from hangtime.level.reading import Reading
from hangtime.level.roles import Roles


def read_editor_level(path: Path, part: str, name: str, roles: Roles) -> Reading:
    """`part` names a level within an LDtk project."""
    document = read_document(path)
    if "layerInstances" in document:
        project = path.absolute().parent.name
        raise HangtimeError(
            f"{name}: is one level of an LDtk project, which holds its names; "
            f"open it as {project}.ldtk#{document.text('identifier')}"
        )
    is_ldtk = "defs" in document or path.suffix.lower() == ".ldtk"
    drawing = read_ldtk(document, path, part) if is_ldtk else read_tiled(document, path)
    drawing.name = name
    assign_roles(drawing, roles)
    return build_level(drawing)
