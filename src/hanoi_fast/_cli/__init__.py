"""The hanoi-fast command."""

import sys

from .._system.text import Damage
from . import commands
from .parser import parse
from .streams import reader_may_leave, tell


def main(argv: list[str] | None = None) -> int:
    """Exit status: 0 done, 1 not solved, 2 bad usage, input or output, 130 Ctrl-C."""
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        with reader_may_leave():
            return commands.RUN[args.command](args) or 0
        return 0
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        where = "" if error.filename is None else f"{error.filename}: "
        tell(f"hanoi-fast: error: {where}{error.strerror or error}")
    except (Damage, ValueError, TypeError, IndexError, MemoryError, ImportError) as error:
        tell(f"hanoi-fast: error: {str(error) or 'out of memory'}")
    return 2
