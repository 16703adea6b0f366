"""Answers in layouts that are put together at random, each with the verdict that it deserves.

The verdict comes from the rules of the game in `support`, and from no product code.
"""

import json
from typing import NamedTuple

from styles import STYLES
from support import successors, tower

PEGS = ["ABC", "ABC", "ABC", "abc", (1, 2, 3), (0, 1, 2), ("left", "middle", "right")]

COUNTERS = ["", "", "", "{k}. ", "{k}) ", "{k}: ", "Step {k}: ", "#{k} ", "[{k}] ", "- ", "* "]
VERBS = ["Move ", "move ", "Take ", "Transfer ", "Carry ", "Shift ", "Moving ", ""]
DISKS = ["disk {d} ", "disc {d} ", "ring {d} ", "Disk #{d} ", "the top disk ", "disk ", "{d} ", ""]
PEG_NOUNS = ["", "", "", "peg ", "rod ", "Tower ", "pole "]
LINKS = [" to ", " to ", " onto ", " -> ", "->", " → ", " => ", " --> "]
ENDINGS = ["", "", "", ".", ";", "!"]
BARE = ["{s} {t}", "{s},{t}", "{d} {s} {t}", "{d},{s},{t}", "({s}, {t})", "[{d}, {s}, {t}]"]
TABLES = [
    ("| Step | Disk | From | To |\n|---|---|---|---|", "| {k} | {d} | {s} | {t} |"),
    ("| From | To | Why |\n|---|---|---|", "| {s} | {t} | it clears the way |"),
    ("disk,source,target", "{d},{s},{t}"),
    ("to;from", "{t};{s}"),
    ("Move  From  To", "{k}     {s}     {t}"),
]
STATES = [
    " {state}",
    "\n{state}",
    " -> state: {state}",
    "\n{0}: {piles[0]}  {1}: {piles[1]}  {2}: {piles[2]}",
]
BEFORE = [
    "",
    "",
    "Here is the solution for {n} disks:",
    "Enter the number of disks: {n}",
    "We move {n} disks from {0} to {2}, using {1}.",
    "# Tower of Hanoi",
    "Pegs: {0} {1} {2}",
    "Solution:",
    "The pegs are {0}, {1} and {2}.",
    "Los movimientos son:",
    "{size}",
]
AFTER = [
    "",
    "",
    "Total moves: {size}",
    "All disks are now on peg {2}.",
    "That takes 2^{n} - 1 moves.",
    "Note that disk {n} moves only once, from {0} to {2}.",
    "Done!",
    "共{size}步",
]
FRAMES = ["{}", "{}", "{}", "```\n{}\n```", "<answer>\n{}\n</answer>", "<think>Easy.</think>\n{}"]


class Answer(NamedTuple):
    text: str
    n: int
    pegs: tuple
    status: str
    valid_moves: int
    body: range  # where in the text the list stands


def answer(rng, sizes=(2, 3, 3, 3, 4, 4, 5)):
    n, pegs = rng.choice(sizes), tuple(rng.choice(PEGS))
    moves = _with_a_fault(rng, _shortest(n, 0, 1, 2), n)
    layout = rng.choice([_lines, _lines, _lines, _one_line, _table, _json, _with_states])
    body, names_disks = layout(rng, moves, n, pegs)
    facts = {"n": n, "size": len(moves)}
    before, after = (rng.choice(texts).format(*pegs, **facts) for texts in (BEFORE, AFTER))
    gap = rng.choice(["\n", "\n\n"])
    text = gap.join(filter(None, [before, rng.choice(FRAMES).format(body), after]))
    first = text.index(body)
    status, valid_moves = _deserved(moves, n, names_disks)
    return Answer(text, n, pegs, status, valid_moves, range(first, first + len(body)))


def slipped(rng, answer):
    """The text without one letter or mark of its list. Labels and numbers all stay."""
    text = answer.text
    labels = {str(label) for label in answer.pegs}
    places = [
        at
        for at in answer.body
        if not (text[at].isspace() or text[at].isdigit() or _word_at(text, at) & labels)
    ]
    if not places:
        return text
    at = rng.choice(places)
    return text[:at] + text[at + 1 :]


