"""A record of every piece of a text, whatever became of it. The audit reads it."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeGuard

from .._system.spool import Spool
from .grammar.meanings import Kind, Roles
from .pieces import Fence, LongProse, Moves, Piece, Stacks, Tag, Words

_PLANS = Kind.PLAN, Kind.OUTLINE, Kind.IN_COMMENT
_ENTRY_BYTES = 200  # what one takes in memory, apart from its text


class Account(Enum):
    """What the reader took a piece for."""

    MOVE = auto()
    PLAN = auto()  # it speaks of several disks, or is a comment on a move
    BORDER = auto()  # a tag or a fence
    ATTEMPT = auto()  # at a move, which does not read as one
    NONE = auto()


class Entry(NamedTuple):
    account: Account
    line: int
    start: int
    text: str
    times: int = 1  # successive moves of one shape have one entry


class Ledger(Spool[Entry]):
    """The entries of a text, in its order."""

    def enter(self, account: Account, piece: Piece, times: int = 1) -> None:
        lines = piece.whole_text.split("\n") if isinstance(piece, LongProse) else [piece.text]
        for line, text in enumerate(lines, piece.line):
            if text or account is not Account.NONE:
                self.add(Entry(account, line, piece.start, text, times))

    def add(self, entry: Entry) -> None:
        self.append(entry, len(entry.text) + _ENTRY_BYTES)


def recorded(pieces: Iterator[Piece], ledger: Ledger) -> Iterator[Piece]:
    """Passes the pieces on. The ledger is complete once they have all been drawn."""
    run: Moves | None = None  # the first of successive moves of one shape, which is not yet entered
    times = 0
    for piece in pieces:
        if isinstance(piece, Stacks) and not piece.text:
            pass  # a state accounts for its own labels
        elif run and _is_sure(piece) and _have_one_shape(piece.roles, run.roles):
            times += len(piece.lines)
        else:
            if run:
                ledger.enter(Account.MOVE, run, times)
                run = None
            if _is_sure(piece):
                run, times = piece, len(piece.lines)
            elif account := _account_of(piece):
                ledger.enter(account, piece)
        yield piece
    if run:
        ledger.enter(Account.MOVE, run, times)


def _is_sure(piece: Piece) -> TypeGuard[Moves]:
    return isinstance(piece, Moves) and piece.kind is Kind.SURE


def _have_one_shape(a: Roles, b: Roles) -> bool:
    return a.key == b.key and not a.is_borrowed and not b.is_borrowed


def _account_of(piece: Piece) -> Account | None:
    if isinstance(piece, (Tag, Fence)):
        return Account.BORDER
    if isinstance(piece, (Moves, Words)):
        if piece.kind in _PLANS:
            return Account.PLAN
        if piece.kind is Kind.DAMAGED:
            return Account.ATTEMPT
    return Account.NONE if piece.text else None
