"""A marked answer is read alone."""

import json
from unittest.mock import patch

import pytest
from support import checked
from texts import GOOD, IN_WORDS, LINES, OPTIMAL, UNREADABLE, WRONG, outcome_of

from hanoi_fast import check, hanoi
from hanoi_fast._reading import tokens

NAMED, BAD = f"moves = {GOOD}", "[[1,0,2],[2,0,2]]"
BY_NAME = {"pegs": (1, 2, 3), "disks": "ab"}
PAIRS = "[('a', 2), ('b', 3), ('a', 3)]"
WORKING = "1. Move 'a' from peg 1 to peg 3.\n2. Move 'b' to peg 2, or is it peg 1 or 3?\n\n"
IN_DIGITS = IN_WORDS.translate(str.maketrans("ABC", "123"))
no_ids = {"ids": lambda value: ""}


@pytest.mark.parametrize(
    "ending",
    [
        "Answer: {}",
        "ANSWER:\r\n{}\r\n",
        "**Answer:** `{}`",
        "**Answer**: {}.",
        "- **Answer: {}**",
        "### Answer:\n\n```python\n{}\n```\nSo a is on 3, and b on 3.",
        "```\nAnswer: {}\n```\nSo much for 1 to 3.",
        "Answer:\n\\[\n{}\n\\]",
        "\\[\n\\text{{Answer: }} {}\n\\]",
        "Answer: {} (a ends on 3, and 2 is empty)",
        "Answer: {}\n\nThis moves 'a' from peg 1 to peg 2 first.",
        "Answer: {}\n\nAnswer: 3 moves",
        "Answer: [('a', 3)]\nOops.\nAnswer: {}",
        "Answer: moves = {}, from 1 to 3",
        "The final answer is $\\boxed{{{}}}$",
        "My final answer (3 moves): {}",
        "Final answer:\nAnswer: {}",
        "### Final Answer\n\nThe shortest sequence of moves is:\n\n{}",
        "Final answer:\n```python\n# from 1 to 3\nmoves = {}\nprint(moves)\n```",
        "moves = {}",
        '{{"n": 2, "moves": {}, "spare": 2}}',
        "<answer>\nAnswer: {}\n</answer>",
    ],
)
def test_a_mark_in_any_dress_sets_the_working_aside(side, ending):
    text = WORKING + ending.format(PAIRS)
    assert outcome_of(text, **BY_NAME) == OPTIMAL
    assert outcome_of(text.replace("('b', 3)", "('b', 2)"), **BY_NAME) == ("illegal", 1)
    [final] = [each for each in side.attempts(text, 2, **BY_NAME) if each.is_final]
    assert (text[slice(*final.span)], final.moves) == (PAIRS, hanoi(2, 1, 2, 3))
    assert outcome_of(text, strict=True, **BY_NAME) == UNREADABLE


@pytest.mark.parametrize(
    "text",
    [
        f"<answer>{LINES}</answer>\nFinal answer: {BAD}\nmoves = {BAD}",
        f"Answer: {GOOD}\n\nmoves = {BAD}",
        f"Final answer: {BAD}\n\nAnswer: {GOOD}",
        f"Answer: {BAD}\n\nFinal answer: {GOOD}",
        f"moves = {BAD}\n{NAMED}\n\n```\n{BAD}\n```",
        f"{NAMED}\n<think>Answer: {BAD}</think>\nThat is it.",
        f"<answer>0 -> 2 first? No.\n```\n{NAMED}\n```</answer>",
    ],
    **no_ids,
)
def test_the_last_of_the_highest_rank_counts(text):
    assert outcome_of(text) == OPTIMAL


