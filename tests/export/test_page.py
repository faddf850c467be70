"""The demo page, opened from a file in headless Chromium."""

import pytest
from export.probes import need

from hangtime import Actor, Button, World
from hangtime.export import export

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
SMALL = {"width": 640, "height": 360}

RECORD = """() => {
  window.frames_played = [];
  const step = hangtime.Actor.prototype.step;
  hangtime.Actor.prototype.step = function (buttons, stick) {
    const events = step.call(this, buttons, stick);
    frames_played.push([this.frame, buttons, stick, this.x, this.y, this.vx, this.vy]);
    return events;
  };
}"""
# Stands in for the display, so that a test can choose its rate.
OWN_DISPLAY = """
  let waiting, now = 0;
  window.requestAnimationFrame = (draw) => { waiting = draw; };
  window.display = (draws, hertz) => {
    for (let count = 0; count < draws; count++) waiting((now += 1000 / hertz));
  };
"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    path = need("chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def open_page(browser, tmp_path):
    """Exports and opens a page that records its frames. An error on it fails the test."""
    errors, contexts = [], []

    def open_page(world="flat", *, own_display=True, has_touch=False, **options):
        export("modern", world, "js", tmp_path, **options)
        contexts.append(browser.new_context(viewport=SMALL, has_touch=has_touch))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if own_display:
            page.add_init_script(OWN_DISPLAY)
        page.goto((tmp_path / "index.html").as_uri())
        page.evaluate(RECORD)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def next_input(page):
    """The buttons and stick of the next frame."""
    return tuple(page.evaluate("display(2, 60), frames_played.at(-1).slice(1, 3)"))


def test_real_keys_move_it_as_actor_moves(open_page):
    page = open_page("playground", own_display=False)
    for action, key in [
        ("down", "d"),
        ("down", "Space"),
        ("up", "d"),
        ("down", "ArrowLeft"),
        ("press", "x"),
    ]:
        getattr(page.keyboard, action)(key)
        page.wait_for_function(f"player.frame > {page.evaluate('player.frame') + 8}")
    played = page.evaluate("frames_played")
    actor = Actor("modern", "playground")
    while actor.frame < played[0][0] - 1:
        actor.step()
    for frame, buttons, stick, *state in played:
        actor.step(buttons, stick)
        assert state == [actor.x, actor.y, actor.vx, actor.vy], f"frame {frame}"
    used = {buttons for _, buttons, *_ in played}
    assert {Button.RIGHT | Button.JUMP, Button.LEFT | Button.JUMP | Button.DASH} <= used


def test_it_runs_at_one_speed_on_any_display(open_page):
    page = open_page()
    page.evaluate("display(1, 60)")
    for second, hertz in enumerate((30, 60, 75, 144), 1):
        assert page.evaluate(f"display({hertz}, {hertz}), player.frame") == 60 * second


def test_a_tap_between_draws_counts_and_leaving_lets_go(open_page):
    page = open_page()
    page.evaluate("display(1, 60)")
    page.keyboard.press("z")
    page.keyboard.down("ArrowRight")
    assert page.evaluate("display(1, 60), frames_played[0][1]") == Button.RIGHT | Button.JUMP
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert next_input(page) == (0, 0)


def test_a_gamepad(open_page):
    page = open_page()
    pad = "navigator.getGamepads = () => [null, {{ axes: {}, buttons: [{{ pressed: {} }}] }}]"
    page.evaluate(pad.format([-1, 0.9], "true"))
    assert next_input(page) == (Button.JUMP | Button.DOWN, -1)
    page.evaluate(pad.format([0.1, -0.1], "false"))
    assert next_input(page) == (0, 0)


def test_two_thumbs(open_page):
    page = open_page(has_touch=True)
    cross, jump = (page.locator(name).bounding_box() for name in ("#cross", "[data-button=JUMP]"))
    fingers = [
        {"id": number, "x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}
        for number, (box, across) in enumerate([(cross, 0.9), (jump, 0.5)])
    ]
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    assert next_input(page) == (Button.RIGHT | Button.JUMP, 0)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert next_input(page) == (0, 0)


def test_the_goal_is_announced_with_own_tiles_and_pad(open_page):
    world = World.from_rows(["@..G", "####"])
    page = open_page(world, own_tiles=True, prefix="hero", pad={"left": 2, "right": 1, "jump": 128})
    page.keyboard.down("ArrowRight")
    page.evaluate("display(60, 60)")
    assert page.locator("#message").inner_text().startswith("Finished in ")


def test_a_name_stays_text(open_page):
    name = "<!--<script>*é{{game}}<b>&amp;"
    page = open_page(World.from_rows(["@<", "##"], name=name))
    assert page.locator("h1").inner_text() == f"modern on {name}"
    assert next_input(page) == (0, 0)
