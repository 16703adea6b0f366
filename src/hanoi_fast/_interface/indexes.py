"""Arrays of indexes, taken as NumPy takes them, but of any size."""

from typing import TYPE_CHECKING, Any

from .._model.arguments import as_index
from .._model.wording import counted, show

if TYPE_CHECKING:
    from numpy.typing import NDArray

WORD = 2**64


def checked_indexes(indexes: Any, size: int, noun: str) -> tuple["NDArray[Any]", tuple[int, ...]]:
    """Flat indexes from 0, and their shape. They are uint64, or objects if one is too large."""
    import numpy as np

    array = np.asarray(indexes)
    if array.dtype.kind == "b":
        if array.shape != (size,):
            raise IndexError(f"a mask must have shape ({show(size)},), got {array.shape}")
        array = np.flatnonzero(array)
    elif array.dtype.kind not in "iu":
        if hasattr(indexes, "dtype") and array.dtype.kind != "O":
            raise TypeError(f"indexes must be integers, got {array.dtype}")
        objects = np.asarray(indexes, object)  # NumPy makes floats of [-1, 2**63]
        numbers = [as_index(index, "each of indexes") for index in objects.flat]
        array = np.array(numbers, object).reshape(objects.shape)
    flat = array.reshape(-1)
    low, high = (int(flat.min()), int(flat.max())) if flat.size else (0, -1)
    if low < -size or high >= size:
        index = show(low if low < -size else high)
        raise IndexError(f"index {index} is out of range for {counted(size, noun)}")
    if flat.dtype.kind == "O" or (low < 0 and size > WORD):
        flat = flat.astype(object) % max(size, 1)
        return flat if max(flat, default=0) >= WORD else flat.astype(np.uint64), array.shape
    words = np.require(flat, "u8" if flat.dtype.kind == "u" else "i8", ["C", "A"]).view(np.uint64)
    if low < 0:  # words wrap round, so the sum counts from the end
        words = np.where(flat < 0, words + np.uint64(size % WORD), words)
    return words, array.shape
