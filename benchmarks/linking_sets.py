"""The hard sets of the linker: namesakes, swapped pages, and accounts that are not politicians."""

import random
import re
from pathlib import Path

import pandas as pd

from tests.linking_sets import is_held_out, pages_of, read
from twixonomy.loader.linking.vocabulary import GIVEN_NAMES

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

_JOBS = """\
Accountant|Nurse|Teacher|Software engineer|Dairy farmer|Student|Realtor|Florist|Dog groomer
Project manager|Electrician|Physio|Civil servant|Barista|Attorney|Dentist|Sales rep|Police officer
Wedding photographer|Postman|Insurance agent|Small business owner|Pilot|Optometrist|IT guy|Roofer
PhD candidate|Youth pastor|Line cook|Bookkeeper|Landscaper|Data analyst|Midwife|Army vet|Actuary
Graphic designer|Warehouse supervisor|Little league coach|Auditor|Vet tech"""
_ASIDES = """\
Mom of three|Dad|Husband and father|Coffee addict|Dog person|Go Bucks!|Opinions my own
Music lover|Living one day at a time|Huge basketball fan|Runner|Politics junkie|she/her|Carpe diem
Jesus first|Wannabe guitarist|Movie buff|Born and raised in Ohio|Class of 2014
Just here for the memes|Proud grandma|Work hard, play hard|Yankees till I die|Bookworm|Gamer
I tweet about nothing|Texas
Love my family and friends|Not the famous one|Weekend cyclist|Wine, travel, cats|Life is good
Rock and roll forever|Proud Democrat|Sarcasm is my first language|Views are mine|London
Sports nut"""
_HANDLES = """\
{f}{l}{n} {f}_{l}{n} {i}{l}{n} {i}{l} {f}{l}{y} {l}{n} {f}{n} {f}{m}{l} {f}_{m}_{l} {l}{f}
{f}{l}_ {i}{m}{l} {f}{l}{s} {l}_{i} {f}{j}{n} {w}{n} {w}{f} {f}{j} {i}_{l}{y} {f}{w} mr{l} {l}{w}
{f}{l}{n} {i}{l}{y} {f}{l}{y} {f}{y} _{f}{l} {f}_{l} {f}{l} {f}{m}{l}{n}"""
# What makes a page one of a kind, by its description and categories.
_KINDS = {
    "musician": r"singer|rapper|musician|guitarist",
    "athlete": r"players|footballers|wingers|wrestlers|cyclist|swimmer|golfer|gymnast|player",
    "actor": r"actor|actress|comedian",
    "politician": r"politician|Representatives|[Ss]enators",
    "scholar": r"historians|physicists|mathematicians|painters|chemists",
    "band": r"\bband\b|[Mm]usical groups",
    "company": r"[Cc]ompan(y|ies)|[Ss]upermarket|chain|bank|brand",
    "film": r"movies$",
    "song": r"songs$|albums$",
    "place": r"^(Cities|Towns|Settlements|Villages) in",
}


def _half(phrases, held_out):
    return [phrase for phrase in re.split(r"[|\n]", phrases) if is_held_out(phrase) == held_out]


