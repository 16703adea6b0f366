"""What words say, where they name a peg and are no move of a list: a plan, a state, a total.

A move could hide in any of these, so each kind of remark needs evidence.
"""

from itertools import groupby, islice, takewhile
from typing import NamedTuple

from .._model.candidate import UNKNOWN
from .._model.columns import PEG_NOUNS
from .lexicon import FILLERS, VALUES, Kind, Scene
from .page import Clause, Page, clauses_within
from .sentences import (
    CUES,
    LONGEST_LEAD,
    ONWARDS,
    PILES,
    cue_of,
    is_a_pile,
    is_a_purpose,
    subject_of,
)
from .tokens import Token, is_worded, spelling, wording

_TO_BE = "is", "are"
_OF_SEVERAL = "all", "are"  # words that no single move has
_SEQUENCE = "then", "next"
_JOINTS = (*FILLERS, "the", "or")
_NOUNS = frozenset({Kind.DISK_NOUN, Kind.DISKS, Kind.PEG_NOUN})  # "tower" is one of the last
_MOST_OTHER_WORDS = 3  # in a text that is itself one move
_ALIKE = 5  # words and values in a row
_PAUSES = Kind.STOP, Kind.COMMA, Kind.COLON, Kind.OPEN, Kind.CLOSE, Kind.DASH, Kind.ELLIPSIS


class Line(NamedTuple):
    page: Page
    tokens: list[Token]
    labels: list[Token]  # that nothing has claimed
    moves: list[Clause]  # on this line
    is_above: bool  # whether no move comes before it
    is_alike: bool = False  # whether it has most of the words of the list's moves
    size: int | None = None  # of the list, if this line is not inside it


def _is_total(line: Line) -> bool:
    """Whether its one label is only n or the count of the moves, as a prompt or a summary says."""
    label, *more = line.labels
    if more or label.text not in (str(line.page.lexicon.n), str(line.size)):
        return False
    if line.moves:
        return label.start < line.moves[0].source.start
    if line.size is None or _names_a_disk(line):
        return False
    is_alone = line.page.kind_at(label.index - 1) != Kind.WORD or label is line.tokens[0]
    noun = next(line.page.after(label), None)
    counts_something = noun is not None and noun.is_word and noun.word not in FILLERS
    return (is_alone or counts_something) and not cue_of(line.page, label)


def _is_call(line: Line) -> bool:
    """Whether its labels are the arguments of a call, as in "hanoi(3, A, C, B)"."""
    page, first, last = line.page, line.labels[0], line.labels[-1]
    named = {label.peg for label in line.labels}
    if not any(map(named.issuperset, page.scene.families)) or is_worded(page.span(first, last)):
        return False
    opens = any(token.text == "(" for token in page.before(first))
    return opens and is_worded(line.tokens) and any(token.text == ")" for token in page.after(last))


def _is_set_up(line: Line) -> bool:
    """Whether it introduces the pegs: "A is the source, C the target and B the spare"."""
    if not line.is_above:
        return False
    pegs, tasks = [label.peg for label in line.labels], line.page.scene.tasks
    is_in_order = any(tuple(peg for peg in pegs if peg in task) == task for task in tasks)
    return is_in_order and {Kind.FROM, Kind.SPARE} <= {token.kind for token in line.tokens}


def _is_setting(line: Line) -> bool:
    """Whether it is one label after a colon, outside the list: "Spare: B"."""
    if len(line.labels) > 1 or line.moves or line.size is None:
        return False
    has_a_key = line.page.kind_at(line.labels[0].index - 1) == Kind.COLON
    return has_a_key and not _names_a_disk(line) and not cue_of(line.page, line.labels[0])


def _is_state(line: Line) -> bool:
    """Whether its one label tells a state: "All the disks are on C", or "C is full"."""
    if len(line.labels) > 1 or line.moves or line.is_alike or _names_a_disk(line):
        return False
    page, label = line.page, line.labels[0]
    cue = cue_of(page, label)
    if cue and (subject := subject_of(page, cue)):  # a plan, but "the disks" go only to the goal
        return subject.word != "the" or any(label.peg == goal for _, goal in page.scene.tasks)
    if cue and (cue.kind != Kind.ON or any(token.kind == Kind.DISK_NOUN for token in line.tokens)):
        return False
    lead = [t.word for t in takewhile(lambda token: not token.is_mark, page.before(label))]
    if any(word in _OF_SEVERAL for word in lead):
        return True
    if any(token.word in ("one", *page.lexicon.sizes) for token in line.tokens):
        return False  # it is about a single disk, as "the big one is put on B" is
    if cue:
        is_the_goal = any(label.peg == goal for _, goal in page.scene.tasks)
        return "is" in lead and (is_the_goal or any(word in PILES for word in lead))
    is_the_subject = all(word in (*FILLERS, *PEG_NOUNS.split()) for word in lead)
    rest = takewhile(lambda token: not token.is_mark, page.after(label))
    return is_the_subject and any(token.word in (*_OF_SEVERAL, *_TO_BE) for token in rest)


