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

from .._checking.verdict import STATUSES, Verdict
from .._model.wording import counted, listed, show
from .._system import text
from .._system.progress import UNKNOWN_SIZE
from . import rows, streams, terminal

_FIELDS = [field.name for field in fields(Verdict)]

Groups = dict[tuple[Any, ...], Counter[str]]

_MOST_FIELDS = 20  # in a message


class _Survey:
    """What the rows hold, in case none has an answer."""

    def __init__(self) -> None:
        self.has_answer = False
        self.fields: list[str] = []

    def add(self, row: dict[str, Any], answer_field: str) -> None:
        if not self.has_answer:
            self.has_answer = isinstance(rows.field(row, answer_field), (str, list))
            self.fields = list(dict.fromkeys([*self.fields, *row]))[:_MOST_FIELDS]


def score_file(args: Namespace) -> None:
    if taken := [name for name in args.keep if name in _FIELDS and name != "pegs"]:
        raise ValueError(
            f"--keep cannot copy {show(taken[0])}: the verdict has a field of that name"
        )
    groups: Groups = defaultdict(Counter)
    survey = _Survey()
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
    if groups and not survey.has_answer:
        seen = f"the fields are {listed(survey.fields)}" if survey.fields else "none has a field"
        raise ValueError(
            f"no row has an answer in {show(args.answer_field)}: {seen}; give --answer-field"
        )


def _size(file: Any) -> int:
    with suppress(OSError, ValueError):
        return os.fstat(file.fileno()).st_size or UNKNOWN_SIZE
    return UNKNOWN_SIZE


def _verdicts(
    blocks: Iterator[str], args: Namespace, groups: Groups, survey: _Survey
) -> Iterator[str]:
    for number, parts in enumerate(rows.lines_of(blocks, rows.MAX_ROW_CHARACTERS), 1):
        if not any(part.strip("\ufeff \t") for part in parts):
            continue
        if not groups and re.match(r"[\s\ufeff]*\[\s*(\{|$)", "".join(parts[:2])):
            raise ValueError(
                "the file is one JSON array, and score takes JSON Lines, one object a line; "
                "jq -c '.[]' converts it"
            )
        row: dict[str, Any] = {}
        kept: dict[str, Any] = dict.fromkeys(["id", *args.keep])
        try:
            row = rows.parse(parts)
            survey.add(row, args.answer_field)
            kept |= json.loads(
                json.dumps({name: rows.field(row, name) for name in kept}),
                parse_constant=lambda _: None,
            )
            json.dumps(row.get("id"), allow_nan=False)
            verdict = _judge(row, args)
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


def _judge(row: dict[str, Any], args: Namespace) -> dict[str, Any]:
    name, answer = args.answer_field, rows.field(row, args.answer_field)
    if "n" not in row or (answer is None and name not in row):
        raise ValueError(f"it has no {name if 'n' in row else 'n'}")
    if not isinstance(answer, (str, list)):
        raise ValueError(f"{name} must be text or a list of moves, got {show(answer)}")
    puzzle = rows.puzzle_of(row)
    if isinstance(answer, list):
        answer = [rows.as_move(item, puzzle.get("pegs")) for item in answer]
    return vars(hanoi_fast.check(answer, rows.as_numbers(row["n"]), strict=args.strict, **puzzle))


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
