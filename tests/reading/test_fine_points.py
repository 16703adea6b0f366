"""Small, ordinary texts whose verdict turns on one condition of the reader.

A row is the text, what it deserves, and any arguments of `check`. By default there are two disks.
"""

import json
from itertools import product
from pathlib import Path

import pytest
from styles import right_lines
from support import checked
from texts import listing_of

ARROWS = "A -> B\nA -> C\nB -> C"
WORDS = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C"
DIGITS = "Move disk 1 from 1 to 2\nMove disk 2 from 1 to 3\nMove disk 1 from 2 to 3"
ITEMS = "1. A -> B\n2. A -> C\n3. B -> C"
TUPLES = "[[1,0,1],[2,0,2],[1,1,2]]"
WRONG = "A -> B\nA -> B\nB -> C"
WRONG_TUPLES = "[[1,0,1],[2,0,1],[1,1,2]]"
STATES = "[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]"
RIGHT, REFUSED = ("optimal", 3), ("unreadable", None)
STRICT, NUMBERS, ONE = {"strict": True}, {"pegs": (1, 2, 3)}, {"n": 1}
SIDES = {"pegs": ("left", "middle", "right")}
SEVEN = "optimal", 7
THREE, LETTERS = {"n": 3}, {"pegs": "ABC"}
TWO_OF_FOUR = {"n": 4, "start": [[2, 1], [], [4, 3]]}
FORMAT = {"format": "{source}>{target}"}


def within(text, line):
    first, rest = text.split("\n", 1)
    return f"{first}\n{line}\n{rest}"


def after_the_first(text, tail):
    return text.replace("\n", f"{tail}\n", 1)


def fenced(text):
    return f"```\n{text}\n```"


def each(form, joint="\n", pegs="ABC"):
    a, b, c = pegs
    moves = enumerate([(1, a, b), (2, a, c), (1, b, c)], 1)
    return joint.join(form.format(k=k, d=d, s=s, t=t) for k, (d, s, t) in moves)


def numbered(form, joint="\n"):
    return each(form, joint, pegs="123")


def sized(small, large):
    return WORDS.replace("disk 1", f"the {small} disk").replace("disk 2", f"the {large} disk")


def in_phases(*headings):
    moves = right_lines("{s} -> {t}")
    phases = zip(headings, [moves[:3], moves[3:4], moves[4:]], strict=True)
    return "\n".join(line for heading, lines in phases for line in [heading, *lines])


