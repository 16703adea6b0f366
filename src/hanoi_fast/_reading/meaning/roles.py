"""The roles of a shape's slots, and whether it is a move at all.

Where words do not tell, the values do: the last two slots that hold labels are the pegs, a slot
that counts is the move's number, and a remaining number is the disk. Roles follow from the text
alone, never from which reading would solve the puzzle.
"""

import re
from collections.abc import Sequence

from ..grammar.lexicon import NUMBER_SLOT, SLOT, WORD_SLOT, Lexicon, slot_count, whole_number
from ..grammar.meanings import IS_HARMLESS, NAMES_A_MOVE, Kind, Order, Parse, Phrase, Roles
from .calls import has_a_variable, is_first_call
from .disks import Peg, unnamed_disk
from .pegs import Unclear, peg_slots
from .samples import USUAL_ALTERNATION, Samples, Values, has_repeated


def plain_roles(lexicon: Lexicon, key: str, phrase: Phrase, needs_repeating: bool) -> Roles | None:
    """The roles of a shape that says it all, however often it stands."""
    may_hold_a_move = phrase.kind is Kind.PROSE and slot_count(key) >= 2
    if phrase.kind in IS_HARMLESS and not may_hold_a_move:
        return Roles(phrase.kind, key=key)
    if phrase.kind is not Kind.SURE or phrase.source is None or phrase.spare or needs_repeating:
        return None
    counter_may_be_disk = phrase.disk is None and phrase.counter is not None and not phrase.is_row
    if counter_may_be_disk or _is_disk_to_peg(lexicon, key, phrase):
        return None
    roles = Roles(Kind.SURE, phrase.source, phrase.target, phrase.disk, phrase.counter)
    return _with_form(roles, key, phrase)


def roles_of(lexicon: Lexicon, parse: Parse, rows: Sequence[Values]) -> Roles:
    """The roles of a shape, given the values that it has in the text."""
    phrase, key = parse.phrase, parse.key
    if phrase.kind not in NAMES_A_MOVE:
        is_usual_stray = phrase.kind is Kind.STRAY and has_repeated(parse, len(rows))  # "ok"
        kind = Kind.PROSE if parse.is_code or is_usual_stray else phrase.kind
        return Roles(kind, is_row=phrase.is_row, key=key)
    samples = Samples(lexicon, parse, rows)
    if has_a_variable(samples):
        return Roles(Kind.PLAN, key=key)
    try:
        roles = _slots(samples)
    except Unclear:
        is_a_sentence = samples.is_positional and phrase.is_worded
        is_harmless = is_a_sentence or parse.is_code or key.count(WORD_SLOT) > 2
        return Roles(Kind.PROSE if is_harmless else Kind.DAMAGED, is_row=phrase.is_row, key=key)
    kind = _kind(samples, roles)
    if kind not in NAMES_A_MOVE:
        return Roles(kind, key=key)
    roles = roles._replace(kind=kind)
    return _with_form(roles._replace(family=_family(samples, roles)), key, phrase)


def _is_disk_to_peg(lexicon: Lexicon, key: str, phrase: Phrase) -> bool:
    """As in "1 -> B", where the pegs are all numbers or all words."""
    if phrase.disk is not None:
        return False
    marks = SLOT.findall(key)
    pegs = [marks[slot] for slot in (phrase.source, phrase.target) if isinstance(slot, int)]
    if pegs != [NUMBER_SLOT, WORD_SLOT]:
        return False
    names = ([lexicon.names[code] for code in family] for family in lexicon.families)
    return all(len(set(map(str.isdecimal, family))) == 1 for family in names)


def _slots(samples: Samples) -> Roles:
    phrase = samples.phrase
    pegs = peg_slots(samples) if samples.is_positional else []
    source, target = pegs[:2] or (phrase.source, phrase.target)
    if samples.repeats and _is_disk_to_peg(samples.lexicon, samples.parse.key, phrase):
        raise Unclear

    spare = _spare_numbers(samples, pegs, target)
    disk, counter, guess = phrase.disk, phrase.counter, ""
    if disk is None and counter is not None and samples.leaps_like_disks(counter):
        spare, counter = [counter, *spare], None  # an ordinal, as in "1. Scheibe"
    if counter is not None and samples.size > 2 and samples.varies(counter):  # "3. … (total: 3)"
        spare = [slot for slot in spare if samples.columns[slot] != samples.columns[counter]]
    counting = next((slot for slot in spare if samples.counts(slot)), None)
    if disk is None and spare:
        disk, counting, guess = unnamed_disk(samples, spare, counting, source, target)

    roles = Roles(Kind.SURE, source, target, disk, counting if counter is None else counter)
    if samples.is_positional:
        roles = roles._replace(order=Order.USUAL if samples.is_bare else Order.GUESSED)
    if len(pegs) > 2:
        return roles._replace(guess="it names the spare peg too")
    return _with_doubts_of_numbers(samples, roles._replace(guess=guess), spare)


def _spare_numbers(samples: Samples, pegs: list[int], target: Peg) -> list[int]:
    """The slots that may yet be the disk or the counter."""
    others = [s for s in samples.phrase.spare if s not in pegs and not samples.is_total(s)]
    spare = [slot for slot in others if samples.may_be_disk(slot)]
    strangers = [samples.columns[slot][0] for slot in others if slot not in spare]
    if samples.is_bare and any(":" not in value for value in strangers):  # all but a clock time
        raise Unclear
    if not samples.is_positional and not samples.repeats and isinstance(target, int):
        remark = _letters(samples.texts[target + 1 :]).strip("0123456789")
        if remark:  # "A -> C, which frees 2"
            return [slot for slot in spare if slot < target]
    return spare


