"""Checking. Data flows one way: input → candidate → judge → verdict.

This module tells the forms of input apart, and `arrays`, `items`, `tables` or `text` turns each
into a `Candidate`. The `judge` replays that on the engine's referee. What cannot be read raises
`Damage`, and ends here.
"""

import io
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import chain, islice
from mmap import mmap
from typing import IO, Any, TypeAlias

from .._model.arguments import choice
from .._model.puzzle import Move
from .._model.wording import show
from .._solution.solution import Solution
from .._system.text import GZIP_MAGIC, Damage, blocks_of, decoded, unpacked
from . import arrays, items, messages, tables
from .attempts import attempts_in
from .context import Context, context_for
from .judge import strictly, without_moves
from .text import check_str, check_text, checked_format
from .verdict import Attempt, Verdict

__all__ = [
    "Attempt",
    "Messages",
    "Moves",
    "Text",
    "Verdict",
    "attempts_of",
    "check_in",
    "context_for",
]

Text: TypeAlias = str | bytes | os.PathLike[str] | IO[Any] | io.IOBase
Messages: TypeAlias = Sequence[Any]  # dicts or objects, with a role and a content
Moves: TypeAlias = Iterable[Any] | Text


def check_in(context: Context, moves: Any, strict: bool, format: object, layout: object) -> Verdict:
    try:
        if format is None and layout == "triple":  # the commonest calls skip a dozen questions
            if type(moves) is str:
                return check_str(context, moves, strict, None)
            if type(moves) is list and moves and type(moves[0]) in (tuple, Move):
                return items.check_items(context, moves, iter(moves))
        text_format = checked_format(context, format)
        layout = choice(layout, "layout", arrays.LAYOUTS)
        if messages.is_chat(moves):
            moves = messages.reply_in(moves)
            if moves is None:
                return without_moves(context, messages.NO_REPLY)
        if isinstance(moves, str):
            return check_str(context, moves, strict, text_format)
        if _is_file(context, moves, layout):
            with _opened(moves) as file:
                return _check_file(context, file, strict, text_format, layout)
        if format is not None:
            raise TypeError(f"format is for text, and moves is a {type(moves).__name__}")
        return _check_object(context, moves, layout)
    except Damage as damage:
        return without_moves(context, str(damage))


def attempts_of(context: Context, source: Any, strict: bool, format: object) -> list[Attempt]:
    """Find every list in a text.

    A damaged file raises an error, as an empty result would say that it holds no list.
    """
    text_format = checked_format(context, format)
    if messages.is_chat(source):
        source = messages.reply_in(source) or ""
    if not isinstance(source, str) and not _is_file(context, source, "triple"):
        raise TypeError(
            f"text must be a str, bytes, a Path, a file or messages, got {show(source)}"
        )
    try:
        if isinstance(source, str):
            return attempts_in(context, blocks_of(source), strict, text_format)
        with _opened(source) as file:
            blocks = _decoded(context, unpacked(file).blocks)
            return attempts_in(context, blocks, strict, text_format)
    except Damage as damage:
        raise ValueError(str(damage)) from None


def _is_file(context: Context, moves: object, layout: str) -> bool:
    if isinstance(moves, (bytes, bytearray)):
        is_packed = moves.startswith((arrays.NPY_MAGIC, GZIP_MAGIC + b"\x08"))
        return is_packed or not arrays.are_codes(context, moves, layout)
    if isinstance(moves, mmap):
        return not arrays.are_codes(context, moves, layout)
    return isinstance(moves, os.PathLike) or (
        hasattr(moves, "read") and not tables.is_reader(moves)
    )


def _opened(source: Any) -> AbstractContextManager[Any]:
    if isinstance(source, os.PathLike):
        return open(source, "rb")
    return nullcontext(io.BytesIO(source) if isinstance(source, (bytes, bytearray)) else source)


def _check_file(
    context: Context, file: Any, strict: bool, format: str | None, layout: str
) -> Verdict:
    content = unpacked(file)
    if content.head[: len(tables.PARQUET_MAGIC)] == tables.PARQUET_MAGIC:
        return tables.check_parquet(context, content.blocks)
    if content.head[: len(arrays.NPY_MAGIC)] != arrays.NPY_MAGIC:
        blocks = _decoded(context, content.blocks)
        return check_text(context, blocks, strict, format, may_be_endless=not _has_end(file))
    verdict = arrays.check_npy(context, content.blocks, layout)
    if content.is_gzip and _has_end(file):
        for _ in content.blocks:  # its checksum is at its end, and may explain a wrong move
            pass
    return strictly(verdict, None) if strict else verdict


def _decoded(context: Context, blocks: Iterator[Any]) -> Iterator[str]:
    keeps_mark = any(str(label).startswith("\ufeff") for label in context.labels)
    return decoded(blocks, keeps_mark)


def _has_end(file: Any) -> bool:
    """Whether it is a regular file or in memory, and so cannot be endless.

    Its size alone would not tell: on macOS, a pipe's size is the bytes that wait in it.
    """
    if isinstance(file, (io.BytesIO, io.StringIO)):
        return True
    try:
        status = os.fstat(file.fileno())
    except (AttributeError, OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size > 0


def _check_object(context: Context, moves: Any, layout: str) -> Verdict:
    if isinstance(moves, Solution):
        if (verdict := arrays.check_solution(context, moves)) is not None:
            return verdict
    moves = tables.opened(moves) if tables.is_reader(moves) else arrays.in_rows(moves, layout)
    if arrays.is_code_array(moves, layout):
        return arrays.check_array(context, moves, layout)
    if arrays.is_numpy(moves) and moves.dtype.names and moves.ndim == 1:  # records with labels
        rows = arrays.in_order_of_fields(moves)
        return replace(items.check_items(context, None, rows), total_moves=len(moves))
    if tables.is_table(moves):
        return tables.check_table(context, moves)
    if layout == "action" and not isinstance(moves, (Iterator, list, tuple)):
        return arrays.check_actions(context, moves)
    try:
        rest = iter(moves)
    except TypeError:
        wanted = "an iterable, an array, a table, text, a Path or a file"
        raise TypeError(f"moves must be {wanted}, got {show(moves)}") from None

    head = list(islice(rest, 1))  # it tells moves from batches of moves
    iterator = chain(head, rest)
    if head and arrays.is_code_array(head[0], layout):
        return arrays.check_batches(context, iterator, layout)
    if head and tables.is_table(head[0]):
        return tables.check_tables(context, iterator)
    if layout == "action":
        return arrays.check_actions(context, iterator if rest is moves else moves)
    return items.check_items(context, moves, iterator)
