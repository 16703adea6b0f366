"""Bytes that wait for later, in a temporary file once they are many."""

import io
from typing import IO

MEMORY_BYTES = 4 << 20


def scratch_file() -> IO[bytes]:
    """A temporary file, or memory where no folder can take one, as in a read-only container."""
    import tempfile

    try:
        return tempfile.TemporaryFile()
    except OSError:
        return io.BytesIO()


class Spool:
    def __init__(self) -> None:
        self._file: IO[bytes] = io.BytesIO()
        self.size = 0

    def append(self, data: memoryview) -> None:
        if self.size <= MEMORY_BYTES < self.size + data.nbytes:
            so_far, self._file = self.read(0, self.size), scratch_file()
            self._file.write(so_far)
        self._file.seek(self.size)
        self.size += self._file.write(data)

    def read(self, at: int, size: int) -> bytes:
        self._file.seek(at)
        return self._file.read(size)

    def close(self) -> None:
        self._file.close()
