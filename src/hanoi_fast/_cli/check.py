"""The check command."""

import json
from argparse import Namespace
from dataclasses import replace
from typing import Any

import hanoi_fast

from .._checking.verdict import Verdict
from . import streams, terminal
from .parser import check_keywords


def check_files(args: Namespace) -> int:
    """Check each file. The worst verdict sets the exit status, even if the pipe has closed."""
    keywords = check_keywords(args)
    blank = hanoi_fast.check("", args.n, **keywords)  # bad arguments fail before a file is read
    status = 0
    for name in args.files or ["-"]:
        try:
            with streams.data_in(name) as file:
                verdict = hanoi_fast.check(file, args.n, **keywords)
        except (OSError, ImportError) as error:  # Parquet needs an extra
            if len(args.files) < 2:
                raise
            cause = getattr(error, "strerror", None) or error
            verdict = replace(blank, status="unreadable", message=f"{cause}.")
        if not verdict:
            status = max(status, 2 if verdict.status == "unreadable" else 1)
        with streams.reader_may_leave():
            if args.json:
                fields: dict[str, Any] = {"file": name} if len(args.files) > 1 else {}
                streams.put([json.dumps(fields | vars(verdict)) + "\n"])
            elif len(args.files) > 1:
                streams.put(
                    [streams.printable(f"{name}: {verdict.status}: {verdict.message}") + "\n"]
                )
            else:
                _report(verdict)
        if len(args.files) < 2 and not args.json:
            for note in verdict.notes:
                streams.tell(f"note: {note}")
    return status


def _report(verdict: Verdict) -> None:
    report = f"{verdict.status}: {verdict.message}"
    if verdict.status == "unreadable":
        streams.tell(report)
        return
    if verdict.status == "illegal":
        report += f"\n\nBefore that move:\n\n{terminal.board(verdict.state, verdict.pegs or ())}"
    streams.put([report + "\n"])
