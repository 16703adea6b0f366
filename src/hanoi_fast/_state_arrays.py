"""The checks of the arguments of the functions on arrays of states."""

from __future__ import annotations

from typing import Any

from ._engine import Array, StateArray
from ._model.arguments import is_sequence
from ._model.lazy import np
from ._model.pegs import peg_labels
from ._model.puzzle import most_disks, word_disks
from ._model.rules import checked_rule
from ._model.states import MAX_DISKS, positions_of
from ._model.wording import show

_ROWS = "rows of pegs, such as s.states() gives: shape (rows, n), with a peg code for each disk"


def make_state_array(states: Any, pegs: object, rule: object, table_states: int = 0) -> StateArray:
    """Check the arguments.

    A caller that wants distances passes `table_states`, the size of the engine's largest table.
    """
    labels = peg_labels(pegs)
    _, allowed = checked_rule(rule, labels)
    most = MAX_DISKS
    if table_states:
        most = word_disks(allowed) if len(labels) == 3 else most_disks(len(labels), table_states)
    array = _rows_of_pegs(states, "states")
    if array.shape[1] > most:
        where = " on these pegs and under this rule" if table_states else ""
        raise ValueError(f"states may have up to {most} disks{where}, got {array.shape[1]}")
    return StateArray(array, labels, allowed)


def make_goal(goal: Any, given: StateArray) -> bytes | StateArray:
    """The positions of one goal, or a goal for each row."""
    rows, n = given.states.shape
    if not _is_a_row_for_each(goal, n):
        return positions_of(given.pegs[-1] if goal is None else goal, "goal", n, given.pegs)
    if len(given.pegs) > 3:
        raise ValueError("goal must be one state on more than three pegs, got a row for each")
    if len(goal) != rows:
        raise ValueError(
            f"goal must be one state, or have {rows} rows as states has, got {len(goal)}"
        )
    return given._replace(states=_rows_of_pegs(goal, "goal"), name="goal")


def _is_a_row_for_each(goal: Any, n: int) -> bool:
    """Whether `goal` has rows of n pegs. One state's stacks cannot: they hold n disks in all."""
    if not n or not is_sequence(goal):
        return False
    if getattr(goal, "ndim", 0) == 2:
        return bool(goal.shape[1] == n)
    return len(goal) > 0 and all(is_sequence(row) and len(row) == n for row in goal)


def make_actions(actions: Any, given: StateArray) -> Array:
    """The checked ids. -1, which `best_actions` gives at the goal, is never legal."""
    ids = _integers(actions, "actions", "ids, one for each state")
    if ids.shape != given.states.shape[:1]:
        raise ValueError(
            f"actions must have shape {given.states.shape[:1]}, one for each state, got {ids.shape}"
        )
    # On a few boards, argmin takes a quarter of the time of min.
    if ids.size and (ids.item(ids.argmin()) < -1 or ids.item(ids.argmax()) >= given.actions):
        row, action = next(
            (i, a) for i, a in enumerate(ids.tolist()) if not -1 <= a < given.actions
        )
        raise ValueError(
            f"actions has {action} in row {row}; ids are 0 to {given.actions - 1}, or -1"
        )
    kind = given.states.dtype
    if max(given.codes).bit_length() > 8 * kind.itemsize - (kind.kind == "i"):
        raise ValueError(
            f"states is too narrow: {given.states.dtype} cannot hold "
            f"the peg code {show(max(given.codes))}"
        )
    return ids


def _rows_of_pegs(values: Any, name: str) -> Array:
    array = _integers(values, name, _ROWS)
    if array.ndim != 2:
        raise ValueError(f"{name} must be {_ROWS}, got the shape {array.shape}")
    return array


def _integers(values: Any, name: str, expected: str) -> Array:
    try:
        array = np.asarray(values)
    except ValueError:  # its items differ in length, as the stacks of a state do
        raise ValueError(f"{name} must be {expected}, got {show(values)}") from None
    if not array.size and not hasattr(values, "dtype"):
        return array.astype(int)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be an array of integers, got {array.dtype}; give {expected}")
    return array
