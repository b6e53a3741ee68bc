"""Reads an `Input` into plain Python, for tests of readers."""

from collections import Counter, defaultdict

from twixonomy.loader.tables import SCHEMAS


def read(source):
    """Each table's rows as tuples (users as dicts of what is set), and `skipped` if any were."""
    skipped, tables = Counter(), defaultdict(list)
    for table, batch in source.read(skipped):
        schema = SCHEMAS[table]
        assert list(batch.schema)[: len(schema)] == list(schema)
        for row in batch.to_pylist():
            values = {name: value for name, value in row.items() if value is not None}
            tables[table].append(values if table == "users" else tuple(row.values()))
    return dict(tables) | ({"skipped": dict(skipped)} if skipped else {})


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