def wrapped(text, width):
    """As an editor folds long lines: at spaces."""
    lines = []
    for line in text.split("\n"):
        while len(line) > width and (at := line.rfind(" ", 1, width + 1)) > 0:
            lines.append(line[:at])
            line = line[at + 1 :]
        lines.append(line)
    return "\n".join(lines)


def _word_at(text, at):
    first = last = at
    while first > 0 and text[first - 1].isascii() and text[first - 1].isalpha():
        first -= 1
    while last < len(text) and text[last].isascii() and text[last].isalpha():
        last += 1
    return {text[first:last]} if last > at else set()


def _shortest(n, source, spare, target):
    if not n:
        return []
    before, after = _shortest(n - 1, source, target, spare), _shortest(n - 1, spare, source, target)
    return [*before, (n, source, target), *after]


def _with_a_fault(rng, moves, n):
    at = rng.randrange(len(moves))
    disk, source, target = moves[at]
    fault = rng.choice(["none", "none", "none", "missing", "extra", "reversed", "short"])
    if fault == "missing":
        del moves[at]
    elif fault == "extra":
        moves.insert(rng.choice([0, at, len(moves)]), (rng.randint(1, n), *rng.sample(range(3), 2)))
    elif fault == "reversed":
        moves[at] = disk, target, source
    elif fault == "short":
        moves.pop()
    return moves


def _deserved(moves, n, names_disks):
    state = tower(n, 0)
    for count, (disk, source, target) in enumerate(moves):
        if not names_disks and state[source]:
            disk = state[source][-1]
        state = successors(state).get((disk, source, target))
        if state is None:
            return "illegal", count
    if state != tower(n, 2):
        return "unsolved", len(moves)
    return "optimal" if len(moves) == 2**n - 1 else "solved", len(moves)


def _worded(style, moves, pegs):
    return [style.format(k=k, d=d, s=pegs[s], t=pegs[t]) for k, (d, s, t) in enumerate(moves, 1)]


def _style(rng):
    kind = rng.random()
    if kind < 0.4:
        return rng.choice(STYLES)
    if kind < 0.55:
        return rng.choice(BARE)
    noun, link = rng.choice(PEG_NOUNS), rng.choice(LINKS)
    opening = rng.choice(COUNTERS) + rng.choice(VERBS) + rng.choice(DISKS)
    if "to" in link and rng.random() < 0.8:
        opening += "from "
    elif opening.endswith("disk ") and not noun:  # nobody can tell what "disk 1 -> 3" means
        noun = "peg "
    return f"{opening}{noun}{{s}}{link}{noun}{{t}}{rng.choice(ENDINGS)}"


def _lines(rng, moves, n, pegs):
    style = _style(rng)
    return rng.choice(["\n", "\n", "\n\n"]).join(_worded(style, moves, pegs)), "{d}" in style


def _one_line(rng, moves, n, pegs):
    style = _style(rng)
    return rng.choice([", ", "; ", " "]).join(_worded(style, moves, pegs)), "{d}" in style


def _table(rng, moves, n, pegs):
    header, style = rng.choice(TABLES)
    return "\n".join([header, *_worded(style, moves, pegs)]), "{d}" in style


def _json(rng, moves, n, pegs):
    rows = [[disk, pegs[source], pegs[target]] for disk, source, target in moves]
    if rng.random() < 0.4:
        rows = [dict(zip(("disk", "from", "to"), row, strict=True)) for row in rows]
    return rng.choice(["", "moves = "]) + json.dumps(rows, indent=rng.choice([None, 2])), True


def _with_states(rng, moves, n, pegs):
    style, form = _style(rng), rng.choice(STATES)
    piles, entries = [list(pile) for pile in tower(n, 0)], []
    for line, (_, source, target) in zip(_worded(style, moves, pegs), moves, strict=True):
        if piles[source]:
            piles[target].append(piles[source].pop())
        entries.append(line + form.format(*pegs, state=piles, piles=piles))
    return "\n".join(entries), "{d}" in style
