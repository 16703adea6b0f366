"""The command line."""

import argparse
from typing import Any, NoReturn

from .. import __version__
from .._model.pegs import Label
from .._model.rules import RULES
from .._model.wording import show
from .._solution.formats import FIELDS, FORMATS

_EXAMPLES = {
    "solve": [
        "solve 3",
        "solve 30 -o moves.npy",
        "solve 5 --pegs 1,2,3 --format '{step}: {source} -> {target}'",
        "solve 64 --skip 9223372036854775807 --limit 1",
    ],
    "count": ["count 64 --time", "count 3 --start '[[3], [], [2, 1]]'"],
    "trace": ["trace 3 --pegs starting,temporary,destination", "trace 3 --stack"],
    "show": ["show 5 --at 12", "show 4 --play --speed 2", "show 6 --pegs 4 -o hanoi.svg"],
    "play": ["play 3", "play 5 --pegs 4"],
    "check": [
        "check 3 answer.txt --pegs A,B,C",
        "check 5 class/*.txt",
        "solve 8 | hanoi-fast check 8 --json",
    ],
    "score": [
        "score answers.jsonl > verdicts.jsonl",
        "score runs.jsonl --answer-field response --keep model,n --by model,n",
        "score runs.jsonl --n-field size --pegs 1,2,3 --format '{disk} -> {target}'",
    ],
}
_STATUSES = """exit status:
  0 done (for check and play: solved), 1 not solved,
  2 bad usage, unreadable input or failed output, 130 interrupted"""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **keywords: Any) -> None:
        # With abbreviations, every new option could break a script.
        keywords.update(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter)
        super().__init__(**keywords)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see '{self.prog} --help')")


