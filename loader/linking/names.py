"""The spellings under which titles and accounts are matched. Spaces never count."""

from enum import IntFlag, auto

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.linking import text
from twixonomy.loader.linking.text import Flags, Hashes, Integers, Words, captured, plain, replace
from twixonomy.loader.linking.vocabulary import (
    AFTER,
    BEFORE,
    FORMAL,
    FULL_GIVEN_NAMES,
    GIVEN_NAMES,
    PERSONAL_NAMES,
)


class Route(IntFlag):
    """Which part of a profile led to a page."""

    NAME = auto()
    TRIMMED_NAME = auto()  # without honorifics, slogans and the like
    LOOSE_NAME = auto()  # without middle names, or by a nickname
    HANDLE = auto()
    STYLED_HANDLE = auto()  # TheRealX, XOfficial
    HANDLE_PART = auto()
    LOOSE_HANDLE = auto()
    BIO = auto()  # the bio completes the name
    DECLARED = auto()  # the bio says whose account this is
    SURNAME = auto()  # all that is left of "Coach Lovelace" or "Lovelace for Mayor"


_STYLE = "the|real|official|iam|im|its|thisis|dj"
_CAPITALISED = r"(?:(?:[A-Z]\.)+|[A-Z][\pL'’-]*)"
_PROPER_NAME = rf"{_CAPITALISED}(?: (?:(?:of|for|and|the|in|&) )*{_CAPITALISED})*"
_OFFICIAL = (
    r"(?i:\bofficial(?: (?:twitter|account|page|feed|profile|home|tweets|campaign))+ (?:of|for) )"
    rf"(?:the )?({_PROPER_NAME})(?:[.,!]| [|(-]|$)"
)


def without_bracket(titles: pa.Array) -> pa.Array:
    return replace(titles, r" \([^()]*\)$")


def informal(names: pa.Array) -> pa.Array:
    """Plain names without "the", "Jr." or "Inc."."""
    return replace(names, rf"^the |( and)?( ({FORMAL}|f c))+$")


def _first_part(names: pa.Array) -> pa.Array:
    names = replace(names, r'(?i)^\W*(archived?|official)\W+|["“][^"“”]*["”]|\([^()]*\)|#\w+')
    names = replace(names, r"(\pL.*?)( [-–—/#@]|[|•·:,(\[]).*", r"\1")
    return plain(replace(names, r"(\pL)!(\p{Ll})", r"\1i\2"))  # P!nk


def trimmed(names: pa.Array) -> pa.Array:
    """Display names as plain text, without what people add to them.

    >>> trimmed(pa.array(["Dr. Ada Lovelace, PhD 🌍 | Engines"])).to_pylist()
    ['ada lovelace']
    """
    return _without_affixes(_first_part(names))


def _without_affixes(names: pa.Array) -> pa.Array:
    # "X for Mayor" is X's; "Doctors for America" still matches by its whole name.
    return informal(
        replace(names, rf"^(({BEFORE}) )+|( (for|4) .*| ({AFTER}|{FORMAL}|(\pL\pL ?)?\d+\pL*))+$")
    )


def loose(names: pa.Array) -> pa.Array:
    """A person's first name in full and last name, or another name without its initials, or "".

    >>> loose(pa.array(["bill h gates", "red hot chili peppers"])).to_pylist()
    ['william gates', '']
    """
    short = replace(names, r"(^| )(\pL )+", r"\1")
    words, first = Words.of(short), text.first_word(short)
    is_last = np.diff(words.rows, append=-1) != 0
    is_person = words.union(text.numbers(pc.is_in(words.words, PERSONAL_NAMES)) & ~is_last) > 0
    is_person &= ~text.matches(short, r"(^| )(and|of|the|for|in|at|vs?) |( \S+){4}")
    full = pc.coalesce(FULL_GIVEN_NAMES.take(pc.index_in(first, GIVEN_NAMES)), first)
    others = pc.if_else(text.matches(names, r"(^| )\pL ") & text.matches(short, " "), short, "")
    return pc.if_else(is_person, text.joined(full, text.last_word(short)), others)


def initials(names: pa.Array) -> pa.Array:
    """The first letters of a plain name's words, but for the small ones.

    >>> initials(pa.array(["centers for disease control"])).to_pylist()
    ['cdc']
    """
    return replace(names, r"\b(the|of|for|and|in|on|us) |(\S)\S* ?", r"\2")


def middle_initials(names: pa.Array) -> Hashes:
    """A number for the first letter of the middle one of three words, or 0."""
    return text.hashed(captured(names, r"^\S\S+ (\S)\S* \S+$"))


def is_personal(names: pa.Array) -> Flags:
    """Whether each plain name starts with a given name and has one or two more words."""
    is_given = text.numbers(pc.is_in(text.first_word(names), GIVEN_NAMES))
    return text.numbers(is_given & text.matches(names, r"^\S+( \S+){1,2}$"))


