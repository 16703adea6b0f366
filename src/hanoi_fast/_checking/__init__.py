"""Checking, for both sides. Data flows one way:

    input → candidate → judge → verdict

Each module of `inputs` turns one form of moves into a `Candidate`. The `judge` replays it on a
side's referee. If the moves came from text, `readings` may then refuse the reading. All of them
are given one `Context`: the puzzle, and what the side brings to it.
"""
