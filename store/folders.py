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


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
