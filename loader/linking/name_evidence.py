"""What the display name and the handle say for and against a page."""

import numpy as np
import pyarrow.compute as pc

from twixonomy.loader.linking import text
from twixonomy.loader.linking.names import Route
from twixonomy.loader.linking.pairs import Evidence, Pairs
from twixonomy.loader.linking.text import Flags, matches, numbers

_OWN_HANDLE = Route.HANDLE | Route.STYLED_HANDLE
_ANY_HANDLE = _OWN_HANDLE | Route.HANDLE_PART | Route.LOOSE_HANDLE
_WHOLE_NAME = Route.NAME | Route.TRIMMED_NAME


def closeness(pairs: Pairs) -> Evidence:
    """How closely the account is named after the page."""
    account, page, by = pairs.account, pairs.page, pairs.by
    title, name = page.arrow("name"), account.arrow("name")
    named, has_name, owns = by(_WHOLE_NAME), matches(name, "."), by(_OWN_HANDLE)
    # "Rep. Nadler" has the surname, and "Starbucks Coffee" starts as its page does.
    start = text.joined("^", text.squashed(title))
    echo = pc.if_else(pairs.is_person, text.last_word(title), start)
    echoes = text.contains(text.joined("^", name), echo)
    variant = ~named & (by(Route.LOOSE_NAME | Route.BIO) | by(_ANY_HANDLE) & echoes)
    unmatched = has_name & ~named & ~variant
    is_whole = numbers(pc.equal(text.replace(name, "^the"), text.replace(title, "^the")))
    middles = account["middle"], page["middle"]
    return {
        "name matches": named | variant,
        "name is only a variant": variant & ~pairs.confirmed,
        "middle names differ": ~named & (np.minimum(*middles) > 0) & (middles[0] != middles[1]),
        "only the surname matches": unmatched & by(Route.SURNAME),
        "bio says that this is the page's account": ~named & ~variant & by(Route.DECLARED),
        "no name": ~has_name,
        "handle is the title": owns,
        "holds the one handle that the subject would want": (
            owns & pairs.silent & ~account["underscored"]
        ),
        "handle says that this is the real one": named
        & ~owns
        & pairs.silent
        & account["insistent"],
        "another title is closer to the name": pairs.found.outmatched,
        "one-word title, and the name says more": (
            ~matches(title, " ") & has_name & ~is_whole & ~(owns & pairs.is_person)
        ),
    }


def distinctness(pairs: Pairs) -> Evidence:
    """How few others could go by the name that matched."""
    account, page, by = pairs.account, pairs.page, pairs.by
    is_person, unconfirmed, by_alias = pairs.is_person, ~pairs.confirmed, pairs.found.by_alias
    named, owns, personal = by(_WHOLE_NAME), by(_OWN_HANDLE), page["personal"]
    abbreviated = named & by_alias | by(Route.DECLARED)
    abbreviated &= numbers(pc.equal(account.arrow("name"), page.arrow("initials")))
    one_word = np.where(by_alias, account["one_word"], page["one_word"])
    # An organisation with the plain title is the best known of that name.
    is_foremost = pairs.is_body & ~page["bracket"] & ~account["individual"]
    # @muse says "new album", and never "band".
    may_own = is_foremost | pairs.is_body & pairs.confirmed & ~account["individual"]
    return {
        "matches only an alias": by_alias,
        "name is the title's initials": abbreviated & (owns | pairs.confirmed),
        # A band's members and a company's founders redirect to its page.
        "a person's name that only redirects to the page": (
            by_alias & ~is_person & account["personal"]
        ),
        "one-word title": one_word & ~(owns & is_person),
        "handle is an organisation's one-word name": may_own & page["one_word"] & owns,
        "distinctive name of an organisation": (
            is_foremost & named & _is_cut_from_title(pairs) & ~personal & ~one_word
        ),
        "name says what it is": (
            pairs.is_body & named & ~personal & (account["named_forms"] >> page["form"] & 1 > 0)
        ),
        "name of a person, and the page is not one": (
            page["has_given_name"] & ~is_person & ~account["we"] & unconfirmed
        ),
        "name of an organisation, and the page is a person": (
            page["everyday_words"] & is_person & ~account["individual"] & unconfirmed
        ),
        "common name, unconfirmed": page["commonness"]
        * (1 - page["renown"] / 2)
        * (personal | one_word)
        * unconfirmed,
    }


def _is_cut_from_title(pairs: Pairs) -> Flags:
    """@NatGeo and @Lakers are cut from their names. A fan's handle need not be."""
    title, handle = pairs.page.arrow("name"), text.joined("^", pairs.account.arrow("handle"))
    starts_alike = text.contains(handle, text.joined("^", pc.utf8_slice_codeunits(title, 0, 1)))
    parts = text.last_word(title), pairs.page.arrow("initials")
    has_end, has_initials = (text.contains(handle, part) for part in parts)
    return starts_alike | pairs.by(_ANY_HANDLE) | has_end | has_initials