LEAD_INS = product(["We", "You", "They"], ["lift", "carry", "shift", "take", "bring"])
STORY = "\n\n".join(
    f"{who} {verb} a ring with great care from {move}."
    for (who, verb), move in zip(LEAD_INS, right_lines("{s} to {t}", 4), strict=True)
)
REMARKS = [
    (after_the_first(ARROWS, ", so A is lighter"), RIGHT),
    (after_the_first(ARROWS, ", dann C nach A"), REFUSED),
    (after_the_first(WORDS, ", then onto B again"), REFUSED),
    (f"{ARROWS}, then C", REFUSED),
    (f"The source is A, the spare B, the last C\n{ARROWS}", RIGHT),
    (within(ARROWS, "The source is A, the spare B, the last C"), REFUSED),
    (f"The source is C, the spare B, the last A\n{ARROWS}", REFUSED),
    (f"hanoi(2, A, C, B)\n{ARROWS}", RIGHT),
    (within(ARROWS, "hanoi(2, A, C, B"), REFUSED),
    (within(ARROWS, "(A, C, B)"), REFUSED),
    (f"{ARROWS}\n\nEach line names two pegs (A, B or C).", REFUSED, STRICT),
    (f"Spare: B\n{ARROWS}", RIGHT),
    (f"{ARROWS}\nDisk 2: B", REFUSED),
    (f"How many? 2 {DIGITS}", RIGHT, NUMBERS),
    (f"{DIGITS}\nDone\n3", RIGHT, NUMBERS),
    (f"{DIGITS}\nLay it at 2", REFUSED, NUMBERS),
    (f"{DIGITS}\nDisk 1: 3", REFUSED, NUMBERS),
    (f"{ARROWS}\nWe brought the disks to C", RIGHT),
    (f"{ARROWS}\nDrop one of the disks on B", REFUSED),
    (f"{ARROWS}\nAll of it rests on C", RIGHT),
    (f"{ARROWS}\nAll that is left goes to B", REFUSED),
    (f"{ARROWS}\nThe last disk is put on B", REFUSED),
    (f"{ARROWS}\nPeg C is full", RIGHT),
    (f"{ARROWS}\nNow C is full", RIGHT),
    (f"{ARROWS}\nIt is moved to B", REFUSED),
    (f"{ARROWS}\nThe last move is to B", REFUSED),
    (within(DIGITS, "2. Here comes the crux"), RIGHT, NUMBERS),
    (within(DIGITS, "Move the big one\nto 2. Then go on."), REFUSED, NUMBERS),
    (after_the_first(ARROWS, " (easy)"), RIGHT, STRICT),
    (after_the_first(ARROWS, " (now A: 2, B: 1, C:)"), RIGHT, STRICT),
    (after_the_first(ARROWS, " (and so to C)"), REFUSED),
    (after_the_first(ARROWS, " (C)"), REFUSED),
    (after_the_first(ARROWS, " - not bad (C stays empty)"), RIGHT),
    (after_the_first(ARROWS, " (put disk 2 on C)"), REFUSED),
    (after_the_first(ARROWS, " (away from C)"), RIGHT),
    (within(ARROWS, "Peg C is empty"), RIGHT),
    (f"{DIGITS}\nIt took 3 turns", RIGHT, NUMBERS),
    (after_the_first(ARROWS, ", next: C"), REFUSED),
    (within(ARROWS, "Next: C"), REFUSED),
    (f"{ARROWS}\nLay it atop the stack on C", REFUSED),
    (within(ARROWS, "A, B, C"), REFUSED),
]
BLOCKS = [
    (fenced(ARROWS[:-7]) + "\nWhat remains then leaves B, bound for C.", REFUSED),
    (f"Move disk 2 to 1.\n\nmoves = {WRONG_TUPLES}", ("illegal", 1)),
    ("1. disk 1 A -> B\n2. disk 2 A -> C\n3. disk 1 B -> A\n5. disk 1 A -> B", ("unsolved", 4)),
    (f"{ARROWS}\n\nSo the widest rests on C, and disk 1 too.", REFUSED, STRICT),
    (f"{ARROWS}\n\nSo the widest disk rests on C.", REFUSED, STRICT),
    (f"{ARROWS}\n\nSo everything rests on C.", RIGHT, STRICT),
    (f"{ARROWS}\n\nWe took the disks from A to C.", RIGHT, STRICT),
    (f"{ARROWS}\n\nWe took two disks from A to C.", REFUSED, STRICT),
    (f"We take 2 disks from A to C.\n\n{ARROWS}", RIGHT, STRICT),
    (f"We take 2 small disks from A to C.\n\n{ARROWS}", RIGHT),
    (f"We take all disks from A to C.\n\n{ARROWS}", RIGHT, STRICT),
    (f"Take disk 1 and 2 from A to C.\n{ARROWS}", RIGHT, STRICT),
    (f"{WORDS}\n\nC -> A", REFUSED),
    (f"{WORDS}\n\nA -> C", REFUSED),
    (f"{WORDS}\n\nThen from B to A, really", REFUSED),
    (f"{WORDS}\n\nDisk 1 has gone to C.", RIGHT),
    (f"{WORDS}\n\nDisk 2 goes to C.", REFUSED),
    (f"{WORDS}\n\nDisk 1 goes from A to C.", REFUSED),
    (f"{WORDS}\n\nPut the big one on B:", REFUSED),
    (f"{WORDS}\n\nState: [] [] [2, 1]\nPut the big one on B", REFUSED),
    (f"{WORDS}\n\nPut the big one on B\nis what a beginner might say here", RIGHT),
    (f"{WORDS}\nA: \nB:\nC: 2 1\nLay one at B, as well", REFUSED),
    (f"{WORDS}\nPeg A:\nPeg B:\nPeg C: 2 1\nLay one at B, as well", REFUSED),
    (
        f"1. Get the smaller disks to B.\n\n2. Move disk 2 to C.\n\n3. Get them to C.\n\n{ARROWS}",
        RIGHT,
    ),
    (f"1. Think of B or C.\n\n2. Note that disk 2 must once go from A to C.\n\n{ARROWS}", RIGHT),
    (
        "1. Think.\n\n2. Note that disk 2 must once go from A to C.\n\n3. Think again.\n\n"
        f"4. See that disk 1 must once go from B to C.\n\n5. Write.\n\n{ARROWS}",
        RIGHT,
    ),
    (f"from,to\nA,C\n\n{WORDS}", REFUSED),
    (in_phases("The top 2 disks:", "The largest:", "The last 3 moves:"), SEVEN, THREE),
    ("Move 1 disks from A to B\nMove 1 disks from A to C\nMove 1 disks from B to C", REFUSED),
    (each("Move the top disk of the stack from {s} to {t}"), RIGHT),
    (each("{s} -> {t}, which lets the other disks go to their places"), RIGHT),
    (f"{WORDS}\n***\nLay one at B, as well", RIGHT),
    (f"{WORDS}\n---\nLay one at B, as well", RIGHT),
    (f"{WORDS}\nLay one at B:", REFUSED),
    (f"{WORDS}\n\nKey: disk 2 goes from A to C.", RIGHT),
    (
        f"{WORDS}\n\nPut disk 2 on B\n\nSome would want disk 2 to travel from C to B as well.",
        REFUSED,
    ),
    (f"{WORDS}\n\nMove the tower to B.", RIGHT),
    (f"{WORDS}\n\nGo from B to A, using C", RIGHT),
    (f"{WORDS}\n\nMove disk 2 to the spare peg B", REFUSED),
    ("1. Think.\n2. A -> C\n3. Done.", ("optimal", 1), ONE),
    ("1. Move disk 1 from A to B\n2. Hmm\n\nA -> C\nB -> C", RIGHT),
    ("[[1], [], []]\n\nSo we may just take it from A to C", ("optimal", 1), ONE),
    ("Step 1: Move disk 1 from A to B\nthen take A -> C\nlastly B -> C", RIGHT),
    (each("Take {s} -> {t}", "\n\n") + "\n\nOh, and I nearly forgot this: take C -> B", REFUSED),
    (each("{s} -> {t}", "\n\n") + "\n\nSome people would rather write it C -> B instead", RIGHT),
]
LISTS = [
    (f"{WRONG}\n\nThe answer:\n\n{fenced(ARROWS)}\n\nA wrong answer:\n{fenced(WRONG)}", REFUSED),
    (f"Final answer: {TUPLES}\n\nNot this:\n{fenced(WRONG_TUPLES)}", RIGHT),
    (f"Final answer:\n{WRONG}\n\nNot this:\n{fenced(ARROWS)}", REFUSED),
    (f"Final try:\n{WRONG}\n\nOr this:\n{fenced(ARROWS)}", RIGHT),
    (f"{TUPLES}\n\nAs you may well see it opens with [[1,0,1]] here", RIGHT),
    (f"{fenced(ITEMS[:-10])}\nand then\n{fenced(ITEMS[-9:])}", RIGHT),
    (f"{fenced(ITEMS[:-10])}\nor rather\n{fenced(ITEMS)}", RIGHT),
    ("from,to\nA,B\nA,C\nfrom,to\nB,C", RIGHT),
    ("from,to\nA,C\nA,C\nThat fails, so\nfrom,to\nA,B\nA,C\nB,C", RIGHT),
    (fenced("from,to\nA,C\nA,C") + "\n" + fenced("from,to\nA,B\nA,C\nB,C"), RIGHT),
    (each("{s} -> {t}\nMove from {s} to {t}") + "\nC -> A", REFUSED),
    (f"{ARROWS}\nHere it is again.\n{ARROWS}", RIGHT),
    (f"{WORDS}\n\nHere it is again.\n\n{ARROWS}", RIGHT),
    (f"{WORDS}\n\nHere it is again.\n\n{WORDS.replace('disk 2', 'disk 1')}", REFUSED),
    (f"{ARROWS}\n\nThe last two are:\n\n{WORDS[24:]}", RIGHT),
    (f"{fenced(ARROWS)}\nOr:\n\nA -> B\nB -> C", REFUSED),
    (f"{fenced(ARROWS)}\nOr:\n\nA -> B\nC -> B", REFUSED),
    (f"{fenced(ARROWS)}\nOr:\n\nA -> B\nB -> C\nB -> C", REFUSED),
    (f"A -> C\nA -> C\n\nThat fails.\n\n{ARROWS}", RIGHT),
    ("1. A -> C\n2. A -> C\n\nThat fails.\n\n1. A -> B\n2. A -> C", ("unsolved", 2)),
    (f"{TUPLES}\n{TUPLES}", RIGHT),
    (f"moves = {WRONG_TUPLES} moves = {TUPLES}", RIGHT),
    (f"```{WRONG_TUPLES}``` ```{TUPLES}```", RIGHT),
    (f"```{TUPLES}``` ```[[2,2,0]]```", REFUSED),
    ("A -> B\nA -> C...\nB -> C", REFUSED),
    ("A -> B\nA -> C ...\nB -> C", ("unsolved", 2)),
    ("A -> B\n...\nPut one at C", ("unsolved", 1)),
    ("A -> B\nPut one at C\n...", REFUSED),
    (f"{ITEMS}\n3", RIGHT),
    ("10. A -> B\n11. A -> C\n1", ("unsolved", 2)),
    ("1. A -> B\n2. A -> C\n3", ("unsolved", 2)),
    ("moves = [[1,0,1],[2,0,2],[1,", ("unsolved", 2)),
    (f"moves = [{each('{s!r} -> {t!r}', ', ')}, 'done']", RIGHT),
    (f"steps = {WRONG_TUPLES}\n\n{fenced(TUPLES)}", RIGHT),
    (f"first_moves = [[1,0,1]]\n\n{fenced(TUPLES)}", RIGHT),
    (f'{{"n": 2, "moves": {TUPLES}}}\n\n{fenced("[[1,0,1]]")}', RIGHT),
    ("moves = [[1,0,1], # 1) first ]\n[2,0,2], [1,1,2]]", RIGHT),
    ("moves = [[1,0,1], [2,0,2], [1,1,2], null]", REFUSED),
    ("moves = [[1,1,0],[2,2,0],[1,2,1]]", ("illegal", 0), {"pegs": (0, 1, 2)}),
    ("moves = [[1,0,1],[2,0,2],[3,1,2],[4,2,0]]", ("illegal", 2)),
    ("[[1,0,1],[2,0,2],[3,1,2],[4,2,0]]", REFUSED),
    (f"{ARROWS}\n\nmoves = {WRONG_TUPLES}", ("illegal", 1)),
    (f"<answer>{ARROWS}</answer>\n<answer>None.</answer>", REFUSED),
    (f"<answer>{ARROWS}</answer>\n<answer>A and then B", REFUSED),
    (f"<answer>{ARROWS}</answer> <think><answer>{WRONG}</answer></think>", RIGHT, STRICT),
    (f"{ARROWS}</answer>", RIGHT),
    (f"{ARROWS}\n\nAnswer\n{WRONG}", REFUSED),
    (each("{s} -> {t}\nMove from {s} to {t}"), REFUSED, STRICT),
    (f"{ARROWS}\n\nSee 1 -> 2 below.", RIGHT, STRICT),
    (f"{ARROWS}\n\n{STATES}", RIGHT, STRICT),
    ("", ("optimal", 0), {"n": 0, "strict": True}),
    (f"{fenced(ARROWS)}\n\nThe final answer above beats what we tried at first:\n{WRONG}", REFUSED),
    (f"moves: {TUPLES}\n\n{fenced('[[1,0,1]]')}", RIGHT),
    (f"moves = [[1,0,2],\nNo, rather\nmoves = {TUPLES}", RIGHT),
    ("moves = [[1,0,2]]", ("optimal", 1), ONE),
    (fenced(f"def f(): pass\nmoves = {TUPLES}"), RIGHT),
    (fenced(f"def f(): return {WRONG_TUPLES}") + f"\n{each('{s} -> {t}', pegs='012')}", RIGHT),
    (each("<answer>{s} -> {t}</answer>"), ("illegal", 0)),
    (f"{WRONG}\n<think>No.</think>\n{ARROWS}", RIGHT),
    (f"moves = {WRONG_TUPLES}\n\nmoves = [[2,0,1]]", ("illegal", 0)),
    ("[[1,0,2],[2,0,1]]\n\nmoves = [[1,0,1],[2,0,2]]\nmoves = [[1,1,2]]", REFUSED),
    (f"0 -> 2\n0 -> 2\n\nBetter\n\n{TUPLES}", RIGHT),
    (f"{WRONG_TUPLES}\n\nBetter\n\n{each('{s} -> {t}', pegs='012')}", RIGHT),
    (f"{fenced(WRONG)}\n\nOr\n\nC -> B\nC -> A", ("illegal", 1)),
    (listing_of("{s} -> {t}") + "\nThe last two were\nB -> C\nA -> C", SEVEN, THREE),
    ("1. A -> C\nor rather\n1. A -> B\n2. C -> C", REFUSED),
    (
        "1. A -> C\n2. A -> C\n\nIt fails at C, with B bare.\n\n1. A -> B\n2. A -> C",
        ("unsolved", 2),
    ),
    (
        "[" + 2 * each('{{"step": {k}, "disk": {d}, "from": "{s}", "to": "{t}"}},\n', "") + "]",
        RIGHT,
    ),
    (each("({k}, {d}) {s} -> {t}"), RIGHT, STRICT),
    (each("Mueve el disco de la torre {s} a la torre {t}", pegs="abc"), RIGHT, {"pegs": "abc"}),
    (f"Solve A -> C\n\n{STATES}", RIGHT),
    (fenced("1. Take A -> B\n2. Then we take A -> C") + "\n" + fenced("3. B -> C"), RIGHT),
    (fenced("1. 1 A -> B\n2. 2 A -> C") + "\n" + fenced("3. 1 B -> C"), RIGHT),
    (listing_of("{s} -> {t}") + "\nIn the middle were\nC -> B\nA -> C", SEVEN, THREE),
    (f"{STORY}\n\nIt began so:\n\nA -> B\nA -> C\nB -> C", REFUSED, {"n": 4}),
]
MOVES = [
    ("A -> B -> C", REFUSED, ONE),
    ("Move it from A to C", ("optimal", 1), ONE),
    ("Take one from A and one from C", REFUSED, ONE),
    ("from X to Y\nfrom X to Z\nfrom Y to Z", REFUSED, {"pegs": "ABC"}),
    ("(X, Y)\n(X, Z)\n(Y, Z)", REFUSED, {"pegs": "ABC"}),
    ("(A, B)\n(A, D)", ("illegal", 1)),
    ("(A, B)\n(D, C)", ("illegal", 1)),
    ("(B, A, C)", REFUSED, ONE),
    ("A -> B\nA -> D", ("illegal", 1)),
    ("D -> B", ("illegal", 0)),
    (each("{s}({d}) -> {t}", pegs="123"), REFUSED, NUMBERS),
    (each("({s}) -> {t}"), RIGHT),
    (each("from {s} to the right peg (peg {t})"), RIGHT),
    (f"Move the tower from A to C\n{ARROWS}", RIGHT),
    (f"Move the stack from A to C\n{ARROWS}", RIGHT),
    (each("Move top of stack from {s} to {t}"), RIGHT),
    (f"Take disks 1 and 2 from A to C\n{ARROWS}", RIGHT),
    (f"Take disks 1 and 2 from A to C\n{ARROWS}", REFUSED, STRICT),
    (f"Take disks (1, 2) from 1 to 3\n{DIGITS}", RIGHT, NUMBERS),
    ("For 2 disks (1, 2) (1, 3) (2, 3)", RIGHT, NUMBERS),
    (f"Take the smaller disks from A to B\n{ARROWS}", RIGHT),
    (f"Take 2 small disks from A to B\n{ARROWS}", RIGHT),
    (f"We have 2 disks. {WORDS}", RIGHT),
    (f"With 2 disks, A -> C\n{ARROWS}", RIGHT),
    (ARROWS.replace("A -> C", "With the small disks parked, A -> C"), RIGHT),
    ("All disks are here. From A to C", ("optimal", 1), ONE),
    (
        "from 1 to 2 moves disk 1\nfrom 1 to 3 moves disk 2\nfrom 2 to 3 moves disk 1",
        RIGHT,
        NUMBERS,
    ),
    (each("Move disk {s} -> {t}"), RIGHT),
    ("disk b: A -> B\ndisk c: A -> C\ndisk c: B -> C", ("illegal", 2), {"disks": "bc"}),
    ("tiny A -> B\nhuge A -> C\nhuge B -> C", ("illegal", 2), {"disks": ["tiny", "huge"]}),
    ("d-1 A -> B\nd-2 A -> C\nd-2 B -> C", ("illegal", 2), {"disks": ["d-1", "d-2"]}),
    ("+ -> *\n+ -> @\n* -> @", RIGHT, {"pegs": ("+", "*", "@")}),
    (WORDS.replace("disk 1", "the small disk").replace("disk 2", "the large disk"), RIGHT),
    (
        WORDS.replace("disk 1", "the smallest disk").replace("disk 2", "the second smallest disk"),
        RIGHT,
    ),
    (
        WORDS.replace("disk 1", "the smallest disk").replace("disk 2", "the second-smallest disk"),
        RIGHT,
    ),
    (
        WORDS.replace("Move disk 1", "- largest disk").replace("Move disk 2", "- smallest disk"),
        REFUSED,
    ),
    (WORDS.replace("disk 1", "(largest disk)").replace("disk 2", "smallest disk"), REFUSED),
    (WORDS.replace("disk 1", "the top disk").replace("disk 2", "the smallest disk"), REFUSED),
    (
        each("the small disk: {s} -> {t}").replace("small disk: A -> C", "large disk: A -> C"),
        RIGHT,
        {"n": 4, "start": [[2, 1], [], [4, 3]]},
    ),
    (
        "the middle disk: left -> middle\nthe middle disk: left -> right",
        ("unsolved", 2),
        {"n": 4, **SIDES},
    ),
    (f"A disk may not be skipped.\n{ARROWS}", RIGHT),
    (each("Move disk #{d} from #{s} to #{t}", pegs="123"), RIGHT, NUMBERS),
    (each("Move disk {d} from {s} to {t}  # {k} to 1", pegs="123"), RIGHT, NUMBERS),
    (each("{s} {t}  # not C -> A, no"), RIGHT),
    (f"A  B  C\n{ARROWS}", RIGHT),
    (within(ARROWS, "A, B, C"), REFUSED),
    (f"def hanoi(n):\n    pass\n\n{fenced(ARROWS)}\n{fenced('def f(): print(C, A)')}", RIGHT),
    (f"Source: A, Target: B\n{ARROWS[7:]}", RIGHT),
    (each("{s} -> {t} (disk {d})", " "), RIGHT),
    (each("{s} -> {t} (disk 2)", " "), ("illegal", 0)),
    (each("Step {k} of 3: {s} -> {t}"), RIGHT),
    (each("Move {d} from {s} to {t}").replace("Move 1", "Move 2"), ("illegal", 0)),
    ("Move 7 from A to C", ("illegal", 0), ONE),
    ("Step 2: A -> C", ("optimal", 1), ONE),
    ("Take disk one from A to C", ("optimal", 1), ONE),
    (WORDS.replace("disk 2", "disk two"), REFUSED),
    (each("{s} nach {t}").replace("A nach B", "A and B"), REFUSED),
    (each("{s} and {t}"), REFUSED),
    ("X nach Y\nX nach Y", REFUSED),
    ("A nach C\nA nach C", REFUSED),
    (f"Wie viele? {each('{s} nach {t}')}", RIGHT),
    (f"Wie viele? {each('{s} nach {t}', chr(10) * 2)}", RIGHT),
    ("Move disk 1.0e+01 from A to C", ("illegal", 0), ONE),
    ("Move disk 12345 from A to C", ("optimal", 1), {"n": 1, "disks": [12345]}),
    (each("({t}) <- {s}"), RIGHT),
    (f"{ARROWS}\nNothing left to do, peg C is full", RIGHT),
    (each("Move the stack {d} from {s} to {t}"), RIGHT),
    (each("Move from {s} the disk to {t}"), RIGHT),
    (each("to p\ufffdle {t} from p\ufffdle {s}"), RIGHT),
    (each("{s} -> {t}", pegs="абв") + "\nготово", RIGHT, {"pegs": "абв"}),
    ("Move n-1 disks from l to m\n" + each("{s} -> {t}", pegs="lmn"), RIGHT, {"pegs": "lmn"}),
    ('[\n  [1, "1", "y"]\n]\n', ("optimal", 1), {"n": 1, "pegs": ("1", "x", "y")}),
    ("von A nach B, von A nach C\nvon B nach C", RIGHT),
    ("2 1 2\n1 3\n2 3", REFUSED, NUMBERS),
    ("Source: A, Target: B\nA -> C\nB -> C", RIGHT),
    (each("to: peg {t}\nfrom: peg {s}"), RIGHT),
    ("to,from\n\nB,A\nC,A\nC,B", RIGHT),
    ("to,from\nB,A\nC,A\nC,B,A", REFUSED),
    ("to from\nB A.\nC A.\nC B.", RIGHT),
    ("to from\nB A\nC A\nC B A B", REFUSED),
    (each("To {t} from {s}"), RIGHT),
    (each("{d},{s},{t}") + "\n\nThat leaves A and B bare", RIGHT),
    ("# to from\n" + each("{k} {t} {s}"), RIGHT),
    ("to from\nB A\nC A\nC B is not it", REFUSED),
    ("A -> B\nA -> D\nD -> C", ("illegal", 1), LETTERS),
    (within(ARROWS, "D -> E"), REFUSED),
    (within(numbered("{s} -> {t}"), "4 -> 5"), REFUSED),
    (f"X -> Y\n{ARROWS}", RIGHT),
    ("1 3\n2 2\n1 2", ("illegal", 1), THREE | NUMBERS),
    ("B A\nC A\nC B", ("illegal", 0)),
    ("Move from 1 to 2\nMove from 2 to 3\nMove from 1 to 3", ("illegal", 2), NUMBERS),
]
STACKS = [
    (STATES, RIGHT),
    (within(STATES, "[2] 1 []"), REFUSED),
    (STATES.replace("[] [1] [2]", "It is at B now\n[] [1] [2]"), REFUSED, {"pegs": "ABC"}),
    (f"{STATES}\nAll is on C", RIGHT),
    ("[2, 1] [] []\n[1] [2] []", REFUSED),
    ("[2, 1] [] []\n[] [1] []", REFUSED),
    ("[[1,2],[1,3],[2,3]]", RIGHT, NUMBERS),
    (each("{s} -> {t}\n[] [] []"), RIGHT),
    ("1: 2 1 2: 3:\n1: 2 2: 1 3:\n1: 2: 1 3: 2\n1: 2: 3: 2 1", RIGHT, NUMBERS),
    ("1 | |\n| | 1", ("optimal", 1), ONE),
    ("A;B;C\n2 1;;\n2;1;\n;1;2\n;;2 1", RIGHT),
    ("B;A;C\n2 1;;\n2;1;\n;1;2\n;;2 1", REFUSED),
    (";to;from\n;B;A\n;C;A\n;C;B", RIGHT),
    ("disk,to,from\nx,B,A\nx,C,A\nx,C,B", REFUSED),
    ("to,from,remark\nB,A\nC,A\nC,B", RIGHT),
    (within(STATES, "2 1"), REFUSED, LETTERS),
    (f"{STATES}\nAll rests at C", RIGHT, LETTERS),
    (f"Goal: [] [] [2, 1]\n{STATES}", RIGHT),
    ("[2, 1] [] []\n[1,0,1]\n[2,0,2]\n[1,1,2]", RIGHT),
    ("from,to,A,B,C\nA,B,2,1,\nA,?,,1,2\nB,C,,,2 1", REFUSED),
    ("from,to,peg1,peg2,peg3\n1,2,2,1,\n1,3,,1,2\n2,3,,,2,1", RIGHT, NUMBERS),
    ("A B C\n1 0 0\n2 0 0\n\nA B C\n0 0 0\n2 1 0", ("unsolved", 1), LETTERS),
]
TEMPLATES = [
    ("All is on A\nA>B\nA>C\nB>C", RIGHT, FORMAT),
    ("A>B\nA>C\nB>C\nPut it at B", REFUSED, FORMAT),
    ("A>B\nA>C\nB>C\nFinal state: A: B: C: 2 1", RIGHT, FORMAT),
    ("A>B>A\nA>C>B\nB>C>B", REFUSED, {"format": "{source}>{target}>{source}"}),
    ("aab", REFUSED, {"n": 1, "pegs": ("a", "aa", "b", "ab", "to"), "format": "{source}{target}"}),
    ("abb", REFUSED, {"n": 1, "pegs": ("a", "ab", "bb"), "format": "{source}{target}"}),
    (ARROWS, RIGHT, {"format": "npy"}),
    ("A>B   \nA>C\nB>C", RIGHT, FORMAT),
    ("Sure\n0>1\n0>2\n1>2", RIGHT, FORMAT),
    ("Put it at B\nHere\nA>B\nA>C\nB>C", RIGHT, FORMAT),
    ("Here\nPut it at B\nA>B\nA>C\nB>C", REFUSED, FORMAT),
    ("A>B\nA>C\nB>C\nPut it at B\nDone", REFUSED, FORMAT),
    ("A>B\nA>C\nB>C\n<think></think>\nC -> A", REFUSED, FORMAT),
    (each("**{d} {s}>{t}"), RIGHT, {"format": "{disk:*>3} {source}>{target}"}),
    (
        "So\n" + each("{k}>{d}: {s}>{t}"),
        RIGHT,
        {"format": "{step}>{disk}: {source}>{target}"} | STRICT,
    ),
    (
        "tiny A>B\nhuge A>C\ntiny B>C",
        RIGHT,
        {"format": "{disk} {source}>{target}", "disks": ["tiny", "huge"]},
    ),
    (each("{k}.0 {s}>{t}"), RIGHT, {"format": "{step:.1f} {source}>{target}"}),
    ("move 1 from to to from", ("optimal", 1), {"n": 1, "pegs": ("to", "on", "from")}),
    ("disk,target,source\n1,T3,T1", ("optimal", 1), {"n": 1, "pegs": ("T1", "T2", "T3")}),
    (each("{s}>{t}", pegs=("<think>", "b", "c")), RIGHT, {"pegs": ("<think>", "b", "c")} | FORMAT),
]
BESIDE = [
    (f"moves = {TUPLES}\n\nThat is the list.\n\nMove disk 2 from 2 to 0", RIGHT),
    ("Oops C -> B\nfrom,to\nA,B\nA,C\nB,C", REFUSED),
    (f"{STATES}\nPut it at B", REFUSED, LETTERS),
    (STATES.replace("[] [1] [2]", "Step 5\n[] [1] [2]"), RIGHT, LETTERS),
    (f"Move disk 1 frm A too B to get things going\n\n{WORDS[24:]}", REFUSED),
    (f"{DIGITS}\nAll 2 disks rest on 3", RIGHT, NUMBERS),
    (f"{DIGITS}\nNote that disk 1 is tiny", RIGHT, NUMBERS),
    (f"{DIGITS}\nSee page 13", RIGHT, NUMBERS),
    (within(DIGITS, "Move 13"), REFUSED, NUMBERS),
    ("A -> B\n\nSee pages 5 and 6.", ("unsolved", 1)),
    ('moves = ["A B", "A C", "B C",\n"done"]', RIGHT),
    (after_the_first(DIGITS, ", 3"), REFUSED, NUMBERS),
    (f"{DIGITS}\nTotal - 3", RIGHT, NUMBERS),
    (f"{ARROWS}\nAll 2 disks rest at C", RIGHT),
    (f"{ARROWS}\n\nSo everything at last went over to C.", REFUSED, STRICT),
    (f"We take 2 small disks from A to C.\n\n{ARROWS}", REFUSED, STRICT),
    (after_the_first(WORDS, " (disk 1 goes to B)"), RIGHT),
    (after_the_first(WORDS, " via A"), REFUSED),
    (after_the_first(ARROWS, " # and so on ..."), RIGHT),
    (f"{ARROWS}\n\nTake both disks to B.", RIGHT),
    (f"{ARROWS}\n\nPut disk 2 on B", REFUSED),
    (each("Move 1 disks from {s} to {t}\nMove disk {d} from {s} to {t}"), RIGHT),
    (
        f"{ARROWS}\n\n1. Plan ahead.\n\n2. Beginners tend to take the big one from A to B.\n\n"
        "3. Count your moves.\n\n4. It seldom pays off if you go from C to A.\n\n5. Practise.",
        RIGHT,
    ),
    ("### Steps (A -> C)\nTake A -> B.\nAfter that A -> C.\nLastly B -> C.", RIGHT),
    (f"## Key: disk 2 to C\n\n{WORDS}", RIGHT),
    (within(WORDS, "7. Move disk 1 from X to Y"), REFUSED, LETTERS),
    ("Move 2 disks from A to C:\nA -> B\nA -> C\nMove 2 disks from A to C:\nB -> C", RIGHT),
    (f"Move disk 2 to C.\n\n{fenced(WRONG)}", ("illegal", 1)),
    (fenced(f"Put it at B\n{WRONG}"), REFUSED),
    (f"Mind B\n\n{WRONG}", ("illegal", 1)),
    ("[" + '{"from": "A", "to": "B"}, ' * 3 + '{"from": "B"}]', ("illegal", 1)),
    ("A -> B \ufffd\nA -> B", REFUSED),
]
ENDS = [
    (f"{fenced('1. A -> C')}\nor rather\n{fenced(ITEMS)}", RIGHT),
    ("A -> B\nHmm so\nA -> C", REFUSED, STRICT),
    (in_phases("", "Next phase", "Next phase"), REFUSED, THREE | STRICT),
    ("First A -> B\n\nThen A -> C\n\nFinally B -> C", RIGHT, STRICT),
    ("A -> B (ok)\nA -> C (ok)\nB ->", ("unsolved", 2)),
    (numbered("{d} {s} {t}") + "\n[] [] [2, 1]", RIGHT, NUMBERS),
    ("40. A -> B\n41. A -> C\n42. B -> C\n4", REFUSED),
    (f"{TUPLES}\n[[0,1],[0,2],[1,2]]", RIGHT),
    (f"{TUPLES}\nmove disk 1 from 0 to 1\nmove from 0 to 2\nmove from 1 to 2", RIGHT),
    ("[[1,0,2]]\n[[1,0,2]]", REFUSED, ONE),
    ("Moves\n[[1,0],[2,0]]", ("illegal", 0), {"pegs": (0, 1, 2)}),
    (numbered("Move disk {s} from {t} to {d}"), ("illegal", 0), NUMBERS),
    ("disk,source,target\n" + numbered("{s},{t},{d}"), ("illegal", 0), NUMBERS),
    (each("disk {k} {s} -> {t}") + "\ndisk 4 C -> A", ("illegal", 2)),
    ("B nach C\nC nach B", REFUSED),
    ("Erst kommt A, danach B, und so geht es weiter\n\nB -> C", REFUSED),
    ("from 1 to 2\nfrom 1 to 9\nfrom 2 to 9", ("illegal", 1)),
    ("1 -> 2\n2 -> 3\n1 -> 3", REFUSED, NUMBERS),
    (f"{TUPLES}\n...", RIGHT, STRICT),
    (f"moves = {TUPLES}\n\n2", RIGHT),
    (f"{ITEMS}\n\n4\n", RIGHT),
    ("A -> B", ("unsolved", 1), {"n": 1, "goal": [[1], [], []]}),
    ("0.5 s: A -> B\n\n10 s: A -> C\n\n10.5 s: B -> C", RIGHT, STRICT),
]
VALUES = [
    (each("{s} -> {t} " + "9" * 5000 + "{k}"), RIGHT),
    ("A -> B (2)", REFUSED),
    (each("{s} -> {t} (disk {k})"), REFUSED),
    (listing_of("{k} {d} {s} -> {t}").replace("7 1", "9 1"), SEVEN, THREE),
    ("2 A -> B\n2 A -> C\n1 B -> C", REFUSED),
    (WORDS.replace("Move disk 2 from A to C", "A -> C, so A looks bare"), RIGHT),
    (WORDS.replace("disk 2", "disk 9"), ("illegal", 1)),
    (numbered("{k}. Scheibe {d} {s} -> {t}"), RIGHT, NUMBERS),
    (sized("large", "small"), REFUSED),
    (sized("smallest", "smallest"), RIGHT),
    (sized("second largest", "largest"), RIGHT),
    (sized("second-largest", "largest"), RIGHT),
    (sized("large", "small"), RIGHT, {"disks": ["large", "small"]}),
    (listing_of("{s} -> {t}").replace("A -> C", "the middle disk: A -> C", 1), REFUSED, THREE),
    (
        each("{s} -> {t}", pegs=SIDES["pegs"]).replace("left -> r", "the middle disk: left -> r"),
        RIGHT,
        TWO_OF_FOUR | SIDES,
    ),
    (numbered("{s} {t} moves=9"), RIGHT, NUMBERS),
    ("For all disks, 1-2, 1-3, 2-3", RIGHT, NUMBERS),
    (WORDS.replace("to B", "to the far peg (peg B)"), RIGHT),
    ("1. Move to 2\n2. Move to 3\n3. Move to 3", REFUSED, NUMBERS),
    ("1) Scheibe a nach 2\n2) Scheibe b nach 3", REFUSED, NUMBERS | {"disks": "ab"}),
    ("A -> B\nA -> C\nAfter those 2 moves go from B to C", RIGHT),
    (each("Move disk {d} size {d} from {s} to {t}"), RIGHT),
    (f"Hanoi\nWie viele? {each('{s} nach {t}')}", RIGHT),
    ("1 2\n1  3\n2 3", RIGHT, NUMBERS),
    (
        each("Go {s} -> {t}", pegs=["OnePeg", "TwoPeg", "SixPeg"]),
        RIGHT,
        {"pegs": ["OnePeg", "TwoPeg", "SixPeg"]},
    ),
    (each("{s} -> {t}", pegs=[10**5, 10**6, 10**7]), RIGHT, {"pegs": [10**5, 10**6, 10**7]}),
    (each("{s} -> {t}", pegs=["01", "02", "03"]), RIGHT, {"pegs": ["01", "02", "03"]}),
    ("[1,2] [1,3] [2,3]", ("unsolved", 3), {"n": 6} | NUMBERS),
    ("[0,1] [0,2] [0,0]", ("illegal", 2), {"pegs": (0, 1, 2)}),
    (
        "[2,1] [4,3] [6,5]\n1 -> 2",
        ("unsolved", 1),
        {"n": 6, "start": [[2, 1], [4, 3], [6, 5]]} | NUMBERS,
    ),
    (STATES.replace("[] [] [2, 1]", "Now for the goal\n[] [] [2, 1]"), RIGHT),
    ("1 0 1\n2 0 2\n1 1 2", RIGHT),
    ("\tto\tfrom\n" + each("{k}\t{t}\t{s}"), RIGHT),
    ("who to from\n" + each("me {t} {s}"), RIGHT),
    ("# to from\n" + each("{t} {s}"), RIGHT),
    ("Step To From\n" + each("{t} {s}"), REFUSED),
    (each("disk #: 2, from: {s}, to: {t}"), ("illegal", 0)),
    (each("disk: red, from: {s}, to: {t}"), RIGHT),
    ("Start: A\nOne disk at a time.\nNo large one on a small one.\nGoal: C", REFUSED, ONE),
    ("disk 1: A -> B\ndisk 1: B -> A\n" * 200, ("unsolved", 400)),
    (each("{s} -> {t}\nMove disk 2 from {s} to {t}"), REFUSED),
    (each("Move disk 2 from {s} to {t}\n{s} -> {t}"), REFUSED),
    ("[1, A, B]\n[2, A, C]\nOnto disk 2: [1, B, C]", RIGHT),
    (listing_of("{k} {s} -> {t}").replace("7 ", "9 "), REFUSED, THREE),
    (listing_of("{k} disk {d} {s} -> {t}").replace("7 d", "9 d"), SEVEN, THREE),
    (each("Move disk 2 from {s} to {t} (depth {d})"), ("illegal", 0)),
    ("Disk 2: A -> B (1)\nA -> C (2)\nB -> C (1)", ("illegal", 0)),
    (each("Disk #2: {s} -> {t}"), ("illegal", 0)),
    ("moves = [[0,1],[2,0,2],[1,1,2]]", REFUSED),
    (sized("smallest", "largest"), ("illegal", 0), {"n": 0}),
    (WORDS.replace("disk 2", "the smallest disk there, disk 2,"), RIGHT),
    (sized("smallest", "largest").replace("smallest", "second largest", 1), RIGHT),
    (sized("smallest", "largest").replace("smallest", "second-largest", 1), RIGHT),
    ("disk 1: A -> B\ndisk 01: A -> C\ndisk 1: B -> C", RIGHT, {"disks": ["1", "01"]}),
    ("step: A -> B\nring: A -> C\nring: B -> C", ("illegal", 2), {"disks": ["step", "ring"]}),
    ("disk a: A -> B\ndisk a: A -> C", ("illegal", 1), {"disks": "ab"}),
]


