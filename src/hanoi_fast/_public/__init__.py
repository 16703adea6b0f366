"""The public functions as both sides offer them: each has its signature and its docstring here.

Editors and type checkers read these modules. At run time, each side has its own function.
"""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F")


def implements(described: F) -> Callable[[F], F]:
    """Gives a side's function its docstring. A type checker sees that the signatures agree."""

    def decorate(function: F) -> F:
        function.__doc__ = described.__doc__
        return function

    return decorate
