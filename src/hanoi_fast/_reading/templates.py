"""Texts in exactly a format of `write`. Nothing is guessed, and no label can upset them."""

import re
from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from string import Formatter
from typing import Any, NamedTuple

from .._model.candidate import UNKNOWN
from .._model.columns import PARTS
from .._model.formats import TEXT_FORMATS, text_format
from .._model.wording import show
from .folding import COUNTER, KNOWN_WORD, MARK, NUMBER, WHITESPACE, Scan, Stencil, scanner_for
from .lexicon import BLANK, Kind, Meaning, Scene
from .page import Clause, Doubt, Form, attach_runs, unstated_source
from .recognisers import recognise
from .remarks import Line, is_remark
from .source import Part, Source
from .tokens import Token

_CONVERSIONS: dict[str | None, Callable[[Any], Any]] = {"r": repr, "s": str, "a": ascii}
_BASES = {"b": 2, "o": 8, "x": 16, "X": 16}
_LINE_END = re.compile(r"\r\n?|\n|\Z")
_MISFIT = "Line {line} does not fit the format: {text}."


class _Field:
    def __init__(
        self, scene: Scene, name: str, spec: str, spell: Callable[[Any], Any] | None
    ) -> None:
        self.name, self.spec, self.is_peg = name, spec, name in PARTS[1:]
        self.fill = spec[0] if spec[1:2] in ("<", ">", "^", "=") else " "
        self._lexicon = scene.lexicon
        self.spellings = {}  # the value that each stands for
        disks = scene.lexicon.disk_names or range(1, scene.lexicon.n + 1)
        for value in scene.lexicon.labels if self.is_peg else disks if name == "disk" else ():
            try:
                self.spellings[format(spell(value) if spell else value, spec)] = str(value)
            except ValueError:  # without `pegs`, a spec may suit only one sort of label
                continue

    def pattern(self, longest_first: bool) -> str:
        known = sorted(map(re.escape, self.spellings), key=len, reverse=longest_first)
        padding = f"[{re.escape(self.fill)} +]*" if self.spec else ""
        if self.is_peg:
            other = r'"?\w+"?'
        elif self.spec:
            other = r"[\da-fA-FxXo_]+" if self.spec[-1] in _BASES else r"\d[\d,_]*(?:\.0+)?"
        else:
            other = r"\d+"
        return f"({'|'.join([*known, f'{padding}{other}{padding}'])})"

    def mark(self, follower: str) -> str | None:
        """Its mark in a kernel's pattern, if a scan can tell where it ends by the next letter."""
        words, values = self._lexicon.words, list(self.spellings.values())
        if self.spec or not all(value in spelling for spelling, value in self.spellings.items()):
            return None
        if self.is_peg:
            values = list(self._lexicon.codes)
        if values and all(value in words for value in values):
            others = [(word, value) for word in words for value in values if word != value]
            may_go_on = any(word.startswith(value + follower) for word, value in others)
            return None if may_go_on else KNOWN_WORD
        if any(value in words for value in values) or not follower or follower.isdecimal():
            return None
        return COUNTER if self.name == "step" else NUMBER

    def value_of(self, text: str) -> str:
        if text in self.spellings:
            return self.spellings[text]
        value = text.strip(' "+' + self.fill.strip("0"))
        try:
            return str(int(re.sub(r"[,_]|\.0+", "", value), _BASES.get(self.spec[-1:], 10)))
        except ValueError:
            return value


class Fit(NamedTuple):
    """A line that fits. Each field has its value, and an offset within that."""

    values: dict[str, str]
    offsets: dict[str, int]
    end: int