def row(text, deserved, arguments=()):
    return pytest.param(text, deserved, {"n": 2, **dict(arguments)}, id="")


@pytest.mark.parametrize(
    ("text", "deserved", "arguments"),
    [
        row(*each)
        for each in (
            *REMARKS,
            *BLOCKS,
            *LISTS,
            *MOVES,
            *STACKS,
            *TEMPLATES,
            *BESIDE,
            *ENDS,
            *VALUES,
        )
    ],
)
def test_the_verdict(text, deserved, arguments):
    verdict = checked(text, **arguments)
    valid_moves = None if verdict.status == "unreadable" else verdict.valid_moves
    assert (verdict.status, valid_moves) == deserved, (text, verdict.message)
    assert checked(text.encode(), **arguments) == verdict  # a file takes no shortcut


@pytest.mark.parametrize(
    ("text", "first_false_state"),
    [
        (f"{ARROWS}\nFinal state: [1] [2] []", 3),
        (after_the_first(ARROWS, " [2, 1] [2, 1] [2, 1]"), 1),
        (after_the_first(ARROWS, " [] [] []"), None),
        (after_the_first(ARROWS, " # A: 2 1 B: C:"), None),
        (after_the_first(ARROWS, " # [2, 1] [] []"), None),
        (f"{ARROWS}\n[] [] [2, 1]\n[2, 1] [] []", None),
    ],
    ids=lambda value: "",
)
def test_which_states_are_compared(text, first_false_state):
    assert checked(text, 2, pegs="ABC").first_false_state == first_false_state


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WORDS.replace("disk 2", "disk 9"), "is 2, not 9"),
        (each("{s} -> {t}\nMove from {s} to {t}"), "Counted each move that is said twice once"),
        (f"A -> C\nA -> C\n\nThat fails.\n\n{ARROWS}", "begins anew on line 6"),
        (f"{ARROWS}\nAgain.\n{ARROWS}", "repeated once"),
        (
            "A and B\nA and C\nB and C",
            "line 1, 'A and B', is in no form that reads; give pegs, or format",
        ),
        ("So.\nA and B\nWell.\nThen.", "no form that reads; give pegs, or write each move"),
        ("See moves.txt", "pass a Path"),
        ("A -> B or C.txt", "Line 1 is damaged"),
        ("2 -> 1, as far as I can tell", "give pegs"),
        (f"<think>Easy.</think>\n{ARROWS}", "Passed over <think>."),
        (f"{ARROWS}\n<think>Easy.", "Passed over an unclosed <think>."),
        (f"{ARROWS}\n<think></think>\nA -> B\nOops C\nA -> C", "Line 6 is damaged"),
        (fenced(ARROWS), "fenced block that begin on line 2."),
        (f"{fenced(WRONG)}\nOr:\n{fenced(ARROWS)}", "on line 8, not the 1 other list."),
        ("1: 2 1 2: 3:\n1: 2 2: 1 3:", "pegs to be 1, 2, 3"),
        (
            "1. A -> B\n2. A -> C\n3. B -> A\n4. A -> B\n6. B -> C\n5. B -> A\n6. A -> B\n"
            "7. B -> A\n8. A -> B\n9. B -> A\n10. A -> B\n11. B -> A\n12. A -> C",
            "the numbering gives another order",
        ),
    ],
    ids=lambda value: "",
)
def test_what_a_verdict_says(text, words):
    verdict = checked(text, 2)
    assert words in " ".join([verdict.message, *verdict.notes]), verdict


