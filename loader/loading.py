"""A load from start to end: read everything, choose the route, write, count."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from twixonomy.loader.scratch import duckdb_connection, scratch_folder
from twixonomy.loader.tables import SCHEMAS, Input
from twixonomy.loader.writing.given import attach_awaited_accounts, attach_given_links
from twixonomy.loader.writing.graph import StagedGraph
from twixonomy.loader.writing.offline import write_import_files
from twixonomy.loader.writing.online import write_online
from twixonomy.loader.writing.staging import Staging
from twixonomy.queries import load
from twixonomy.store import Database, InputError, ManagedServer, progress, state
from twixonomy.store.state import Source, State

# Below this many rows a running server is done before the importer and a restart would be.
IMPORTER_ROWS = 500_000


@dataclass(frozen=True)
class Counts:
    """What became of one table's rows: read = written + duplicate + self_loops + skipped."""

    table: str
    read: int
    written: int
    duplicate: int  # repeated in the input, or an edge that the study had already
    self_loops: int  # users who follow or mention themselves
    skipped: int
    why: dict[str, int] = field(default_factory=dict)  # the skipped rows, by reason

    def __str__(self) -> str:
        left = {"duplicate": self.duplicate, "self-loops": self.self_loops}
        left |= {f"skipped ({reason})": rows for reason, rows in self.why.items()}
        rest = "".join(f", {rows:,} {what}" for what, rows in left.items() if rows)
        return f"{self.table}: {self.read:,} read, {self.written:,} written{rest}."


def held_sources(db: Database) -> tuple[Source, ...]:
    """The study's sources. A server that has never run is not started just to be found empty."""
    return () if _never_ran(db) else State.of(db).sources


def load_inputs(db: Database, inputs: Sequence[Input], *, replace: bool = False) -> list[Counts]:
    """Add `inputs` to the study, passing over those that it holds already.

    With `replace`, the study is emptied first, but only once every input has been read whole.
    """
    with db.lock():
        held = () if replace else held_sources(db)
        inputs = _not_yet_loaded(inputs, held)
        if not inputs:
            return []
        if any(source.state == "running" for source in held):
            db.wait_for_earlier_writes()
        sources = _sources(inputs, "running")
        with _staged(inputs, db if held else None, held) as graph:
            if replace:
                db.reset()
            is_large = graph.staging.read.total() >= IMPORTER_ROWS
            importer = db.server if is_large and (_never_ran(db) or load.is_empty(db)) else None
            if importer:
                db.close()
                _import(importer, graph, sources)
            with state.loading(db, sources):
                if _has_population(sources) and held and not _has_population(held, "done"):
                    load.clear_population(db)
                if not importer:
                    write_online(db, graph, into_empty=not held)
                if any(source.kind == "wikipedia" for source in sources):
                    attach_awaited_accounts(db)
                if any(source.kind == "links" for source in (*held, *sources)):
                    _note_waiting_links(attach_given_links(db), [*held, *sources])
            return _counts(graph)


def export_inputs(inputs: Sequence[Input], folder: Path) -> list[Counts]:
    """Write `inputs` as files for Neo4j's offline importer, with an `import.sh` that runs it."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Name a new folder for the import files.")
    inputs = _not_yet_loaded(inputs, ())
    with _staged(inputs, None, ()) as graph:
        folder.mkdir(parents=True, exist_ok=True)
        arguments = write_import_files(graph, _sources(inputs, "done"), folder)
    script = folder / "import.sh"
    script.write_text(
        "#!/bin/sh\n# Usage: import.sh [DATABASE]. The database must be empty, and stopped.\n"
        'cd "$(dirname "$0")" && exec neo4j-admin database import full "${1:-neo4j}" \\\n  '
        + " \\\n  ".join(map(shlex.quote, arguments))
        + "\n"
    )
    script.chmod(0o755)
    return _counts(graph)


@contextmanager
def _staged(
    inputs: Sequence[Input], db: Database | None, held: Sequence[Source]
) -> Iterator[StagedGraph]:
    with duckdb_connection(megabytes=700) as sql:
        staging = Staging(sql, inputs)
        stated = _has_population([*held, *_sources(inputs, "running")])
        with progress.task("Joining names"):
            graph = StagedGraph(staging, db, owners_are_members=not stated)
        yield graph


def _never_ran(db: Database) -> bool:
    return db.server is not None and not db.server.has_data


def _import(server: ManagedServer, graph: StagedGraph, sources: Sequence[Source]) -> None:
    with scratch_folder() as folder:
        arguments = write_import_files(graph, sources, folder)
        graph.staging.sql.close()  # its memory is the importer's now
        with progress.task("Importing"):
            server.import_offline(folder, arguments)


def _not_yet_loaded(inputs: Sequence[Input], held: Sequence[Source]) -> list[Input]:
    seen = {(source.kind, source.sha256) for source in held if source.state == "done"}
    fresh = []
    for source in inputs:
        if (source.kind, source.sha256) in seen:
            progress.note(f"{source.name} is loaded already.")
        else:
            seen.add((source.kind, source.sha256))
            fresh.append(source)
    return fresh


def _sources(inputs: Sequence[Input], marked: str) -> list[Source]:
    return [Source(one.kind, one.name, one.sha256, marked, one.root) for one in inputs]


def _has_population(sources: Sequence[Source], marked: str | None = None) -> bool:
    return any(s.kind == "population" and marked in (None, s.state) for s in sources)


def _note_waiting_links(titles: Sequence[str], sources: Sequence[Source]) -> None:
    if titles and any(source.kind == "wikipedia" for source in sources):
        progress.note(
            f"{len(titles):,} given titles, such as {titles[0]!r}, are not among the loaded "
            "pages. Their links wait until those pages are loaded."
        )


def _counts(graph: StagedGraph) -> list[Counts]:
    counts = []
    for table in (*SCHEMAS, "wikipedia"):
        why = dict(+graph.staging.skipped[table])
        kept, skipped = graph.staging.read[table], sum(why.values())
        written, loops = graph.written[table], graph.self_loops[table]
        if kept or skipped or any(source.kind == table for source in graph.staging.inputs):
            duplicate = kept - written - loops
            counts.append(Counts(table, kept + skipped, written, duplicate, loops, skipped, why))
    return [row for row in counts if row.read or row.table != "wikipedia"]