class Template:
    def __init__(self, scene: Scene, format: str) -> None:
        line, spell, self.head, self._tail, separator, _ = text_format(format)
        self.scene, self._fields = scene, list[_Field]()
        # One pattern tries long labels first, and one short ones. A line fits only if they agree.
        greedy = frugal = ""
        pieces = list(Formatter().parse(line))
        for literal, name, spec, conversion in pieces:
            text = r"(?:\r\n?|\n)".join(map(re.escape, literal.split("\n")))
            greedy, frugal = greedy + text, frugal + text
            if name:
                field = _Field(scene, name, spec or "", spell or _CONVERSIONS.get(conversion))
                self._fields.append(field)
                greedy, frugal = greedy + field.pattern(True), frugal + field.pattern(False)
        names = {field.name for field in self._fields}
        if "target" not in names or names.isdisjoint(["source", "disk"]):
            wanted = "{target}, and {source} or {disk},"
            raise ValueError(f"format must have {wanted} to be read, got {show(format)}")
        end = rf"(?:{re.escape(separator)})?[ \t]*(?:{_LINE_END.pattern}|(?=</(?i:answer)>))"
        self._greedy, self._frugal = re.compile(greedy + end), re.compile(frugal + end)
        followers = [*(literal[:1] for literal, *_ in pieces[1:]), "\n"]
        self._marks = {
            f.name: f.mark(sign) for f, sign in zip(self._fields, followers, strict=False)
        }
        self._suits_the_kernel = len(self._marks) == len(self._fields) and all(self._marks.values())

    def fit(self, text: str, at: int) -> Fit | None:
        if not (found := self._greedy.match(text, at)):
            return None
        other = self._frugal.match(text, at)
        assert other
        if other.groups() != found.groups():
            return None
        fit = Fit({}, {}, found.end())
        for group, field in enumerate(self._fields, 1):
            value = field.value_of(found[group])
            if fit.values.setdefault(field.name, value) != value:
                return None
            fit.offsets[field.name] = found.start(group) + max(0, found[group].find(value))
        return fit

    def fits_in(self, text: str, start: int, end: int) -> Iterator[tuple[int, Fit | None]]:
        while start < end:
            fit = self.fit(text, start)
            yield start, fit
            start = fit.end if fit else _next_line(text, start)

    def knows_the_pegs(self, fit: Fit | None) -> bool:
        if not fit:
            return False
        return fit.values.get("source", fit.values["target"]) in self.scene.lexicon.codes

    def is_frame(self, line: str) -> bool:
        return line.strip() in ("", self.head, self._tail)

    def without_moves(self, text: str) -> str:
        """The text with its moves blanked, so that no label is taken for a tag."""
        lines = self.fits_in(text, 0, len(text))
        return "".join(
            " " * (fit.end - at) if fit else text[at : _next_line(text, at)] for at, fit in lines
        )

    def find_run(self, text: str, at: int) -> tuple[int, Stencil | None]:
        """A run begins after a line that fits. The kernel is 100 times as fast as `_scan`."""
        if not (fit := self.fit(text, at)):
            return _next_line(text, at), None
        if marks := self._marks_of(text, at, fit):
            scanner = scanner_for(self.scene, marks)
            slots = partial(self._slots, tuple(fit.values))
            return fit.end, Stencil(scanner, 1 + len(fit.values), scanner.scan, slots)
        scanner = scanner_for(self.scene, f"{KNOWN_WORD * len(PARTS)}\n")  # to look the cells up
        return fit.end, Stencil(scanner, 1 + len(PARTS), self._scan, partial(self._slots, PARTS))

    def _marks_of(self, text: str, at: int, fit: Fit) -> str | None:
        """The line, with a mark for each value."""
        line = text[at : fit.end]
        if not self._suits_the_kernel or line[-1] not in "\r\n" or MARK.search(line):
            return None
        marks = ""
        for name, value in fit.values.items():
            marks += f"{text[at : fit.offsets[name]]}{self._marks[name]}"
            at = fit.offsets[name] + len(value)
        may_be_blank = WHITESPACE if line[-1] == "\n" and not line[0].isspace() else ""
        return marks + text[at : fit.end] + may_be_blank

    def _slots(self, names: tuple[str, ...], entry: str) -> dict[int, int]:
        offsets = fit.offsets if (fit := self.fit(entry, 0)) else {}
        return {offsets[name]: slot for slot, name in enumerate(names, 1) if name in offsets}

    def _scan(self, text: str, at: int) -> Scan:
        """Scan lines of this format in Python, with the results that the kernel would give."""
        cells, last, step = array("h"), at, None
        while (fit := self.fit(text, at)) and fit.end < len(text):
            entry = [self.scene.lexicon.cell(fit.values.get(part, "0")) for part in PARTS]
            if UNKNOWN in entry or step not in (None, fit.values.get("step")):
                break
            cells.extend([max(text.count(end, at, fit.end) for end in "\r\n"), *entry])
            last, at = at, fit.end
            if fit.values.get("step", "").isdecimal():
                step = str(int(fit.values["step"][:99]) + 1)
        return cells, last, at


