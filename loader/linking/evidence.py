"""The evidence for and against each pair of an account and a candidate page."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from twixonomy.loader.linking import text
from twixonomy.loader.linking.index import Candidates
from twixonomy.loader.linking.names import Route
from twixonomy.loader.linking.text import Flags, Integers, matches, numbers
from twixonomy.loader.linking.vocabulary import EVERYDAY, FIELDS, FOLLOWED, SIDELINES, WITHIN, Form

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


class _Doubt(NamedTuple):
    """How little each profile says for its page. Each implies the one before."""

    unstated: Flags  # it does not claim the page's line of work
    unconfirmed: Flags  # it does not speak of the page's field
    silent: Flags  # nor of another, beyond those that anyone talks of


def gather(pairs: Candidates, accounts: pa.RecordBatch, pages: pa.RecordBatch) -> Evidence:
    """Each piece of evidence, under the words that explain it, with a value for every pair.

    `pairs.rows` are rows of `accounts`, and `pairs.pages` rows of `pages`: both are traits.
    """
    account, page = _Columns(accounts, pairs.rows), _Columns(pages, pairs.pages)
    subject = _subject(account, page)
    unstated = ~np.asarray(subject["states the page's line of work"], bool)
    unconfirmed = unstated & (subject["talks of the page's field"] == 0)
    talk, fields = account["talk"], page["fields"]
    strays = (fields > 0) & (talk & ~(EVERYDAY | SIDELINES) > 0) & (talk & _widened(fields) == 0)
    doubt = _Doubt(unstated, unconfirmed, unconfirmed & ~strays)
    # Fame shows that the account has a page, and not that it is this one.
    plausible = ~unconfirmed | doubt.silent & ~page["bracket"]
    plausible &= np.isin(page["form"], (Form.PERSON, Form.BODY, Form.SHOW, Form.RELEASE))
    return (
        {"candidate": np.ones(len(pairs.rows), bool)}
        | _name(pairs, account, page, doubt)
        | subject
        | _voice(account, page, doubt)
        | _page(pairs, page, doubt)
        | _following(account, plausible * (1 - unconfirmed * page["commonness"] / 2))
    )


def _name(pairs: Candidates, account: _Columns, page: _Columns, doubt: _Doubt) -> Evidence:
    def by(route: Route) -> Flags:
        return pairs.routes & int(route) > 0

    title, name, unconfirmed = page.arrow("name"), account.arrow("name"), doubt.unconfirmed
    is_person, personal, one_word = page["form"] == Form.PERSON, page["personal"], page["one_word"]
    owns = by(Route.HANDLE | Route.STYLED_HANDLE)
    in_handle = owns | by(Route.HANDLE_PART | Route.LOOSE_HANDLE)
    named, has_name = by(Route.NAME | Route.TRIMMED_NAME), matches(name, ".")
    # "Rep. Nadler" has the surname, and "Starbucks Coffee" starts as its page does.
    echo = pc.if_else(is_person, text.last_word(title), text.joined("^", text.squashed(title)))
    echoes = text.contains(text.joined("^", name), echo)
    variant = ~named & (by(Route.LOOSE_NAME | Route.BIO) | in_handle & echoes)
    unmatched = has_name & ~named & ~variant
    is_whole = numbers(pc.equal(text.replace(name, "^the"), text.replace(title, "^the")))
    is_body = np.isin(page["form"], (Form.BODY, Form.SHOW))
    # An organisation with the plain title is the best known of that name.
    is_foremost = is_body & ~page["bracket"] & ~account["individual"]
    # @NatGeo and @Lakers are cut from their names. A fan's handle need not be.
    handle = text.joined("^", account.arrow("handle"))
    is_cut = text.contains(handle, text.joined("^", pc.utf8_slice_codeunits(title, 0, 1)))
    is_cut |= in_handle | text.contains(handle, text.last_word(title))
    return {
        "name matches": named | variant,
        "name is only a variant": variant & doubt.unstated,
        "only the surname matches": unmatched & by(Route.SURNAME),
        "name is another": unmatched & ~by(Route.SURNAME),
        "no name": ~has_name,
        "handle is the title": owns,
        "holds the one handle that the subject would want": (
            owns & doubt.silent & ~account["underscored"]
        ),
        "another title is closer to the name": pairs.outmatched,
        "matches only an alias": pairs.by_alias,
        "one-word title": one_word & ~(owns & is_person),
        "one-word title, and the name says more": ~matches(title, " ")
        & has_name
        & ~is_whole
        & ~(owns & is_person),
        "handle is an organisation's one-word name": is_foremost & one_word & owns,
        "distinctive name of an organisation": is_foremost & named & is_cut & ~personal & ~one_word,
        "name says what it is": (
            is_body & named & ~personal & (account["named_forms"] >> page["form"] & 1 > 0)
        ),
        "name of a person, and the page is not one": (
            page["has_given_name"] & ~is_person & ~account["we"] & unconfirmed
        ),
        "name of an organisation, and the page is a person": (
            page["everyday_words"] & is_person & ~account["individual"] & unconfirmed
        ),
        "common name, unconfirmed": page["commonness"] * (personal | one_word) * unconfirmed,
    }


def _subject(account: _Columns, page: _Columns) -> Evidence:
    people, bodies, talk = account["people"], account["bodies"], account["talk"]
    main = page["main_fields"]
    fields, wider_main = _widened(page["fields"]), _widened(main)
    # A person who names a company works there; a company that names a founder is not one.
    claims = np.where(page["form"] == Form.PERSON, people, bodies)
    # "Player" states the work of a basketball player only beside a word such as "NBA".
    states = (claims & main > 0) | (claims & wider_main > 0) & (talk & main > 0)
    is_apart = (fields > 0) & (talk & fields == 0)
    has_qualifier = text.contains(account.arrow("bio"), page.arrow("qualifier"))
    return {
        "states the page's line of work": states,
        "talks of the page's field": (talk & wider_main > 0) & ~states,
        "talks much of the page's field": account["themes"] & wider_main > 0,
        "states another line of work": (
            (fields > 0) & (people & ~SIDELINES > 0) & (people & fields == 0) & ~states
        ),
        "talks much of another field": is_apart & (account["themes"] > 0),
        "names an organisation of another field": is_apart & (bodies & ~EVERYDAY > 0),
        "bio has the word in the title's bracket": page["bracket"] & has_qualifier,
        "bio lacks what sets the page apart from its like": page["narrow"] & ~has_qualifier,
        "shares a word with the page": _share(account.arrow("words"), page.arrow("words")),
        "location is on the page": _share(account.arrow("places"), page.arrow("words")),
    }


def _widened(fields: Integers) -> Integers:
    for narrow, wide in WITHIN:
        fields = np.where(fields & narrow, fields | wide, fields)
    return fields


def _share(ours: pa.Array, theirs: pa.Array) -> Flags:
    """For each pair of lists of hashed words, whether they have one in common."""
    rows, our_rows = (numbers(pc.list_parent_indices(lists)) for lists in (theirs, ours))
    found = text.is_among(numbers(theirs.flatten()), rows, numbers(ours.flatten()), our_rows)
    return np.bincount(rows[found], minlength=len(ours)) > 0


def _voice(account: _Columns, page: _Columns, doubt: _Doubt) -> Evidence:
    unstated, unconfirmed, _ = doubt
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
        "bio of a private person, without the page's work": private & unstated,
        "bio of a private person, without the page's field": private & unconfirmed,
        "speaks as a person, and the page is not one": individual & ~plural & ~is_person,
        "speaks as an organisation, as the page is": (
            plural & ~individual & (page["form"] == Form.BODY)
        ),
    }


def _page(pairs: Candidates, page: _Columns, doubt: _Doubt) -> Evidence:
    unconfirmed = doubt.unconfirmed
    form, born, bracket, main = page["form"], page["born"], page["bracket"], page["main_fields"]
    return {
        VETOES[1]: page["disambiguation"],
        "repeats a page with a plainer title": _repeats(pairs, page),
        "page is of an unknown kind": form == Form.UNKNOWN,
        "page may be about a common noun": (form == Form.UNKNOWN) & page["one_word"],
        "page is a film or game": form == Form.RELEASE,
        "page is a work, place or idea": form == Form.THING,
        "those in the page's field tend to name it": (
            unconfirmed & (form == Form.PERSON) & (main > 0) & (_widened(main) & FOLLOWED == 0)
        ),
        "subject was born before 1935": (born > 0) & (born < 1935) & ~page["dead"],
        "subject has died": page["dead"],
        "subject died before there were accounts": page["long_dead"],
        "title has namesakes": bracket & doubt.unstated,
        "title has namesakes, unconfirmed": bracket & unconfirmed,
    }


def _repeats(pairs: Candidates, page: _Columns) -> Flags:
    """Sources of different dates can hold one person twice, from before and after a page move."""
    people, person_of = np.unique(pairs.rows * 10_000 + page["born"], return_inverse=True)
    is_plain = (page["born"] > 0) & ~page["bracket"] & ~pairs.outmatched
    is_plain &= pairs.routes != Route.SURNAME
    lengths = numbers(pc.binary_length(page.arrow("title")))
    shortest = np.full(len(people), np.inf)
    np.minimum.at(shortest, person_of[is_plain], lengths[is_plain])
    repeats: Flags = lengths > shortest[person_of]
    return repeats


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
