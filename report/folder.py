"""Puts a report's files in a folder that may hold other things."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from twixonomy.store import InputError

PAGE, DATA = "report.html", "report.json"
_MANIFEST = ".twixonomy-report"  # the files that the last report wrote, one to a line
_FOLDERS = ("figures", "tables")


def check_folder(out: Path, names: tuple[str, ...] = (PAGE, DATA)) -> None:
    """Refuse a folder in which a report would overwrite something that is not a report's."""
    for folder in (*out.parents, out, *(out / name for name in _FOLDERS)):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, where the report needs a folder. Change --out.")
    ours = _last_written(out)
    for name in names:
        if (out / name).exists() and name not in ours:
            raise InputError(
                f"{out / name} is not from an earlier report, so it is left alone. "
                "Move it, or name another folder with --out."
            )


@contextmanager
def publishing(out: Path) -> Iterator[Path]:
    """An empty folder. If the body ends well, its files replace the last report's in `out`."""
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"{_MANIFEST}-", dir=out) as temporary:
        draft = Path(temporary)
        yield draft
        new = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
        check_folder(out, tuple(sorted(new)))
        old = _last_written(out)
        _record(out, old | new)  # so that the next report can clear up if this one is cut short
        for name in sorted(new):
            (out / name).parent.mkdir(exist_ok=True)
            (draft / name).replace(out / name)
        for name in old - new:
            (out / name).unlink()
        _record(out, new)


def _last_written(out: Path) -> set[str]:
    """Only files that are there and where a report puts them, whatever the manifest says."""
    if not (out / _MANIFEST).is_file():
        return set()
    paths = [out / PAGE, out / DATA, *(p for name in _FOLDERS for p in (out / name).glob("*"))]
    present = {path.relative_to(out).as_posix() for path in paths if path.is_file()}
    return present.intersection((out / _MANIFEST).read_text(encoding="utf-8").splitlines())


def _record(out: Path, names: set[str]) -> None:
    (out / _MANIFEST).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
