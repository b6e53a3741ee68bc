"""The offline linker's accuracy on the titles that it was not tuned on, with no known links.

While changing rules or weights, use --half tuning: held-out rows are worth little once read.
"""

import argparse

import numpy as np
import pandas as pd

from benchmarks.harness import scratch_home
from benchmarks.linking_sets import DATA, described, private_people, strangers, swapped
from tests.linking_sets import followed, judged, read, real, wiki_of, written
from twixonomy import loader
from twixonomy.loader.linking import company
from twixonomy.loader.linking.evaluation import score
from twixonomy.loader.linking.names import without_bracket
from twixonomy.store import connect


def exact(profiles, pages):
    """The baseline: the page whose title, without its bracket, is the name in any case."""
    titles = pages["title"].sort_values()
    names = without_bracket(titles.tolist()).to_pandas().str.casefold()
    page_named = pd.Series(titles.to_numpy(), names).groupby(level=0).first()
    return profiles["name"].str.casefold().map(page_named).fillna("").reset_index(drop=True)


def run(profiles, pages):
    return judged(profiles, wiki_of(pages)).assign(exact=exact(profiles, pages))


def in_a_study(profiles, pages, everyone):
    """The links of `loader.link`, in a study that has the House's follows and all profiles."""
    users = everyone[["id", "screen_name", "name", "description", "location"]]
    categories = pages.explode("categories").dropna()[["title", "categories"]]
    wikipedia = [categories.set_axis(["page", "category"], axis=1), pages[["title", "description"]]]
    with scratch_home(), connect() as db:
        loader.load(db, follows=DATA / "congress/follows.csv.gz", users=users, wikipedia=wikipedia)
        loader.link(db)
        links = dict(db.read("MATCH (u:User)-[:REFERS_TO]->(p) RETURN u.id, p.title"))
    profiles = profiles.reset_index(drop=True)
    return profiles.assign(link=profiles["id"].map(links).fillna(""), exact=exact(profiles, pages))


def show_share(name, is_linked):
    ours, theirs = is_linked.mean()
    print(f"{name}: {ours:.2%} of {len(is_linked):,} (exact names {theirs:.2%})")


def show_stand_ins(name, results):
    show_share(name, results[["link", "exact"]].eq(results["stand_in"], axis=0))


def lean_of_followers(gold, pages):
    """How often the follow graph favours an account's page over those of other fields' accounts."""
    follows = read(DATA / "congress/follows.csv.gz")
    ids = pd.Index(pd.unique(follows.to_numpy().ravel()))
    gold = gold[(gold["title"] != "") & gold["id"].isin(ids)]
    accounts, held_out = ids.get_indexer(gold["id"]), gold["held_out"].to_numpy()
    rows, order = np.unique(
        pd.Index(pages["title"]).get_indexer(gold["title"]), return_inverse=True
    )
    fields = np.asarray(wiki_of(pages).traits(rows)["main_fields"])[order]
    tested = np.flatnonzero(held_out & (fields > 0))
    ours, theirs = (tested[side] for side in np.nonzero(fields[tested, None] & fields[tested] == 0))
    edges = [tuple(ids.get_indexer(follows[column]) for column in follows)]
    settled = accounts[~held_out], fields[~held_out]
    own, other = (
        company.lifts(edges, settled, (accounts[ours], fields[p])) for p in (ours, theirs)
    )
    wins = pd.Series((1 + np.sign(own - other)) / 2)  # a tie is half a win
    quality = gold["quality"].to_numpy()
    return wins.groupby([quality[ours], quality[theirs]]).mean().rename_axis(["account", "rival"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=("held-out", "tuning"), default="held-out")
    held_out = parser.parse_args().half == "held-out"
    everyone, pages = real(DATA)
    gold = everyone[everyone["held_out"] == held_out]
    results = run(gold, pages)
    others, all_pages = described(gold, pages)
    sets = {
        "all": results,
        "all, with the follows": in_a_study(gold, pages, everyone),
        "legislators (gold)": results[results["quality"] == "gold"],
        "others (silver)": results[results["quality"] == "silver"],
        "several candidates": results[results["candidates"] > 1],
        "described others": run(others, all_pages),
        "described, no bios": run(others.assign(description=""), all_pages),
    }
    if not held_out:
        sets |= {"followed": run(followed(DATA), pages), "written": run(*written())}
    rows = [
        {"set": name, "linker": linker} | score(table["title"], table[linker])._asdict()
        for name, table in sets.items()
        for linker in ("link", "exact")
    ]
    print(pd.DataFrame(rows).round(3).to_string(index=False))

    if not held_out:
        print("\nErrors:")
        errors = results[results["link"] != results["title"]].sort_values("confidence")
        print(errors[["screen_name", "subject", "candidate", "confidence"]].to_string(index=False))

    print("\nShare that get a link, and should not:")
    private = run(private_people(pages, 5000, held_out), pages)
    show_share("private namesakes", private[["link", "exact"]].ne(""))
    show_stand_ins("real strangers", run(*strangers(everyone, pages, held_out)))
    for name, accounts, its_pages in (("gold", gold, pages), ("described", others, all_pages)):
        for variant in ("plain", "bracketed"):
            swaps = (swapped(accounts, its_pages, seed, variant != "plain") for seed in range(5))
            table = pd.concat(run(*swap) for swap in swaps)
            show_stand_ins(f"{name} accounts, {variant} stand-ins", table)
    table = pd.concat(in_a_study(*swapped(gold, pages, seed), everyone) for seed in range(5))
    show_stand_ins("gold accounts, plain stand-ins, with the follows", table)

    print("\nCalibration, on the real profiles and as many private namesakes:")
    mix = pd.concat([results, sets["described others"], private.head(len(results))])
    mix = mix[mix["candidate"] != ""].assign(right=lambda rows: rows["candidate"] == rows["title"])
    bands = mix.groupby(pd.cut(mix["confidence"], [-1, 0.2, 0.5, 0.75, 0.95, 1]))
    print(
        bands.agg(accounts=("right", "size"), said=("confidence", "mean"), right=("right", "mean"))
    )

    if held_out:
        print("\nFollowers lean to the true page rather than one of another field:")
        print(lean_of_followers(pd.concat([everyone, described(everyone, pages)[0]]), all_pages))


if __name__ == "__main__":
    main()
