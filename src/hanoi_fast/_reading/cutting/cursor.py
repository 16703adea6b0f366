"""A place in a text that arrives in blocks."""

import re
from collections.abc import Iterator

AHEAD = 1 << 17  # nothing looks further, so no reading depends on where a block ends

_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # in text saved from a terminal
# Tags of HTML that end a line, or whose name is one letter and so would pass for a peg.
_SILENT_TAG = re.compile(
    r"(?i)<([abipqsu])(?: [^<>\n]{0,200})?>(?=.{0,1000}?</\1>)|</[abipqsu]>|<br ?/?>(?= {0,9}\n)"
)


class Cursor:
    """`text` is a window on the whole text, and begins at `offset`. We stand at `text[at]`."""

    def __init__(self, blocks: Iterator[str], may_be_html: bool) -> None:
        self._blocks, self._may_be_html = blocks, may_be_html
        self.text = ""
        self.at = self.offset = 0
        self.limit = 0  # from here on, the window must move before anything is cut
        self.line = 1

    def has_text(self) -> bool:
        """Moves the window on, if need be."""
        if self.at < self.limit:
            return True
        parts = [self.text[self.at :]]
        size = len(parts[0])
        for block in self._blocks:
            parts.append(block)
            size += len(block)
            if size > 2 * AHEAD:
                break
        has_more = size > 2 * AHEAD
        self.limit = size - AHEAD if has_more else size
        self.text = self._cleaned("".join(parts), has_more)
        self.offset, self.at = self.offset + self.at, 0
        return size > 0

    def advance(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def take(self, end: int) -> tuple[int, int, int]:
        """Advance to `end`. Returns the line, the start and the end of what was passed."""
        place = self.line, self.offset + self.at, self.offset + end
        self.advance(end)
        return place

    def skip_to(self, pattern: re.Pattern[str], skipped: list[str] | None = None) -> None:
        """On to the next match of a short pattern, or the end."""
        while self.has_text():
            found = pattern.search(self.text, self.at)
            end = min(found.start(), self.limit) if found else self.limit
            if skipped is not None:
                skipped.append(self.text[self.at : end])
            self.advance(end)
            if end < self.limit:
                return

    def _cleaned(self, text: str, has_more: bool) -> str:
        """Replacements keep their length, so that offsets hold for the caller's text."""
        if "\r" in text:
            held = "\r" if has_more and text.endswith("\r") else ""  # it may be half of \r\n
            text = text.removesuffix(held).replace("\r\n", " \n").replace("\r", "\n") + held
        if "\x1b" in text:
            text = _COLOUR.sub(_as_spaces, text)
        if self._may_be_html and "<" in text:
            text = _SILENT_TAG.sub(_as_spaces, text)
        return text


def _as_spaces(found: re.Match[str]) -> str:
    return " " * len(found[0])
