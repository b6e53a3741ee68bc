"""The steps between loading and analysis."""

from typing import TypedDict, Unpack

from twixonomy import analysis, loader
from twixonomy.analysis.taxonomy.settings import PatternFile, Strategy
from twixonomy.store import Database


class BuildOptions(TypedDict, total=False):
    """As for `analysis.build_twixonomy`. An option that is not given stays as it last was."""

    root: str | None
    no_root: bool
    strategy: Strategy | None
    maintenance: PatternFile | None
    walk_excluded: bool | None


def build(db: Database, linker: str | None = None, **options: Unpack[BuildOptions]) -> None:
    """Link accounts, break the cycles and mark the Twixonomy, where each is not current."""
    with db.lock():
        loader.link(db, linker)
        analysis.build_twixonomy(db, **options)
