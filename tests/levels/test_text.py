import pytest
from levels.maps import SAMPLES, contents

from hangtime import HangtimeError, Kind, Tile, load_level
from hangtime.level.load import bundled_levels, read_level


@pytest.fixture
def level(tmp_path):
    def write(text, name="level.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


def test_the_usual_legend():
    reading = read_level(SAMPLES / "steps.txt")
    world = reading.settled()
    assert (reading.size, world.tile, world.start, reading.solid_cells) == (
        (10, 5),
        16,
        (24, 48),
        20,
    )
    assert [world[cell].kind for cell in [(9, 0), (3, 1), (7, 1), (6, 3)]] == [
        Kind.GOAL,
        Kind.ONE_WAY,
        Kind.LADDER,
        Kind.HAZARD,
    ]
    assert (world[3, 3], world[5, 3]) == (Tile.slope(0, 1), Tile.slope(1, 0))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff\r\n @ G\r\n## ##\r\n",
        "\r @ G\r## ##",
        "     \n @ G \n## ##   \t\n\n  \n",
        "-----\n-@-G-\n##-##\n",
        "\n\xa0@\xa0G\n##\xa0##\n",
    ],
)
def test_a_level_reads_the_same_however_it_was_saved(level, text):
    clean = load_level(level(".....\n.@.G.\n##.##\n", "clean.txt"))
    assert contents(load_level(level(text, "nivå é.txt"))) == contents(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("..\n\t@\n##", "line 2, column 1: holds a tab"),
        ("@.\n#X", "line 2, column 2: 'X' is not in the legend"),
        ("@.@\n###", "line 1, column 3 has a second start"),
        ("\n \n", "is empty"),
        ("@\0#\0", "is not UTF-8 text"),
    ],
)
def test_a_bad_level_is_refused_with_its_place(level, text, message):
    with pytest.raises(HangtimeError, match=message):
        load_level(level(text))


def test_own_solids_take_over_from_the_usual_ones(level):
    reading = read_level(level("@@*o\nH<G#\n"), solid="H<G")
    kinds = [reading.world[column, row].kind for row in range(2) for column in range(4)]
    assert kinds == [Kind.EMPTY] * 4 + [Kind.SOLID] * 3 + [Kind.EMPTY]
    assert (reading.solid_cells, reading.world.start, reading.questions) == (3, None, [])
    assert reading.notes == ["characters with no role are taken as empty: # * @ o"]
    assert ("o", (48, 0, 16, 16), {}) in reading.world.markers


def test_roles_that_are_not_given_keep_their_usual_characters(level):
    world = load_level(level("@^G/\nXXXX\n"), solid="X")
    assert (world.start, world[1, 0].kind, world[2, 0].kind) == ((8, 16), Kind.HAZARD, Kind.GOAL)
    assert world[3, 0] == Tile.slope(0, 1)


def test_a_character_can_have_several_roles(level):
    world = load_level(
        level("P.T|\nXHIX\n"), solid="XH", hazard="H", one_way="T", ladder="|", ice="IT", start="P"
    )
    assert (world[1, 1].kind, world[2, 0].kind) == (
        Kind.SOLID | Kind.HAZARD,
        Kind.ONE_WAY | Kind.ICE,
    )
    assert (world.start, world[3, 0].kind) == ((8, 16), Kind.LADDER)


def test_solid_characters_that_are_not_there_are_a_mistake(level):
    with pytest.raises(HangtimeError, match="none of the characters in --solid Ground"):
        load_level(level("@\n#\n"), solid="Ground")


@pytest.mark.parametrize(
    ("start", "feet"),
    [
        ("left", (24, 80)),
        ("the right edge", (72, 16)),
        ("top", (72, 16)),
        ("bottom", (24, 80)),
        ("2,1", (40, 32)),
        ("30.5, 12px", (30.5, 12)),
        ((30, 12), (30, 12)),
    ],
)
def test_a_start_can_be_a_place(level, start, feet):
    path = level(".....\n....#\n.#...\n....#\n^...#\n#####\n")
    assert load_level(path, start=start).start == feet


@pytest.mark.parametrize(("edge", "x"), [("left", 24), ("right", 40), ("top", 24), ("bottom", 24)])
def test_a_start_at_an_edge_is_inside_a_walled_room(level, edge, x):
    assert load_level(level("####\n#..#\n#..#\n####\n"), start=edge).start == (x, 48)


def test_a_start_at_an_edge_needs_head_room(level):
    assert load_level(level(".\n.\n#\n.\n#\n"), start="left").start == (8, 32)
    with pytest.raises(HangtimeError, match="found no floor"):
        load_level(level(".^\n.#\n"), start="left")


def test_with_y_up_a_point_is_in_the_games_coordinates_but_a_cell_is_not(level):
    path = level("..\n..\n##\n")
    starts = [load_level(path, y_up=True, start=at).start for at in [(8, 16), "0,1", "left"]]
    assert starts == [(8, 16)] * 3


@pytest.mark.parametrize("goal", ["right", "right-edge", "The Right Edge"])
def test_a_goal_at_an_edge_keeps_what_is_there(level, goal):
    world = load_level(level("G.\n.H\n./\n@#\n"), goal=goal)
    assert [world[1, row] for row in range(4)] == [
        Tile(Kind.GOAL),
        Tile(Kind.GOAL | Kind.LADDER),
        Tile.slope(0, 1)._replace(kind=Kind.GOAL),
        Tile(Kind.SOLID),
    ]
    assert world[0, 0].kind == Kind.EMPTY


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": "bottom"}, "solid all through"),
        ({"goal": "9,0"}, r"no cell \(9, 0\)"),
        ({"start": "0,-1"}, r"no cell \(0, -1\)"),
        ({"solids": "#"}, "did you mean solid"),
    ],
)
def test_a_bad_role_is_refused(level, options, message):
    with pytest.raises(HangtimeError, match=message):
        load_level(level("@.\n##\n"), **options)


def test_every_bundled_level_has_a_start():
    assert "flat" in bundled_levels()
    assert all(load_level(name).start for name in bundled_levels())
    with pytest.raises(HangtimeError, match="did you mean flat"):
        load_level("falt")


def test_a_name_without_its_suffix_gets_the_file(level):
    with pytest.raises(HangtimeError, match=r"did you mean .*hill\.txt\?"):
        load_level(level("@\n#\n", "hill.txt").with_suffix(""))


def test_a_csv_export_is_not_read_as_characters(level):
    with pytest.raises(HangtimeError, match="open the map that it was exported from"):
        load_level(level("0,0\n1,1\n", "ground.csv"), solid="1")


def test_the_options_offered_for_unknown_characters_claim_no_more_than_to_list_them(level):
    [question] = read_level(level("E.<\nXXX\n")).questions
    assert "only list every character in doubt" in question.problem
    assert [option for option, _ in question.choices] == ['--solid "<EX"', "--ignore EX"]
