"""Strict reading, exact formats, shown states and attempts."""

import json
import pickle
from types import SimpleNamespace

import pytest
from support import AWKWARD_LABELS, checked, refused, written

from hanoi_fast import attempts, hanoi, reference, solve

GOOD = "moves = [[1,0,1],[2,0,2],[1,1,2]]"
LINES = "A -> B\nA -> C\nB -> C\n"
WRONG = "A -> C\nA -> C\n"


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        f"We move 2 disks from A to C.\n```\n{LINES}```\nThat is all...",
        f"<think>{WRONG} moves = [[1,0,2], ...]</think><answer>{LINES}</answer>",
        f"{WRONG}</think>\n{LINES}",
        f"Source: A, Target: C\n{LINES}hanoi(2, 'A', 'B', 'C')",
    ],
)
def test_strict_takes_one_list_with_prose_round_it(text):
    assert checked(text, 2, strict=True).status == "optimal"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{GOOD}\nNo. Final answer:\n{WRONG}", "begin on lines 1 and 3"),
        (f"{GOOD}\n{GOOD}", "begin on lines 1 and 2"),
        (f"{LINES}Again:\n{LINES}", "parts it before line 5"),
        (f"<answer>{LINES}</answer><answer></answer>", "second <answer>"),
        (f"<answer>{LINES}</answer>\n\nB -> A", "begin on lines"),
        (f"{LINES}...", "an ellipsis"),
        (GOOD[:-1], "cut off"),
        (f"{LINES}\nOr else.\nMaybe disk 1 jumps from C to A later.", "line 6"),
        ("A -> B # or A -> C\nA -> C\nB -> C", "line 1"),
        (GOOD.replace("],[2", "], # or [1,0,2]\n[2"), "line 1 has a move"),
        ("A -> B\n[A B]\nA -> C\nB -> C", "line 2"),
    ],
)
def test_strict_refuses_anything_else(text, cause):
    verdict = checked(text, 2, strict=True)
    assert (verdict.status, verdict.reason) == ("unreadable", None)
    assert cause in verdict.message


def test_a_final_answer_outranks_a_draft():
    assert checked(f"{GOOD}\nNo. Final answer:\n{WRONG}", 2).status == "illegal"
    assert checked(f"{WRONG}That fails. Final answer:\n{LINES}", 2).status == "optimal"


TEMPLATES = [
    "{target} gets it from {source}",
    "{step}|{source}{disk}{target}",
    "{{{step:>4}}} {disk:03x} {source!r:^12}{target!s:<9};",
    "{step:,}\n{source}\n{target} {step}",
    "{step:04b} {source} {target}",
]


@pytest.mark.parametrize("format", [*TEMPLATES, "text", "sentence", "csv", "json", "jsonl"])
@pytest.mark.parametrize("pegs", ["ABC", (0, 1, 2), *AWKWARD_LABELS[:6]], ids=ascii)
def test_a_format_reads_what_it_writes(format, pegs):
    text = written(solve(4, pegs=pegs), format).decode()
    verdict = checked(f"Here it is.\n```\n{text}\n```\nDone.", 4, pegs=pegs, format=format)
    assert (verdict.status, verdict.valid_moves) == ("optimal", 15), verdict


@pytest.mark.parametrize(
    ("text", "valid_moves", "cause"),
    [
        ("1: A>B\nNow the large one.\n2: A>C\n3: B>C", 1, "Line 2 does not fit"),
        ("1: A>B\n2: A > C\n3: B>C", 1, "Line 2 does not fit"),
        ("1: A>B\n2: A>C\n3: B>C\nMove disk 1 from C to A", 3, "Line 4 does not fit"),
        ("1: A>B\n2: A>C\n3: B>C\n4: C>A!", 3, "Line 4 does not fit"),
        ("A -> C\n1: A>B\n2: A>C\n3: B>C", 0, "Line 1 does not fit"),
        ("1: A>B\n3: A>C\n4: B>C", 1, "step 3 instead of 2"),
        (LINES, 0, "Line 1 does not fit"),
    ],
)
def test_a_line_that_does_not_fit_is_a_fault(text, valid_moves, cause):
    verdict = checked(text, 2, format="{step}: {source}>{target}")
    assert (verdict.status, verdict.valid_moves) == ("unreadable", valid_moves)
    assert cause in verdict.message


def test_bad_formats():
    refused(ValueError, "{source} or {disk}", lambda side: side.check("", 1, format="{disk}"))
    refused(ValueError, "not one of the fields", lambda side: side.check("", 1, format="{x}"))
    refused(TypeError, "format is for text", lambda side: side.check([], 1, format="text"))
    assert checked("A>D", 1, pegs="ABC", format="{source}>{target}").reason == "unknown_peg"


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (LINES, (("A", "B", "C"), 3, "complete")),
        ("1 3\n1 3\n1 2\n...\n2 3", ((1, 2, 3), 3, "ellipsis")),
        ("moves = [[1,0,1],[2,0", ((0, 1, 2), 1, "cut_off")),
        ("A -> B\nA ->\nB -> C", (("A", "B", "C"), 2, "complete")),
    ],
)
def test_the_facts_of_a_verdict(text, facts):
    verdict = pickle.loads(pickle.dumps(checked(text, 2)))
    assert (verdict.pegs, verdict.total_moves, verdict.ending) == facts


def spaced(state):
    return [" ".join(map(str, pile)) for pile in state]


