"""Reads JSON and JSON Lines as a stream of documents that know their place."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from twixonomy.loader.readers.sources import open_text, plain_name, utf8
from twixonomy.store import InputError

_GROUP = 20_000


class Document(NamedTuple):
    value: Any
    place: str

    def record(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            raise InputError(f"{self.place}: expected a JSON object, not {str(self.value)[:40]}.")
        return self.value


def is_json(path: Path) -> bool:
    return plain_name(path).endswith((".json", ".jsonl", ".ndjson"))


def documents(path: Path, encoding: str) -> Iterator[Document]:
    """Each line of JSON Lines, each item of an array, or the file's one document."""
    with open_text(path, encoding) as stream:
        lines = ((number, line) for number, line in enumerate(stream, 1) if not line.isspace())
        for number, line in islice(lines, 1):
            if not line.rstrip().endswith(("}", "]")):
                lines = iter([(number, line + stream.read())])
            else:
                lines = chain([(number, line)], lines)
        for number, line in lines:
            value = parsed(utf8(line, path, number), str(path), number)
            if isinstance(value, list):
                for index, item in enumerate(value, 1):
                    yield Document(item, f"{path}, line {number}, item {index}")
            else:
                yield Document(value, f"{path}, line {number}")


def parsed(text: bytes, name: str, first_line: int = 1) -> Any:
    try:
        return orjson.loads(text.rstrip())
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {first_line + error.lineno - 1}: this JSON is cut short or malformed "
            f"({error.msg}). Fetch or export it again."
        ) from error


def in_groups(stream: Iterable[Document]) -> Iterator[list[Document]]:
    remaining = iter(stream)
    while group := list(islice(remaining, _GROUP)):
        yield group
