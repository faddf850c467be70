"""The window's colours, and the look of pygame_gui's widgets."""

from typing import Any

from pygame_gui import UIManager

from hangtime.picture import palette
from hangtime.picture.palette import ACCENT, MUTED, TEXT, Colour, mixed, to_hex

PANEL = (15, 18, 29)
CARD = (25, 30, 46)
WELL = (10, 12, 21)
RULE = (38, 45, 68)
CONTROL = (31, 37, 57)
HOVERED = (45, 54, 82)
CHOSEN = mixed(PANEL, ACCENT, 0.3)
FAINT = (88, 98, 128)
CLEAR = (0, 0, 0, 0)

ERROR = palette.HAZARD
COYOTE = palette.SERIES[1]
BUFFER = palette.SERIES[4]
ARC_COLOURS = {"tap": palette.SERIES[6], "held": ACCENT, "running": palette.SERIES[5]}

TEXT_SIZE = 13
SMALL_SIZE = 12
KNOB_SIZE = 14


def make_manager(size: tuple[int, int], scale: float) -> UIManager:
    return UIManager(size, _theme(scale), enable_live_theme_updates=False)


def _theme(scale: float) -> dict[str, Any]:
    def px(length: float) -> str:
        return str(round(length * scale))

    def font(size: int, name: str = "noto_sans") -> dict[str, str]:
        return {"name": name, "size": px(size)}

    def shape(radius: float, **more: str) -> dict[str, str]:
        outline = "rounded_rectangle" if radius else "rectangle"
        plain = {"border_width": "0", "shadow_width": "0", "text_horiz_alignment_padding": "0"}
        return {"shape": outline, "shape_corner_radius": px(radius), **plain, **more}

    def colours(**named: Colour) -> dict[str, str]:
        return {name: to_hex(colour) for name, colour in named.items()}

    bright = (255, 255, 255)
    defaults = colours(
        normal_bg=CONTROL,
        hovered_bg=HOVERED,
        active_bg=CHOSEN,
        selected_bg=CHOSEN,
        disabled_bg=mixed(PANEL, CONTROL, 0.4),
        dark_bg=WELL,
        disabled_dark_bg=WELL,
        normal_text=mixed(TEXT, MUTED, 0.25),
        hovered_text=bright,
        active_text=bright,
        selected_text=bright,
        disabled_text=FAINT,
    )
    knob = colours(normal_bg=TEXT, hovered_bg=bright, active_bg=bright, disabled_bg=FAINT)
    slider = shape(0, enable_arrow_buttons="0", sliding_button_width=px(KNOB_SIZE))
    field = shape(4, text_horiz_alignment_padding=px(6))
    item = shape(0, text_horiz_alignment="left", text_horiz_alignment_padding=px(10))
    return {
        "defaults": {"colours": defaults},
        "button": {"font": font(TEXT_SIZE), "misc": shape(5)},
        "@symbol": {"font": font(TEXT_SIZE + 2, "fira_code_symbols")},
        "@option": {"font": font(SMALL_SIZE), "colours": colours(normal_text=MUTED)},
        "@tab": {"colours": colours(normal_bg=PANEL, normal_text=MUTED)},
        "horizontal_slider": {
            "colours": colours(dark_bg=CLEAR, disabled_dark_bg=CLEAR),
            "misc": slider,
        },
        "horizontal_slider.#sliding_button": {"colours": knob, "misc": shape(KNOB_SIZE / 2)},
        "text_entry_line": {"font": font(TEXT_SIZE), "misc": field},
        "@number": {"font": font(SMALL_SIZE, "fira_code_symbols")},
        "selection_list": {"misc": shape(4, list_item_height=px(24))},
        "selection_list.@selection_list_item": {"colours": colours(normal_bg=WELL), "misc": item},
        "selection_list.vertical_scroll_bar": {"misc": shape(0, enable_arrow_buttons="0")},
    }