def is_remark(line: Line) -> bool:
    kinds = _is_total, _is_call, _is_set_up, _is_setting, _is_state
    return any(is_such(line) for is_such in kinds)


def _names_a_disk(line: Line) -> bool:
    others = {t for t in line.tokens if t.kind in VALUES and t.is_free}.difference(line.labels)
    return any(t.kind == Kind.DISK or line.page.lexicon.disk(t.text) != UNKNOWN for t in others)


def may_be_a_move(page: Page, tokens: list[Token], label: Token) -> bool:
    """Whether a line of prose has more of a move than this one label."""
    if any(other.kind in VALUES and other.is_free for other in tokens if other is not label):
        return True
    cue = cue_of(page, label)
    if not cue:
        return not is_worded(tokens)
    return cue.kind != Kind.ON or any(token.kind == Kind.DISK_NOUN for token in tokens)


def is_a_place(page: Page, label: Token) -> bool:
    """Whether a label tells where a disk is, as the B of "disk 3 is now on peg B" does."""
    if not (cue := cue_of(page, label)) or cue.kind != Kind.ON:
        return False
    lead = [t.word for t in islice(page.before(cue), 3) if t.word not in (*FILLERS, "all")]
    return any(word in _TO_BE for word in lead[:1])


def is_a_title(page: Page, label: Token, regular: set[tuple[str, ...]]) -> bool:
    """Whether a number is a title's: "2. Some words", "Part 2:", or "Step 2" above most moves."""
    line = page.lines[label.line]
    lead = [token for token in islice(page.before(label), 8) if not token.is_mark]
    if label.kind != Kind.NUMBER or len(lead) > 1:
        return False
    if lead and page.kind_at(label.index - 1) not in (Kind.WORD, Kind.MOVE_NOUN):
        return False
    is_marked = page.kind_at(label.index + 1) in (Kind.STOP, Kind.COLON, Kind.CLOSE)
    return is_marked or wording(line) in regular


def remark_after(page: Page, move: Clause, following: list[Clause]) -> list[Token]:
    """The rest of a move's line, unless it may hold another move."""
    rest = page.span(move.last_part, move.last)[1:]
    free = [token for token in rest if token.is_free]
    labels = sum(token.is_label for token in free)
    words = sum(t.is_word and t.kind != Kind.PEG_NOUN and t.word not in _JOINTS for t in free)
    # "C nach A" may be a move. With so few words, a remark must be set off: ", freeing A".
    is_set_off = bool(rest) and (rest[0].text == "(" or (rest[0].is_mark and labels == 1))
    if not words or words < (labels if is_set_off else 2 * labels):
        return []
    if _opens_as(move, rest):
        return []
    is_next = False  # whether "then" or "next" has opened a phrase
    for phrase in phrases(free):
        is_next = is_next or any(t.word in _SEQUENCE for t in takewhile(_is_a_filler, phrase))
        if any(token.is_label for token in phrase):
            if is_next or _is_another_move(page, phrase, move, following):
                return []
    return free


def _opens_as(move: Clause, tokens: list[Token]) -> bool:
    """Whether the tokens have a stretch of the move's wording, as a damaged move would."""
    said = " ".join(spelling(tokens))
    stretches = (move.shape[at : at + _ALIKE] for at in range(1, len(move.shape) - _ALIKE + 1))
    return any(" ".join(stretch) in said for stretch in stretches)


def _is_a_filler(token: Token) -> bool:
    return token.word in FILLERS


def phrases(tokens: list[Token]) -> list[list[Token]]:
    groups = groupby(tokens, lambda token: token.kind in _PAUSES)
    return [list(phrase) for is_pause, phrase in groups if not is_pause]


