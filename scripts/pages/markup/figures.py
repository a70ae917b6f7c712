"""A `figure` fence, drawn by Matplotlib as inline SVG in the theme's colours."""

from __future__ import annotations

import html
import io
import json
import re
from functools import cache, partial
from typing import Any

from scripts.figures import BLUE, GREEN, GREY, INK, ORANGE, PALETTE, PURPLE, RED
from scripts.pages.cache import cached, digest, reach_digest
from scripts.pages.markup.computing import Session
from scripts.pages.markup.scanning import Chunk
from scripts.pages.problems import PageError

_FIELD = re.compile(r"^(alt|caption): *(.*)$", re.M)
_INKED = ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color", "patch.edgecolor")
_STYLE: dict[Any, Any] = dict.fromkeys((*_INKED, "hatch.color"), INK) | {
    "axes.prop_cycle": f"cycler(color={[BLUE, ORANGE, GREEN, RED, PURPLE, GREY]})",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.linewidth": 0.7,
    "figure.constrained_layout.use": True,
    "figure.figsize": (5.6, 3.2),
    "font.family": "STIXGeneral",
    "font.size": 12,
    "grid.alpha": 0.3,
    "grid.color": GREY,
    "legend.frameon": False,
    "lines.color": INK,
    "mathtext.fontset": "stix",
    "svg.hashsalt": "figure",
}
_COLOURS = {value: f"var(--{name.lower()})" for name, value in PALETTE.items()} | {
    INK: "currentColor",
    "#000000": "currentColor",
    "#ffffff": "var(--paper)",
}


def _note_labels(labels: dict[str, str], event: Any) -> None:
    """Where each label with words stands, so that a translation can be written there. The last drawing counts."""
    from matplotlib.colors import to_hex
    from matplotlib.text import Text

    for number, text in enumerate(event.canvas.figure.findobj(Text)):
        if text.get_visible() and re.search("[A-Za-z]{2}", re.sub(r"\$.*?\$", "", text.get_text())):
            box, colour = Text.get_window_extent(text, event.renderer), to_hex(text.get_color())  # without any arrow
            text.set_gid(text.get_gid() or f"label-{len(labels)}-{number}")
            place = {
                "text": text.get_text(),
                "box": [round(size, 1) for size in (box.x0, event.renderer.height - box.y1, box.width, box.height)],
                "size": text.get_fontsize(),
                "turn": text.get_rotation(),
                "align": text.get_horizontalalignment(),
                "colour": _COLOURS.get(colour, colour),
            }
            labels[text.get_gid()] = f'<g data-label="{html.escape(json.dumps(place))}">'


def load_matplotlib() -> None:
    """Does what the first figure of a process would."""
    _draw("ax.set_title('$x$')", 1, Session(""))


def _draw(code: str, line: int, session: Session) -> str:
    from unittest.mock import patch

    import matplotlib
    from matplotlib import text
    from matplotlib.figure import Figure

    # A figure is measured and drawn by two renderers. If they share a typesetter, each formula is parsed once.
    with matplotlib.rc_context(_STYLE), patch.object(text, "TextToPath", cache(text.TextToPath)):
        figure = Figure()
        axes = figure.add_subplot()
        session.execute(code, line, session.scope() | PALETTE | {"fig": figure, "ax": axes})
        if len(figure.axes) > 1 and axes in figure.axes and not axes.has_data():
            axes.remove()  # the code made its own panels
        svg, labels = io.StringIO(), dict[str, str]()
        figure.canvas.mpl_connect("draw_event", partial(_note_labels, labels))
        try:
            figure.savefig(svg, format="svg", transparent=True, bbox_inches="tight", pad_inches=0.04)
        except ValueError as error:
            raise PageError(line, f"cannot draw this figure: {error}") from None
    return re.sub(r'<g id="([^"]*)">', lambda group: labels.get(group[1], group[0]), svg.getvalue())


def _inline(svg: str, prefix: str) -> str:
    """Matplotlib's file as an element that can stand beside others in a page."""
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"(?s)<metadata>.*?</metadata>|<style.*?</style>|<!--.*?-->", "", svg)
    svg = re.sub(r' xmlns(:\w+)?="[^"]*"|(?<=<g) id="[^"]*"', "", svg)
    svg = re.sub(r'( id="|xlink:href="#|url\(#)', rf"\1{prefix}-", svg)
    svg = re.sub(r"(?<=: )#[0-9a-f]{6}\b", lambda match: _COLOURS.get(match[0], match[0]), svg)
    svg = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(\.\d\d)\d+", r"\1", path[0]), svg)
    svg = re.sub(r"\s+", " ", svg)
    return svg.replace("> <", "><").strip()


def figure(fence: Chunk, session: Session) -> tuple[str, str]:
    """The figure's SVG and its caption."""
    fields = dict(_FIELD.findall(fence.code))
    if not fields.get("alt"):
        raise PageError(fence.line, "a figure needs a line `alt: what it shows, in words`")
    code = _FIELD.sub("", fence.code)
    key = digest("figure", reach_digest("".join([*session.history, code])), session.history, code)
    svg = cached(key, lambda: _inline(_draw(code, fence.line + 1, session), f"f{key[:5]}"))
    label = html.escape(fields["alt"])
    return svg.replace("<svg", f'<svg role="img" aria-label="{label}"', 1), fields.get("caption", "")