@pytest.mark.parametrize("text", ["Well.", "A and B\nA and C\nB and C"])
def test_pegs_that_were_given_are_not_asked_for(text):
    assert "give pegs" in checked(text, 2).message
    assert "give pegs" not in checked(text, 2, pegs="ABC").message


def test_a_long_text_that_ends_in_a_file_name_is_none():
    assert "Path" not in checked("Well. " * 60 + "See moves.txt", 2).message
    assert checked("See moves.txt", 0).message.startswith("Solved")


def test_of_a_list_that_is_said_twice_the_second_is_final(side):
    first, second = side.attempts(f"{ARROWS}\nAgain.\n{ARROWS}", 2)
    assert (first.is_final, second.is_final) == (False, True)
    first, second = side.attempts(f"{ARROWS}\nAgain.\nA -> B\n...", 2)
    assert (first.verdict.ending, second.verdict.ending) == ("complete", "ellipsis")


def test_an_attempt_is_damaged_only_by_what_stands_near_it(side):
    def statuses(distance):
        text = f"{'So. ' * 200}\n{TUPLES} {'and ' * distance}then 2 or 0\n{'so ' * 200}\nor 1, 0"
        return [each.verdict.status for each in side.attempts(f"<think>{text}</think>", 2)]

    assert (statuses(1), statuses(200)) == (["unreadable"], ["optimal"])


