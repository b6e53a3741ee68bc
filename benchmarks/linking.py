"""The offline linker's speed: accounts a second against a million titles, index included.

Three accounts in ten have the name of a page, and some names have many pages. The peer is exact
name matching in pandas, the only offline choice. It reads no bio and links every namesake, so its
results are not equal: it shows what the care costs. For accuracy, see benchmarks.linking_accuracy.
"""

import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks import harness
from benchmarks.linking_accuracy import exact
from twixonomy import loader
from twixonomy.loader.linking import auto
from twixonomy.loader.linking.evaluation import as_profiles
from twixonomy.loader.linking.vocabulary import GIVEN_NAMES
from twixonomy.loader.linking.wiki import Wiki
from twixonomy.queries.linking import DETAILS, NAMES
from twixonomy.store import connect

BATCH = 50_000  # as the study is read
CATEGORIES_A_PAGE = 8
WORK = np.array(["singer", "footballer", "actor", "politician", "novelist", "golfer"], object)
CHATTER = np.array(
    [
        "Coffee first ☕ | Dad of two | Opinions are my own | https://t.co/a1B2c3D4e5",
        "Official account. For bookings and press, write to the team at @SomeAgency",
        "Née à Québec, living one day at a time. Teacher, runner, huge basketball fan",
        "",
    ],
    object,
)


def generate(titles, accounts):
    random = np.random.default_rng(0)
    syllables = np.array([c + v for c in "bdfghklmnprstvz" for v in "aeiou"], object)

    def words(numbers):
        spelled = syllables[numbers // 75 ** np.arange(4)[:, None] % 75].sum(axis=0)
        return pd.Series(spelled).str.title().to_numpy(object)

    def names(count):
        given = random.choice(np.array(pc.utf8_title(GIVEN_NAMES).to_pylist(), object), count)
        return given + " " + words((random.random(count) ** 3 * titles).astype(int))

    name, work = pd.Series(names(titles)), random.integers(len(WORK), size=titles)
    repeat = name.groupby(name).cumcount()
    title = name.where(repeat == 0, name + " (" + WORK[work] + ", " + repeat.astype(str) + ")")
    pages = pd.DataFrame({"title": title, "description": "American " + WORK[work]})
    places = words(random.integers(titles // 30 + 1, size=titles * CATEGORIES_A_PAGE))
    categories = np.repeat((WORK + "s from ")[work], CATEGORIES_A_PAGE) + places

    shown = np.where(random.random(accounts) < 0.3, random.choice(name, accounts), names(accounts))
    digits = np.where(random.random(accounts) < 0.7, np.arange(accounts).astype(str), "")
    claim = np.where(random.random(accounts) < 0.2, random.choice(WORK, accounts) + ". ", "")
    users = {
        "id": np.arange(accounts).astype(str),
        "screen_name": pd.Series(shown).str.replace(" ", "") + digits,
        "name": shown,
        "description": claim + random.choice(CHATTER, accounts),
    }
    return pages, categories, pd.DataFrame(users)


def batches(batch):
    return (batch.slice(start, BATCH) for start in range(0, len(batch), BATCH))


def main():
    scale = harness.arguments(__doc__).parse_args().scale
    pages, categories, users = generate(int(1_000_000 * scale), int(500_000 * scale))
    offsets = np.arange(len(pages) + 1, dtype=np.int32) * CATEGORIES_A_PAGE
    lists = pa.ListArray.from_arrays(offsets, pa.array(categories, pa.string()))
    details = pa.record_batch(
        [pages["title"].tolist(), pages["description"].tolist(), lists], DETAILS
    )
    names = pa.record_batch([np.arange(len(pages)), details["title"], [[]] * len(pages)], NAMES)
    profiles = as_profiles(users)

    def link():
        wiki = Wiki(batches(names), lambda rows: batches(details.take(rows)))
        hopeful = [table for _, table in auto.hopeful(batches(profiles), wiki)]
        return len(auto.links(auto.best(pa.concat_tables(hopeful))))

    def show(way, run, *peer):
        work = f"{way}: {len(users):,} accounts, {len(pages):,} titles"
        harness.show(work, run, *peer)
        print(f"    {len(users) / run.seconds:,.0f} accounts a second")

    in_memory = harness.timed(link)
    peer = harness.timed(lambda: (exact(users, pages) != "").sum())
    show("arrays", in_memory, peer, "exact names in pandas")
    print(f"    {in_memory.result:,} links, against {peer.result:,} by exact names")
    with harness.scratch_home() as folder:
        pages.to_parquet(folder / "pages.parquet")
        members = {"page": pages["title"].repeat(CATEGORIES_A_PAGE), "category": categories}
        pd.DataFrame(members).to_parquet(folder / "page_categories.parquet")
        with connect() as db:
            loader.load(db, users=users, wikipedia=folder)
        show("twixonomy link", run := harness.command("link", "--json"))
    assert json.loads(run.result) == [{"method": "auto", "links": in_memory.result}]


if __name__ == "__main__":
    main()