@pytest.mark.parametrize(
    "ending",
    [
        "Answer: 3",
        "Answer: 3 moves (A to C).",
        "Answer: 3 moves take the tower from A to C.",
        "**Answer:** Move 2 disks from A to C in 3 moves.",
        "Answer: First we move disk 1 from A to B, and the rest follows.",
        "Answer: Use B as the spare, and end on C.",
        "Answer:\n```\n3\n```",
        "Answer:\n```python\ndef hanoi(n, a, b, c):\n    return [[1, a, c]]\n```",
        "The final answer is $\\boxed{3}$",
        "A wrong answer: [[1, 0, 2], [2, 0, 2]]",
        "moves = []",
        "Write it as moves = [[disk, from, to], ...]",
    ],
)
def test_words_without_a_list_mark_nothing(ending):
    assert outcome_of(f"{IN_WORDS}\n\n{ending}") == OPTIMAL


def test_a_count_is_no_peg():
    assert outcome_of(f"{IN_DIGITS}\n\n**Answer:** 3 moves, from peg 1 to peg 3.") == OPTIMAL


@pytest.mark.parametrize(
    "ending",
    [
        "moves = [[1, 0], [9]]",
        'moves = ["left", "right"]',
        "Answer: [('x', 'y'), ('x', 'z')]",
        "Answer: A, B, B, C, A",
        "Answer:\n```\nA or B, then C\n```",
        "Answer:\n1. the little one, A over B under C\n2. the big one, B or C or A\n\n" + LINES,
        "Answer:\nMove disk 1 frm A too B\n" + IN_WORDS.partition("\n")[2],
        "Answer: [[1,0,1]], [2,0,2], [1,1,2]]",
    ],
    **no_ids,
)
def test_nothing_stands_in_for_a_marked_list_that_does_not_read(ending):
    assert outcome_of(f"{IN_WORDS}\n\n{ending}") == UNREADABLE


@pytest.mark.parametrize(
    ("ending", "deserved"),
    [
        ("Answer: []", ("unsolved", 0)),
        ("Answer: A -> C", ("unsolved", 1)),
        ("Answer: [('A', 'B'), ('A', 'C'), ('B'", ("unsolved", 2)),
        ("Answer: [('A', 'B'), ('A', 'C'), ...]", ("unsolved", 2)),
        ("Answer: [A -> B, A -> B]\nSo A and C are bare.", ("illegal", 1)),
        ("Answer:\n[A, B]\n[A, B]", ("illegal", 1)),
        ("Answer:\nA -> B\nA -> C\n\nThat puts everything on C.", ("unsolved", 2)),
        (f"Answer:\n{LINES}\nC -> A", ("unsolved", 4)),
        (f"<answer>{WRONG}</answer>\nOr:\nA -> B\nB -> C", ("illegal", 1)),
    ],
    **no_ids,
)
def test_right_working_does_not_save_a_wrong_answer(ending, deserved):
    assert outcome_of(f"{IN_WORDS}\n\n{ending}") == deserved


@pytest.mark.parametrize(
    "answer",
    [
        f"\n{IN_WORDS}\n\nWhy not this:\n1. A -> C\n2. A -> C\n\nOr ```B -> A```",
        f"\n{IN_WORDS}\n\nMoving disk 1 from A to C first would fail.",
        f"\n{IN_WORDS}\n```\n{WRONG}```",
        "\nA -> B\n\n### Phase 2\nA -> C\n\nNow the small one.\n\nB -> C\n\nSo long, A and B.",
        "\n| disk | from | to |\n|-|-|-|\n| 1 | A | B |\n| 2 | A | C |\n| 1 | B | C |\n\nA or B",
        " (A, B), (A, C), (B, C)",
        " first A to B, then A to C, then B to C.",
        "\n[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]",
    ],
    **no_ids,
)
def test_a_list_without_brackets_runs_on_by_its_blocks(answer):
    assert outcome_of(f"{WRONG}Answer:{answer}") == OPTIMAL


def test_a_mark_before_every_move_marks_none():
    assert outcome_of("".join(f"Answer: {line}\n" for line in LINES.splitlines())) == OPTIMAL


