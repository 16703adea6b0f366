"""Feeds one list of moves to a side's referee, and words the verdict."""
