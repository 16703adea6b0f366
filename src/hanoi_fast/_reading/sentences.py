"""Recognisers of moves that one line can show by itself: tuples, and sentences."""

from itertools import islice, pairwise

from .lexicon import VALUES, Kind
from .page import Clause, Form, Page
from .tokens import Token

CUES = Kind.FROM, Kind.TO, Kind.ON, Kind.ARROW, Kind.BACK_ARROW
ONWARDS = Kind.TO, Kind.ON, Kind.ARROW
_AFTER_A_CUE = Kind.PEG_NOUN, Kind.WORD, Kind.SPARE, Kind.COLON, Kind.HASH, Kind.OPEN
_IN_A_SHORT_LINK = frozenset({*CUES, Kind.PEG_NOUN, Kind.WORD, Kind.OPEN, Kind.CLOSE, Kind.DASH})
_COUNTS = Kind.COUNT, Kind.FIGURE
PILES = "tower", "stack"
_ALL = "all", "the", "whole", "entire"
_FURTHEST_CUE = 4  # tokens before its peg
_LONGEST_LINK = 12  # tokens between two pegs
_LONGEST_SHORT_LINK = 6
LONGEST_LEAD = 16


def tuples(page: Page) -> None:
    """Two pegs and perhaps a disk, alone in brackets: [1, 0, 2] or (A, C)."""
    noted = {move.target for move in page.sourceless}
    for group in page.groups:
        values = [token for token in group if token.kind in VALUES]
        pegs = [token for token in values if token.kind == page.lexicon.peg_kind]
        if not group[0].is_free or len(values) > 3 or len(pegs) < 2:
            continue
        source, target = pegs[-2:]
        if target in noted:
            continue
        disk = next((token for token in values if token not in (source, target)), None)
        if (source.is_label or target.is_label) and not (disk and disk.kind == Kind.LABEL):
            page.add(Clause(Form.TUPLE, group[0], group[-1], source, target, disk))


def sentences(page: Page) -> None:
    """Two pegs whose direction English words or an arrow give."""
    noted = {move.target for move in page.sourceless}
    for _, pegs in page.pegs_by_line():
        if len(pegs) < 2:
            continue
        cues = {peg: cue for peg in pegs if (cue := cue_of(page, peg))}
        for (left, first), (right, second) in pairwise(cues.items()):
            if _is_link(page, left, right, _LONGEST_LINK):
                _take_if_cued(page, first, left, second, right)
        links = [pair for pair in pairwise(pegs) if _is_short_link(page, *pair, cues)]
        # In "disk 1 to B to free A", B is no source.
        links = [(a, b) for a, b in links if not (a in noted and is_a_purpose(page, cues[b], b))]
        chained = {left for left, _ in links} & {right for _, right in links}
        for left, right in links:
            if chained.isdisjoint([left, right]):  # A -> B -> C is no move
                is_backwards = cues[right].kind == Kind.BACK_ARROW
                source, target = (right, left) if is_backwards else (left, right)
                _take(page, left, source, target)


def cue_of(page: Page, peg: Token) -> Token | None:
    """The word or arrow that gives a peg its part, as in "from the peg A"."""
    lead = list(islice(page.before(peg), _FURTHEST_CUE))
    if any(token.kind == Kind.OPEN for token in lead[:2]):  # to the left peg (peg A)
        lead = list(islice(page.before(peg), _FURTHEST_CUE + 2))
    for distance, token in enumerate(lead):
        if token.kind in CUES:
            return token
        is_list_of_words = token.kind == Kind.COMMA and not distance  # [from,A,to,C]
        if token.kind not in _AFTER_A_CUE and not is_list_of_words:
            break
    return None


def _is_link(page: Page, left: Token, right: Token, longest: int) -> bool:
    if right.index - left.index > longest or not (left.is_label or right.is_label):
        return False
    return all(token.is_free for token in page.span(left, right))


def _take_if_cued(page: Page, first: Token, left: Token, second: Token, right: Token) -> None:
    """Take "from A to C" or "to C from A" as a move."""
    if first.kind == Kind.FROM and second.kind in ONWARDS:
        _take(page, first, left, right)
    elif first.kind in (Kind.TO, Kind.ON) and second.kind == Kind.FROM:
        # In "to solve 3 from 1 to 2", the source has a target of its own.
        if not any(token.kind == Kind.TO for token in islice(page.after(right), 1)):
            _take(page, first, right, left)


