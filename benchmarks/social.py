"""A seeded follow graph of the real shape: heavy tails, communities, and friends within them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

Numbers = NDArray[np.int64]


class Social(NamedTuple):
    """Users are numbered from 0. `famous` lists a tenth of them, most followed first."""

    followers: Numbers
    followees: Numbers
    community: Numbers  # of each user
    famous: Numbers

    def write_follows(self, path: Path) -> Path:
        table = {"follower": user_ids(self.followers), "followee": user_ids(self.followees)}
        csv.write_csv(pa.table(table), path, csv.WriteOptions(quoting_header="none"))
        return path


def user_ids(users: Numbers) -> Numbers:
    """Distinct ids of up to ten digits, scattered as Twitter's are."""
    return (users + 1) * 2_654_435_761 % 4_294_967_291


def social_graph(users: int, follows: int, seed: int = 0) -> Social:
    """Exactly `follows` distinct follows, grouped by follower, as a crawl gives them.

    Communities have 50 to 1000 members. List lengths are log-normal. About 40% of follows stay
    within the community, and over half of those are mutual; 5% go to strangers; the rest go to the
    famous tenth of users by Zipf's law, half of them in an order that is the community's own.
    """
    random = np.random.default_rng(seed)
    sizes = np.exp(random.uniform(np.log(50), np.log(1000), users // 50 + 1)).astype(np.int64)
    community = np.repeat(np.arange(len(sizes)), sizes)[:users]
    sizes = np.bincount(community)
    starts = np.cumsum(sizes) - sizes
    famous = random.permutation(users)[: max(users // 10, 1)]
    taste = random.integers(len(famous), size=len(sizes))
    activity = random.lognormal(0, 1, users)

    def draw(count: int) -> Numbers:
        tails = np.repeat(np.arange(users), random.multinomial(count, activity / activity.sum()))
        home, kind = community[tails], random.random(count, np.float32)
        rank = (np.exp(random.random(count) * np.log(len(famous) / 10 + 1)) * 10 - 10).astype(int)
        heads = famous[(rank + np.where(kind > 0.68, taste[home], 0)) % len(famous)]
        near, far = kind < 0.33, (kind >= 0.33) & (kind < 0.38)
        heads[near] = starts[home[near]] + random.integers(sizes[home[near]])
        heads[far] = random.integers(users, size=int(far.sum()))
        mutual = (kind < 0.15) | (far & (kind < 0.335))
        pairs = np.concatenate([tails << 32 | heads, heads[mutual] << 32 | tails[mutual]])
        return pairs[pairs >> 32 != pairs & 0xFFFFFFFF]

    pairs = np.empty(0, np.int64)
    while len(pairs) < follows:
        pairs = np.sort(np.concatenate([pairs, draw(follows - len(pairs) + follows // 50)]))
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    pairs = np.delete(pairs, random.choice(len(pairs), len(pairs) - follows, replace=False))
    return Social(pairs >> 32, pairs & 0xFFFFFFFF, community, famous)
