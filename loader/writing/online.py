"""Writes a staged graph into a running server, adding to what is there."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.loader.writing.graph import EDGE_TYPES, LABELS, StagedGraph
from twixonomy.loader.writing.tiles import create_edges
from twixonomy.queries import load, pull
from twixonomy.queries.pull import NodeIds
from twixonomy.store import Database, progress
from twixonomy.store.arrays import packed, unpacked

_EDGES_AT_ONCE = 10_000_000
_GROWING_LISTS = ("aliases", "accounts")
_VERDICTS = ("given_pages", "rejected_pages")


def write_online(db: Database, graph: StagedGraph, *, into_empty: bool) -> None:
    if not into_empty:
        for batch in graph.named_users():
            load.name_placeholders(db, _tuples(*batch))
    nodes = {label: _write_nodes(db, graph, label) for label in LABELS}
    for table in EDGE_TYPES:
        _write_edges(db, graph, table, nodes, into_empty)
    for batch in graph.mentions():
        tails, heads = (pa.array(nodes["User"][keys.to_numpy()]) for keys in batch.columns[:2])
        rows = _tuples(tails, heads, batch["counts"], batch["sources"])
        graph.written["mentions"] += load.add_mentions(db, rows)


def _write_nodes(db: Database, graph: StagedGraph, label: str) -> NodeIds:
    """Returns the node id of each key."""
    nodes = np.empty(graph.sizes[label], np.int64)
    if not len(nodes):
        return nodes
    with progress.task(f"Writing {len(nodes):,} {label} nodes", total=len(nodes)) as advance:
        for chunk in graph.nodes(label):
            keys = chunk["key"].to_numpy()
            nodes[keys] = load.merge_nodes(db, label, chunk[1].to_pylist())
            facts = chunk.select(range(2, chunk.num_columns))
            _write_facts(db, pa.array(nodes[keys]), facts)
            advance(len(chunk))
    return nodes


def _write_facts(db: Database, nodes: pa.Array, facts: pa.Table) -> None:
    def stated(*names: str) -> list[Any]:
        columns = [facts[name] for name in names if name in facts.column_names]
        has_any = np.zeros(len(nodes), bool)
        for column in columns:
            has_any |= column.is_valid().to_numpy()
        return _tuples(*(pc.filter(column, has_any) for column in (nodes, *columns)))

    if "member" in facts.column_names:
        load.add_members(db, pc.filter(nodes, facts["member"]).to_pylist())
    for name in _GROWING_LISTS:
        load.extend_list(db, name, stated(name))
    load.set_verdicts(db, stated(*_VERDICTS))
    plain = [n for n in facts.column_names if n not in ("member", *_GROWING_LISTS, *_VERDICTS)]
    # A null would delete what an earlier file said.
    rows = [
        (node, {n: value for n, value in zip(plain, values, strict=True) if value is not None})
        for node, *values in stated(*plain)
    ]
    load.set_properties(db, rows)


def _write_edges(
    db: Database, graph: StagedGraph, table: pull.EdgeKind, nodes: dict[str, NodeIds], fresh: bool
) -> None:
    total = graph.staging.read[table]
    if not total:
        return
    name, tail, head, _ = EDGE_TYPES[table]
    waiting = [np.empty(0, np.int64)]
    with progress.task(f"Writing {total:,} {name} edges", total=total) as advance:

        def flush() -> None:
            for created in create_edges(db, table, np.concatenate(waiting)):
                graph.written[table] += created
                advance(created)
            del waiting[1:]

        for tail_keys, head_keys in graph.edges(table):
            pairs = packed(nodes[tail][tail_keys], nodes[head][head_keys])
            waiting.append(pairs if fresh else _absent(db, table, pairs))
            advance(len(pairs) - len(waiting[-1]))
            if sum(map(len, waiting)) >= _EDGES_AT_ONCE:
                flush()
        flush()


def _absent(db: Database, table: pull.EdgeKind, pairs: NodeIds) -> NodeIds:
    """Reading what is there and creating the rest is several times faster than MERGE."""
    present = [np.empty(0, np.int64)]
    pairs = np.sort(pairs)
    for tails, heads in pull.edge_chunks(db, table, np.unique(unpacked(pairs)[0]).astype(np.int64)):
        stored = packed(tails, heads)
        places = np.searchsorted(pairs, stored)
        present.append(places[pairs.take(places, mode="clip") == stored])
    return np.delete(pairs, np.concatenate(present))


def _tuples(*columns: pa.Array) -> list[Any]:
    return list(zip(*(column.to_pylist() for column in columns), strict=True))
