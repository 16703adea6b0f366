"""One verdict for each row of a JSON Lines file."""

import json
import os
import re
import sys
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from typing import Any

import hanoi_fast

from .._checking.messages import is_chat
from .._checking.verdict import STATUSES, Verdict
from .._model.wording import counted, listed, show
from .._system import text
from .._system.progress import UNKNOWN_SIZE
from . import rows, streams, terminal
from .parser import check_keywords

_FIELDS = [field.name for field in fields(Verdict)]

Groups = dict[tuple[Any, ...], Counter[str]]

_MOST_FIELDS = 20  # in a message
_CSV_HEADER = re.compile(r"(?=.*[,;\t])[^{}\[\]]+")


class _Survey:
    """Finds the fields that the options name and that no row has, as after a typing slip."""

    def __init__(self, args: Namespace) -> None:
        self._args, self._seen = args, list[str]()
        self._has_answer = False
        self._lacking = dict.fromkeys(args.keep, "mend --keep")
        self._lacking |= dict.fromkeys(args.by, "mend --by")
        self._lacking["n"] = "give --n, or --n-field"

    def add(self, row: dict[str, Any]) -> None:
        if isinstance(rows.field(row, self._args.answer_field), (str, list)):
            self._has_answer = True
        for name in list(self._lacking):
            if name in row or rows.field(row, name) is not None:
                del self._lacking[name]
        if self._lacking or not self._has_answer:
            self._seen = list(dict.fromkeys([*self._seen, *row]))[:_MOST_FIELDS]

    def require_all(self) -> None:
        seen = f"the fields are {listed(self._seen)}" if self._seen else "none has a field"
        if not self._has_answer:
            name = show(self._args.answer_field)
            raise ValueError(f"no row has an answer in {name}: {seen}; give --answer-field")
        if self._lacking:
            name, advice = next(iter(self._lacking.items()))
            field = self._args.n_field if name == "n" else name
            raise ValueError(f"no row has the field {show(field)}: {seen}; {advice}")


def score_file(args: Namespace) -> None:
    if taken := [name for name in args.keep if name in _FIELDS and name != "pegs"]:
        raise ValueError(
            f"--keep cannot copy {show(taken[0])}: the verdict has a field of that name"
        )
    _require_usable(args)
    groups: Groups = defaultdict(Counter)
    survey = _Survey(args)
    with (
        streams.data_in(args.file) as file,
        terminal.showing_progress(not streams.is_terminal(sys.stdout)) as watcher,
    ):
        blocks = text.unpacked(file).blocks
        if watcher:
            blocks = watcher.stream(blocks, _size(file))
        streams.put(_verdicts(text.decoded(blocks), args, groups, survey))
    for line in _table(args.by, groups) if args.by else ():
        streams.tell(line)
    statuses = sum(groups.values(), Counter())
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in STATUSES)
    streams.tell(f"{counted(statuses.total(), 'row')}: {counts}")
    if groups:
        survey.require_all()


def _require_usable(args: Namespace) -> None:
    """Bad options fail before a row is read. Without --n, some can be told only row by row."""
    keywords = check_keywords(args)
    if args.n is None:
        keywords |= {"start": None, "goal": None, "disks": None, "rule": "classic"}
    hanoi_fast.check("", args.n or 0, **keywords)


def _require_json_lines(first_line: str) -> None:
    if re.match(r"[\s\ufeff]*\[\s*(\{|$)", first_line):
        raise ValueError(
            "the file is one JSON array, and score takes JSON Lines, one object a line; "
            "jq -c '.[]' converts it"
        )
    if _CSV_HEADER.fullmatch(first_line):
        raise ValueError(
            "the file looks like CSV, and score takes JSON Lines, one object a line; "
            "in pandas, to_json(orient='records', lines=True) converts it"
        )


def _size(file: Any) -> int:
    with suppress(OSError, ValueError):
        return os.fstat(file.fileno()).st_size or UNKNOWN_SIZE
    return UNKNOWN_SIZE


def _verdicts(
    blocks: Iterator[str], args: Namespace, groups: Groups, survey: _Survey
) -> Iterator[str]:
    defaults = check_keywords(args)
    for number, parts in enumerate(rows.lines_of(blocks, rows.MAX_ROW_CHARACTERS), 1):
        if not any(part.strip("\ufeff \t") for part in parts):
            continue
        if not groups:
            _require_json_lines("".join(parts[:2]))
        row: dict[str, Any] = {}
        kept: dict[str, Any] = dict.fromkeys(["id", *args.keep])
        try:
            row = _with_n(rows.parse(parts), args)
            survey.add(row)
            kept |= json.loads(
                json.dumps({name: rows.field(row, name) for name in kept}),
                parse_constant=lambda _: None,
            )
            json.dumps(row.get("id"), allow_nan=False)
            verdict = _judge(row, args, defaults)
        except (ValueError, TypeError, RecursionError, MemoryError) as error:
            cause = str(error) or "it is too large for the memory"
            message = f"The row on line {number} is broken: {cause}."
            verdict = dict.fromkeys(_FIELDS) | {
                "status": "unreadable",
                "valid_moves": 0,
                "message": message,
                "notes": [],
            }
        group = (rows.as_numbers(rows.field(row, name)) for name in args.by)
        key = tuple(v if type(v) in (int, float, str) else json.dumps(v) for v in group)
        groups[key][verdict["status"]] += 1
        yield json.dumps(kept | verdict) + "\n"


def _with_n(row: dict[str, Any], args: Namespace) -> dict[str, Any]:
    """The row with its number of disks under "n", so that --keep and --by find it there."""
    n = rows.field(row, args.n_field)
    if n is None:
        n = args.n
    row.pop("n", None)
    return row if n is None else {"n": n, **row}


def _judge(row: dict[str, Any], args: Namespace, defaults: dict[str, Any]) -> dict[str, Any]:
    name, answer = args.answer_field, rows.field(row, args.answer_field)
    if "n" not in row or (answer is None and name not in row):
        raise ValueError(f"it has no {name if 'n' in row else args.n_field}")
    if not isinstance(answer, (str, list)):
        raise ValueError(f"{name} must be text or a list of moves, got {show(answer)}")
    keywords = rows.keywords_of(row, defaults)
    if isinstance(answer, list) and not is_chat(answer):
        answer = [rows.as_move(item, keywords.get("pegs")) for item in answer]
        keywords["format"] = None  # which is for text
    return vars(hanoi_fast.check(answer, rows.as_numbers(row["n"]), **keywords))


def _table(names: list[str], groups: Groups) -> Iterator[str]:
    from rich.cells import cell_len, set_cell_size

    table = [[*names, "rows", *STATUSES]]
    for group in sorted(groups, key=lambda group: [(isinstance(v, str), v) for v in group]):
        counts = groups[group].total(), *(groups[group][status] for status in STATUSES)
        table.append(
            [*(streams.printable(str(value)[:60]) for value in group), *(f"{c:,}" for c in counts)]
        )
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = enumerate(zip(row, widths, strict=True))
        yield "  ".join(
            set_cell_size(c, w) if i < len(names) else c.rjust(w) for i, (c, w) in cells
        )