def test_marks_with_a_format():
    lines, template = "B<A\nC<A\nC<B", "{target}<{source}"
    assert outcome_of(f"{WRONG}Answer:\n{lines}\n\nB and A are bare.", format=template) == OPTIMAL
    assert outcome_of(f"{WRONG}**Answer:** {lines}", format=template) == OPTIMAL
    each_marked = "Answer: " + lines.replace("\n", "\nAnswer: ")
    assert outcome_of(each_marked, format=f"Answer: {template}") == OPTIMAL


@pytest.mark.parametrize(
    "text",
    [
        f"{NAMED}\nmoves.append([1, 2, 0])",
        f"{NAMED}\nmoves = moves[::-1]",
        f"{NAMED}\nmoves[0] = [1, 0, 2]",
        f"{NAMED}\ndel moves[-1]",
        f"{NAMED}[::-1]",
        f"Answer: {GOOD} + [[1, 2, 0]]",
        f"```python\n{NAMED}\ndef more():\n    moves.append([1, 2, 0])\n```",
        f"```python\n{NAMED}\n```\nAnd then:\n```python\nmoves += [[1, 2, 0]]\n```",
        f"<answer>{NAMED}</answer>\nmoves.pop()",
    ],
    **no_ids,
)
def test_code_that_changes_the_list(text):
    assert "computes with the list" in checked(text, 2).message


@pytest.mark.parametrize(
    "code",
    [
        "print(moves[0] == [1, 0, 1])\nTotal moves = 3",
        "```python\ndef hanoi(n, a, b, c):\n    moves.append([n, a, c])\n```",
        "```python\nmoves = []\nfor step in range(3):\n    moves.append(move(step))\n```",
    ],
)
def test_code_that_leaves_the_list_alone(code):
    assert outcome_of(f"{NAMED}\n\n{code}") == OPTIMAL


@pytest.mark.parametrize(
    "text",
    [
        f"<answer>{WRONG}</answer>\nOops:\n{LINES}",
        f"Answer: {BAD}\n\nThat fails, unlike {GOOD}.",
        f"```python\nmoves = {BAD}\n```\nThat fails.\n```\n{LINES}```",
        f"```python\nmoves = {BAD}\nmended = {GOOD}\n```",
        "Answer:\nA -> C\nC -> B\nA -> C\n\nAt last we can shift disk 1 from B to C with ease.",
        "moves = [[1,0,1],\n<think>And now?</think>\n[2,0,2], [1,1,2]]",
        "moves = [[1,0,1], [2,0,2]]\nAnd the rest:\nmoves = [[1,1,2]]",
    ],
    **no_ids,
)
def test_a_marked_list_that_fails_where_other_moves_would_solve(text):
    assert outcome_of(text) == UNREADABLE


@pytest.mark.parametrize(
    "preview",
    [
        "The last 2 moves:\n```python\nmoves = [[2,0,2], [1,1,2]]\n```",
        "The last two moves are:\n\n[[2,0,2], [1,1,2]]",
        "last_moves = [[2,0,2], [1,1,2]]",
        "First 2 moves:\nmoves = [[1,0,1], [2,0,2]]\nLast 2 moves:\nmoves = [[2,0,2], [1,1,2]]",
        "### Final answer\nThe last 2 moves are:\n[[2,0,2], [1,1,2]]",
    ],
    **no_ids,
)
def test_a_preview_is_no_answer(preview):
    assert outcome_of(preview, pegs=(0, 1, 2)) == UNREADABLE
    assert outcome_of(f"{NAMED}\n\n{preview}") == OPTIMAL


@pytest.mark.parametrize(
    "comment",
    [
        "#1",
        "# 2 -> 0, then [2, 0, 1] ]] it's \"odd",
        "// from 1 to 0 ...",
        "/* 1 0 2 */",
        "# Final answer: [[1, 0, 2]] </think> <answer> ``` moves = [[1, 0, 2]]",
        "\n\n  ## 0 to 1\n" + "  # [2, 0, 1],\n" * 40,
    ],
    **no_ids,
)
def test_a_comment_may_say_anything(comment):
    assert outcome_of(f"moves = [\n[1,0,1], {comment}\n[2,0,2],\n[1,1,2] {comment}\n]") == OPTIMAL