def handle_words(handles: pa.Array) -> pa.Array:
    """`TheRealAda_99` as `the real ada 99`."""
    return plain(replace(handles, r"(?:Mc)?\p{Lu}\p{Ll}+|\d+", r" \0 "))


def bare_handles(handles: pa.Array) -> pa.Array:
    """Handles without the server's part, as in `ada.bsky.social` and `ada@example.org`."""
    return replace(handles, r"^@|[.@].*")


def account_spellings(profiles: pa.RecordBatch) -> list[tuple[Route, Integers, pa.Array]]:
    """Each way in which the accounts may spell a page's name: (route, rows, spellings)."""
    name, part = plain(profiles["name"]), _first_part(profiles["name"])
    core = _without_affixes(part)
    handles = bare_handles(profiles["screen_name"])
    words = handle_words(handles)
    handle, handle_core = text.squashed(words), _without_affixes(words)
    undigited = replace(handle, r"\d+$")
    # People pad a handle with underscores when someone else has it.
    unpadded = pc.if_else(text.matches(handles, "^_|_$|__"), "", handle)
    # "Dr A. Lovelace" gives a surname. "Lovelace" alone may be anything.
    surname = replace(core, r"^(\pL )+")
    spellings = [
        (Route.NAME, name),
        (Route.NAME, informal(name)),
        (Route.TRIMMED_NAME, part),
        (Route.TRIMMED_NAME, core),
        (Route.LOOSE_NAME, replace(core, r"^(\S+ \S+) \pL\pL$", r"\1")),  # a region's code
        (Route.LOOSE_NAME, loose(core)),
        (Route.HANDLE, unpadded),
        (Route.STYLED_HANDLE, replace(unpadded, rf"^({_STYLE})+")),
        (Route.STYLED_HANDLE, replace(unpadded, r"(official|music|band|online|hq|tv)$")),
        (Route.HANDLE_PART, handle),
        (Route.HANDLE_PART, undigited),
        (Route.HANDLE_PART, replace(undigited, rf"^({_longest_first(BEFORE)})")),
        (Route.HANDLE_PART, handle_core),
        (Route.LOOSE_HANDLE, loose(handle_core)),
        (Route.SURNAME, pc.if_else(pc.equal(core, informal(part)), "", surname)),
    ]
    everyone = np.arange(len(profiles))
    from_bio = (Route.BIO, *_completed_by_bio(name, core, profiles["description"]))
    declared = (Route.DECLARED, *_declared(name, profiles["description"]))
    return [*((route, everyone, spelling) for route, spelling in spellings), from_bio, declared]


def _longest_first(alternatives: str) -> str:
    return "|".join(sorted(alternatives.split("|"), key=len, reverse=True))


def _declared(names: pa.Array, bios: pa.Array) -> tuple[Integers, pa.Array]:
    """The X of "Official account of X.", and a bio's opening words if the name abbreviates them."""
    subjects = captured(bios, _OFFICIAL)
    official = np.flatnonzero(text.matches(subjects, "."))
    short = np.flatnonzero(text.matches(names, r"^\pL{2,6}$"))
    openings = informal(plain(captured(bios.take(short), rf"^({_PROPER_NAME})")))
    is_spelled_out = text.numbers(pc.equal(initials(openings), names.take(short)))
    rows = np.concatenate([official, short[is_spelled_out]])
    return rows, pa.concat_arrays(
        [trimmed(subjects.take(official)), openings.filter(is_spelled_out)]
    )


def _completed_by_bio(
    names: pa.Array, cores: pa.Array, bios: pa.Array
) -> tuple[Integers, pa.Array]:
    """For a name such as "Team Lovelace", the pairs of words in the bio that may complete it."""
    rows = np.flatnonzero(text.matches(cores, r"^\S+$") & text.matches(names, " "))
    words = Words.of(plain(replace(bios.take(rows), r"['’]s\b")))
    # The name may also end a handle that the bio mentions, as in @adalovelace.
    is_name = text.contains(
        text.joined(words.words, ""), text.joined(cores.take(rows[words.rows]), "")
    )
    places = np.flatnonzero(is_name)
    firsts = np.concatenate([places - 2, places - 1, places, places]).clip(0)
    lasts = np.concatenate([places, places, places, places + 1]).clip(max=len(words.rows) - 1)
    within = words.rows[firsts] == words.rows[lasts]
    firsts, lasts = firsts[within], lasts[within]
    pairs = text.joined(
        pc.if_else(firsts < lasts, words.words.take(firsts), ""), words.words.take(lasts)
    )
    shortened = loose(pairs)
    return rows[words.rows[firsts]], pc.if_else(pc.equal(shortened, ""), pairs, shortened)
