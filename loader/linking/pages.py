"""What a page's title, description and categories say about its subject."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from twixonomy.loader.linking import names, text
from twixonomy.loader.linking.index import NameIndex
from twixonomy.loader.linking.text import Flags, Integers, Words, matches, numbers, plain, replace
from twixonomy.loader.linking.vocabulary import (
    COMMON_WORDS,
    EVERYDAY,
    FIELD_BITS,
    GIVEN_NAMES,
    MEANING,
    PERSONAL_NAMES,
    Form,
)

_FIRST_ACCOUNTS = 2006  # those who died before this year never had one
_DISAMBIGUATION = "disambiguation|^topics referred to by the same term$|^name list$"
_AFTER_HEAD = r" (of|from|in|by|for|at|on|with|about|to|that|who|born|based|set|formerly)( .*|$)"


def page_traits(pages: pa.RecordBatch, index: NameIndex) -> pa.RecordBatch:
    """A row for each page, from the columns title, description and categories (a list)."""
    titles, categories = pages["title"], pages["categories"]
    whole_name = plain(names.without_bracket(titles))
    name = names.informal(whole_name)
    brackets = text.captured(titles, r" \(([^()]*)\)$")
    qualifiers = replace(plain(brackets), r"^(american|british|us|\d+) ")
    # Pages share categories, so each distinct line of text is read once.
    encoded = pa.concat_arrays([brackets, pages["description"], categories.flatten()])
    encoded = encoded.dictionary_encode()
    own = np.tile(np.arange(len(pages)), 2)
    rows = np.concatenate([own, numbers(pc.list_parent_indices(categories))])
    votes = sparse.csr_array(
        (np.where(np.arange(len(rows)) < len(own), 3, 1), (rows, numbers(encoded.indices))),
        shape=(len(pages), len(encoded.dictionary)),
    )
    raw_lines = encoded.dictionary
    lines = plain(raw_lines)
    words = Words.of(lines)
    fields = votes @ (_fields(words, lines)[:, None] & FIELD_BITS > 0)
    forms = votes @ _forms(plain(replace(raw_lines, r"\(.*| of Fame")))
    least_main = np.where(FIELD_BITS & EVERYDAY, 0.99, 0.35)
    died = votes @ _deaths(raw_lines)
    form, sizes = forms.argmax(axis=1), numbers(pc.list_value_length(categories))
    has_given_name = numbers(pc.is_in(text.first_word(whole_name), GIVEN_NAMES))
    has_given_name &= matches(names.loose(name), ".") | ~matches(name, " ")
    form[(form == Form.UNKNOWN) & has_given_name & matches(name, " ")] = Form.PERSON
    # A few categories are enough to show a person or an organisation.
    form[(form == Form.UNKNOWN) & (sizes > 2)] = Form.THING
    form[(form != Form.PERSON) & _is_common_noun(titles, categories)] = Form.THING
    everyday_words, two_words = _has_known_word(whole_name), matches(whole_name, r"^\pL+ \pL+$")
    may_be_dead = (form == Form.PERSON) & (votes @ matches(lines, "^living people$") == 0)
    return pa.record_batch(
        {
            "title": titles,
            "name": name,
            "initials": names.initials(name),
            "middle": names.middle_initials(name),
            "has_given_name": has_given_name,
            "everyday_words": everyday_words & ~has_given_name,
            # "Ada Lovelace" can be anyone's name. "Chicago Tribune" hardly can.
            "personal": (form == Form.PERSON) | has_given_name | two_words & ~everyday_words,
            "one_word": ~matches(whole_name, " "),
            "bracket": matches(brackets, "."),
            "qualifier": text.first_word(qualifiers),
            "narrow": (form == Form.PERSON) & matches(qualifiers, " "),  # (Ohio politician)
            "disambiguation": votes @ matches(lines, _DISAMBIGUATION) > 0,
            "form": form,
            "fields": (fields > 0) @ FIELD_BITS,
            "main_fields": (fields > least_main * fields.max(axis=1)[:, None]) @ FIELD_BITS,
            "born": (votes > 0) @ _year(raw_lines, r"^(\d{4}) births$") % 10_000,
            "dead": may_be_dead & (died[:, 0] > 0),
            "long_dead": may_be_dead & (died[:, 1] > 0),
            # Editors file a star under many more categories than a namesake.
            "renown": np.log2(np.maximum(sizes, 1) / 10).clip(0, 2) * (form != Form.THING),
            "commonness": _commonness(name, index),
            "words": _words(votes, words),
        }
    )


def _fields(words: Words, lines: pa.Array) -> Integers:
    meanings = words.meanings()
    fields = words.union(meanings["people"] | meanings["bodies"] | meanings["topics"])
    return np.where(matches(lines, r"\b(alumni|educated at|deaths)\b"), 0, fields)


def _forms(lines: pa.Array) -> np.ndarray:
    """A row for each line, with a 1 at the form of its head noun: songs in 'Blur songs of 1994'."""
    heads = Words.of(replace(lines, _AFTER_HEAD))
    forms = heads.meanings()["form"]
    # A nationality is a noun only in the plural.
    named = (forms > 0) & ~matches(heads.words, "^(american|canadian|catholic|christian|muslim)$")
    last = np.zeros(len(lines), np.int64)
    np.maximum.at(last, heads.rows[named], np.flatnonzero(named) + 1)
    one_hot: np.ndarray = np.eye(len(Form))[np.append(0, forms)[last]]
    one_hot[:, Form.UNKNOWN] = 0
    one_hot[matches(lines, r"\b(artist|winner|inductee|recipient)s\b")] *= 0.1  # so are bands
    one_hot[matches(lines, r"^fictional |\bcharacters\b")] = np.eye(len(Form))[Form.THING]
    return one_hot


def _is_common_noun(titles: pa.Array, categories: pa.Array) -> Flags:
    """Whether, as with "Breaking news", a title lacks capitals or, like "Train", is in "Trains"."""
    is_noun = matches(titles, r"^\p{Lu}\p{Ll}+( \p{Ll}+)+( \(|$)")
    rows = numbers(pc.list_parent_indices(categories))
    plurals = pc.binary_join_element_wise(titles, "s", "").take(rows)
    is_noun[rows[numbers(pc.equal(plurals, categories.flatten()))]] = True
    return is_noun


def _year(lines: pa.Array, pattern: str) -> Integers:
    """The number that the pattern's group finds in each line, or 0."""
    return numbers(pc.cast(pc.utf8_lpad(text.captured(lines, pattern), 1, "0"), pa.int64()))


