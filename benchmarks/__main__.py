"""Print the tables of docs/performance.md: python -m benchmarks [--goals] [GROUP ...]

It needs Linux, about 8 GB of memory and 8 GB in the temporary folder.
"""

import argparse
from itertools import chain

from . import checking, data_sets, generating, memory, searching, sharing, short_calls, writing
from .harness import machine

GROUPS = {
    "fill": generating.fill,
    "sizes": generating.sizes,
    "slices": short_calls.slices,
    "small": short_calls.small,
    "share": sharing.sharing,
    "objects": generating.objects,
    "others": generating.others,
    "puzzles": generating.puzzles,
    "states": generating.states,
    "data": data_sets.data_sets,
    "search": searching.search,
    "write": writing.write,
    "check": checking.check,
    "read": checking.reading,
    "memory": memory.memory,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
parser.add_argument("--goals", action="store_true", help="add each row's goal, and if it is met")
args = parser.parse_args()
chosen = args.groups or list(GROUPS)
if unknown := set(chosen) - set(GROUPS):
    parser.error(f"unknown group: {', '.join(unknown)}")

HEAD = "job", "hanoi-fast", "compared with", "its figure", "result", "goal"
print(machine())
for name in chosen:
    print(f"\n### {GROUPS[name].__doc__}\n")
    for row in chain([HEAD, ("---",) * len(HEAD)], GROUPS[name]()):
        print("| " + " | ".join(row if args.goals else row[:-1]) + " |", flush=True)