def private_people(pages, count, held_out):
    """People who share the name of a living person's page. Some show only one name."""
    choose = random.Random(int(held_out))
    living = pages[pages["categories"].map(lambda categories: "Living people" in categories)]
    names = [_bare(title) for title in living["title"] if is_held_out(title) == held_out]
    names = [name for name in names if re.fullmatch(r"[A-Z][a-z]+ [A-Z]\w+", name)]
    stage_names = [_bare(title) for title in pages["title"][pages["description"] != ""]]
    stage_names = [name for name in stage_names if name.isalpha() and is_held_out(name) == held_out]
    jobs, asides = _half(_JOBS, held_out), _half(_ASIDES, held_out)
    people = []
    for name in choose.choices(names, k=count):
        first, last = name.split()
        if choose.random() < 0.15:
            name = first = choose.choice(stage_names)
        handle = choose.choice(_HANDLES.split()).format(
            f=first,
            l=last,
            i=first[0],
            j=last[0],
            m=choose.choice("ABCDEJLMRT"),
            n=choose.randrange(1, 999),
            y=choose.randrange(1955, 2005),
            s=choose.choice(["TX", "UK", "nyc", "PA", "x"]),
            w=choose.choice(["sunny", "big", "blue", "crafty", "moose", "turbo"]),
        )
        parts = [choose.choice(jobs)] * (choose.random() < 0.6)
        parts += choose.sample(asides, choose.randrange(3))
        bio = choose.choice([". ", " | ", ", "]).join(parts) if choose.random() < 0.77 else ""
        people.append((handle.lower() if choose.random() < 0.5 else handle, name, bio, ""))
    return pd.DataFrame(people, columns=["screen_name", "name", "description", "title"])


def _bare(title):
    return re.sub(r" \(.*\)$", "", title)


def swapped(gold, pages, seed=0, bracketed=False):
    """The accounts that have a page, and pages in which each of theirs is of another kind.

    A replacement takes the description and categories of a real page. Its title is `stand_in`: the
    plain name, which is harder, or the name with the kind in a bracket.
    """
    choose = random.Random(seed)
    lines = [
        [text, *more] for text, more in zip(pages["description"], pages["categories"], strict=True)
    ]
    kinds = [
        {kind for kind, pattern in _KINDS.items() if any(re.search(pattern, line) for line in page)}
        for page in lines
    ]
    donors = {kind: [row for row, its in enumerate(kinds) if its == {kind}] for kind in _KINDS}
    row_of = dict(zip(pages["title"], range(len(pages)), strict=True))
    accounts = gold[gold["title"] != ""]
    stand_ins = {}
    for title in sorted(set(accounts["title"])):
        own = kinds[row_of[title]]
        own = own | {"musician", "band"} if own & {"musician", "band"} else own
        kind = choose.choice([kind for kind in _KINDS if kind not in own])
        stand_ins[_bare(title)] = kind, choose.choice(donors[kind])
    titles = {
        name: f"{name} ({kind})" if bracketed else name for name, (kind, _) in stand_ins.items()
    }
    replacements = pages.iloc[[row for _, row in stand_ins.values()]].assign(
        title=list(titles.values())
    )
    return (
        accounts.assign(title="", stand_in=accounts["title"].map(_bare).map(titles)),
        pd.concat([pages[~pages["title"].map(_bare).isin(stand_ins)], replacements]),
    )


def strangers(gold, pages, held_out):
    """Real people outside the gold file, each given a page of its name and of a random kind.

    By chance some pages are of the account's own kind, so no linker refuses them all.
    """
    users = read(DATA / "congress/users.csv.gz")
    names = users["name"]
    is_new = ~users["id"].isin(gold["id"]) & ~names.isin(pages["title"].map(_bare))
    given = names.str.extract(r"^([A-Z][a-z]+) [A-Z][a-z]+$")[0].str.lower()
    is_person = given.isin(GIVEN_NAMES.to_pylist())
    users = users[is_new & is_person & (names.map(is_held_out) == held_out)].drop_duplicates("name")
    blanks = pages_of(users["name"])[pages.columns]
    return swapped(users.assign(title=users["name"]), pd.concat([pages, blanks]))


def described(gold, pages):
    """The real profiles whose pages are only in described_pages.txt, and the pages with those."""
    text = Path(__file__).with_name("described_pages.txt").read_text(encoding="utf-8")
    entries = [line.split(": ", 1) for line in text.splitlines() if not line.startswith("#")]
    added = pd.DataFrame(
        [
            (title, description, [])
            for description, titles in entries
            for title in titles.split("|")
        ],
        columns=pages.columns,
    )
    accounts = gold[gold["subject"].isin(added["title"])]
    return accounts.assign(title=accounts["subject"]), pd.concat([pages, added], ignore_index=True)
