"""What a page's description and categories, and an account's profile, say about their subject."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from twixonomy.loader.linking import names, text
from twixonomy.loader.linking.index import NameIndex
from twixonomy.loader.linking.text import Flags, Integers, Words, matches, numbers, plain, replace
from twixonomy.loader.linking.vocabulary import (
    COMMON_WORDS,
    CUES,
    EVERYDAY,
    FIELDS,
    GIVEN_NAMES,
    MEANING,
    SURNAMES,
    Form,
)

FIELD_BITS = 1 << np.arange(len(FIELDS))

_FIRST_ACCOUNTS = 2006  # those who died before this year never had one
_AFTER_HEAD = (
    r" (of|from|in|by|for|at|on|with|about|to|that|who|born|based|set|formerly|[a-z]{4,}ed)( .*|$)"
)
_PASTIME = (
    r"fans?|lovers?|loves?|loving|enthusiast|addict|junkie|buff|obsessed|aficionado|fanatic|nut"
    r"|supporter|aspiring|amateur|wannabe|hobbyist|hobbies|avid|enjoys?|interested|i like|forever|till i die"
)
_DISOWNED = (
    r"\b(parod(y|ia|ie)|spoof|un-?official|role-?play|impersonator|tribute (band|act|account|page)"
    r"|fan[ -]?(account|acct|page|site|club|base|run|made|community|feed|blog)|(by|for) (the )?fans"
    r"|(fake|satire|satirical|stan|update) account|not (an? |the )?official|not (the )?real\b"
    r"|(not|no|in no way) (affiliat|associat|connected|endorsed by|relat(ed|ion))|unaffiliated"
    r"|(i am|i.?m|we are|we.?re) not (him|her|them)\b|not (that|the (famous|actual))\b)"
)
_ABOUT = (
    r"\b(source (for|of|on)|(news|updates|photos|quotes|facts|lyrics) (about|on|of)"
    r"|all things|latest on|(for|on|about) everything|not the|we (love|support)|here to support)\b"
)
_FAN_WORDS = (
    r"fans?|fanpage|fanclub|fansite|stans?|updates?|news|daily|quotes|facts|lyrics|source|army"
    r"|nation|bot|world|brasil|lovers?"
)


def page_traits(pages: pa.RecordBatch, index: NameIndex) -> pa.RecordBatch:
    """A row for each page, from the columns title, description and categories (a list)."""
    titles, categories = pages["title"], pages["categories"]
    whole_name = plain(names.without_bracket(titles))
    name = names.informal(whole_name)
    brackets = replace(titles, r"^.* \(([^()]*)\)$|.*", r"\1")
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
    least_main = np.where(FIELD_BITS & EVERYDAY, 0.99, 0.25)
    died = votes @ _deaths(raw_lines)
    form = forms.argmax(axis=1)
    form[(form == Form.UNKNOWN) & matches(names.loose(name), ".")] = Form.PERSON
    may_be_dead = (form == Form.PERSON) & (votes @ matches(lines, "^living people$") == 0)
    return pa.record_batch(
        {
            "title": titles,
            "name": name,
            "personal": (form == Form.PERSON) | _looks_personal(whole_name),
            "one_word": ~matches(whole_name, " "),
            "bracket": matches(brackets, "."),
            "qualifier": text.first_word(qualifiers),
            "narrow": (form == Form.PERSON) & matches(qualifiers, " "),  # (Ohio politician)
            "disambiguation": votes @ matches(lines, "disambiguation") > 0,
            "form": form,
            "fields": (fields > 0) @ FIELD_BITS,
            "main_fields": (fields > least_main * fields.max(axis=1)[:, None]) @ FIELD_BITS,
            "born": (votes > 0) @ _year(raw_lines, r"^(\d{4}) births$") % 10_000,
            "dead": may_be_dead & (died[:, 0] > 0),
            "long_dead": may_be_dead & (died[:, 1] > 0),
            "commonness": _commonness(name, index),
            "words": _words(votes, words),
        }
    )


def _fields(words: Words, lines: pa.Array) -> Integers:
    meanings = words.meanings()
    fields = words.union(meanings["people"] | meanings["bodies"] | meanings["topics"])
    return np.where(matches(lines, r"\b(alumni|educated at|deaths)\b"), 0, fields)


def _forms(lines: pa.Array) -> Integers:
    """A row for each line, with a 1 at the form of its head noun: `songs` in `Blur songs of 1994`."""
    heads = Words.of(replace(lines, _AFTER_HEAD))
    forms = heads.meanings()["form"]
    # A nationality is a noun only in the plural.
    named = (forms > 0) & ~matches(heads.words, "^(american|canadian|catholic|christian|muslim)$")
    last = np.zeros(len(lines), np.int64)
    np.maximum.at(last, heads.rows[named], np.flatnonzero(named) + 1)
    one_hot: Integers = np.eye(len(Form), dtype=np.int64)[np.append(0, forms)[last]]
    one_hot[:, Form.UNKNOWN] = 0
    return one_hot


def _year(lines: pa.Array, pattern: str) -> Integers:
    """The number that the pattern's group finds in each line, or 0."""
    found = replace(lines, f"(?s){pattern}|.*", r"\1")
    return numbers(pc.cast(pc.utf8_lpad(found, 1, "0"), pa.int64()))