def parse(argv: list[str]) -> argparse.Namespace:
    top = _Parser(
        prog="hanoi-fast",
        description="The Tower of Hanoi: print, count, draw, play and check moves.",
        epilog=_epilog([examples[0] for examples in _EXAMPLES.values()]),
    )
    top.add_argument("--version", action="version", version=f"hanoi-fast {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> _Parser:
        epilog = _epilog(_EXAMPLES[name])
        parser = commands.add_parser(name, help=summary, description=summary, epilog=epilog)
        parser.set_defaults(command=name)
        if name != "score":
            parser.add_argument("n", metavar="N", type=_whole, help="the number of disks")
        return parser

    solve = _with_puzzle(command("solve", "print the moves, or write them to a file"))
    solve.add_argument(
        "--format",
        metavar="F",
        help=f"{', '.join(FORMATS)}, or a template with {', '.join(f'{{{f}}}' for f in FIELDS)} "
        "(default: by the suffix of FILE, else text)",
    )
    solve.add_argument("--skip", metavar="K", type=_whole, default=0, help="leave out K moves")
    solve.add_argument("--limit", metavar="M", type=_whole, help="stop after M moves")
    solve.add_argument("-o", "--output", metavar="FILE", help="write FILE, whole or not at all")

    count = _with_puzzle(command("count", "print the number of moves"))
    count.add_argument("--time", action="store_true", help="add how long at one move a second")

    trace = command("trace", "print the recursion's call tree, with each move in its place")
    trace.add_argument("--pegs", metavar="A,B,C", default="ABC", help="source, spare and target")
    trace.add_argument("--format", metavar="F", default="text", help="of the moves, as for solve")
    trace.add_argument(
        "--stack", action="store_true", help="show the algorithm without recursion, on a stack"
    )

    picture = _with_puzzle(command("show", "draw a state, or animate the moves"))
    picture.add_argument("--at", metavar="K", type=_whole, default=0, help="begin after K moves")
    picture.add_argument("--limit", metavar="M", type=_whole, help="animate at most M moves")
    picture.add_argument(
        "--speed", metavar="X", type=float, default=1, help="animate X times as fast"
    )
    animation = picture.add_mutually_exclusive_group()
    animation.add_argument("--play", action="store_true", help="animate in the terminal")
    animation.add_argument("-o", "--output", metavar="FILE.svg", help="write an animated SVG")

    _with_puzzle(command("play", "play the game: type moves such as A C, or hint, undo or quit"))

    check = _with_puzzle(command("check", "judge a list of moves"), "found from the first move")
    check.add_argument("files", metavar="FILE", nargs="*", help="default: standard input")
    check.add_argument("--json", action="store_true", help="print the whole verdict as JSON")

    score = command("score", "judge many answers: one verdict for each row of JSON Lines")
    _with_puzzle(score, "found from the first move", "the puzzle, for rows that do not give it")
    score.add_argument(
        "file",
        metavar="FILE.jsonl",
        help="rows with n, answer and optionally pegs, start, goal, rule, disks, format, id; "
        "- is standard input",
    )
    score.add_argument("--n", metavar="N", type=_whole, help="the disks of a row that has no n")
    score.add_argument("--n-field", metavar="NAME", default="n", help="default: n")
    score.add_argument("--answer-field", metavar="NAME", default="answer", help="default: answer")
    score.add_argument("--keep", metavar="A,B", type=_fields, default=[], help="copy these fields")
    score.add_argument(
        "--by", metavar="A,B", type=_fields, default=[], help="count statuses by these fields"
    )
    for parser in check, score:
        parser.add_argument("--disks", metavar="0,1,2", help="the disks' names, smallest first")
        parser.add_argument("--format", metavar="F", help="read exactly this format or template")
        parser.add_argument(
            "--strict", action="store_true", help="take one whole list, and nothing else"
        )

    if argv and argv[0] in commands.choices:  # so that FILE may also follow the options
        return commands.choices[argv[0]].parse_intermixed_args(argv[1:])
    return top.parse_args(argv)


def puzzle_keywords(args: argparse.Namespace) -> dict[str, Any]:
    """The puzzle's options as keywords for `solve` and `check`."""
    keywords: dict[str, Any] = {"rule": _rule(args.rule)}
    if args.pegs is not None:
        keywords["pegs"] = pegs_of(args.pegs)
    for name in "start", "goal":
        if (text := getattr(args, name)) is not None:
            is_state = text.lstrip().startswith("[") and text not in (args.pegs or "").split(",")
            keywords[name] = _state(text, name) if is_state else _label(text)
    return keywords


def check_keywords(args: argparse.Namespace) -> dict[str, Any]:
    """The options of the commands that judge, as keywords for `check`."""
    keywords = {**puzzle_keywords(args), "strict": args.strict, "format": args.format}
    if args.disks is not None:
        keywords["disks"] = names_of(args.disks)
    return keywords


def pegs_of(text: str) -> Any:
    labels = names_of(text)
    return labels if len(labels) > 1 else labels[0]


def names_of(text: str) -> tuple[Label, ...]:
    return tuple(map(_label, text.split(",")))


def _fields(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _with_puzzle(
    parser: _Parser, default_pegs: str = "A,B,C", title: str = "the puzzle"
) -> _Parser:
    group = parser.add_argument_group(title)
    group.add_argument(
        "--pegs", metavar="A,B,C|4", help=f"labels, or a count (default: {default_pegs})"
    )
    group.add_argument(
        "--start",
        metavar="PEG|JSON",
        help="a peg, or stacks bottom to top such as [[3],[],[2,1]] (default: the first peg)",
    )
    group.add_argument("--goal", metavar="PEG|JSON", help="likewise (default: the last peg)")
    group.add_argument(
        "--rule",
        metavar="R",
        default="classic",
        help=f"{', '.join(RULES)}, or the allowed moves such as A:B,B:C,C:A (default: classic)",
    )
    return parser


def _epilog(examples: list[str]) -> str:
    return "examples:\n" + "".join(f"  hanoi-fast {line}\n" for line in examples) + "\n" + _STATUSES


def _whole(text: str) -> int:
    if not text.isdecimal() or len(text) > 4000:
        raise argparse.ArgumentTypeError(f"must be a whole number, 0 or more, got {show(text)}")
    return int(text)


def _label(text: str) -> Label:
    text = text.strip()
    return int(text) if text.isascii() and text.isdecimal() else text


def _rule(text: str) -> Any:
    moves = [tuple(map(_label, move.split(":"))) for move in text.split(",")]
    if text in RULES:
        return text
    if any(len(move) != 2 for move in moves):
        raise ValueError(
            f"--rule must be {', '.join(RULES)}, or moves such as A:B,B:C,C:A, got {show(text)}"
        )
    return moves


def _state(text: str, name: str) -> Any:
    import json

    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError(
            f"--{name} must be a peg, or JSON such as [[3],[],[2,1]], got {show(text)}"
        ) from None