CLAIMS = {
    "beside": lambda k, m, s: f"Move disk {m[0]} from {m[1]} to {m[2]} -> {s}",
    "below": lambda k, m, s: f"move = {list(m)}\nnext_state = {s}",
    "labelled": lambda k, m, s: f"{m[1]} -> {m[2]} (Peg 0: {s[0]}, Peg 1: {s[1]}, Peg 2: {s[2]})",
    "a peg a line": lambda k, m, s: (
        f"{m[1]} -> {m[2]}\n" + "\n".join(f"Peg {i}: {pile}" for i, pile in enumerate(spaced(s)))
    ),
    "columns": lambda k, m, s: (
        "step,from,to,peg0,peg1,peg2\n" * (k == 1) + f"{k},{m[1]},{m[2]},{','.join(spaced(s))}"
    ),
    "json": lambda k, m, s: json.dumps({"move": m, "state": s}),
    "top first": lambda k, m, s: f"{m[1]} -> {m[2]}\n{[pile[::-1] for pile in s]}",
}


@pytest.mark.parametrize("form", CLAIMS)
@pytest.mark.parametrize("false", [None, [[3], [2], [1]], [[3, 1], [2, 1], []]])
def test_the_first_false_state(form, false):
    s = solve(3, pegs=(0, 1, 2))
    states = [list(map(list, s.state(k))) for k in range(8)]
    states[4] = states[6] = false or states[4]
    states[6] = false or list(map(list, s.state(6)))
    text = "\n".join(CLAIMS[form](k, move, states[k]) for k, move in enumerate(s, 1))
    verdict = checked(text, 3)
    assert (verdict.status, verdict.first_false_state) == ("optimal", false and 4), text


@pytest.mark.parametrize(
    "after",
    ["Goal: [[], [], [2, 1]]", "After move 1: [[2], [1], []]", "We began with:\n[[2, 1], [], []]"],
)
def test_other_states_are_not_compared(after):
    assert checked(f"A -> B\nA -> C\n{after}", 2).first_false_state is None


def test_attempts_in_order(side):
    text = f"<think>Try:\r\n{WRONG}Hmm, no.\n{LINES}So {GOOD[:-9]}, ...]</think>\nSo:\n{GOOD}\n"
    found = side.attempts(text, 2)
    assert [(a.verdict.status, a.in_thinking, a.is_final) for a in found] == [
        ("illegal", True, False),
        ("optimal", True, False),
        ("unsolved", True, False),
        ("optimal", False, True),
    ]
    assert [text[slice(*a.span)] for a in found[:2]] == [WRONG.strip(), LINES.strip()]
    assert text[slice(*found[3].span)] == GOOD.removeprefix("moves = ")
    assert (found[1].moves, found[3].moves) == (hanoi(2), hanoi(2, 0, 1, 2))
    assert found[0].moves == [(1, "A", "C"), (2, "A", "C")]
    assert vars(found[3].verdict) == vars(side.check(text, 2))
    assert pickle.loads(pickle.dumps(found)) == found


def test_attempts_without_a_final_one(side):
    assert side.attempts("Nothing here.", 2) == []
    assert [a.in_thinking for a in side.attempts(f"{GOOD}</think>I give up.", 2)] == [True]
    assert [a.is_final for a in side.attempts(f"{WRONG}Hmm.\n{LINES}", 2)] == [False, False]
    assert attempts(b"1 2\n1 9", 2) == reference.attempts("1 2\n1 9", 2)


@pytest.mark.parametrize("content", [LINES, [{"type": "image"}, {"type": "text", "text": LINES}]])
def test_the_last_of_chat_messages_is_the_text(side, content):
    chat = [{"role": "user", "content": WRONG}, {"role": "assistant", "content": content}]
    assert side.check(chat, 2, strict=True).status == "optimal"
    assert side.check(chat, 2, format="{source} -> {target}").status == "optimal"
    assert [attempt.moves for attempt in side.attempts(chat, 2)] == [hanoi(2)]


@pytest.mark.parametrize("make", [dict, SimpleNamespace])
@pytest.mark.parametrize("role", ["user", "tool", "system"])
def test_only_the_assistant_earns_a_verdict(side, make, role):
    other, reply = make(role=role, content=LINES), make(role="assistant", content=WRONG)
    assert side.check([other, reply, other], 2).status == "illegal"
    assert [attempt.verdict.status for attempt in side.attempts([reply, other], 2)] == ["illegal"]
    verdict = side.check([other], 2)
    assert (verdict.status, "assistant" in verdict.message) == ("unreadable", True)
    assert side.attempts([other], 2) == []


@pytest.mark.parametrize("make", [dict, SimpleNamespace])
@pytest.mark.parametrize("kind", ["text", "output_text"])
def test_messages_as_libraries_give_them(side, make, kind):
    parts = [make(type="thinking", thinking=WRONG), make(type=kind, text=LINES)]
    reply = make(role="assistant", content=parts)
    items = [make(type="reasoning", content=None), reply, make(type="function_call")]
    for chat in [reply], (reply,), reply, items:
        assert side.check(chat, 2).status == "optimal"
    only_a_call = make(role="assistant", tool_calls=[])
    assert side.check([reply, only_a_call], 2).status == "unreadable"


def test_chat_messages_without_text(side):
    assert side.check([{"role": "assistant", "content": None}], 2).status == "unreadable"
    with pytest.raises(TypeError, match="content of a message"):
        side.check([{"role": "assistant", "content": 7}], 2)
