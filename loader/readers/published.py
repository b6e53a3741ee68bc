"""The published data sets, whose files have no header and whose columns run in both directions."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.readers.sources import plain_name
from twixonomy.loader.readers.table import Column, read_table
from twixonomy.loader.tables import Rows, rows
from twixonomy.store import InputError

FORWARD, BACKWARD = DIRECTIONS = ("follower-followee", "followee-follower")


class Format(NamedTuple):
    kind: str
    file_names: str  # a pattern
    direction: str | None = None


FORMATS = {
    "kwak": Format("follows", r"twitter_rv(\.\w+)?\.net", BACKWARD),
    "snap-2010": Format("follows", r"twitter-2010\.txt", BACKWARD),
    "snap-ego": Format("follows", r"\d+\.edges", FORWARD),
    "snap-combined": Format("follows", r"twitter_combined\.txt", FORWARD),
    "numeric2screen": Format("users", r"numeric2screen(\.txt)?"),
}
_SNAP_IDS = "twitter-2010-ids.csv"
_COMPANIONS = re.compile(rf"\d+\.(circles|egofeat|feat|featnames)|{re.escape(_SNAP_IDS)}")


def format_named(path: Path) -> str | None:
    """The format whose publishers gave a file this name."""
    name = plain_name(path)
    return next((key for key, each in FORMATS.items() if re.fullmatch(each.file_names, name)), None)


def is_companion(path: Path, kind: str) -> bool:
    """Whether this comes in a data set's folder, and holds something other than `kind`."""
    named = format_named(path)
    return FORMATS[named].kind != kind if named else bool(_COMPANIONS.fullmatch(plain_name(path)))


def with_ego(follows: Iterable[Rows], path: Path) -> Iterator[Rows]:
    """SNAP's ego is not in its file: it gives the file its name, and follows everyone there."""
    ego = path.name.partition(".")[0]
    if not ego.isdecimal():
        raise InputError(f"{path}: an ego network is named after its ego's id, as in 12831.edges.")
    yield rows("members", [ego])
    for each in follows:
        yield each
        followed = pc.unique(pa.concat_arrays(each.batch.columns))
        yield rows("follows", pa.repeat(ego, len(followed)), followed)


def snap_ids_file(path: Path) -> Path:
    for file in sorted(path.absolute().parent.glob(f"{_SNAP_IDS}*")):
        if plain_name(file) == _SNAP_IDS:
            return file
    raise InputError(
        f"{path}: SNAP renumbered these users, and {_SNAP_IDS}.gz, which has their real ids, is "
        f"not beside the file. Put it there, or keep the numbers with --direction {BACKWARD}."
    )


def with_real_ids(follows: Iterable[Rows], path: Path) -> Iterator[Rows]:
    """SNAP's twitter-2010 under Twitter's ids. Their table takes 8 bytes a user."""
    file = snap_ids_file(path)
    real = np.full(0, -1)
    for batch in read_table(
        file, [Column("node_id", holds="count"), Column("twitter_id", holds="count")]
    ):
        nodes = batch["node_id"].to_numpy()
        if (size := int(nodes.max()) + 1) > 2**28:
            raise InputError(
                f"{file}: {size - 1} is too large for a node_id. Are the columns swapped?"
            )
        if size > len(real):
            real = np.pad(real, (0, max(size - len(real), len(real) // 4)), constant_values=-1)
        real[nodes] = batch["twitter_id"].to_numpy()

    def translated(cells: pa.Array) -> pa.Array:
        try:
            ids = real[cells.cast(pa.uint32()).to_numpy()]
        except (pa.ArrowInvalid, IndexError) as error:
            raise InputError(f"{path} has a node that {file.name} lacks ({error}).") from error
        if (ids < 0).any():
            raise InputError(f"{path} has the node {cells[ids.argmin()]}, which {file.name} lacks.")
        return pa.array(ids).cast(pa.string())

    for table, batch in follows:
        yield rows(table, *map(translated, batch.columns))
