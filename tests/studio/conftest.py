import os
import shutil
import subprocess
import time
from functools import partial

import pytest

from hangtime.level.load import read_level
from hangtime.studio.documents import LevelDocument, ProfileDocument
from hangtime.studio.workshop import POLL_S, Workshop

LEVEL = """\
........................................
........................................
........................................
........................................
........................................
........................................
........................................
..@...................................G.
########################################
########################################
"""
PROFILE = """\
# My jump.
base = "modern"

[jump]
speed = 5 # found by feel
"""
PATIENCE_S = 60


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, holding level.txt and hero.toml."""
    (tmp_path / "level.txt").write_text(LEVEL)
    (tmp_path / "hero.toml").write_text(PROFILE)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def open_shop(folder):
    shops = []

    def open_shop(level="level.txt", profile="hero.toml", **overrides):
        documents = LevelDocument(partial(read_level, level)), ProfileDocument(profile, overrides)
        shops.append(Workshop(*documents))
        return shops[-1]

    yield open_shop
    for shop in shops:
        shop.close()


@pytest.fixture
def shop(open_shop):
    return open_shop()


@pytest.fixture
def edit():
    """Saves a file as an editor would, and lets the workshop notice."""

    def edit(shop, path, text):
        later = path.stat().st_mtime_ns + 10**9 if path.exists() else time.time_ns()
        path.write_text(text)
        os.utime(path, ns=(later, later))
        shop.update(POLL_S)

    return edit


@pytest.fixture
def wait_until():
    def wait_until(condition, meanwhile):
        deadline = time.monotonic() + 4 * PATIENCE_S  # the checker may have to compile
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            meanwhile()
            time.sleep(0.02)

    return wait_until


@pytest.fixture(scope="session")
def xvfb():
    """The name of a display of the tests' own."""
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1920x1080x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()
