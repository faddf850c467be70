"""What the user has chosen to see. It outlasts the widgets, which a resize makes anew."""

from dataclasses import dataclass

from hangtime.studio.knobs import SHAPE_PAGE

ZOOM_STEPS = range(-24, 9)


@dataclass(slots=True)
class View:
    arcs: bool = True
    trail: bool = True
    painting: bool = False
    recording: bool = False
    brush: str = "solid"
    page: str = SHAPE_PAGE
    zoom_step: int = 0

    def zoom_by(self, steps: int) -> None:
        self.zoom_step = min(max(self.zoom_step + steps, ZOOM_STEPS[0]), ZOOM_STEPS[-1])
