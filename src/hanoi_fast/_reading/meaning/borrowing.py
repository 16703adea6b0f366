"""A rare shape that holds a common one, with a prompt or a remark, takes its roles.

So "How many disks? 3 Scheibe 1 von A nach C" is a move like the lines under it.
"""

import re

from ..grammar.lexicon import NUMBER_SLOT, SLOTS, Lexicon, slot_count, split_at_slots
from ..grammar.meanings import Kind, Parse, Roles

_ANOTHER_VALUE = re.compile(rf"\W*[{SLOTS}]")
_PROMPT_ENDS = re.compile(rf"[:：?？.。,，!！][{NUMBER_SLOT}\W]*$|^\W*$")
_A_LETTER = re.compile(r"[^\W\d]")


def borrowed_roles(lexicon: Lexicon, parse: Parse, model: Roles) -> Roles | None:
    key, phrase = parse.key, parse.phrase
    if model.is_row or not isinstance(model.source, int) or not isinstance(model.target, int):
        return None
    if model.disk is None and phrase.disk is not None and phrase.source is not None:
        return None  # it says more than the model does

    used = [slot for slot in (model.disk, model.source, model.target) if slot is not None]
    first, last = min(used), max(used)
    parts = split_at_slots(model.key)
    head = "".join(parts[: 2 * last + 2])  # the model, without its remark
    if key.startswith(head):
        if _ANOTHER_VALUE.match(key, len(head)):
            return None
        has_counter = model.counter is not None and model.counter < last
        return model._replace(counter=model.counter if has_counter else None, is_borrowed=True)

    core = "".join(parts[2 * first : 2 * last + 2]).lstrip(".):：, ")  # nor with its numbering
    at = key.find(core)
    if at < 0 or _ANOTHER_VALUE.match(key, at + len(core)):
        return None
    if lexicon.are_the_pegs(parse.values) and model.is_bare:  # "Pegs: 1 2 3"
        return None
    shift = slot_count(key[:at]) - first
    source, target = model.source + shift, model.target + shift
    if lexicon.peg(parse.values[source]) < 0 or lexicon.peg(parse.values[target]) < 0:
        return None
    opens_with_a_word = _A_LETTER.search(parts[2 * first])
    if not opens_with_a_word and not _PROMPT_ENDS.search(key[:at]):
        return None
    return model._replace(
        kind=Kind.MENTION if phrase.is_set_up else Kind.AFTER_PROMPT,
        source=source,
        target=target,
        disk=None if model.disk is None else model.disk + shift,
        counter=None,
        is_borrowed=True,
    )
