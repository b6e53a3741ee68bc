"""Opens and fingerprints input files."""

import hashlib
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from isal.isal_zlib import error as isal_error
from xopen import xopen

from twixonomy.store import InputError

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

_DAMAGE: Any = (OSError, EOFError, lzma.LZMAError, zlib.error, isal_error, ZstdError)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read `path` into an `InputError` that names it."""
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"{path}: there is no such file.") from error
    except (IsADirectoryError, PermissionError) as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged or cut short ({error}). Download or export it again."
        ) from error


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """The file's content, decompressed if it is gzip, bzip2, xz or zstd."""
    with reading(path), xopen(path, "rb", threads=0) as stream:
        yield stream


def fingerprint(*parts: Path | str | bytes, unpacked: bool = False) -> str:
    """One SHA-256 of files' contents and of options. That of a lone file is its own checksum.

    With `unpacked`, a compressed file counts as the file that it holds.
    """
    digests = [_digest(part, unpacked) for part in parts]
    return digests[0] if len(digests) == 1 else _digest(" ".join(digests), unpacked)


def _digest(part: Path | str | bytes, unpacked: bool) -> str:
    if not isinstance(part, Path):
        return hashlib.sha256(part.encode() if isinstance(part, str) else part).hexdigest()
    stream: Any
    with reading(part), open_bytes(part) if unpacked else part.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