def _is_short_link(page: Page, left: Token, right: Token, cues: dict[Token, Token]) -> bool:
    """Whether two pegs are joined as in "A to C", "A -> C" or "C <- A"."""
    cue = cues.get(right)
    if not cue or cue.kind not in (Kind.TO, Kind.ARROW, Kind.BACK_ARROW):
        return False
    if not _is_link(page, left, right, _LONGEST_SHORT_LINK):
        return False
    link = [token.kind for token in page.between(left, right)]
    lead = [token.kind for token in islice(page.before(left), 2)]
    if link[0] == Kind.CLOSE and lead[1:] in ([Kind.NUMBER], [Kind.DASH]):
        return False  # the disk, in 1(2) -> 3
    is_list_of_words = len(link) == 3 and link[0] == link[2] == Kind.COMMA  # ('A', '->', 'C')
    return is_list_of_words or _IN_A_SHORT_LINK.issuperset(link)


def is_a_purpose(page: Page, cue: Token, peg: Token) -> bool:
    """Whether a verb follows the cue, as in "to free A"."""
    following = page.between(cue, peg)[:1]
    return any(token.kind == Kind.WORD and token.word != "the" for token in following)


def _take(page: Page, first: Token, source: Token, target: Token) -> None:
    """Take two pegs as a move; or as a plan, if they are for several disks."""
    last = max(source, target, key=lambda token: token.index)
    if any(token.kind == Kind.NOT for token in islice(page.before(first), LONGEST_LEAD)):
        return
    subject = subject_of(page, first)
    if not subject:
        page.add(Clause(Form.SENTENCE, first, last, source, target))
    elif subject.word not in _ALL or (source.peg, target.peg) in page.scene.tasks:
        page.claim(page.span(subject, last))
        is_counted = not subject.text.isalpha() and page.kind_at(subject.index + 1) == Kind.DISKS
        if not is_counted and subject.word not in _ALL and subject.kind != Kind.DISK:
            page.asides.append((subject.start, last.end))
    else:
        return
    claim_the_spare(page, source, target, last)


def claim_the_spare(page: Page, source: Token, target: Token, last: Token) -> None:
    """Claim the third peg of a plan: "… using B", or "… with B as the spare"."""
    rest = list(islice(page.after(last), _LONGEST_LINK))
    labels = [token for token in rest if token.is_label]
    if len(labels) == 1 and labels[0].peg not in (source.peg, target.peg):
        if any(token.kind == Kind.SPARE for token in rest) and not cue_of(page, labels[0]):
            page.claim(labels)


def is_a_pile(page: Page, token: Token) -> bool:
    """Whether it names a pile as a whole, unlike "the top of the stack"."""
    return token.word in PILES and all(t.word != "of" for t in islice(page.before(token), 2))


def subject_of(page: Page, first: Token) -> Token | None:
    """The first token of a subject of several disks, as in "2 disks from A", if there is one."""
    lead = list(islice(page.before(first), LONGEST_LEAD))
    for token, earlier in pairwise(lead):
        if token.kind == Kind.DISKS and (earlier.kind in _COUNTS or earlier.word in _ALL):
            return earlier  # 2 disks, n-1 disks, all disks
        if token.kind == Kind.COUNT and earlier.kind in (Kind.DISKS, Kind.OPEN):
            return token  # disks 1 and 2
        if token.kind == Kind.DISKS:
            leader = page.tokens[earlier.index - 1]
            if leader.kind in _COUNTS or leader.word == "the":
                return earlier  # the smaller disks
        if is_a_pile(page, token) and earlier.word in _ALL and first.kind in (Kind.FROM, Kind.TO):
            return None if page.kind_at(token.index + 1) in VALUES else earlier
        if token.word == "and" and earlier.kind == Kind.DISK:
            return earlier if page.kind_at(token.index + 1) == Kind.NUMBER else None  # disk 1 and 2
        if token.kind in (Kind.STOP, Kind.COLON, Kind.DISK_NOUN, Kind.MOVE_NOUN):
            break
        if token.kind == Kind.COMMA and earlier.kind not in (Kind.DISKS, Kind.COUNT):
            break  # but for "2 disks, A -> B"
    return None
