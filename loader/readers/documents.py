"""Reads JSON and JSON Lines as a stream of documents that know their place."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from twixonomy.loader.readers.sources import open_text, plain_name, utf8
from twixonomy.store import InputError

_BLOCK_CHARACTERS = 1 << 22


class Document(NamedTuple):
    value: Any
    place: str

    def record(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            raise InputError(f"{self.place}: expected a JSON object, not {str(self.value)[:40]}.")
        return self.value


def is_json(path: Path) -> bool:
    return plain_name(path).endswith((".json", ".jsonl", ".ndjson"))


class Passage(NamedTuple):
    """Some lines of JSON Lines, or all of a document that spans many."""

    data: bytes
    path: Path
    line: int
    is_lines: bool

    def documents(self) -> Iterator[Document]:
        name = str(self.path)
        for number, text in enumerate(
            self.data.split(b"\n") if self.is_lines else [self.data], self.line
        ):
            if not text.strip():
                continue
            if isinstance(value := parsed(text, name, number), list):
                for index, item in enumerate(value, 1):
                    yield Document(item, f"{name}, line {number}, item {index}")
            else:
                yield Document(value, f"{name}, line {number}")


def passages(path: Path, encoding: str) -> Iterator[Passage]:
    with open_text(path, encoding) as stream:
        line, is_lines = 1, None
        while text := stream.read(_BLOCK_CHARACTERS) + stream.readline():
            if is_lines is None:
                is_lines = text.lstrip().partition("\n")[0].rstrip().endswith(("}", "]"))
                text += "" if is_lines else stream.read()
            yield Passage(utf8(text, path, line), path, line, is_lines)
            line += text.count("\n")


def documents(path: Path, encoding: str) -> Iterator[Document]:
    """Each line of JSON Lines, each item of an array, or the file's one document."""
    for passage in passages(path, encoding):
        yield from passage.documents()


def parsed(text: bytes, name: str, first_line: int = 1) -> Any:
    try:
        return orjson.loads(text.rstrip())
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {first_line + error.lineno - 1}: this JSON is cut short or malformed "
            f"({error.msg}). Fetch or export it again."
        ) from error


def in_groups(stream: Iterable[Document], size: int = 20_000) -> Iterator[list[Document]]:
    remaining = iter(stream)
    while group := list(islice(remaining, size)):
        yield group
