"""Reads the Cypher files. Statements are never built from run-time strings."""

from functools import cache
from pathlib import Path


@cache
def statement(beside: str, name: str) -> str:
    """The text of `NAME.cypher`, in the folder of the module whose `__file__` is `beside`."""
    return Path(beside).with_name(f"{name}.cypher").read_text(encoding="utf-8")
