"""Modules that load only when one of their names is asked for, by our code or by
`typing.get_type_hints`. NumPy alone takes longer to import than all of this package.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["LazyModule", "np", "npt"]


class LazyModule:
    _name: str

    def __init__(self, name: str) -> None:
        vars(self)["_name"] = name

    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("_"):  # as doctest and copy ask of any object
            raise AttributeError(attribute)
        value = getattr(import_module(self._name), attribute)
        vars(self)[attribute] = value  # so that the next use costs no more than a module's
        return value

    def __setattr__(self, attribute: str, value: object) -> None:
        raise AttributeError(f"this only stands for {self._name}; set {attribute} on that module")


if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt
else:
    np, npt = LazyModule("numpy"), LazyModule("numpy.typing")
