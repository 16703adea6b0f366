"""No label gets lost: in and beside a list, what has labels and is like its moves must be one.

A list that solves the puzzle is refused only for a whole move that is lost, as no other slip could
have solved it. A list that fails is refused for part of a move too.
"""

import re
from collections.abc import Iterator
from itertools import islice

from ..._model.wording import show
from ..._reading import Account, Entry, Rank
from ..verdict import Verdict
from .surroundings import Surroundings
from .wordings import Wording, has_only, is_near, lacks_one

_GOES_ON = re.compile(r"[a-z]|\w [a-z]")  # in a small letter, perhaps after a label


def lost_label(around: Surroundings, verdict: Verdict) -> str | None:
    """The earliest fault wins, so one loss behind an illegal move does not matter.

    Several show that the text is folded or garbled throughout.
    """
    suspects = list(islice(_suspects(around, has_failed=not verdict), 2))
    if not suspects:
        return None
    entry = suspects[0]
    if len(suspects) == 1 and verdict.status == "illegal":
        if around.moves_before(entry) > verdict.valid_moves:
            return None
    return f"Line {entry.line} is damaged: {show(entry.text)} may hold a move that is lost."


def _suspects(around: Surroundings, has_failed: bool) -> Iterator[Entry]:
    if around.found.rank is Rank.STATES:
        yield from (entry for entry in around.entries if _is_like_a_state(around, entry))
        return
    if not around.usual:
        return
    before = None
    for entry in around.entries:
        if before and _is_folded(around, before, entry):
            yield entry
        elif _is_suspect(around, entry, has_failed):
            yield entry
        before = entry


def _is_suspect(around: Surroundings, entry: Entry, has_failed: bool) -> bool:
    wording = around.wording(entry.text)
    if not wording.labels and not _are_glued_labels(around, entry.text):
        return False
    has_a_slip = any(lacks_one(wording.skeleton, usual.skeleton) for usual in around.usual)
    if entry.account is Account.PLAN:
        return has_a_slip
    if _is_where_it_stops(around, entry, wording):
        return False
    if entry.account is Account.MOVE and not around.is_inside(entry):
        is_an_echo = entry.line <= around.found.last_line
        return not is_an_echo and _goes_on(around, wording, has_failed)
    if entry.account is Account.MOVE:
        if has_a_slip and not around.is_usual(wording):
            may_be_reversed = "<-" in around.usual[0].skeleton and "<-" not in wording.skeleton
            if may_be_reversed or not around.gave_a_move(entry):  # it was taken for an echo
                return True
        return _is_not_one_move(around, wording, has_failed)
    if not _is_like_a_move(around, entry, wording, has_failed):
        return False
    if around.found.doubts.is_stated_again or around.gave_a_move(entry):
        return _is_not_one_move(around, wording, has_failed)
    return True


def _is_folded(around: Surroundings, first: Entry, second: Entry) -> bool:
    """Whether a line's end parts a move, or makes the end of a sentence look like one."""
    if first.account is Account.MOVE or second.line != first.line + 1:
        return False
    wording = around.wording(second.text)
    if not wording.labels or around.is_usual(wording):
        return False
    if around.is_usual(around.wording(f"{first.text} {second.text}")):
        return second.account is not Account.MOVE and first.account is Account.ATTEMPT
    is_a_sentence = first.text.count(" ") > 3 and bool(around.wording(first.text).values)
    is_unfinished = first.text[-1] == "," or (first.text[-1].islower() and is_a_sentence)
    goes_on = is_unfinished and _GOES_ON.match(second.text) is not None
    is_foreign = not _has_the_lists_words(around, around.wording(first.text))
    return goes_on and is_foreign and second.account is Account.MOVE and around.is_inside(second)


def _is_like_a_move(around: Surroundings, entry: Entry, wording: Wording, has_failed: bool) -> bool:
    """Text that was passed over."""
    usual = around.usual[0]
    if _is_plainly_something_else(around, entry, wording):
        return False
    if _are_glued_labels(around, entry.text):
        return usual.values == 2 and not usual.has_words
    if len(wording.labels) > 1:
        if any(is_near(wording.skeleton, each.skeleton) for each in around.usual):
            return True
    elif not has_failed or not (wording.has_words or isinstance(wording.labels[0], str)):
        return False  # a number by itself may be anything
    is_mostly_labels = wording.pegs > usual.pegs or (
        wording.pegs == usual.pegs and not wording.has_words
    )
    return (has_failed or is_mostly_labels) and _has_the_lists_words(around, wording)


def _is_plainly_something_else(around: Surroundings, entry: Entry, wording: Wording) -> bool:
    """A heading, a comment, or the pegs in their order, as under a drawing."""
    if entry.text.rstrip("*_ ").endswith((":", "：")) or entry.text.startswith(("# ", "##", "//")):
        return True
    return wording.labels == around.pegs and not around.is_inside(entry)


def _is_not_one_move(around: Surroundings, wording: Wording, has_failed: bool) -> bool:
    """A move that has taken its neighbour, or part of one, for a remark."""
    words = [token for token in wording.tokens if token.isalpha()]
    says_all_twice = len(words) > 5 and len(set(words)) <= len(words) // 2 + 1
    if has_failed and says_all_twice and len(wording.labels) > 3:
        return True
    if wording.pegs == 2 or not _has_the_lists_words(around, wording):
        return False
    usual = [each.pegs for each in around.usual]
    return wording.pegs >= 2 * max(2, min(usual)) or (has_failed and wording.pegs not in usual)


def _goes_on(around: Surroundings, wording: Wording, has_failed: bool) -> bool:
    """A move like ours, just after the list, that was taken for another list's."""
    if around.found.rank in (Rank.NAMED, Rank.FINAL) or not (has_failed or wording.has_words):
        return False
    return any(wording.skeleton.startswith(usual.skeleton) for usual in around.usual)


def _is_where_it_stops(around: Surroundings, entry: Entry, wording: Wording) -> bool:
    """After an ellipsis or a move that is cut off, the verdict says that the rest is missing."""
    ending, usual = around.found.candidate.ending, around.usual[0]
    if ending == "complete" or entry.start < around.last_move_ends:
        return False
    if _are_glued_labels(around, entry.text):
        return False
    is_cut_off = wording.values < usual.values or usual.skeleton.startswith(wording.skeleton)
    return ending == "ellipsis" or is_cut_off


def _is_like_a_state(around: Surroundings, entry: Entry) -> bool:
    brackets = entry.text.count("[") + entry.text.count("]")
    return brackets >= len(around.pegs) and not around.wording(entry.text).has_words


def _has_the_lists_words(around: Surroundings, wording: Wording) -> bool:
    return has_only(wording, around.tokens, [word for word in around.tokens if word.isalpha()])


def _are_glued_labels(around: Surroundings, text: str) -> bool:
    """As 13 for "1,3", unless that counts the moves."""
    if len(text) != 2 or not text.isdecimal() or text[0] == text[1]:
        return False
    return text != str(around.found.candidate.size) and all(
        int(digit) in around.pegs for digit in text
    )
