"""What the bio and the location say for and against a page."""

import numpy as np
import pyarrow.compute as pc

from twixonomy.loader.linking import text
from twixonomy.loader.linking.pairs import Evidence, Pairs
from twixonomy.loader.linking.vocabulary import EVERYDAY, FOLLOWED, Form, bits_of

DISOWNED = "says that it is not the subject"
_FIELDS_WITH_FANS = bits_of("music", "entertainment", "sport")


def agreement(pairs: Pairs) -> Evidence:
    """What the profile has in common with the page."""
    account, page, confirmed = pairs.account, pairs.page, pairs.confirmed
    has_qualifier = text.contains(account.arrow("bio"), text.joined("", page.arrow("qualifier")))
    page_words = page.arrow("words")
    words, places = (account.common_words(name, page_words) for name in ("words", "places"))
    # A town tells two singers apart, but it holds many people of a common name.
    telling = np.where(confirmed, 1, 1 - page["commonness"] / 2)
    return {
        "states the page's line of work": pairs.stated,
        "talks of the page's field": confirmed & ~pairs.stated,
        "talks much of the page's field": account["themes"] & pairs.main > 0,
        "talks only of the wider field": confirmed & (account["talk"] & page["main_fields"] == 0),
        "profile has the word in the title's bracket": page["bracket"] & has_qualifier,
        "profile lacks what sets the page apart from its like": page["narrow"] & ~has_qualifier,
        "shares words with the page": telling * np.log2(1 + np.minimum(words, 3)),
        "location is on the page": telling * (places > 0),
    }


def disagreement(pairs: Pairs) -> Evidence:
    """What the profile says that the page does not, and what it fails to say."""
    account, unconfirmed, themes = pairs.account, ~pairs.confirmed, pairs.account["themes"]
    is_apart = (pairs.fields > 0) & (account["talk"] & pairs.fields == 0)
    return {
        "states another line of work": pairs.contradicted,
        "states another line of work, unconfirmed": pairs.contradicted & unconfirmed,
        "talks much of another field": is_apart & (themes > 0),
        "talks more of another field than of the page's": (
            pairs.confirmed & (themes & pairs.foreign > 0) & (themes & pairs.fields == 0)
        ),
        "dwells on what is at most a sideline of the page": (
            pairs.dwells_elsewhere & ~is_apart & ~pairs.contradicted
        ),
        "names an organisation of another field": is_apart & (account["bodies"] & ~EVERYDAY > 0),
        "those in the page's field tend to name it": (
            unconfirmed & pairs.is_person & (pairs.main > 0) & (pairs.main & FOLLOWED == 0)
        ),
    }


def voice(pairs: Pairs) -> Evidence:
    """Who seems to be writing: the subject, staff, a fan or a private person."""
    account, is_person = pairs.account, pairs.is_person
    is_outlet = ~is_person & (pairs.fields & bits_of("news") > 0)
    is_star = (pairs.main & _FIELDS_WITH_FANS > 0) & (pairs.main & bits_of("politics") == 0)
    # "Team Bieber" is run by fans, and "Team Cornyn" by staff.
    by_fans = account["staffed"] & is_star & ~account["official"]
    individual, plural = account["individual"], account["we"]
    private = (account["private_life"] | account["pastime"]) & (is_person | ~plural)
    # An estate says what its subject was, but holds no office and has no life to tell of.
    is_alive = account["family"] | account["me"] | (account["people"] & bits_of("politics") > 0)
    # @BBCNews and @TaylorSwiftNews end alike, but only one of them ends as its page does.
    ending = pc.utf8_slice_codeunits(account.arrow("handle"), -3)
    is_titled = text.contains(text.squashed(pairs.page.arrow("name")), ending)
    # Stars too have hobbies and numbered handles: these fade from 50,000 followers to 500,000.
    obscurity = 1 - pairs.plausibility * np.clip(pairs.reach - 1, 0, 1)
    unstated, unconfirmed = obscurity * ~pairs.stated, obscurity * ~pairs.confirmed
    return {
        DISOWNED: account["disowned"],
        "reads as news about the subject": account["about"] & ~account["official"] & ~is_outlet,
        "handle of a fan or news account": (
            (account["fan_handle"] & ~is_titled | by_fans) & ~is_outlet
        ),
        "handle is numbered": (account["numbered"] & ~is_titled) * unstated,
        "calls itself official": account["official"],
        "run by staff": account["staffed"] & ~is_star,
        "ordinary job": account["ordinary_job"],
        "ordinary job, and not the page's": account["ordinary_job"] & ~pairs.stated,
        "bio of a private person, without the page's work": private * unstated,
        "bio of a private person, without the page's field": private * unconfirmed,
        "speaks as a person, and the page is not one": individual & ~plural & ~is_person,
        "is alive, and the subject long dead": pairs.page["long_dead"] & is_alive,
        "speaks as an organisation, as the page is": (
            plural & ~individual & (pairs.page["form"] == Form.BODY)
        ),
    }