def test_a_hash_in_a_string_and_one_after_bare_values():
    assert (
        outcome_of(f"moves = {json.dumps(IN_WORDS.replace('k ', 'k #').splitlines())}") == OPTIMAL
    )
    assert outcome_of("moves = [\n1 0 1  # or to 2\n2 0 2 # 1 1\n1 1 2\n]") == OPTIMAL


def test_a_heading_after_brackets_that_are_never_closed_is_no_comment():
    assert outcome_of(f"moves = [[1,0,2], # 0 to 2\n\n## Final answer\n{GOOD}") == OPTIMAL


def test_inside_tags_no_move_after_the_brackets_is_lost():
    assert outcome_of(f"<answer>{NAMED}\n\nMove disk 2 from 2 to 0</answer>") == UNREADABLE


@pytest.mark.parametrize("answer", [NAMED, f"Answer: {GOOD}", f"Final answer:\n```\n{LINES}```"])
def test_text_outside_the_mark_makes_no_tokens(answer):
    prose = "".join(f"So we think {'on ' * (k % 7)}about A.\n" for k in range(50))
    check(f"{prose}{answer}\n{prose}", 2)  # the search for runs keeps what it has tried
    with patch.object(tokens, "Token", wraps=tokens.Token) as made:
        assert check(f"{prose}{answer}\n{prose}", 2).status == "optimal"
    assert 0 < made.call_count < 60


@pytest.mark.parametrize("frame", ["<answer>{}</answer>", "Answer:\n```\n{}\n```", "Answer:\n{}"])
@pytest.mark.parametrize(
    "answer",
    [
        "A -> B\nPut one at C\nB -> C",
        f"{WRONG}Hm.\n{LINES}",
        f"{IN_WORDS}\nDisk 2 hops from C to A",
    ],
    **no_ids,
)
def test_a_marked_list_is_not_told_to_go_into_tags(frame, answer):
    verdict = checked(frame.format(answer), 2)
    assert (verdict.status, "tags" in verdict.message) == ("unreadable", False)


def test_only_advice_that_can_be_followed():
    assert "tags" in checked("A -> B\nPut one at C\nB -> C", 2).message
    assert "tags" not in checked(f"{NAMED}\n{NAMED}", 2, strict=True).message
    assert "give format" in checked("0 1 1\n0 2 2\n1 2 1", 2, pegs=(0, 1, 2)).message
    on_one_line = checked("[[0,1,1],[0,2,2],[1,2,1]]", 2, pegs=(0, 1, 2))
    assert "write each move on a line" in on_one_line.message


def test_a_note_names_the_mark():
    assert 'after "Final answer" on line 3.' in checked(f"{WRONG}Final answer: {GOOD}", 2).notes[0]


def test_strict_takes_a_marked_list_that_stands_alone():
    assert outcome_of(f"That is easy.\nAnswer: {PAIRS}", strict=True, **BY_NAME) == OPTIMAL
    assert outcome_of("So.\nAnswer: [('a', 3)]", 1, pegs=(1, 2, 3), disks="a", strict=True)[1] == 1


def test_a_mark_parts_attempts_and_makes_none_of_prose(side):
    found = side.attempts(f"{WRONG}Answer:\n{LINES}", 2)
    assert [(len(each.moves), each.is_final) for each in found] == [(2, False), (3, True)]
    prose = "Note that disk 2 has to go from 0 to 2 at some point."
    assert len(side.attempts(f"{prose}\n\n{NAMED}\n\n{prose}", 2)) == 1


def test_a_single_move_may_be_marked_twice():
    assert outcome_of("Answer: A -> B\nNo.\nAnswer: A -> C", 1) == ("optimal", 1)
    assert outcome_of(f"{LINES}The final answer is: A -> C") == ("unsolved", 1)


def test_the_words_of_a_mark_in_a_remark_do_not_end_the_list():
    text = f"{WRONG}Answer:\nA -> B (not the final answer yet)\nA -> C\nB -> C"
    assert outcome_of(text) == OPTIMAL
