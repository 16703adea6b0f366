"""Compare the checkout's verdicts with those of other commits, by default each release.

    python scripts/compare.py [--same] [--seed N] [--count N] [COMMIT ...]

Run it where the checkout is installed with its test extra. It lists every generated answer that a
commit judged rightly and the checkout does not, and then exits with status 1. It also lists the
texts of the tests that a commit judged and the checkout refuses. With --same, any difference in
any field of a verdict fails: use that for a change that should alter no behaviour.
"""

import argparse
import os
import pickle
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
RELEASES = "a002a60", "e6698c1"  # 0.1 and 0.2

Verdict = dict[str, Any]

# Runs on any commit, so it uses only what the first release had.
JUDGE = """
import pickle, sys
from hanoi_fast import check

def judge(text, n, keywords):
    try:
        return vars(check(text, n, **keywords))
    except Exception as error:
        return {"status": "raised", "valid_moves": 0, "message": repr(error)}

pickle.dump([judge(*call) for call in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)
"""


class Text(NamedTuple):
    text: str
    n: int
    keywords: dict[str, Any]
    deserved: tuple[str, int] | None = None  # the status and the valid moves, where known


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("commits", nargs="*", metavar="COMMIT", default=RELEASES)
    parser.add_argument("--same", action="store_true", help="fail on any difference")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="default: new")
    parser.add_argument("--count", type=int, default=20_000, help="of generated answers")
    args = parser.parse_args()

    texts = [*texts_of_the_tests(), *generated(args.seed, args.count)]
    print(f"{len(texts):,} texts, with --seed {args.seed}")
    ours = verdicts(texts, None)
    failures = 0
    for commit in args.commits:
        theirs = verdicts(texts, installed(commit))
        failures += report(commit, texts, ours, theirs, args.same)
    return 1 if failures else 0


def report(
    commit: str, texts: list[Text], ours: list[Verdict], theirs: list[Verdict], same: bool
) -> int:
    """Print the differences that matter, and return how many of them are failures."""
    failures = gained = refused = 0
    for text, new, old in zip(texts, ours, theirs, strict=True):
        was_right, is_right = outcome(old) == text.deserved, outcome(new) == text.deserved
        was_judged = old["status"] not in ("unreadable", "raised")
        if same and new != old:
            finding = "changed"
            failures += 1
        elif was_right and not is_right:
            finding = "lost"
            failures += 1
        elif not text.deserved and was_judged and new["status"] == "unreadable":
            finding = "now refused"
            refused += 1
        else:
            if is_right and not was_right:
                gained += 1
            continue
        print(f"\n{finding}: check({text.text!r}, {text.n}, **{text.keywords})")
        print(f"  {commit}: {old['message']}\n  checkout: {new['message']}")
    print(f"\n{commit}: {failures} lost or changed, {gained} gained, {refused} now refused")
    return failures


def outcome(verdict: Verdict) -> tuple[str, int]:
    return verdict["status"], verdict["valid_moves"]


def generated(seed: int, count: int) -> list[Text]:
    sys.path.insert(0, str(ROOT / "tests"))
    import layouts

    rng, texts = random.Random(seed), []
    for _ in range(count):
        answer = layouts.answer(rng)
        keywords = {"pegs": answer.pegs}
        texts.append(Text(answer.text, answer.n, keywords, (answer.status, answer.valid_moves)))
    return texts


def texts_of_the_tests() -> list[Text]:
    """The tests record every text that they give to both sides."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "texts.pickle")
        command = [sys.executable, "-m", "pytest", "-q", "-k", "reading or checking"]
        environment = {**os.environ, "HANOI_RECORD_TEXTS": str(record)}
        subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL, check=True)
        return [Text(*call) for call in pickle.loads(record.read_bytes())]


def installed(commit: str) -> Path:
    """A folder with that commit's package. pip gets an archive, as it cannot clone every clone."""
    name = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True).strip()
    packages = ROOT / "build" / "commits" / name
    if not packages.exists():
        with tempfile.TemporaryDirectory() as folder:
            archive = Path(folder, "sources.tar.gz")
            options = ["--prefix", "sources/", "-o", archive]
            subprocess.run(["git", "archive", *options, name], cwd=ROOT, check=True)
            pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps"]
            subprocess.run([*pip, "--target", packages, archive], check=True)
    return packages


def verdicts(texts: list[Text], packages: Path | None) -> list[Verdict]:
    """From the package in that folder, or else from the installed one."""
    environment = {**os.environ, "PYTHONPATH": str(packages)} if packages else None
    calls = pickle.dumps([(text.text, text.n, text.keywords) for text in texts])
    command = [sys.executable, "-c", JUDGE]
    return pickle.loads(subprocess.check_output(command, input=calls, env=environment))


if __name__ == "__main__":
    sys.exit(main())
