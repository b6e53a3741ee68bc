// Sets properties of nodes.
// :param {rows: [[0, {name: 'Jack'}]]}
UNWIND $rows AS row
MATCH (n) WHERE id(n) = row[0]
SET n += row[1]
