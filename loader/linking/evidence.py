"""All the evidence on a pair, and that which lies in the page itself and in the following."""

import numpy as np
import pyarrow.compute as pc

from twixonomy.loader.linking import bio_evidence, name_evidence
from twixonomy.loader.linking.names import Route
from twixonomy.loader.linking.pairs import Evidence, Pairs
from twixonomy.loader.linking.text import Flags, Floats, numbers
from twixonomy.loader.linking.vocabulary import Form

_DISAMBIGUATION, _NO_PERSON = "disambiguation page", "matches as a person would, and is none"
# These settle the matter, whatever else is known.
VETOES = (bio_evidence.DISOWNED, _DISAMBIGUATION, _NO_PERSON)


def gather(pairs: Pairs) -> Evidence:
    """Each piece of evidence, under the words that explain it, with a value for every pair."""
    return (
        {"candidate": np.ones(len(pairs.found.rows), bool)}
        | name_evidence.closeness(pairs)
        | name_evidence.distinctness(pairs)
        | bio_evidence.agreement(pairs)
        | bio_evidence.disagreement(pairs)
        | bio_evidence.voice(pairs)
        | _page(pairs)
        | _following(pairs)
    )


def _page(pairs: Pairs) -> Evidence:
    page = pairs.page
    form, born, bracket = page["form"], page["born"], page["bracket"]
    # "Center for Inquiry" has no surname, and "Al Jazeera English" no middle name.
    is_loose = ~pairs.by(~(Route.SURNAME | Route.LOOSE_NAME | Route.LOOSE_HANDLE))
    return {
        _DISAMBIGUATION: page["disambiguation"],
        _NO_PERSON: ~pairs.is_person & (form != Form.UNKNOWN) & is_loose,
        "repeats a page with a plainer title": _repeats(pairs),
        "a better-known page fits as well": _outshone(pairs),
        "page is of an unknown kind": form == Form.UNKNOWN,
        "page may be about a common noun": (form == Form.UNKNOWN) & page["one_word"],
        "page is a film or game": form == Form.RELEASE,
        "page is a work, place or idea": form == Form.THING,
        "subject was born before 1935": (born > 0) & (born < 1935) & ~page["dead"],
        "subject has died": page["dead"],
        "subject died before there were accounts": page["long_dead"],
        "title has namesakes": bracket & ~pairs.stated,
        "title has namesakes, unconfirmed": (bracket & ~pairs.confirmed) * (1 - page["renown"] / 2),
    }


def _outshone(pairs: Pairs) -> Floats:
    """How far each page's renown is below that of a rival that the profile bears out no less."""
    tiers = np.unique(pairs.found.rows * 2 + pairs.confirmed, return_inverse=True)[1]
    renown, most = pairs.page["renown"], np.zeros(len(tiers))
    np.maximum.at(most, tiers, renown * ~(pairs.found.outmatched | pairs.contradicted))
    return numbers(np.maximum(most[tiers] - renown, 0))


def _repeats(pairs: Pairs) -> Flags:
    """Sources of different dates can hold one person twice, from before and after a page move."""
    found, page = pairs.found, pairs.page
    people, person_of = np.unique(found.rows * 10_000 + page["born"], return_inverse=True)
    is_plain = (page["born"] > 0) & ~page["bracket"] & ~found.outmatched
    is_plain &= found.routes != Route.SURNAME
    lengths = numbers(pc.binary_length(page.arrow("title")))
    shortest = np.full(len(people), np.inf)
    np.minimum.at(shortest, person_of[is_plain], lengths[is_plain])
    repeats: Flags = lengths > shortest[person_of]
    return repeats


def _following(pairs: Pairs) -> Evidence:
    """In powers of ten. Fame shows that the account has a page, and not that it is this one."""
    account, plausibility = pairs.account, pairs.plausibility
    audience = np.log10(np.maximum(account["audience"], 1) / 10)
    return {
        "widely followed": plausibility * np.clip(pairs.reach, 0, 2.5),
        "few followers": np.clip(-pairs.reach, 0, 2),
        "verified": plausibility * account["verified"],
        "followed by many in this study": plausibility * np.clip(audience, 0, 2),
    }
