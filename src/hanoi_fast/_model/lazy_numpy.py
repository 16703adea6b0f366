"""NumPy takes longer to import than all of this package. Here it loads only when one of its names
is asked for, by our code or by `typing.get_type_hints`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["np", "npt"]

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
else:

    class _LazyModule:
        def __init__(self, name: str) -> None:
            self._name = name

        def __getattr__(self, attribute: str) -> object:
            if attribute.startswith("_"):  # as doctest and copy ask of any object
                raise AttributeError(attribute)
            value = getattr(import_module(self._name), attribute)
            setattr(self, attribute, value)  # so that the next use costs no more than a module's
            return value

    np, npt = _LazyModule("numpy"), _LazyModule("numpy.typing")
