import json
from xml.etree import ElementTree

import pytest
from PIL import Image

from hangtime import load_profile, preset_names
from hangtime.design import measure, save_arcs
from hangtime.picture import palette

SVG = "{http://www.w3.org/2000/svg}"


def test_the_table_has_every_preset_by_default(cli):
    rows = {line.split()[0]: line.split() for line in cli("compare").out.splitlines() if line}
    assert set(preset_names()) <= set(rows)
    assert (rows["nes"][1], rows["smb"][1], rows["smb"][-2]) == ("45", "66", "142.5")


def test_holds_and_settings_apply_to_each_profile(cli):
    out = cli("compare", "nes", "smb", "--hold", 1, "--set", "jump.gravity=2", "--json").out
    heights = {line["profile"]: line["height"] for line in map(json.loads, out.splitlines())}
    assert heights == {"nes": 20, "nes, held 1": 20, "smb": 6, "smb, held 1": pytest.approx(9.625)}


def test_an_svg_has_a_dot_a_frame_on_a_true_scale(tmp_path):
    save_arcs({"canvas": measure("canvas", running=True)}, tmp_path / "arc.svg")
    dots = list(ElementTree.parse(tmp_path / "arc.svg").iter(f"{SVG}circle"))
    x, y = ([float(dot.get(name)) for dot in dots] for name in ("cx", "cy"))
    assert len(dots) == 40
    assert (max(x) - min(x)) / (max(y) - min(y)) == pytest.approx(156 / 95, rel=1e-3)


def test_names_stay_text_in_an_svg(tmp_path):
    name = 'héros <script>&"'
    save_arcs({f"{name}\x07": measure("nes")}, tmp_path / "arc.svg")
    tree = ElementTree.parse(tmp_path / "arc.svg")
    assert name in [text.text for text in tree.iter(f"{SVG}text")]


def test_arcs_that_would_hide_each_other_share_a_name(cli, tmp_path):
    cli("compare", "nes", "z80", "-o", tmp_path / "arcs.svg")
    assert ">nes = z80<" in (tmp_path / "arcs.svg").read_text()


def test_a_png_shows_each_arc_in_its_colour(cli, tmp_path):
    assert cli("compare", "nes", "smb", "-o", tmp_path / "arcs.PNG").status == 0
    with Image.open(tmp_path / "arcs.PNG") as image:
        above_the_key = image.crop((0, 0, image.width, image.height * 3 // 4))
        colours = {colour for _, colour in above_the_key.getcolors(1 << 20)}
    assert {palette.series(0), palette.series(1)} <= colours


@pytest.mark.parametrize("changes", [{"jump.speed": 0}, {"jump.speed": 900, "run.speed": 900}])
@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_any_size_of_jump_makes_a_small_picture(tmp_path, changes, suffix):
    path = (tmp_path / "arc").with_suffix(suffix)
    save_arcs({"odd": measure(load_profile("nes", changes), running=True)}, path)
    assert 0 < path.stat().st_size < 300_000


def test_a_picture_needs_a_known_suffix_and_a_free_name(cli, tmp_path):
    assert "end its name with .svg or .png" in cli("compare", "-o", tmp_path / "arcs.jpg").err
    (tmp_path / "arcs.svg").write_text("mine")
    assert cli("compare", "-o", tmp_path / "arcs.svg").status == 2
    assert (tmp_path / "arcs.svg").read_text() == "mine"