def _with_doubts_of_numbers(samples: Samples, roles: Roles, spare: list[int]) -> Roles:
    """Where disks and pegs are all numbers, only their order tells them apart."""
    disk, source, target = roles.disk, roles.source, roles.target
    if not isinstance(target, int):
        return roles
    is_disk_unnamed = disk != samples.phrase.disk
    rests_on_order = samples.is_positional or (samples.repeats and is_disk_unnamed)
    if rests_on_order and isinstance(source, int) and samples.marks[source] == NUMBER_SLOT:
        if samples.repeats and _looks_out_of_order(samples, disk, source, target):
            if disk is None:
                return roles._replace(guess="its disk may stand in another place")
            return roles._replace(order=Order.UNLIKELY)
        if not samples.repeats and not samples.is_bare and len(samples.marks) > 2:
            return roles._replace(guess="one line cannot show which of its numbers are pegs")
    if is_disk_unnamed and not samples.repeats and len(spare) > 1 and spare[-2] > target:
        return roles._replace(guess="its numbers may be a state")  # "A -> C 3 2"
    return roles


def _looks_out_of_order(samples: Samples, disk: int | None, source: int, target: int) -> bool:
    """Whether a peg behaves as the disk should, or the first move stays on its peg."""
    named = samples.phrase.disk
    if named is not None and named < source:  # but not "2. disk 1"
        return False
    if samples.size > 4:
        of_pegs = max(samples.alternation(source), samples.alternation(target))
        if disk is None and of_pegs == 1:
            return True
        if disk is not None and of_pegs > max(USUAL_ALTERNATION, samples.alternation(disk)):
            return True
    if disk is None or (samples.is_bare and samples.lexicon.disk(samples.columns[disk][0]) >= 0):
        return False
    return samples.columns[source][0] == samples.columns[target][0]


def _kind(samples: Samples, roles: Roles) -> Kind:
    """A shape that repeats with varying pegs is sure. Alone, its wording decides."""
    parse, lexicon = samples.parse, samples.lexicon
    pegs = [slot for slot in (roles.source, roles.target) if isinstance(slot, int)]
    if samples.repeats and len(pegs) == 2 and any(map(samples.varies, pegs)):
        return Kind.SURE
    if parse.is_code:
        return Kind.PROSE if samples.is_positional else Kind.MENTION
    if not samples.repeats and not samples.is_bare and samples.is_positional:
        if lexicon.are_the_pegs(parse.values):  # "Pegs: 1 2 3"
            return Kind.PROSE
    if not samples.repeats and is_first_call(samples):
        return Kind.OUTLINE
    if samples.is_positional and not samples.is_bare:  # "3 Scheiben in 1 Sekunde"
        is_two_numbers = samples.marks[pegs[0]] == NUMBER_SLOT and roles.disk is None
        return Kind.PROSE if is_two_numbers and lexicon.n > 1 else Kind.MENTION
    if samples.repeats:
        return parse.phrase.kind

    is_doubtful = parse.needs_repeating
    if samples.is_bare:
        is_foot = lexicon.are_the_pegs(parse.values)  # "A B C", as under a drawing
        if is_foot and NUMBER_SLOT not in samples.marks:
            return Kind.PROSE
        is_tower = list(map(whole_number, parse.values)) == list(range(lexicon.n, 0, -1))
        has_no_peg = all(lexicon.peg(parse.values[slot]) < 0 for slot in pegs)
        is_doubtful = is_doubtful or is_foot or is_tower or has_no_peg
    if is_doubtful and parse.phrase.kind in (Kind.SURE, Kind.AFTER_PROMPT):
        return Kind.IN_SENTENCE
    return parse.phrase.kind


def _family(samples: Samples, roles: Roles) -> str:
    """What moves must share to be of one list, where unknown words may give their meaning."""
    if samples.is_bare:
        return "2 values" if roles.disk is None else "3 values"
    words_may_matter = samples.phrase.is_worded and (samples.is_positional or roles.disk is None)
    if roles.kind is not Kind.SURE or not words_may_matter:
        return ""
    used = [slot for slot in (roles.disk, roles.source, roles.target) if isinstance(slot, int)]
    first, last = min(used, default=0), max(used, default=0)
    if roles.disk is not None:  # what stands before the disk cannot change it
        first += 1
    return _letters(samples.texts[first : last + 1])


def _with_form(roles: Roles, key: str, phrase: Phrase) -> Roles:
    """The roles, with what tells this shape's form from another's."""
    texts, link = SLOT.split(key), ""
    if isinstance(roles.source, int) and isinstance(roles.target, int):
        first, second = sorted((roles.source, roles.target))
        texts, link = texts[: second + 1], texts[first + 1].lower()
    return roles._replace(
        link=link,
        head=_letters(texts),
        key=key,
        is_row=phrase.is_row,
        is_positional=phrase.source is None,
    )


def _letters(texts: list[str]) -> str:
    return re.sub(r"\W", "", "".join(texts)).lower()
