"""What the pictures share. None has an id, a script or a style sheet, so none affects another."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import Any

from rich.cells import cell_len, chop_cells

INK = "#7d8590"  # legible on white and on black
ALARM = "#e5484d"
MARGIN = 12
LINE = 19  # the height of a line of a caption
_CELL = 7.6  # the width of a character of a caption, at most
_NO_FORMULAS = 'class="tex2jax_ignore mathjax_ignore"'  # notebooks typeset what is between $ signs
_FITS = 'style="max-width:100%"'


class Picture(str):
    """A string that displays itself in a notebook."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)  # so that a pickle names no private class


class Text(Picture):
    __slots__ = ()

    def _repr_html_(self) -> str:
        style = "font-family:monospace;line-height:1.2;white-space:pre"
        return block(f'<pre style="{style}">{escape(self)}</pre>')

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Svg(Picture):
    __slots__ = ()

    def _repr_html_(self) -> str:
        """In JupyterLab an <img> stands still, and an <object> plays. An untrusted notebook strips
        the object, and shows the image inside it.
        """
        title = self.partition("<title>")[2].partition("</title>")[0]  # it is escaped already
        source = f"data:image/svg+xml;base64,{b64encode(self.encode()).decode()}"
        image = f'<img src="{source}" alt="{title}" {_FITS}/>'
        return block(f'<object data="{source}" type="image/svg+xml" {_FITS}>{image}</object>')

    def _repr_svg_(self) -> str:
        return str(self)


def block(html: str) -> str:
    return f"<div {_NO_FORMULAS}>{html}</div>"


def document(width: float, height: float, title: str, parts: Iterable[str]) -> Svg:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" height="{height:g}" role="img" font-family="sans-serif" '
        f'text-anchor="middle">'
    )
    return Svg("\n".join([head, f"<title>{escape(title)}</title>", *parts, "</svg>\n"]))


def text(x: float, y: float, words: object, size: int, extra: str = "", inside: str = "") -> str:
    attributes = f'x="{x:g}" y="{y:g}" font-size="{size}" {extra}'.rstrip()
    return f"<text {attributes}>{escape(str(words))}{inside}</text>"


def caption_lines(sentence: str, width: float) -> list[str]:
    """Wrap a caption into lines, as SVG does not wrap text by itself."""
    room, lines = int((width - 2 * MARGIN) / _CELL), [""]
    for word in (part for whole in sentence.split() for part in chop_cells(whole, room)):
        if lines[-1] and cell_len(lines[-1] + word) > room:
            lines.append("")
        lines[-1] += word + " "
    return [line.rstrip() for line in lines if line]
