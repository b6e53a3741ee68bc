"""What a source is: its files, its name, its fingerprint and its text."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from twixonomy.loader.files import fingerprint, open_bytes
from twixonomy.store import InputError

Source = str | os.PathLike[str] | pd.DataFrame

_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")


def files_of(source: str | os.PathLike[str]) -> list[Path]:
    """The file itself, or those under a folder, leaving out notes and what programs drop there."""
    path = Path(source).expanduser()
    if not path.is_dir():
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a pipe or device. Save its content to a file first.")
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(map(_is_litter, file.relative_to(path).parts))
    ]
    if not files:
        raise InputError(f"{path}: this folder has no data files.")
    return files


def _is_litter(name: str) -> bool:
    return name.lower().startswith(
        (".", "~$", "_success", "_metadata", "_common_metadata", "__macosx", "readme.", "thumbs.db")
    ) or name.lower() in ("readme", "desktop.ini")


def plain_name(path: Path) -> str:
    """The file's name in lower case, without the suffix of its compression."""
    return (path.stem if path.suffix.lower() in _COMPRESSIONS else path.name).lower()


def source_name(source: Source) -> str:
    return "DataFrame" if isinstance(source, pd.DataFrame) else Path(source).absolute().name


def source_fingerprint(source: Source, *options: str) -> str:
    """A SHA-256 of the source's content and of the options that change how it is read."""
    if not isinstance(source, pd.DataFrame):
        return fingerprint(*files_of(source), *options)
    frame = with_index(source)
    as_text = {name: str for name, kind in frame.dtypes.items() if kind == "object"}
    hashes = pd.util.hash_pandas_object(frame.astype(as_text), index=False)
    return fingerprint(repr(list(frame.columns)), hashes.to_numpy().tobytes(), *options)


def with_index(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with its named index levels as columns."""
    levels = [name for name in frame.index.names if name is not None and name not in frame]
    return frame.reset_index(levels) if levels else frame


def seekable(path: Path) -> Path | io.BytesIO:
    """What to give a library that jumps about in a file: a compressed one is unpacked."""
    if plain_name(path) == path.name.lower():
        path.stat()  # so that a missing file is reported as for any other format
        return path
    with open_bytes(path) as stream:
        return io.BytesIO(stream.read())


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[io.TextIOWrapper]:
    """The file as text with \\n line ends. Undecodable bytes are kept for `utf8` to report."""
    with open_bytes(path) as stream:
        try:
            codec = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
            text = io.TextIOWrapper(stream, codec, "surrogateescape")
        except LookupError as error:
            raise InputError(f"There is no encoding called {encoding!r}.") from error
        try:
            yield text
        except UnicodeError as error:
            raise _undecodable(str(path)) from error


def utf8(text: str, path: Path, first_line: int) -> bytes:
    """Text from `open_text` as UTF-8, or an error that names the line that was undecodable."""
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        line = first_line + text.count("\n", 0, error.start)
        raise _undecodable(f"{path}, line {line}") from error


def _undecodable(place: str) -> InputError:
    return InputError(
        f"{place}: this text is in another encoding. Save the file as UTF-8, or name its "
        "encoding with --encoding (such as cp1252 or utf-16)."
    )