def _is_another_move(
    page: Page, phrase: list[Token], move: Clause, following: list[Clause]
) -> bool:
    told, first = told_move(page, phrase, []), phrase[0]
    if not told:
        return False
    if told.agrees_with(move):
        return _is_a_filler(first) and not told.disk  # "and the big one to B"
    if first.kind == Kind.TO and is_a_purpose(page, first, told.target):
        return False
    is_participle = first.word.endswith("ing")
    is_own_peg = told.target.peg in (move.source.peg, move.target.peg) or not move.has_source
    if is_participle and is_own_peg and all(token.kind != Kind.TO for token in phrase):
        return False  # "leaving disk 2 on A"
    # "So disk 2 can go to C" tells what comes. With fewer words, it could be that move itself.
    may_announce = is_participle or told.other_words > 1
    return not (may_announce and any(map(told.agrees_with, following)))


def speaks_of_a_plan(page: Page, line: list[Token]) -> bool:
    """Whether its subject is several disks, and they go somewhere."""
    nouns = [t for t in line if t.kind in _NOUNS]
    noun = next((t for t in nouns if t.kind == Kind.DISK_NOUN or _is_several(page, t)), None)
    if not noun or noun.kind == Kind.DISK_NOUN:
        return False
    moves = clauses_within(page.clauses, line[0].start, line[-1].end)
    if any(move.source.index < noun.index for move in moves):
        return False
    rest = takewhile(lambda token: token.word not in _TO_BE, page.span(noun, line[-1]))
    return any(token.kind in ONWARDS for token in rest)


def _is_several(page: Page, token: Token) -> bool:
    """Whether a token speaks of several disks. "1 disks" and "from tower A" do not."""
    if is_a_pile(page, token):
        return page.kind_at(token.index + 1) in CUES
    return token.kind == Kind.DISKS and page.tokens[token.index - 1].text != "1"


class Told(NamedTuple):
    """What a few words tell of one move."""

    source: Token | None
    target: Token
    disk: str | None  # its name
    names_a_disk: bool
    is_bare: bool
    other_words: int

    def agrees_with(self, move: Clause) -> bool:
        if self.disk and move.disk and self.disk != move.disk.text:
            return False
        if self.source and move.has_source and self.source.peg != move.source.peg:
            return False
        return self.target.peg == move.target.peg

    def is_the_task(self, scene: Scene) -> bool:
        if self.source:
            return (self.source.peg, self.target.peg) in scene.tasks
        return any(self.target.peg in task for task in scene.tasks)


def told_move(page: Page, tokens: list[Token], moves: list[Clause]) -> Told | None:
    """The move that these tokens are, if they say little else: "Then put the big one on B"."""
    words = [t.word for t in tokens if t.kind == Kind.WORD and t.word not in (*FILLERS, "the")]
    is_several = any(_is_several(page, token) for token in tokens)
    if len(words) > _MOST_OTHER_WORDS or is_several or any(w in _OF_SEVERAL for w in words):
        return None
    if _defines_something(page, tokens):
        return None
    stated = (t for t in tokens if t.kind in (Kind.DISK, Kind.NAME, Kind.SIZE))
    disk = next((page.lexicon.disk_name(token.kind, token.text) for token in stated), None)
    names_a_disk = any(token.kind in (Kind.DISK_NOUN, Kind.NAME) for token in tokens)
    if not names_a_disk and any(token.kind == Kind.SPARE for token in tokens):
        return None  # a task has a spare peg
    if moves:
        source = moves[0].source if moves[0].has_source else None
        return Told(source, moves[0].target, disk, names_a_disk, not is_worded(tokens), len(words))
    targets = [t for t in tokens if t.is_label and _is_a_target(page, t)]
    return Told(None, targets[0], disk, names_a_disk, False, len(words)) if targets else None


def _defines_something(page: Page, tokens: list[Token]) -> bool:
    """Whether a line defines, as "the task is to move …" does. "Disk 2 is moved" does not."""
    for at, token in enumerate(tokens):
        if token.word == "is":
            names_a_disk_later = any(later.kind == Kind.DISK_NOUN for later in tokens[at:])
            return names_a_disk_later or page.kind_at(token.index + 1) == Kind.TO
    return False


def _is_a_target(page: Page, label: Token) -> bool:
    """Whether a label is a move's target. After "on", only in an order: "put the disk on B"."""
    cue = cue_of(page, label)
    if not cue or cue.kind != Kind.ON:
        return cue is not None and cue.kind in ONWARDS
    if is_a_place(page, label):
        return False
    lead = takewhile(lambda token: not token.is_mark, islice(page.before(cue), LONGEST_LEAD))
    words = [token for token in lead if token.word not in FILLERS][::-1]
    if len(words) < 2 or words[0].kind not in (Kind.WORD, Kind.MOVE_NOUN, Kind.DISK_NOUN):
        return False
    return words[1].word == "the" or words[1].kind == Kind.DISK_NOUN
