"""States in a text, which look like moves and are not."""

import re

_STATE = re.compile(r"[\[(]\s*(?:[\[(][\d,\s]*[\])][\s,]*){3,26}[\])]")
STATE_LINE = re.compile(
    r"(?:state\W*)?(?:(?:(?:peg|rod|pole|tower) ?\w+|[a-z])[*\s]*[:=][][\d\s,;|()*-]*)+",
    re.IGNORECASE,
)


def is_state(text: str) -> bool:
    """Whether `text` is stacks of distinct disks, as in [[3, 2, 1], [], []]."""
    if not _STATE.fullmatch(text):
        return False
    stacks = [re.findall(r"\d+", stack) for stack in re.findall(r"[\[(]([\d,\s]*)[\])]", text)]
    disks = [int(disk) for stack in stacks for disk in stack]
    return sorted(disks) == list(range(1, len(disks) + 1))


def without_states(line: str) -> str:
    """The line less its states, and less the arrow or word that introduces each."""
    found = next((m for m in _STATE.finditer(line) if is_state(m[0])), None)
    if not found:
        return line
    before = re.sub(r"(?i)[-=>→:,;\s]{0,9}(?:state\W{0,3})?$", "", line[: found.start()], count=1)
    return f"{before} {without_states(line[found.end() :])}"
