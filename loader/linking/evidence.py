"""The evidence for and against each pair of an account and a candidate page."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from twixonomy.loader.linking import text
from twixonomy.loader.linking.index import Candidates
from twixonomy.loader.linking.names import Route
from twixonomy.loader.linking.text import Flags, Integers, matches, numbers
from twixonomy.loader.linking.vocabulary import FIELDS, GIVEN_NAMES, SIDELINES, WITHIN, Form

Evidence = dict[str, Flags | NDArray[np.float64]]

# These settle the matter, whatever else is known.
VETOES = ("says that it is not the subject", "disambiguation page")
_FIELDS_WITH_FANS = sum(1 << FIELDS.index(field) for field in ("music", "entertainment", "sport"))


class _Columns:
    """The traits of each pair's account, or of its page."""

    def __init__(self, traits: pa.RecordBatch, rows: Integers) -> None:
        self._traits, self._rows = traits, rows

    def __getitem__(self, name: str) -> np.ndarray:
        return numbers(self._traits[name])[self._rows]

    def arrow(self, name: str) -> pa.Array:
        return self._traits[name].take(self._rows)


def gather(pairs: Candidates, accounts: pa.RecordBatch, pages: pa.RecordBatch) -> Evidence:
    """Each piece of evidence, under the words that explain it, with a value for every pair.

    `pairs.rows` are rows of `accounts`, and `pairs.pages` rows of `pages`: both are traits.
    A pair is *unconfirmed* if the profile does not speak of the page's field, and *silent* if
    it speaks of no other either.
    """
    account, page = _Columns(accounts, pairs.rows), _Columns(pages, pairs.pages)
    subject = _subject(account, page)
    unstated = ~np.asarray(subject["states the page's line of work"], bool)
    unconfirmed = unstated & (subject["talks of the page's field"] == 0)
    silent = unconfirmed & (subject["talks of other fields"] == 0)
    # Fame shows that the account has a page, and not that it is this one.
    plausible = ~unconfirmed | silent & ~page["bracket"]
    plausible &= np.isin(page["form"], (Form.PERSON, Form.BODY, Form.SHOW, Form.RELEASE))
    return (
        {"candidate": np.ones(len(pairs.rows), bool)}
        | _name(pairs, account, page, unconfirmed, silent)
        | subject
        | _voice(account, page, unstated)
        | _page(pairs, page, unconfirmed)
        | _following(account, plausible * (1 - unconfirmed * page["commonness"] / 2))
    )


def _name(
    pairs: Candidates, account: _Columns, page: _Columns, unconfirmed: Flags, silent: Flags
) -> Evidence:
    def by(route: Route) -> Flags:
        return pairs.routes & int(route) > 0

    title, name = page.arrow("name"), account.arrow("name")
    is_person, personal, one_word = page["form"] == Form.PERSON, page["personal"], page["one_word"]
    owns = by(Route.HANDLE | Route.STYLED_HANDLE)
    in_handle = owns | by(Route.HANDLE_PART)
    named, has_name = by(Route.NAME | Route.TRIMMED_NAME), matches(name, ".")
    # "Rep. Nadler" has the surname, and "Starbucks Coffee" starts as its page does.
    echo = pc.if_else(is_person, text.last_word(title), text.joined("^", text.squashed(title)))
    echoes = text.contains(text.joined("^", name), echo)
    variant = ~named & (by(Route.LOOSE_NAME | Route.BIO) | in_handle & echoes)
    is_whole = numbers(pc.equal(text.replace(name, "^the"), text.replace(title, "^the")))
    corporate = named & ~personal & np.isin(page["form"], (Form.BODY, Form.SHOW))
    has_given_name = numbers(pc.is_in(text.first_word(title), GIVEN_NAMES))
    return {
        "name matches": named | variant,
        "name is only a variant": variant,
        "name is another": has_name & ~named & ~variant,
        "no name": ~has_name,
        "handle is the title": owns,
        "holds the one handle that the subject would want": (
            owns & silent & ~account["underscored"]
        ),
        "handle holds the title": in_handle & ~owns,
        "another title is closer to the name": pairs.outmatched,
        "matches only an alias": pairs.by_alias,
        "one-word title": one_word,
        "one-word title, unconfirmed": one_word & unconfirmed,
        "one-word title, and the name says more": ~matches(title, " ") & has_name & ~is_whole,
        "distinctive name of an organisation": corporate & ~one_word & ~account["individual"],
        "name says what it is": corporate & (account["named_forms"] >> page["form"] & 1 > 0),
        "name of a person, and the page is not one": (
            has_given_name & ~is_person & ~account["we"] & unconfirmed
        ),
        "common name, unconfirmed": page["commonness"] * (personal | one_word) * unconfirmed,
        "bio names the subject": text.contains(account.arrow("bio"), title),
    }


