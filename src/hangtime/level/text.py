"""Levels that are rows of characters."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Unpack

from hangtime.errors import HangtimeError
from hangtime.level.budget import Budget, check_limit
from hangtime.level.grid import Cell
from hangtime.level.reading import Question, Reading, Use, quoted
from hangtime.level.roles import Given, Roles, gives_solid, tile_for
from hangtime.level.tile import LEGEND, START, Tile
from hangtime.level.world import MAX_SIDE_TILES, World, WorldOptions

BLANKS = ". -\N{NO-BREAK SPACE}"
# With their own solid characters, users get none of the usual ones that other games use freely.
REPLACED_BY_SOLID = ("ice", "spring", "conveyor-left", "conveyor-right")
MAX_MARKERS_A_CHARACTER = 1000  # one that is more common is scenery
MAX_CHARACTERS = 10_000
MAX_LISTED = 40

type Legend = Mapping[str, tuple[str, ...]]
"""The roles of each character."""

USUAL: Legend = {
    **{character: (role,) for character, role in LEGEND.items()},
    **dict.fromkeys(BLANKS, ("empty",)),
    START: ("start",),
}


def split_rows(text: str, name: str) -> list[str]:
    """Spaces that end a line count for nothing, since editors add and trim them unseen."""
    text = text.rstrip()
    check_limit(name, text.count("\n") + 1, MAX_SIDE_TILES, "rows")
    if "\0" in text:
        raise HangtimeError(f"{name}: is not UTF-8 text; save it as UTF-8")
    rows = [line.rstrip() for line in text.split("\n")]
    if tab := next(_cells_holding(rows, "\t"), None):
        column, row = tab
        raise HangtimeError(
            f"{name}, line {row + 1}, column {column + 1}: holds a tab, whose width differs from "
            "one editor to the next; replace tabs with dots or spaces"
        )
    return rows


def read_rows(
    rows: list[str],
    roles: Roles,
    legend: Legend = USUAL,
    shaped: Mapping[str, Tile] | None = None,
    **options: Unpack[WorldOptions],
) -> Reading:
    """`shaped` holds the tiles of any characters that their roles do not describe in full."""
    world = World(max(map(len, rows), default=0), len(rows), **options)
    counts = _count_characters(rows, world.name)
    meanings = _apply_roles(legend, roles, counts)
    tiles = {character: tile_for(meanings.get(character, ())) for character in counts}
    for character, tile in (shaped or {}).items():
        if character in counts and meanings.get(character) == legend[character]:
            tiles[character] = tile
    budget = Budget(world)
    for character, tile in tiles.items():
        budget.for_tiles(tile, counts[character])
    world.grid.fill(rows, tiles)

    reading = Reading(world, "text")
    for character, count in counts.items():
        its_roles = meanings.get(character, ())
        reading.solid_cells += count * gives_solid(its_roles)
        if its_roles != ("empty",):
            reading.uses += [
                Use(role, f"character {character}", count) for role in its_roles or [""]
            ]
        if its_roles in ((), ("ignore",)) and count <= MAX_MARKERS_A_CHARACTER:
            for cell in _cells_holding(rows, character):
                world.add_marker(character, world.cell_rect(*cell))
    _find_start(reading, rows, [key for key in counts if "start" in meanings.get(key, ())])
    _check_given_roles(world.name, roles, counts)
    unknown = "" if "solid" in roles else "".join(key for key in counts if key not in meanings)
    if unknown:
        reading.questions.insert(0, _ask_about(unknown, rows, counts, meanings))
    if idle := [key for key in counts if not meanings.get(key) and key not in unknown]:
        reading.notes.append(f"characters with no role are taken as empty: {_listed(idle)}")
    return reading


def _count_characters(rows: list[str], name: str) -> dict[str, int]:
    text = "".join(rows)
    characters = sorted(set(text))
    if len(characters) > MAX_CHARACTERS:
        raise HangtimeError(
            f"{name}: holds over {MAX_CHARACTERS:,} different characters; check that it is a level"
        )
    # A scan for each character is much the faster way, until there are many.
    return {key: text.count(key) for key in characters} if text.isascii() else Counter(text)


def _apply_roles(legend: Legend, roles: Roles, counts: Mapping[str, int]) -> Legend:
    """A role that is given loses its usual characters, and its characters their usual roles."""
    replaced = set(roles)
    if "solid" in roles:
        replaced.update(REPLACED_BY_SOLID)
        if counts.get(START, 0) > 1:
            replaced.add("start")
    given: dict[str, tuple[str, ...]] = {}
    for role, (names, _) in roles.items():
        for character in set("".join(names)):
            given[character] = (*given.get(character, ()), role)
    meanings = {key: tuple(r for r in usual if r not in replaced) for key, usual in legend.items()}
    moved = [(role,) for role in ("start", "goal") if role in roles]
    meanings |= {key: ("empty",) for key, usual in legend.items() if usual in moved}
    return meanings | {key: ("ignore",) if "ignore" in its else its for key, its in given.items()}


def _find_start(reading: Reading, rows: list[str], characters: list[str]) -> None:
    cells = (cell for character in characters for cell in _cells_holding(rows, character))
    first, second = next(cells, None), next(cells, None)
    if first and second:
        problem = f"line {second[1] + 1}, column {second[0] + 1} has a second start; keep one, or:"
        choices = [(f"--start {column},{row}", "") for column, row in (first, second)]
        reading.questions.append(Question(problem, tuple(choices)))
    elif first:
        reading.world.start_in(*first)


def _check_given_roles(name: str, roles: Roles, counts: Mapping[str, int]) -> None:
    for role in ("solid", "start", "goal"):
        given = roles.get(role, Given(()))
        wanted = "".join(given.names)
        is_needed = role == "solid" or not given.file  # not all of a project's levels have a goal
        if wanted and is_needed and counts.keys().isdisjoint(wanted):
            raise HangtimeError(
                f"{name}: has none of the characters in {given.origin(role)} "
                f"{quoted(wanted)}; choose from {_listed(counts)}"
            )


def _ask_about(
    unknown: str, rows: list[str], counts: Mapping[str, int], meanings: Legend
) -> Question:
    row = next(row for row, line in enumerate(rows) if not set(unknown).isdisjoint(line))
    column = next(column for column, key in enumerate(rows[row]) if key in unknown)
    problem = (
        f"line {row + 1}, column {column + 1}: {rows[row][column]!r} is not in the legend "
        f"({' '.join(key for key in USUAL if key.strip())}); replace it, or give roles. "
        "These options only list every character in doubt, so keep those that fit:"
    )
    usual = (key for key in counts if set(meanings.get(key, ())) & {"solid", *REPLACED_BY_SOLID})
    listed = unknown[:MAX_LISTED]
    choices = (
        (f"--solid {quoted(''.join(usual) + listed)}", "makes them solid, and the rest empty"),
        (f"--ignore {quoted(listed)}", "makes them empty"),
    )
    return Question(problem, choices)


def _listed(characters: Collection[str]) -> str:
    shown = [key if key.isprintable() else ascii(key) for key in list(characters)[:MAX_LISTED]]
    return " ".join([*shown, "..."] if len(characters) > MAX_LISTED else shown)


def _cells_holding(rows: list[str], character: str) -> Iterator[Cell]:
    for row, line in enumerate(rows):
        column = -1
        while (column := line.find(character, column + 1)) >= 0:
            yield column, row