def test_an_attempt_that_prose_does_not_part_keeps_the_damage_after_it(side):
    [attempt] = side.attempts("<think>A -> B\nHm\nA -> C\nB -> C\nOops B</think>", 2)
    assert attempt.verdict.status == "unreadable"


def test_an_attempt_that_is_never_closed_ends_before_the_next(side):
    first, second = side.attempts(f"moves = [[1,0,2],\nNo, rather\nmoves = {TUPLES}", 2)
    assert first.span[1] <= second.span[0]


def test_the_final_attempt_keeps_the_moves_after_its_ellipsis(side):
    [attempt] = side.attempts(f"{ARROWS}\n...\nC -> A", 2)
    assert (attempt.is_final, attempt.verdict.status) == (True, "unreadable")


@pytest.mark.parametrize(
    "item",
    ["A -> C ...", "A -> C, C -> B", "A -> C or B", "A -> C, " + "and so on " * 100],
    ids=len,
)
def test_an_item_must_be_one_move_and_little_else(item):
    assert checked([item], 1).status == "unreadable"


def test_a_format_must_be_a_str(side):
    with pytest.raises(TypeError, match="format must be a str or None, got 3"):
        side.check(ARROWS, 2, format=3)


GENERATED = Path(__file__).with_name("generated.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, GENERATED)), ids=lambda case: "")
def test_generated_texts_that_turn_on_one_condition(case):
    """They are from the generators of test_properties.py, which know the verdicts that are fair."""
    verdict = checked(case["text"], case["n"], pegs=case.get("pegs"))
    fair = [[verdict.status, verdict.valid_moves], [verdict.status, None]]
    assert any(each in case["fair"] for each in fair), (case, verdict)
