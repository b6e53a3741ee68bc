"""The sample's synthetic followers, with homophily planted at two scales.

Each group has a topic, and each member a favourite corner of it. Members befriend their own group,
above all those who share their corner, and follow pages near that corner. Sociable members also
follow more pages, as real ones do, which is what the Expected baseline corrects for.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple


class _Group(NamedTuple):
    topic: str  # a category of the outline
    size: int
    density: float


_GROUPS = {
    "pop": _Group("Popular music", 96, 0.26),
    "basketball": _Group("Basketball", 88, 0.34),
    "football": _Group("Association football", 84, 0.21),
    "science": _Group("Science", 78, 0.16),
    "film": _Group("Film", 74, 0.31),
    "computing": _Group("Computing", 72, 0.48),
    "games": _Group("Games", 68, 0.22),
    "books": _Group("Literature", 66, 0.58),
    "news": _Group("Society", 64, 0.17),
    "food": _Group("Food and drink", 62, 0.44),
    "art": _Group("Visual arts", 60, 0.36),
    "classical": _Group("Art music", 58, 0.24),
}
_STRANGERS_BEFRIEND = 0.0012
_WITHOUT_INTERESTS = 0.05


class Follower(NamedTuple):
    id: str
    screen_name: str
    group: str
    corner: tuple[str, ...]
    sociability: float


# Only `Random.random` is used: Python promises the same sequence from it in every release.


def followers(homes: Mapping[str, tuple[str, ...]], chance: Random) -> list[Follower]:
    made: list[Follower] = []
    for name, group in _GROUPS.items():
        corners = [home for home in homes.values() if group.topic in home]
        for _ in range(group.size):
            number = f"{len(made) + 1:03}"
            corner = corners[int(chance.random() * len(corners))]
            sociability = 0.55 + 1.5 * chance.random() * chance.random()
            made.append(
                Follower(f"synthetic-{number}", f"demo_{number}", name, corner, sociability)
            )
    return made


def friends(people: Sequence[Follower], chance: Random) -> Iterator[tuple[Follower, Follower]]:
    for a, b in combinations(people, 2):
        likelihood = _STRANGERS_BEFRIEND
        if a.group == b.group:
            likelihood = _GROUPS[a.group].density * (2.2 if a.corner == b.corner else 0.85)
        if chance.random() < likelihood * a.sociability * b.sociability:
            yield a, b


def followed_pages(
    people: Sequence[Follower], homes: Mapping[str, tuple[str, ...]], chance: Random
) -> Iterator[tuple[Follower, str]]:
    fame = {page: 0.5 + 2 * chance.random() * chance.random() for page in homes}
    for place, person in enumerate(people):
        # The first few always have interests, since the docs use them as examples.
        if chance.random() < _WITHOUT_INTERESTS and place >= 10:
            continue
        group = _GROUPS[person.group]
        for page, home in homes.items():
            likelihood = 0.012
            if home == person.corner:
                likelihood = 0.5
            elif group.topic in home:
                likelihood = 0.04 + 0.2 * group.density
            if chance.random() < likelihood * fame[page] * person.sociability:
                yield person, page