def _subject(account: _Columns, page: _Columns) -> Evidence:
    people, main = account["people"], page["main_fields"]
    fields, wider_main = _widened(page["fields"]), _widened(main)
    # A person who names a company works there; a company that names a founder is not one.
    claims = np.where(page["form"] == Form.PERSON, people, account["bodies"])
    talk = people | account["bodies"] | account["topics"]
    # "Player" states the work of a basketball player only beside a word such as "NBA".
    states = (claims & main > 0) | (claims & wider_main > 0) & (talk & main > 0)
    talks, touches = talk & wider_main > 0, talk & fields > 0
    is_known = fields > 0
    shared = _shared(account.arrow("words"), page.arrow("words"))
    has_qualifier = text.contains(account.arrow("bio"), page.arrow("qualifier"))
    return {
        "states the page's line of work": states,
        "talks of the page's field": talks & ~states,
        "talks much of the page's field": account["themes"] & wider_main > 0,
        "touches a side of the page": touches & ~talks,
        "states another line of work": (
            is_known & (people & ~SIDELINES > 0) & (people & fields == 0) & ~states
        ),
        "talks of other fields": is_known & (talk > 0) & ~touches,
        "talks much of another field": is_known & (account["themes"] > 0) & ~touches,
        "bio has the word in the title's bracket": page["bracket"] & has_qualifier,
        "bio lacks what sets the page apart from its like": page["narrow"] & ~has_qualifier,
        "shares a word with the page": shared > 0,
        "shares several words with the page": shared > 1,
        "location is on the page": _shared(account.arrow("places"), page.arrow("words")) > 0,
    }


def _widened(fields: Integers) -> Integers:
    for narrow, wide in WITHIN:
        fields = np.where(fields & narrow, fields | wide, fields)
    return fields


def _shared(ours: pa.Array, theirs: pa.Array) -> Integers:
    """For each pair of lists of hashed words, how many of theirs are also ours."""
    rows, our_rows = (numbers(pc.list_parent_indices(lists)) for lists in (theirs, ours))
    found = text.is_among(numbers(theirs.flatten()), rows, numbers(ours.flatten()), our_rows)
    return np.bincount(rows[found], minlength=len(ours))


def _voice(account: _Columns, page: _Columns, unstated: Flags) -> Evidence:
    is_person = page["form"] == Form.PERSON
    is_outlet = ~is_person & (page["fields"] >> FIELDS.index("news") & 1 > 0)
    main = _widened(page["main_fields"])
    is_star = (main & _FIELDS_WITH_FANS > 0) & (main >> FIELDS.index("politics") & 1 == 0)
    # "Team Bieber" is run by fans, and "Team Cornyn" by staff.
    by_fans = account["staffed"] & is_star & ~account["official"]
    individual, plural = account["individual"], account["we"]
    private = (account["private_life"] | account["pastime"]) & (is_person | ~plural)
    # @BBCNews and @TaylorSwiftNews end alike, but only one of them ends as its page does.
    ending = pc.utf8_slice_codeunits(account.arrow("handle"), -3)
    is_titled = text.contains(text.squashed(page.arrow("name")), ending)
    return {
        VETOES[0]: account["disowned"],
        "reads as news about the subject": account["about"] & ~account["official"] & ~is_outlet,
        "handle of a fan or news account": (account["fan_handle"] & ~is_titled | by_fans)
        & ~is_outlet,
        "handle is numbered": account["numbered"] & ~is_titled & unstated,
        "calls itself official": account["official"],
        "run by staff": account["staffed"] & ~is_star,
        "ordinary job": account["ordinary_job"],
        "ordinary job, and not the page's": account["ordinary_job"] & unstated,
        "bio of a private person": private,
        "bio of a private person, without the page's work": private & unstated,
        "bio about family, without the page's work": account["family"] & unstated,
        "speaks as a person, and the page is not one": individual & ~plural & ~is_person,
        "speaks as an organisation, and the page is a person": plural & ~individual & is_person,
    }


def _page(pairs: Candidates, page: _Columns, unconfirmed: Flags) -> Evidence:
    form, born, bracket = page["form"], page["born"], page["bracket"]
    # Sources of different dates can hold one person twice, from before and after a page move.
    person = pairs.rows * 10_000 + born
    plainest = person[(born > 0) & ~bracket & ~pairs.outmatched]
    return {
        VETOES[1]: page["disambiguation"],
        "repeats a page with a plainer title": bracket & np.isin(person, plainest),
        "page is of an unknown kind": form == Form.UNKNOWN,
        "page may be about a common noun": (form == Form.UNKNOWN) & page["one_word"],
        "page is a film, game or program": form == Form.RELEASE,
        "page is a work, place or idea": form == Form.THING,
        "subject has died": page["dead"],
        "subject died before there were accounts": page["long_dead"],
        "title has namesakes": bracket,
        "title has namesakes, unconfirmed": bracket & unconfirmed,
    }


def _following(account: _Columns, plausibility: NDArray[np.float64]) -> Evidence:
    """In powers of ten around 5,000 followers, and above 10 in the study. Unknown counts as 0."""
    reach = np.nan_to_num(np.log10(np.maximum(account["followers_count"], 1) / 5000))
    audience = np.log10(np.maximum(account["audience"], 1) / 10)
    return {
        "widely followed": plausibility * np.clip(reach, 0, 2.5),
        "few followers": np.clip(-reach, 0, 2),
        "verified": plausibility * account["verified"],
        "followed by many in this study": plausibility * np.clip(audience, 0, 2),
    }