def _deaths(lines: pa.Array) -> Integers:
    """For each line: whether it tells of a death, and of one before there were accounts."""
    year = _year(lines, r"^(\d{3,4})s? deaths$") + _year(lines, r"\(\d{4} ?[–-] ?(\d{4})\)$")
    ancient = matches(lines, r"^(1[0-8]|\d)\d\ds? births$|\bBC\b|^(1\d|\d)(st|nd|rd|th)-century")
    long_ago = ancient | (year > 0) & (year < _FIRST_ACCOUNTS)
    died = long_ago | (year > 0) | matches(lines, r"(?i)\b(deaths|burials)\b")
    return np.column_stack([died, long_ago]).astype(np.int64)


def _has_known_word(page_names: pa.Array) -> Flags:
    words = Words.of(page_names)
    is_known = words.meanings() != np.zeros(1, MEANING)
    return words.union(is_known | numbers(pc.is_in(words.words, COMMON_WORDS))) > 0


def _commonness(page_names: pa.Array, index: NameIndex) -> np.ndarray:
    """From 0 to 1: how many other titles use the name's rarest word."""
    words = Words.of(page_names)
    per_title = (index.uses(words.words) - 1) / max(index.size, 20_000)
    listed = numbers(pc.is_in(words.words, PERSONAL_NAMES))
    commonness = np.where(listed, 1, np.log1p(20_000 * per_title) / np.log(50))
    rarest = np.ones(len(page_names))
    np.minimum.at(rarest, words.rows, commonness)
    return rarest


def _words(votes: sparse.csr_array, lines: Words) -> pa.Array:
    """For each page, the hashes of the names of places, teams and works in its lines."""
    telling = lines.where(lines.meanings()["form"] != Form.PERSON).telling()
    telling = telling.where(~matches(telling.words, r"^\d+(st|nd|rd|th)$"))
    hashes, columns = np.unique(text.hashed(telling.words), return_inverse=True)
    uses = votes @ sparse.csr_array(
        (np.ones(len(columns), np.int64), (telling.rows, columns)), (lines.size, len(hashes))
    )
    return pa.LargeListArray.from_arrays(uses.indptr, hashes[uses.indices])
