"""Everything that a report says, gathered from a study."""

import platform
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import PurePath
from typing import Any

import pandas as pd

from twixonomy.analysis.experiments.findings import examine
from twixonomy.analysis.experiments.results import Findings
from twixonomy.analysis.network.detection import community_table
from twixonomy.analysis.network.friends import friendships
from twixonomy.analysis.network.methods import METHODS
from twixonomy.analysis.network.mixing import modularity
from twixonomy.analysis.network.population import modularity_by
from twixonomy.analysis.taxonomy.settings import Settings
from twixonomy.analysis.taxonomy.statistics import Statistics, twixonomy_statistics
from twixonomy.queries.stats import server_version
from twixonomy.report.cards import commonest_labels, shared_interests
from twixonomy.report.mixing import Mixing
from twixonomy.store import Database, UndefinedError, progress, state

_LIBRARIES = ("twixonomy", "numpy", "scipy", "pandas", "numba", "infomap", "matplotlib")


@dataclass(frozen=True)
class Contents:
    findings: Findings
    statistics: Statistics
    mixing: Mixing | None
    interests: pd.DataFrame  # of `shared_interests`
    labels: pd.DataFrame  # of `commonest_labels`
    names: dict[int, str]  # of communities that the user defined
    notes: tuple[str, ...]
    sources: pd.DataFrame  # kind, name, sha256
    build: dict[str, str]
    versions: dict[str, str]
    synthetic: bool

    @property
    def communities(self) -> pd.DataFrame:
        """The rows of `by_community` that the finding is the mean of."""
        table, settings = self.findings.by_community, self.findings.settings
        return table[(table["method"] == settings.method) & (table["level"] == settings.level)]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables that have rows, by the names of their files. None is about single users."""
        findings, mixing = self.findings, self.mixing
        tables = {
            "homophily": findings.by_level,
            "communities": findings.by_community,
            "community_interests": self.interests,
            "coverage": findings.coverage,
            "sem_k": findings.sem_k,
            "density": findings.density,
            "categories": findings.categories,
            "auc": findings.auc,
            "inference": findings.inference,
        }
        if mixing:
            tables["groups"] = mixing.groups
        if mixing and mixing.matrix is not None:
            cells = mixing.matrix.rename_axis(index="group", columns="other").stack()
            tables["mixing"] = pd.DataFrame({"share": cells}).reset_index()
        return {name: table for name, table in tables.items() if len(table)}


def gather(db: Database, by: str | None, synthetic: bool, **options: Any) -> Contents:
    """Run the study. `options` are those of `examine`."""
    with state.reading(db, "twixonomy") as now:
        friends, mixed, notes = friendships(db), None, []
        if by is not None:  # first, so that a mistyped attribute is refused at once
            try:
                mixed = modularity_by(db, by, seed=options.get("seed") or 0, friendships=friends)
            except UndefinedError as error:
                notes.append(f"There is no modularity by {by}. {error}")
                by = None
        findings = examine(db, friendships=friends, **options)
        statistics = twixonomy_statistics(db)
    settings, memberships = findings.settings, findings.memberships
    own = memberships.loc[memberships["method"] == settings.method, ["user", "community"]]
    labels = commonest_labels(own, pd.Series() if mixed is None else mixed.labels)
    names = {}
    if len(own) and settings.method not in METHODS:  # an ego network's name would be a user's id
        names = dict(community_table(db, settings.method)[["community", "name"]].to_numpy())
    if mixed is None and findings.finding and own["user"].is_unique:
        mixed = modularity(friends, own)
    with progress.task("Describing the communities"):
        interests = shared_interests(findings.interests, own)
    taxonomy = Settings.last_used(now)
    return Contents(
        findings,
        statistics,
        None if mixed is None else Mixing.of(mixed, by, settings.seed),
        interests,
        labels,
        names,
        (*findings.notes, *notes),
        # A file's folder may name the person who ran the study.
        pd.DataFrame(
            [(source.kind, PurePath(source.name).name, source.sha256) for source in now.sources],
            columns=["kind", "name", "sha256"],
        ),
        {
            "linker": str(now.parameters("link").get("linker")),
            "cycle strategy": taxonomy.strategy,
            "root": taxonomy.root or "none",
            "excluded categories": "walked" if taxonomy.walk_excluded else "not walked",
            "maintenance patterns": "shipped" if taxonomy.own_patterns is None else "own",
        },
        {name: version(name) for name in _LIBRARIES}
        | {"python": platform.python_version(), "neo4j": server_version(db)},
        synthetic,
    )
