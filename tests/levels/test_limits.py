import base64
import json
import random
import tracemalloc
import zlib
from contextlib import suppress

import pytest
import zstandard
from levels.damage import READERS, damage, lay_out
from levels.maps import box, drawn, edited, objects, tiles, write_map

from hangtime import HangtimeError, load_level

HEAD = '<map width="1" height="1" tilewidth="16" tileheight="16">'
ENTITIES = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'


def refusal_and_peak_bytes(path):
    tracemalloc.start()
    try:
        with pytest.raises(HangtimeError) as refusal:
            load_level(path)
        return str(refusal.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.tmx",
            HEAD.replace('"1"', '"2000000"') + "</map>",
            "2,000,000 x 2,000,000 tiles is over",
        ),
        ("a.tmx", ENTITIES + HEAD + "&b;</map>", "declares XML entities"),
        ("a.tmx", HEAD + "<group>" * 5000 + "</group>" * 5000 + "</map>", "nests over 100 deep"),
        ("a.tmx", HEAD + "<a/>" * 1_500_000 + "</map>", "over 1,500,000 elements"),
        ("a.tmx", HEAD + "<layer/>" * 100_001 + "</map>", "limit of 100,000 layers"),
        ("a.tmx", "\n", "is empty"),
        ("a.json", "[" * 100_000, "nests over 100 deep"),
        ("a.json", '{"name": "a package"}', "is not a map"),
        ("a.txt", "#\n" * 1_000_001, "limit of 1,000,000 rows"),
        ("a.txt", "#" * 6000 + "\n#" * 6000, "6,000 x 6,001 tiles is over"),
        ("a.txt", ("/" * 1000 + "\n") * 501, "shapes are over the limit of 500,000"),
    ],
    ids=lambda value: value[:24],
)
def test_past_a_limit_comes_a_refusal(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(HangtimeError, match=message):
        load_level(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "compress"), [("zlib", zlib.compress), ("zstd", zstandard.compress)]
)
def test_a_layer_far_longer_than_its_map_is_not_unpacked(tmp_path, name, compress):
    data = base64.b64encode(compress(bytes(50 << 20), 1)).decode()
    layer = tiles("Ground") | {"data": data, "encoding": "base64", "compression": name}
    message, peak = refusal_and_peak_bytes(write_map(tmp_path, layer))
    assert "calls for 16 cells, but its data holds more" in message
    assert peak < 10 << 20


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ([tiles("A") | {"width": 5000, "height": 5000}] * 5, "limit of 100,000,000 cells"),
        (
            [{"type": "tilelayer", "chunks": [box(at, at, 1, 1, data=[1]) for at in (0, 10**6)]}],
            "is over the limit",
        ),
        ([{"layers": [{}] * 6000}] * 2, "limit of 10,000 layers"),
        ([{"objects": [{}] * 51_000}] * 2, "limit of 100,000 objects"),
        ([objects("Collision", box(0, 0, 10**9, 10**9))], "is over the limit"),
        ([objects("Collision", drawn("polygon", *[(0, 0)] * 2001))], "limit of 2,000 points"),
    ],
    ids=["cells", "chunks far apart", "groups", "objects", "a vast object", "points"],
)
def test_what_a_map_claims_is_refused_before_memory_is_spent(tmp_path, layers, message):
    refusal, peak = refusal_and_peak_bytes(write_map(tmp_path, *layers, infinite=True))
    assert message in refusal
    assert peak < 10 << 20


def test_an_ldtk_level_that_claims_too_much(tmp_path):
    path = edited(tmp_path, "tower.ldtk", '"__cWid": 6', '"__cWid": 2000000')
    assert "is over the limit" in refusal_and_peak_bytes(f"{path}#Hall")[0]


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_or_refused(tmp_path, name):
    reader, rng, folder = READERS[name], random.Random(0), lay_out(tmp_path)
    read = 0
    for _ in range(200):
        with damage(rng, folder, reader), suppress(HangtimeError):
            reader.read(rng, folder)
            read += 1
    assert 0 < read < 200


def test_a_template_cannot_make_a_small_map_vast(tmp_path, monkeypatch):
    monkeypatch.setattr("hangtime.level.editors.tiled.MAX_DETAILS", 10_000)
    template = {"object": drawn("polygon", *[(0, 0)] * 2000)}
    (tmp_path / "big.tj").write_text(json.dumps(template))
    with pytest.raises(HangtimeError, match="properties and corners"):
        load_level(write_map(tmp_path, objects("Things", *[{"template": "big.tj"}] * 600)))
