"""Chunks of bytes to a path or a file object. A regular file appears whole or not at all."""

import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeAlias

from .._engine import Chunk
from .._model.wording import show, show_bytes
from .permissions import copy_permissions
from .waiting import intercepting, may_pause, pauses, require_no_hidden_pauses, wait_for, when_ready

# These write what they are handed, without compressing it.
_PLAIN_FILES = (io.FileIO, io.BufferedWriter, io.BufferedRandom)
_FITS_A_BUFFER = io.DEFAULT_BUFFER_SIZE
_RESERVE_BYTES = 64 << 20  # at a time, so that Ctrl-C is seen
_OWN_FILES = "/proc/self/fd"


class Writer(Protocol):
    def write(self, data: Any, /) -> object: ...


File: TypeAlias = str | bytes | os.PathLike[Any] | Writer


def save(
    file: Any, chunks: Iterable[Chunk], needs: Callable[[int], int], binary: str | None = None
) -> None:
    """Write `chunks` to `file`. `needs(free)` is their size, or a lower bound.

    `binary` is the name of their format, if it is not text.
    """
    if isinstance(file, (str, bytes, os.PathLike)):
        path = os.fsdecode(file)
        try:
            _save_to_path(path, chunks, needs)
        except OSError as error:  # name the caller's file, not the temporary one
            raise OSError(error.errno, error.strerror or str(error), path) from None
        return
    if not callable(getattr(file, "write", None)):
        raise TypeError(f"file must be a path or a file object, got {show(file)}")
    require_no_hidden_pauses(file)
    text = _takes_text(file)
    if text and binary:
        raise TypeError(
            f"file must be binary for format {binary!r}, got a text file; open it with 'wb'"
        )
    _require_space_behind(file, needs)
    if isinstance(file, io.TextIOWrapper) and may_pause(file):
        _write_all(file.buffer, _encoded_by(file, chunks))
    elif text:
        for piece in _pieces(chunks):
            file.write(piece.decode())
    else:
        _write_all(file, chunks)
    _flush(file)


def is_gzip(file: object) -> bool:
    return _name_of(file).endswith(".gz")


def suffix_of(file: object) -> str:
    """A path's suffix, in lower case and before any .gz."""
    name = _name_of(file).removesuffix(".gz")
    if not name:  # a file object; splitext would add 2% to a small write
        return ""
    return os.path.splitext(name)[1]


def _name_of(file: object) -> str:
    return os.fsdecode(file).lower() if isinstance(file, (str, bytes, os.PathLike)) else ""


def gzipped(chunks: Iterable[Chunk]) -> Iterator[bytes]:
    import zlib

    compressor = zlib.compressobj(6, wbits=31)
    yield from map(compressor.compress, _pieces(chunks))
    yield compressor.flush()


def size_of(chunk: Chunk) -> int:
    return sum(map(len, chunk)) if isinstance(chunk, list) else len(chunk)


def _save_to_path(path: str, chunks: Iterable[Chunk], needs: Callable[[int], int]) -> None:
    try:
        older = os.stat(path)
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        older = None
    if older and (not stat.S_ISREG(older.st_mode) or _is_descriptor(path)):
        with open(path, "ab" if stat.S_ISREG(older.st_mode) else "wb", buffering=0) as stream:
            _require_space_behind(stream, needs)
            _write_all(stream, chunks)
        return
    if older and not os.access(path, os.W_OK):  # a rename would not ask
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    final = os.path.realpath(path)
    if older and sys.platform == "win32":
        os.replace(final, final)  # fails now, not after the write, if a program has it open
    folder = os.path.dirname(final)
    size = _require_space(_free_bytes(folder), needs)
    temporary = os.path.join(folder, f".hanoi-fast-{os.urandom(8).hex()}.tmp")
    mode = 0o600 if older else 0o666  # private until it has the older file's permissions
    try:
        with _new_file(temporary, mode, size) as stream:
            _write_all(stream, chunks)
            if older:  # or a power cut could lose both files
                _sync(stream.fileno())
        if older:
            copy_permissions(final, temporary)
        if _renamed(temporary, final):
            return
    except BaseException:
        with suppress(OSError):
            os.remove(temporary)
        raise
    _copy_into(final, temporary)


@contextmanager
def _new_file(path: str, mode: int, size: int) -> Iterator[io.FileIO]:
    """Open a new file.

    Where the system allows, it gets its name only at the end of the block. A killed process then
    leaves nothing.
    """
    descriptor = _nameless_file(os.path.dirname(path), mode)
    if descriptor is None:
        with open(path, "xb", 0, opener=lambda p, flags: os.open(p, flags, mode)) as stream:
            yield stream
        return
    with open(descriptor, "wb", 0) as stream:
        _reserve(descriptor, size)  # only here, as a leftover would hide the room that it takes
        yield stream
        # Older Pythons follow the source only if they are also given some descriptor.
        os.link(f"{_OWN_FILES}/{descriptor}", path, src_dir_fd=descriptor, follow_symlinks=True)


def _nameless_file(folder: str, mode: int) -> int | None:
    """The descriptor of a new file without a name. That needs Linux, and /proc to name it later."""
    if sys.platform == "linux" and hasattr(os, "O_TMPFILE") and os.path.isdir(_OWN_FILES):
        with suppress(OSError):  # not every file system has such files
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None


