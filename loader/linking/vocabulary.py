"""The linker's word lists, read from vocabulary.toml into forms that arrays can look up."""

import re
import tomllib
from enum import IntEnum
from pathlib import Path

import numpy as np
import pyarrow as pa

_LISTS = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))


class Form(IntEnum):
    """What sort of thing a page is about."""

    UNKNOWN = 0
    PERSON = 1
    BODY = 2  # a band, company, team, outlet or other organisation
    SHOW = 3
    RELEASE = 4  # a film, game or program
    THING = 5  # what seldom has an account: a song, place, species or idea


def _terms(text: str) -> list[str]:
    return [term.replace("_", " ") for term in text.split()]


def _with_plurals(text: str) -> list[str]:
    endings = ((r"(?<=[^aeiou])y$", "ies"), (r"(?<=ss|ch|sh)$", "es"), (r"(?<=..[^sy])$", "s"))
    return [re.sub(*ending, term) for term in _terms(text) for ending in endings]


FIELDS = tuple(_LISTS["fields"])
FIELD_BITS = 1 << np.arange(len(FIELDS))
CUES = tuple(_LISTS["cues"])
# (field, wider field) as bits: a golfer is also in sport.
WITHIN = [
    (1 << bit, 1 << FIELDS.index(field["within"]))
    for bit, field in enumerate(_LISTS["fields"].values())
    if "within" in field
]
SIDELINES, EVERYDAY, FOLLOWED, KINDRED = (
    sum(1 << bit for bit, field in enumerate(_LISTS["fields"].values()) if mark in field)
    for mark in ("sideline", "everyday", "followed", "kindred")
)
# `people`, `bodies` and `topics` have a bit for each field, and `cues` one for each cue.
MEANING = np.dtype(
    [("people", "i8"), ("bodies", "i8"), ("topics", "i8"), ("cues", "i8"), ("form", "i8")]
)


def bits_of(*fields: str) -> int:
    return sum(1 << FIELDS.index(field) for field in fields)


def _meanings() -> tuple[pa.Array, np.ndarray]:
    entries = [
        (field.get(part, ""), part, 1 << bit)
        for bit, field in enumerate(_LISTS["fields"].values())
        for part in ("people", "bodies", "topics")
    ]
    entries += [(text, "cues", 1 << bit) for bit, text in enumerate(_LISTS["cues"].values())]
    entries += [(text, "form", Form[name.upper()]) for name, text in _LISTS["forms"].items()]
    rows: dict[str, dict[str, int]] = {}
    for text, part, value in entries:
        listed = set(_terms(text))
        for term in _with_plurals(text):
            row = rows.setdefault(term, dict.fromkeys(MEANING.names or (), 0))
            # "News from our editors" is not from an editor, nor "Helping students" from a student.
            if term not in listed and part == "people":
                row["topics"] |= value
            elif term in listed or text != _LISTS["cues"]["ordinary_job"]:
                row[part] = value if part == "form" else row[part] | value
            if part in ("people", "bodies"):
                row["form"] = Form.PERSON if part == "people" else Form.BODY
    for term, row in rows.items():  # a video game is a game
        row["form"] = row["form"] or rows.get(term.split()[-1], row)["form"]
    # The last row stands for every other word.
    return pa.array(rows), np.array([*(tuple(r.values()) for r in rows.values()), 0], MEANING)


TERMS, MEANINGS = _meanings()
COMMON_WORDS = pa.array(_with_plurals(_LISTS["common"]["words"]))

BEFORE, AFTER, FORMAL = (
    "|".join(_terms(_LISTS["affixes"][place])) for place in ("before", "after", "formal")
)

_spellings = [line.split() for line in re.split(r"[|\n]", _LISTS["names"]["nicknames"])]
_spellings += [[name] for name in _LISTS["names"]["given"].split()]
GIVEN_NAMES = pa.array([name for names in _spellings for name in names])
FULL_GIVEN_NAMES = pa.array([names[0] for names in _spellings for _ in names])
_regions = [region.split(":") for region in _terms(_LISTS["places"]["codes"])]
REGION_CODES, REGIONS = (pa.array(column) for column in zip(*_regions, strict=True))
PERSONAL_NAMES = pa.array([*GIVEN_NAMES.to_pylist(), *_LISTS["names"]["surnames"].split()])
