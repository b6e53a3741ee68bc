"""What a profile says about the account's owner."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.linking import names, text
from twixonomy.loader.linking.text import Words, matches, plain, replace
from twixonomy.loader.linking.vocabulary import CUES, FIELD_BITS, FIELDS, REGION_CODES, REGIONS

_CLAUSE = r"[^.,|;•·/!\n]*"
_DEVOTEE = (
    r"fans?|lovers?|enthusiast|addict|junkie|buff|obsessed|aficionado|fanatic|nut|supporter"
    r"|wannabe|hobbyist|forever|till i die"
)
_LIKING = r"loves?|aspiring|amateur|hobbies|avid|enjoys?|interested|i like"
_PASTIME = rf"{_CLAUSE}\b({_DEVOTEE})\b{_CLAUSE}|\b({_LIKING})\b{_CLAUSE}"
_DISOWNED = (
    r"\b(parod(y|ia|ie)|spoof|un-?official|role-?play|impersonator|tribute (band|act|account|page)"
    r"|fan[ -]?(account|acct|page|site|club|base|run|made|community|feed|blog)|(by|for) (the )?fans"
    r"|(fake|satire|satirical|stan|update) account|not (an? |the )?official|not (the )?real\b"
    r"|(not|no|in no way) (affiliat|associat|connected|endorsed by|relat(ed|ion))|unaffiliated"
    r"|(i am|i.?m|we are|we.?re) not (him|her|them)\b|not (that|the (famous|actual))\b)"
)
_ABOUT = (
    r"\b(source (for|of|on)|(news|updates|photos|quotes|facts|lyrics) (about|on|of)"
    r"|all things|latest on|(for|on|about) everything|we (love|support)|here to support"
    r"|(my|our) idol|(follows|followed|noticed) (me|us)|(love|support(ing)?) (him|her))\b"
    r"|\bnot the \w+( one)?([.,!]|$)"
)
_FAN_WORDS = (
    r"fans?|fanpage|fanclub|fansite|stans?|updates?|news|daily|quotes|facts|lyrics|source|army"
    r"|nation|bot|world|brasil|lovers?|supporters?|addicts?"
)


def account_traits(profiles: pa.RecordBatch) -> pa.RecordBatch:
    """A row for each account."""
    name, core = plain(profiles["name"]), names.trimmed(profiles["name"])
    handles = names.bare_handles(profiles["screen_name"])
    handle = names.handle_words(handles)
    bio = replace(pc.utf8_lower(profiles["description"]), r"https?://\S+")
    own = Words.of(pc.if_else(pc.equal(name, ""), handle, core))
    # "Singer" in a name, or "football" in "football fan", is not the account's line of work.
    claims = replace(bio, rf"{_PASTIME}|\bnot (the|an?)\b{_CLAUSE}")
    claims = plain(replace(claims, r"(\pL\pL)[.,|;•·/!\n] ", r"\1 x "))
    # "Ada for Leeds" and @Ada4Leeds stand for election.
    labelled = text.joined(profiles["name"], handles)
    standing = pc.if_else(matches(labelled, r"\pL( for |for|For|4)\p{Lu}\pL"), "candidate", "")
    said = Words.of(text.joined(name, handle, standing, claims))
    meanings, is_own = said.meanings(), said.among(own)
    meanings[is_own] = 0
    is_past = matches(said.words, "^(former|fmr|ex)$")[:-1] & (np.diff(said.rows) == 0)
    meanings["cues"][1:][is_past] = 0  # a former waitress has no ordinary job
    fields = {part: said.union(meanings[part]) for part in ("people", "bodies")}
    mentions = np.zeros((said.size, len(FIELDS)), np.int64)
    bits = meanings["people"] | meanings["bodies"] | meanings["topics"]
    np.add.at(mentions, said.rows[bits > 0], bits[bits > 0, None] & FIELD_BITS > 0)
    cue_bits = said.union(meanings["cues"])
    cues = {cue: cue_bits >> bit & 1 > 0 for bit, cue in enumerate(CUES)}
    labels = said.where(~is_own & (meanings["cues"] == 0)).telling()
    extras = Words.of(text.joined(name, handle))
    extras = extras.where(~extras.among(own))
    regions = _regions(text.joined(labelled, profiles["description"], profiles["location"]))
    whereabouts = text.joined(plain(profiles["location"]), regions)
    places = Words.of(whereabouts).telling()
    return pa.record_batch(
        {
            "name": text.squashed(name),
            "handle": text.squashed(handle),
            "one_word": ~matches(core, " "),
            "personal": names.is_personal(core),
            "middle": names.middle_initials(core),
            "bio": text.joined("", claims, whereabouts),
            **fields,
            "talk": said.union(bits),
            "themes": (mentions > 1) @ FIELD_BITS,
            **cues,
            "individual": cues["me"] | cues["family"] | (fields["people"] > 0),
            "staffed": extras.union(extras.meanings()["cues"]) >> CUES.index("staffed") & 1 > 0,
            "named_forms": own.union(1 << own.meanings()["form"]),
            "pastime": matches(bio, rf"\b({_DEVOTEE}|{_LIKING})\b"),
            "disowned": matches(text.joined(bio, pc.utf8_lower(profiles["name"])), _DISOWNED)
            | (
                extras.union(matches(extras.words, "^(fake|not|parody|fans?|fanpage|fanclub)$")) > 0
            ),
            "about": matches(bio, _ABOUT),
            "fan_handle": matches(text.squashed(handle), rf"({_FAN_WORDS})\d*$|^(fake|not)")
            | (extras.union(matches(extras.words, rf"^({_FAN_WORDS})$")) > 0),
            "insistent": matches(text.squashed(handle), "^(the)?(real|actual)")
            & ~matches(text.squashed(handle), "real(estate|ity|tor|ty)"),
            "numbered": matches(handles, r"^_|[\d_]$"),
            "underscored": matches(handles, "_"),
            "words": labels.lists(text.hashed(labels.words)),
            "places": places.lists(text.hashed(places.words)),
            **{key: profiles[key] for key in ("followers_count", "verified", "audience")},
        }
    )


def _regions(texts: pa.Array) -> pa.Array:
    """The names of the regions whose codes are in each text."""
    capitals = Words.of(replace(texts, r"[A-Z]?[^A-Z]+?([A-Z]{2,}|$)", r" \1"))
    entries = pc.index_in(capitals.words, REGION_CODES)
    rows = capitals.rows[text.numbers(entries.is_valid())]
    regions = Words(REGIONS.take(entries.drop_null()), rows, len(texts))
    return pc.binary_join(regions.lists(regions.words), " ")