def _renamed(temporary: str, final: str) -> bool:
    """Rename, and tell if it worked. A file that is mounted by itself, as in Docker, refuses."""
    try:
        os.replace(temporary, final)
    except OSError as error:
        if error.errno not in (errno.EBUSY, errno.EXDEV):
            raise
        growth = os.path.getsize(temporary) - os.path.getsize(final)
        _require_space(_free_bytes(final), lambda free: growth)
        return False
    return True


def _copy_into(final: str, temporary: str) -> None:
    """Copy the temporary file over the final one. It is deleted only once the copy is safe."""
    import shutil

    with open(temporary, "rb") as source, open(final, "r+b") as target:
        shutil.copyfileobj(source, target, 1 << 20)
        target.truncate()
        target.flush()
        _sync(target.fileno())
    os.remove(temporary)


def _is_descriptor(path: str) -> bool:
    """Whether `path` stands for a file that is already open, as /dev/stdout does."""
    while True:
        folder = os.path.realpath(os.path.dirname(path))
        if folder.startswith(("/proc/", "/dev/")) and folder.endswith("/fd"):
            return True
        if not os.path.islink(path):
            return False
        path = os.path.join(folder, os.readlink(path))


def _takes_text(file: Any) -> bool:
    """Whether a file takes str. Wrappers, as of codecs and tempfile, have to be tried."""
    if isinstance(file, io.TextIOBase) or getattr(file, "encoding", None):
        return True
    try:
        file.write(b"")
    except TypeError:
        return True
    return False


def _encoded_by(file: io.TextIOWrapper, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    for piece in _pieces(chunks):
        encoded: list[bytes] = []
        with intercepting(file, write=encoded.append, flush=lambda: None):
            file.write(piece.decode())
            file.flush()
        yield encoded


def _write_all(file: Any, chunks: Iterable[Chunk]) -> None:
    gathers = type(file) is io.FileIO and sys.platform != "win32"
    if isinstance(file, io.BufferedIOBase) and len(pauses()) > 1 and may_pause(file):
        chunks = _through_the_buffer(file, chunks)
    for chunk in chunks:
        pieces: list[Any] = [piece for piece in _pieces([chunk]) if piece]
        while pieces:
            try:
                written = os.writev(file.fileno(), pieces) if gathers else file.write(pieces[0])
                if written == 0:
                    raise OSError(errno.EIO, "the file takes no more bytes")
            except pauses() as error:
                written = getattr(error, "characters_written", 0)
                wait_for(file, to_write=True)
            if written is None and isinstance(file, io.RawIOBase):
                wait_for(file, to_write=True)
                continue
            written = len(pieces[0]) if written is None else written
            while pieces and written >= len(pieces[0]):
                written -= len(pieces.pop(0))
            if written:
                pieces[0] = pieces[0][written:]


def _through_the_buffer(file: Any, chunks: Iterable[Chunk]) -> Iterator[bytes]:
    """Yield pieces that fit the file's buffer, and flush it before each.

    When TLS pauses, `write` does not tell how much it took. This way, only `flush` meets a pause.
    """
    for piece in _pieces(chunks):
        for at in range(0, len(piece), _FITS_A_BUFFER):
            _flush(file)
            yield piece[at : at + _FITS_A_BUFFER]


def _pieces(chunks: Iterable[Chunk]) -> Iterator[bytes]:
    for chunk in chunks:
        yield from chunk if isinstance(chunk, list) else [chunk]


def _flush(file: Any) -> None:
    if hasattr(file, "flush"):
        when_ready(file, file.flush, to_write=True)


def _sync(descriptor: int) -> None:
    """Make sure that the bytes are on the disk. On macOS, fsync leaves them in its cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _require_space_behind(file: Any, needs: Callable[[int], int]) -> None:
    file = file.buffer if type(file) is io.TextIOWrapper else file
    if sys.platform != "win32" and type(file) in _PLAIN_FILES:
        try:
            status = os.fstat(file.fileno())
        except OSError:  # a buffer over something that is no file
            return
        if stat.S_ISREG(status.st_mode):
            _require_space(_free_bytes(file.fileno()), needs)


def _free_bytes(place: Any) -> int | None:
    import shutil

    disk = shutil.disk_usage(place)
    return disk.free if disk.total else None  # some do not tell


def _require_space(free: int | None, needs: Callable[[int], int]) -> int:
    """Refuse a file that will not fit. Returns its size, or 0 if the free space is unknown."""
    size = 0 if free is None else needs(free)
    if free is not None and size > free:
        raise OSError(
            errno.ENOSPC,
            f"the file needs at least {show_bytes(size)}, and its disk has {show_bytes(free)} free",
        )
    return size


def _reserve(descriptor: int, size: int) -> None:
    """Allocate a large file ahead, which saves a tenth of the time that Linux takes to write it."""
    if sys.maxsize > 2**32 and size >= _RESERVE_BYTES:
        with suppress(ImportError, OSError, AttributeError):
            import ctypes  # os.posix_fallocate would write it all where a disk cannot allocate

            allocate, keep_size = ctypes.CDLL(None).fallocate, 1
            for at in range(0, size, _RESERVE_BYTES):
                span = ctypes.c_int64(at), ctypes.c_int64(min(_RESERVE_BYTES, size - at))
                if allocate(descriptor, keep_size, *span):
                    return
