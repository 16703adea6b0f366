"""Recognisers of moves that name a disk and its target, and no source.

Advice and headings speak so too. So such moves are first only noted, and take their tokens once the
other recognisers have shown that the text has no better list.
"""

from collections import Counter
from itertools import islice, pairwise

from .lexicon import FILLERS, Kind
from .page import Clause, Form, Page, unstated_source
from .sentences import LONGEST_LEAD, ONWARDS, cue_of
from .tokens import Token, is_worded, wording

_STATED = Kind.DISK, Kind.NAME, Kind.SIZE
_BEFORE_THE_CUE = Kind.WORD, Kind.MOVES, Kind.MOVE_NOUN, Kind.OPEN, Kind.CLOSE, Kind.COLON
_LONGEST_LINK = 6  # tokens between the disk and the cue
_NEW_PHRASE = Kind.STOP, Kind.COLON, Kind.COMMA, Kind.OPEN, Kind.BAR
_LONGEST_LONE_MOVE = 16  # tokens in an answer whose only move has no source
_SEVERAL = 3  # moves, if no two are worded alike


def note_them(page: Page) -> None:
    noted = {move.target.line for move in page.sourceless}  # as rows or mappings
    for number, pegs in page.pegs_by_line():
        if number in noted:
            continue
        on_the_line: list[Clause] = []
        for peg in pegs:
            if move := _pair(page, peg) or _sentence(page, peg, on_the_line):
                on_the_line.append(move)
        page.sourceless += on_the_line


def _pair(page: Page, target: Token) -> Clause | None:
    """A move such as ('a', 2) or (disk 1, peg C). Without brackets, it must fill its line."""
    following = next(page.after(target), None)
    if following and following.kind != Kind.CLOSE:
        return None
    between = Kind.COMMA, Kind.PEG_NOUN, Kind.DISK_NOUN
    lead = [token for token in islice(page.before(target), 6) if token.kind not in between]
    if not lead or lead[0].kind == Kind.SIZE:
        return None
    disk, *others = lead
    if following and others and others[0].kind == Kind.OPEN:
        if disk.kind in _STATED or is_a_disks_number(page, disk):
            return Clause(Form.TUPLE, others[0], following, unstated_source(disk), target, disk)
    elif disk.kind in _STATED and not following and all(t.is_mark for t in others[:1]):
        return Clause(Form.VALUES, disk, target, unstated_source(disk), target, disk)
    return None


def is_a_disks_number(page: Page, token: Token) -> bool:
    lexicon = page.lexicon
    return lexicon.tells_disks_from_pegs and token.text in lexicon.disks


def _sentence(page: Page, target: Token, earlier: list[Clause]) -> Clause | None:
    """A move such as "Move disk 1 to C", "put a on peg 2" or "disk 1 -> C"."""
    cue = cue_of(page, target)
    if not cue or cue.kind not in ONWARDS or not (disk := _disk_before(page, cue)):
        return None
    after_earlier = earlier[-1].last.index if earlier else -1
    lead = [token for token in _lead(page, disk) if token.index > after_earlier]
    if any(token.kind in (*_STATED, Kind.NOT, Kind.DISKS) for token in lead):
        return None  # it moves another disk, or none, or several
    if cue.kind == Kind.ON and not _is_an_order(page, lead, disk, cue):
        return None
    move = Clause(Form.SENTENCE, disk, target, unstated_source(disk), target, disk)
    if not earlier:
        return move
    # After a move, more words make a remark: "so that disk 2 can go to C", "leaving disk 2 on A".
    verbs = [word for word in _verbs(lead) if word != "the"]
    is_terse = len(verbs) <= 1 and not any(verb.endswith("ing") for verb in verbs)
    is_alike = _link(page, move) == _link(page, earlier[0])
    return move if is_terse and (is_alike or not is_worded(page.between(disk, cue))) else None


def _disk_before(page: Page, cue: Token) -> Token | None:
    for token in islice(page.before(cue), _LONGEST_LINK):
        if token.kind in _STATED:
            is_article = page.kind_at(token.index + 1) == Kind.DISK_NOUN and token.kind == Kind.NAME
            return None if is_article and token.text.lower() == "a" else token
        is_its_noun = token.kind == Kind.DISK_NOUN and page.kind_at(token.index - 1) in _STATED
        if token.kind not in _BEFORE_THE_CUE and not is_its_noun:
            break
    return None


def _lead(page: Page, disk: Token) -> list[Token]:
    """The tokens of its phrase that come before it, the nearest first."""
    lead = []
    for token in islice(page.before(disk), LONGEST_LEAD):
        if token.kind in _NEW_PHRASE:
            break
        lead.append(token)
    return lead


def _is_an_order(page: Page, lead: list[Token], disk: Token, cue: Token) -> bool:
    """Whether it orders a move: "put disk 1 on B", and not "disk 1 is on B"."""
    verbs = [word for word in _verbs(lead) if word != "the"]
    return bool(verbs) and all(token.kind != Kind.WORD for token in page.between(disk, cue)[-1:])


def _verbs(lead: list[Token]) -> list[str]:
    words = (token.word for token in lead if token.kind in (Kind.WORD, Kind.MOVE_NOUN))
    return [word for word in words if word not in FILLERS]


def _link(page: Page, move: Clause) -> tuple[str, ...]:
    return wording(page.span(move.first, move.target))


def take_them(page: Page, is_answer: bool) -> None:
    """Take the moves without a source, if they are a list. In a marked answer, one is enough."""
    moves = [move for move in page.sourceless if move.target.is_free]
    moves.sort(key=lambda move: move.source.index)
    sourced = sorted(page.clauses, key=lambda move: move.source.index)
    has_a_list = any(b.first.line - a.last.line <= 2 for a, b in pairwise(sourced))
    if has_a_list or len(sourced) >= len(moves):
        taken = _among(page, sourced, moves) if is_answer else []
    elif _are_several(page, moves) or (is_answer and len(page.tokens) <= _LONGEST_LONE_MOVE):
        taken = moves
    else:
        taken = []
    for move in taken:
        page.add(move)
        if move.header:
            page.claim(page.span(move.first, move.last))
    page.sourceless = [move for move in moves if move.target.is_free]


def _are_several(page: Page, moves: list[Clause]) -> bool:
    wordings = Counter((_verb(page, move.first), _link(page, move)) for move in moves)
    return len(moves) >= _SEVERAL or 2 in wordings.values()


def _among(page: Page, sourced: list[Clause], moves: list[Clause]) -> list[Clause]:
    """The moves without a source that have a line of their own, and open as the others do."""
    lines = {move.source.line for move in sourced}
    openings = {_opening(page, move) for move in sourced if move.form == Form.SENTENCE}
    alike = (move for move in moves if move.form == Form.SENTENCE)
    return [m for m in alike if m.source.line not in lines and _opening(page, m) in openings]


def _verb(page: Page, disk: Token) -> tuple[str, ...]:
    return tuple(_verbs(_lead(page, disk))[:1])


def _opening(page: Page, move: Clause) -> tuple[str, ...]:
    """The first two words of its line."""
    words = wording(page.lines[move.source.line][:LONGEST_LEAD])
    return tuple(word for word in words if word not in FILLERS)[:2]
