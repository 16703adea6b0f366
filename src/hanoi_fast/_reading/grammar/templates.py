"""Lines in exactly the spelling of a format of `write`, which no label can upset."""

import json
import re
from collections.abc import Callable
from string import Formatter
from typing import Any, NamedTuple

from ..._model.wording import show
from .lexicon import NUMBER_SLOT, SLOT, WORD_SLOT, Lexicon, Scanner, csv_spelling
from .meanings import Kind, Parse, Phrase
from .scanning import exact_scanner_for


def _json_spelling(label: object) -> str:
    return json.dumps(label, ensure_ascii=False)


class _Format(NamedTuple):
    line: str
    spell: Callable[[Any], str] | None = None  # how it spells a value
    frame: tuple[str, ...] = ()  # the lines round its moves


_JSONL = '{{"disk": {disk}, "source": {source}, "target": {target}}}'
NAMED_FORMATS = {
    "text": _Format("move {disk} from {source} to {target}", str),
    "sentence": _Format("Move disk {disk} from {source} to {target}!", str),
    "pairs": _Format("{source} {target}", str),
    "csv": _Format("{disk},{source},{target}", csv_spelling, ("disk,source,target",)),
    "tsv": _Format("{disk}\t{source}\t{target}", csv_spelling, ("disk\tsource\ttarget",)),
    "json": _Format("  [{disk}, {source}, {target}]", _json_spelling, ("[", "]")),
    "jsonl": _Format(_JSONL, _json_spelling),
    "ndjson": _Format(_JSONL, _json_spelling),
}
_CONVERSIONS: dict[str | None, Callable[[Any], Any]] = {"r": repr, "s": str, "a": ascii}
_BASES = {"b": 2, "o": 8, "x": 16, "X": 16}


class _Field(NamedTuple):
    name: str
    spec: str
    spellings: dict[str, str]  # the value that each stands for

    def value_of(self, text: str) -> str:
        if self.name == "step":
            return _number(text, self.spec)
        return self.spellings.get(text, text.strip())


class Template(NamedTuple):
    greedy: re.Pattern[str]  # it tries the longest labels first
    frugal: re.Pattern[str]  # and this the shortest. If the two differ, a line is ambiguous.
    fields: list[_Field]
    phrase: Phrase
    shape: str
    frame: tuple[str, ...]
    can_scan: bool

    def parse(self, found: re.Match[str]) -> Parse | None:
        """None if a field that stands twice differs from itself."""
        values = tuple(map(_Field.value_of, self.fields, found.groups()))
        names = [field.name for field in self.fields]
        if len(set(zip(names, values, strict=True))) > len(set(names)):
            return None
        return Parse(self.shape, self.shape, values, self.phrase)

    def scanner(self, lexicon: Lexicon, found: re.Match[str]) -> Scanner | None:
        """For more lines like the one that was found."""
        values = found.groups()
        if not self.can_scan or not all(v in lexicon.exact_words or v.isdecimal() for v in values):
            return None
        slots = iter(NUMBER_SLOT if value.isdecimal() else WORD_SLOT for value in values)
        shape = SLOT.sub(lambda _: next(slots), self.shape)
        if found[0].rstrip().endswith("],"):
            shape += ","
        return exact_scanner_for(lexicon, shape, values)


def template_for(lexicon: Lexicon, format: str, takes_any_peg: bool) -> Template:
    line, spell, frame = NAMED_FORMATS.get(format, _Format(format))
    fields: list[_Field] = []
    shape = greedy = frugal = ""
    for literal, name, spec, conversion in Formatter().parse(line):
        shape += literal
        greedy += re.escape(literal)
        frugal += re.escape(literal)
        if name is None:
            continue
        field = _field(lexicon, name, spec or "", spell or _CONVERSIONS.get(conversion))
        fields.append(field)
        is_peg = name in ("source", "target")
        shape += WORD_SLOT if is_peg else NUMBER_SLOT
        known = []
        if is_peg or spec or lexicon.has_disk_names:
            known = sorted(map(re.escape, field.spellings), key=len)
        if not is_peg:
            other = _digits(field.spec)
        elif not takes_any_peg:
            other = "(?!)"
        elif spec:
            other = r" *\w+ *"
        else:
            other = r'"?\w+"?' if spell is _json_spelling else r"\w+"
        greedy += f"({'|'.join([*reversed(known), other])})"
        frugal += f"({'|'.join([*known, other])})"

    names = [field.name for field in fields]
    if "source" not in names or "target" not in names:
        raise ValueError(
            f"format must have {{source}} and {{target}} to be read, got {show(format)}"
        )
    phrase = Phrase(
        Kind.SURE,
        source=names.index("source"),
        target=names.index("target"),
        disk=names.index("disk") if "disk" in names else None,
        counter=names.index("step") if "step" in names else None,
    )
    end = r"[ \t]*(?=\n|\Z|</(?i:answer)>)"
    if format == "json":
        end = ",?" + end
    pegs = fields[names.index("source")].spellings
    is_simple = len({field.name for field in fields if not field.spec}) == len(fields)
    spells_plainly = all(lexicon.peg(text) == lexicon.peg(label) for text, label in pegs.items())
    can_scan = lexicon.can_scan and is_simple and spells_plainly
    patterns = re.compile(greedy + end), re.compile(frugal + end)
    return Template(*patterns, fields, phrase, shape, frame, can_scan)


def _field(lexicon: Lexicon, name: str, spec: str, convert: Callable[[Any], Any] | None) -> _Field:
    values = {"source": lexicon.labels, "target": lexicon.labels, "disk": lexicon.disk_names}
    spellings = {}
    for value in values.get(name, ()):
        converted = convert(value) if convert else value
        if _suits(converted, spec):
            spellings[format(converted, spec)] = str(value)
    return _Field(name, spec, spellings)


def _suits(value: object, spec: str) -> bool:
    """Without `pegs`, the labels are of both kinds, and a spec may fit only one."""
    try:
        format(value, spec)
    except ValueError:
        return False
    return True


def _digits(spec: str) -> str:
    fill = re.escape(spec[0]) if spec[1:2] in ("<", ">", "^", "=") else " "
    digits = r"[\da-fA-FxX_]+" if spec[-1:] in _BASES else r"\d[\d,_]*(?:\.0+)?"
    return rf"[{fill} +]*{digits}[{fill} ]*?" if spec else r"\d+"


def _number(text: str, spec: str) -> str:
    found = re.search(r"[\da-fA-F][\da-fA-FxXo,_]*" if spec[-1:] in _BASES else r"\d[\d,_]*", text)
    try:
        return str(int(re.sub("[,_]", "", found[0] if found else ""), _BASES.get(spec[-1:], 10)))
    except ValueError:
        return text
