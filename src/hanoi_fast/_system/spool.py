"""A list that only grows, and waits in a temporary file once it is large."""

import io
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

T = TypeVar("T")

MEMORY_BYTES = 2 << 20


def scratch_file() -> IO[bytes]:
    """A temporary file, or memory where no folder can take one, as in a read-only container."""
    import tempfile

    try:
        return tempfile.TemporaryFile()
    except OSError:
        return io.BytesIO()


class Spool(Generic[T]):
    __slots__ = ("__weakref__", "_bytes", "_end", "_file", "_items")

    def __init__(self) -> None:
        self._items: list[T] = []
        self._file: IO[bytes] | None = None
        self._bytes = self._end = 0

    def append(self, item: T, size: int) -> None:
        self._items.append(item)
        self._bytes += size
        if self._bytes > MEMORY_BYTES:
            self._spill()

    def __iter__(self) -> Iterator[T]:
        return self._read_back(self._file) if self._file else iter(self._items)

    def _spill(self) -> None:
        import pickle
        import weakref

        if not self._file:
            self._file = scratch_file()
            weakref.finalize(self, self._file.close)
        self._file.seek(self._end)
        pickle.dump(self._items, self._file, pickle.HIGHEST_PROTOCOL)
        self._items, self._bytes, self._end = [], 0, self._file.tell()

    def _read_back(self, file: IO[bytes]) -> Iterator[T]:
        import pickle

        at = 0
        while at < self._end:
            file.seek(at)  # several iterators may take turns
            items, at = pickle.load(file), file.tell()
            yield from items
        yield from self._items