template_for = lru_cache(64)(Template)


def _next_line(text: str, at: int) -> int:
    return next(_LINE_END.finditer(text, at)).end()


def template_among(scenes: tuple[Scene, ...], format: str | None, head: str) -> Template | None:
    """The template for a text that begins with `head`.

    Without a `format`, the named ones are tried if a label could be taken for a word or a mark.
    """
    if format:
        letters, *digits = (template_for(scene, format) for scene in scenes)
        fits = (fit for each in digits for _, fit in each.fits_in(head, 0, len(head)) if fit)
        return digits[0] if digits and digits[0].knows_the_pegs(next(fits, None)) else letters
    for name in TEXT_FORMATS if scenes[0].lexicon.is_awkward else ():
        template = template_for(scenes[0], name)
        has_frame = template.head and head.startswith(template.head)
        if template.knows_the_pegs(template.fit(head, _next_line(head, 0) if has_frame else 0)):
            return template
    return None


def exact_moves(template: Template, source: Source, part: Part) -> tuple[list[Clause], list[Doubt]]:
    text, moves, misfits = source.text, [], []
    for start, fit in template.fits_in(text, part.start, part.end):
        if fit:
            moves.append(_clause(template, fit, start, start + len(text[start : fit.end].rstrip())))
        elif not template.is_frame(text[start : min(_next_line(text, start), part.end)]):
            misfits.append(start)
    start, end = (moves[0].first.start, moves[-1].last.end) if moves else (part.end, part.end)
    misfits = [at for at in [*misfits, *attach_runs(source, part, moves)] if start <= at < end]
    misfits += _moves_outside(template, text, part.start, start, is_above=True)
    misfits += _moves_outside(template, text, end, part.end, is_above=False)
    doubts = [Doubt(at, _MISFIT) for at in misfits]
    for before, move in pairwise(moves):
        if before.number is not None and move.number not in (None, before.number + move.size):
            cause = f"Line {{line}} has step {move.number} instead of {before.number + move.size}."
            doubts.append(Doubt(move.first.start, cause))
    return moves, sorted(doubts)


def _clause(template: Template, fit: Fit, start: int, end: int) -> Clause:
    def token(text: str, at: int) -> Token:
        return Token(text, Meaning(Kind.LABEL, BLANK, template.scene.lexicon.peg(text)), at, 0, 0)

    parts = {name: token(value, fit.offsets[name]) for name, value in fit.values.items()}
    source = parts.get("source") or unstated_source(parts["disk"])
    clause = Clause(Form.EXACT, token("", start), token("", end), source, parts["target"])
    clause.disk = parts.get("disk")
    if (step := fit.values.get("step", "")).isdecimal():
        clause.number = int(step[:99])
    return clause


def _moves_outside(
    template: Template, text: str, start: int, end: int, is_above: bool
) -> list[int]:
    """Doubts about a move in other words round the list, or a label on the nearest line."""
    page = recognise(template.scene, text, start, end)
    starts = [clause.source.start for clause in page.clauses[:1]]
    lines = [line for line in page.lines if any(token.is_free for token in line)]
    lines = [line for line in lines if not template.is_frame(text[line[0].start : line[-1].end])]
    tokens = lines[-1 if is_above else 0] if lines else []
    line = Line(page, tokens, [t for t in tokens if t.is_label and t.is_free], [], is_above, size=0)
    if line.labels and not is_remark(line):
        starts.append(line.labels[0].start)
    return starts
