"""Runs the examples in the README and the manual, a page at a time in an empty folder.

Python blocks and the `hangtime` lines of sh blocks run in order. A block marked `name=FILE` is
written to that file first. Other blocks, such as `console`, are only shown.
"""

import re
import shlex
from pathlib import Path

import pytest
from headless import script_pygame

from hangtime.profile.reference import reference_tables

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: name=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
EXIT_NOTE = re.compile(r"# exits (\d)")


def run_page(page, cli):
    names = {"__name__": "__main__"}
    for language, file, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                if line.startswith("hangtime "):
                    run_command(line, cli)
    return names


def run_command(line, cli):
    words, _, output = (each.strip() for each in line.partition(" > "))
    result = cli(*shlex.split(words, comments=True)[1:])
    assert result.status == int(next(iter(EXIT_NOTE.findall(line)), 0)), f"{line}\n{result.err}"
    if output:
        Path(output.split()[0]).write_text(result.out, "utf-8")


@pytest.fixture(autouse=True)
def _empty_folder_and_a_player_who_runs_and_jumps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script_pygame(monkeypatch, ["R"] * 20 + ["RJ"] * 10)


@pytest.mark.parametrize("page", PAGES[1:], ids=lambda page: page.name)
def test_a_pages_examples_run(page, cli):
    run_page(page, cli)


def test_the_readmes_game_plays(cli):
    player = run_page(PAGES[0], cli)["player"]
    assert player.pose == "rising"
    assert player.x > player.world.start[0] + 30


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\(([^)#\s]+)", text)
    assert [each for each in targets if not (page.parent / each).exists()] == []


def test_the_settings_page_is_up_to_date():
    page = (ROOT / "docs" / "settings.md").read_text("utf-8")
    assert page.endswith(reference_tables()), (
        "replace its tables with `hangtime profile --reference`"
    )