def _deaths(lines: pa.Array) -> Integers:
    """For each line: whether it tells of a death, and of one before there were accounts."""
    year = _year(lines, r"^(\d{3,4})s? deaths$") + _year(lines, r".*\(\d{4} ?[–-] ?(\d{4})\)$")
    ancient = matches(lines, r"^(1[0-8]|\d)\d\ds? births$|\bBC\b|^(1\d|\d)(st|nd|rd|th)-century")
    long_ago = ancient | (year > 0) & (year < _FIRST_ACCOUNTS)
    died = long_ago | (year > 0) | matches(lines, r"(?i)\b(deaths|burials)\b")
    return np.column_stack([died, long_ago]).astype(np.int64)


def _looks_personal(page_names: pa.Array) -> Flags:
    """A name such as "Kay Granger" can be anyone's. "Chicago Tribune" hardly can."""
    words = Words.of(page_names)
    is_known = words.meanings() != np.zeros(1, MEANING)
    is_known |= numbers(pc.is_in(words.words, COMMON_WORDS))
    has_given_name = numbers(pc.is_in(text.first_word(page_names), GIVEN_NAMES))
    return has_given_name | matches(page_names, r"^\pL+ \pL+$") & (words.union(1 * is_known) == 0)


def _commonness(page_names: pa.Array, index: NameIndex) -> np.ndarray:
    """From 0 to 1: how many other titles use the name's rarest word."""
    words = Words.of(page_names)
    per_title = (index.uses(words.words) - 1) / max(index.size, 20_000)
    listed = numbers(pc.is_in(words.words, pa.concat_arrays([GIVEN_NAMES, SURNAMES])))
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


def account_traits(profiles: pa.RecordBatch) -> pa.RecordBatch:
    """A row for each account."""
    name, core = plain(profiles["name"]), names.trimmed(profiles["name"])
    handles = names.bare_handles(profiles["screen_name"])
    handle = names.handle_words(handles)
    bio = replace(pc.utf8_lower(profiles["description"]), r"https?://\S+")
    own = Words.of(pc.if_else(pc.equal(name, ""), handle, core))
    # "Singer" in a name, or "football" in "football fan", is not the account's line of work.
    claims = replace(bio, rf"[^.,|;•·/!\n]*\b({_PASTIME}|not (the|an?))\b[^.,|;•·/!\n]*")
    claims = plain(replace(claims, r"(\pL\pL)[.,|;•·/!\n] ", r"\1 x "))
    # "Ada for Leeds" and @Ada4Leeds stand for election.
    labelled = text.joined(profiles["name"], handles)
    standing = pc.if_else(matches(labelled, r"\pL( for |for|For|4)\p{Lu}\pL"), "campaign", "")
    said = Words.of(text.joined(name, handle, standing, claims))
    meanings, is_own = said.meanings(), said.among(own)
    meanings[is_own] = 0
    fields = {part: said.union(meanings[part]) for part in ("people", "bodies", "topics")}
    mentions = np.zeros((said.size, len(FIELDS)), np.int64)
    bits = meanings["people"] | meanings["bodies"] | meanings["topics"]
    np.add.at(mentions, said.rows[bits > 0], bits[bits > 0, None] & FIELD_BITS > 0)
    cue_bits = said.union(meanings["cues"])
    cues = {cue: cue_bits >> bit & 1 > 0 for bit, cue in enumerate(CUES)}
    labels = said.where(~is_own & (meanings["cues"] == 0)).telling()
    extras = Words.of(text.joined(name, handle))
    extras = extras.where(~extras.among(own))
    places = Words.of(plain(profiles["location"])).telling()
    return pa.record_batch(
        {
            "name": text.squashed(name),
            "handle": text.squashed(handle),
            "bio": claims,
            **fields,
            "themes": (mentions > 1) @ FIELD_BITS,
            **cues,
            "individual": cues["me"] | cues["family"] | (fields["people"] > 0),
            "staffed": extras.union(extras.meanings()["cues"]) >> CUES.index("staffed") & 1 > 0,
            "named_forms": own.union(1 << own.meanings()["form"]),
            "pastime": matches(bio, rf"\b({_PASTIME})\b"),
            "disowned": matches(text.joined(bio, pc.utf8_lower(profiles["name"])), _DISOWNED)
            | (
                extras.union(matches(extras.words, "^(fake|not|parody|fans?|fanpage|fanclub)$")) > 0
            ),
            "about": matches(bio, _ABOUT),
            "fan_handle": matches(text.squashed(handle), rf"({_FAN_WORDS})\d*$|^(fake|not)")
            | (extras.union(matches(extras.words, rf"^({_FAN_WORDS})$")) > 0),
            "numbered": matches(handles, r"^_|[\d_]$"),
            "underscored": matches(handles, "_"),
            "words": _hash_lists(labels),
            "places": _hash_lists(places),
            **{key: profiles[key] for key in ("followers_count", "verified", "audience")},
        }
    )


def _hash_lists(words: Words) -> pa.Array:
    offsets = np.searchsorted(words.rows, np.arange(words.size + 1))
    return pa.LargeListArray.from_arrays(offsets, text.hashed(words.words))
