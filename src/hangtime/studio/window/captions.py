"""Words over the stage: what the play is waiting for, notices, and the checker's verdict."""

from pygame import Rect

from hangtime.picture import palette
from hangtime.picture.palette import MUTED, TEXT, Colour
from hangtime.studio.overlay import Overlay
from hangtime.studio.session import Mode, Session
from hangtime.studio.survey import Survey
from hangtime.studio.window.bars import Buttons
from hangtime.studio.window.canvas import Canvas
from hangtime.studio.window.ink import Ink
from hangtime.studio.window.theme import CARD, ERROR, HOVERED, SMALL_SIZE, TEXT_SIZE
from hangtime.studio.workshop import Workshop

MARGIN = 12
PADDING = 12
NOTICE_WIDTH = 570
VERDICT_WIDTH = 300
TITLE_HEIGHT = 44
KEY_HEIGHT = 22
MAX_LETTERS = 600
DEATHS = {"hurt": "Hurt", "crushed": "Crushed", "fell": "Fell out of the level"}


class Captions:
    def __init__(self, shop: Workshop, ink: Ink, stage: Rect, buttons: Buttons) -> None:
        self._shop, self._ink, self._stage = shop, ink, stage
        self._room = stage.inflate(-ink.px(2 * MARGIN), -ink.px(2 * MARGIN))
        corner = self._room.right - ink.px(8), self._room.top + ink.px(8)
        buttons.add_row([["route"]], topright=corner)
        self._route = buttons.by_name["route"]

    def draw(self, canvas: Canvas, top: int) -> None:
        """`top` is where the stage is free of other things."""
        shop = self._shop
        report = shop.survey and shop.survey.report
        self._route.set_shown(bool(report and report.inputs))
        if shop.survey:
            if shop.survey.overlay:
                self._draw_jump_windows(shop.survey.overlay, canvas)
            self._draw_verdict(shop.survey)
        lines: list[tuple[str, Colour]] = [
            (f"{problem}\nThe last good version stays in play.", ERROR) for problem in shop.problems
        ]
        if shop.notice:
            lines.append((shop.notice.text, ERROR if shop.notice.is_error else HOVERED))
        if status := _status(shop.session):
            lines.insert(0, status)
        ink = self._ink
        room = self._room.move_to(
            width=self._room.width - ink.px(VERDICT_WIDTH) * bool(shop.survey)
        )
        top += ink.px(MARGIN)
        for text, edge in lines:
            top = self._draw_card(text, edge, (room.centerx, top)).bottom + ink.px(6)

    def _draw_card(self, text: str, edge: Colour, midtop: tuple[int, int]) -> Rect:
        ink, text = self._ink, text[:MAX_LETTERS]
        width = ink.px(NOTICE_WIDTH)
        words = ink.lettering(text, TEXT, TEXT_SIZE, "regular", width)
        used = words.get_rect(width=words.get_bounding_rect().right)
        card = used.inflate(ink.px(2 * PADDING), ink.px(PADDING))
        card.midtop = midtop
        ink.box(card, CARD, 7, edge)
        ink.screen.blit(words, used.move_to(center=card.center))
        return card

    def _draw_verdict(self, survey: Survey) -> None:
        ink = self._ink
        title, text, key = "Checking…", survey.status, []
        colour: Colour = MUTED
        if survey.problem:
            title, colour, text = "Cannot check", ERROR, survey.problem
        elif (report := survey.report) and (overlay := survey.overlay):
            title, colour, key = report.verdict.capitalize(), overlay.colour, overlay.key
            text = report.explanation
        width = ink.px(VERDICT_WIDTH - 2 * PADDING)
        words = ink.lettering(text[:MAX_LETTERS], MUTED, SMALL_SIZE, "regular", width)
        height = words.get_height() + ink.px(TITLE_HEIGHT + PADDING + KEY_HEIGHT * bool(key))
        card = Rect(0, 0, ink.px(VERDICT_WIDTH), height).move_to(topright=self._room.topright)
        ink.box(card, CARD, 7, HOVERED)
        left = card.left + ink.px(PADDING)
        ink.text(title, (left, card.top + ink.px(TITLE_HEIGHT / 2)), colour, size=15, face="bold")
        ink.screen.blit(words, (left, card.top + ink.px(TITLE_HEIGHT)))
        y = card.bottom - ink.px(PADDING + 6)
        for name, shade in key:
            ink.dots([(left + ink.px(5), y)], palette.faded(shade, 0.6), 5)
            left = ink.text(name, (left + ink.px(15), y), MUTED, size=SMALL_SIZE).right + ink.px(12)

    def _draw_jump_windows(self, overlay: Overlay, canvas: Canvas) -> None:
        ink, world = self._ink, self._shop.world
        ink.screen.set_clip(self._stage)
        for place, frames in overlay.windows:
            ink.tag(f"{frames} frame window", midtop=canvas.place(*world.point_in_kernel(place)))
        ink.screen.set_clip(None)


def _status(session: Session) -> tuple[str, Colour] | None:
    actor = session.actor
    if actor.dead:
        cause = next(DEATHS[event.kind] for event in actor.events if event.is_death)
        return f"{cause}. Jump to try that again, hold Backspace to rewind, or R to restart.", ERROR
    if actor.finished:
        seconds = actor.frame / actor.profile.fps
        return f"Finished in {seconds:.2f} s. Jump to go again, or Ctrl+E to save it.", palette.GOAL
    if session.mode is Mode.PAUSED:
        return "Paused. P plays on; comma and full stop step a frame.", HOVERED
    if session.mode is Mode.WAITING and session.ghost:
        return "Tune now to see this run change. Enter plays it again; move to take over.", HOVERED
    if session.mode is Mode.WAITING:
        watch = ", or P to watch what came next" if session.has_future else ""
        return f"Move to play on from here{watch}.", HOVERED
    if session.has_future:
        return "Replaying. Move to take over.", HOVERED
    if session.speed < 1:
        return f"Slow motion: 1/{1 / session.speed:.0f} speed", HOVERED
    return None
