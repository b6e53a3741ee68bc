"""Where twixonomy keeps its files."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The managed databases: `TWIXONOMY_HOME`, or the user's data folder."""
    return _folder("TWIXONOMY_HOME", platformdirs.user_data_path("twixonomy"))


def cache() -> Path:
    """Downloads, shared by all homes: `TWIXONOMY_CACHE`, or the user's cache folder."""
    return _folder("TWIXONOMY_CACHE", platformdirs.user_cache_path("twixonomy"))


def write_private(path: Path, text: str) -> None:
    """Write a file whole or not at all, for its owner's eyes only."""
    draft = path.with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
