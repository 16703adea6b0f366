"""What a line, or an item of a list, says: one move, several, or something else."""

import json
import re
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from .roles import Said, assign
from .states import STATE_LINE, without_states
from .words import ARROW, COUNTER, FILLER, KEYWORDS, PEG, UNKNOWN, VALUE, Atom, Lexicon

MAX_MOVE_CHARS = 1000

ELLIPSIS = re.compile(r"\.\.\.|\. \. \.|[…⋮⋯]|\\[lcv]?dots")
_BULLET = re.compile(r"(?:\s|[>*_•+`]|##+|-(?!\d))*")
_NUMBERING = re.compile(
    r"""(?: (?:step|move|turn) \s{0,3} \#? \d+ [*_]{0,3} \s{0,3} (?: [:.)] | [-–—]\s )
          | \#\d+[:.)]? | \(?\d+[.:)](?!\d) | \[\d+\] | \d+\s[-–—]\s(?!\d)
          | (?:the\s)? (?:final\s)? (?:answer|solution|moves|output) [*_]{0,3} \s? (?:[:=]|is|are)
        ) [\s*_:]*""",
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(r"(?P<comment>\s(?:#(?!\d)|//))|\s\(|[.!:]\s|\s[-–—]\s")
_SUMMARY = re.compile(
    r"\b(?:dis[ck]s(?! \d+ from)|moves|stack|all|hanoi)\b|:[\s*_]*$", re.IGNORECASE
)
_NEXT_NUMBER = re.compile(r"(?<!\S)(?=\d+[.):]\s)")
# What may stand between the moves of one line, the strongest first.
_SEPARATORS = [
    re.compile(separator, re.IGNORECASE)
    for separator in (
        r"[;\u2028\u2029\x85\f\v]",
        r"(?<=[])}])",
        r"[.!](?!\d)",
        r"\|",
        r"\b(?=move\b)",
        r"(?:,|\band\b|\bthen\b)",
        r",\s",
        r"\t|\s\s",
        r"\s",
        r"(?<=\w)\s+(?=\w+\s*[-=]*[>→])",
    )
]


class Rest(Enum):
    """What a line holds besides moves."""

    NOTHING = auto()  # at most decoration, or a state
    PROSE = auto()
    STRAY = auto()  # a count or a word or two: harmless, except between moves
    SUSPECT = auto()  # looks like a damaged move


class Reading(NamedTuple):
    moves: tuple[Said, ...] = ()
    rest: Rest = Rest.NOTHING
    tail: str = ""  # the text that is no move


class Phrasebook(Lexicon):
    """Reads moves between the pegs of one puzzle."""

    def __init__(self, labels: tuple[str, ...]) -> None:
        super().__init__(labels)
        self.is_awkward = any(
            not (label.isalpha() or label.isdecimal())
            or label.lower() in KEYWORDS
            or len(label) > 99
            for label in labels
        )
        # A long text has few distinct lines.
        self._kept_move = lru_cache(1024)(self._move)
        self._kept_reading = lru_cache(256)(self._read)

    def move(self, text: str) -> Said | None:
        """The one move that `text` is, after any bullet and number and before any remark."""
        if len(text) > MAX_MOVE_CHARS:
            return None
        text = _after(_BULLET, text).rstrip()
        unnumbered = _after(_NUMBERING, text)
        return self._kept_move(unnumbered) or (
            None if unnumbered == text else self._kept_move(text)
        )

    def read(self, line: str) -> Reading:
        return self._kept_reading(line) if len(line) <= MAX_MOVE_CHARS else self._read(line)

    def _read(self, line: str) -> Reading:
        if len(line) <= MAX_MOVE_CHARS:
            if line.count("[") + line.count("(") > 3:
                line = without_states(line)
            if STATE_LINE.fullmatch(_after(_BULLET, line)):
                return Reading()
            if said := self.move(line):
                return Reading((said,))
        line = _after(_BULLET, line)
        is_numbered = _NEXT_NUMBER.match(line)
        line = _after(_NUMBERING, line)
        best = Reading((), Rest.SUSPECT, line)
        for separator in [_NEXT_NUMBER, *_SEPARATORS] if is_numbered else _SEPARATORS:
            reading = self._several(separator.split(line))
            if reading.moves and not reading.tail:
                return reading
            best = max(best, reading, key=lambda reading: len(reading.moves))
        if best.moves and self._judge(best.tail) in (Rest.SUSPECT, Rest.STRAY):
            return best
        return Reading((), self._judge(line), line)

    def as_written(self, line: str) -> list[Said]:
        """The readings of a line in the exact spelling of `write`, which no label can upset."""
        if pairs := self._spellings.get(line):
            return [Said(None, *pair) for pair in pairs]
        disk = re.search(r"[0-9]{1,4}", line)
        pairs = disk and self._spellings.get(f"{line[: disk.start()]}\0{line[disk.end() :]}")
        return [Said(int(disk[0]), *pair) for pair in pairs] if disk and pairs else []

    @cached_property
    def _spellings(self) -> dict[str, list[tuple[str, str]]]:
        spellings: dict[str, list[tuple[str, str]]] = {}
        for a, b in product(self.labels, repeat=2):
            x, y = (json.dumps(label, ensure_ascii=False) for label in (a, b))
            for line in (
                f"move \0 from {a} to {b}",
                f"Move disk \0 from {a} to {b}!",
                f"{a} {b}",
                f"  [\0, {x}, {y}]",
                f"  [\0, {x}, {y}],",
                f'{{"disk": \0, "source": {x}, "target": {y}}}',
            ):
                spellings.setdefault(line, []).append((a, b))
        return spellings

    def _several(self, pieces: list[str]) -> Reading:
        """The moves at the front of `pieces`."""
        moves = []
        for i, piece in enumerate(pieces if len(pieces) > 1 else ()):
            if said := self.move(piece):
                moves.append(said)
            elif self._judge(piece) is not Rest.NOTHING:
                return Reading(tuple(moves), Rest.SUSPECT, " ".join(pieces[i : i + 20]))
        return Reading(tuple(moves))

    def _move(self, text: str) -> Said | None:
        if said := assign(self.atoms(text), self.is_label):
            return said._replace(may_count=False) if "[" in text or "(" in text else said
        for mark in islice(_REMARK.finditer(text), 4):
            said = assign(self.atoms(text[: mark.start()]), self.is_label)
            if said and (mark["comment"] or self._is_remark(text[mark.end() :], said, mark[0])):
                return said
        return None

    def _is_remark(self, text: str, said: Said, mark: str) -> bool:
        """Words after a move that cannot be more moves, or the rest of a damaged one."""
        if STATE_LINE.fullmatch(text):
            return not said.width
        atoms = self.atoms(text)
        has_words = any(atom.kind == UNKNOWN and atom.text.isalpha() for atom in atoms)
        return has_words and not _aims(atoms) and (not said.width or "(" in mark)

    def _judge(self, text: str) -> Rest:
        """What to make of text that is no move."""
        text = _after(_NUMBERING, _after(_BULLET, text[:MAX_MOVE_CHARS]))
        atoms = self.atoms(text)
        kinds = [atom.kind for atom in atoms]
        values, unknown = kinds.count(VALUE), kinds.count(UNKNOWN)
        if set(kinds) <= {FILLER} or kinds == [COUNTER, VALUE]:
            return Rest.NOTHING
        if _SUMMARY.search(text):
            return Rest.PROSE
        if any(map(_is_directed, atoms)) or atoms[0].text.lower() == "move":
            is_suspect = (
                (values and 2 * unknown <= len(atoms)) or _aims(atoms) > 1 or len(atoms) < 3
            )
        else:  # a row of bare values
            is_suspect = len(atoms) > 1 and values >= max(1, unknown + kinds.count(FILLER))
        if is_suspect:
            return Rest.SUSPECT
        return Rest.STRAY if len(atoms) <= 2 and not re.search(r"[.!*_]\s*$", text) else Rest.PROSE


@lru_cache(8)
def phrasebook_for(labels: tuple[str, ...]) -> Phrasebook:
    return Phrasebook(labels)


def _after(prefix: re.Pattern[str], text: str) -> str:
    found = prefix.match(text)
    return text[found.end() :] if found else text


def _is_directed(atom: Atom) -> bool:
    return atom.kind == ARROW or atom.text.lower() in ("from", "to")


def _aims(atoms: list[Atom]) -> int:
    """How often "from", "to" or an arrow points at a peg."""
    return sum(_is_directed(a) and b.kind in (VALUE, PEG) for a, b in pairwise(atoms))
