// Sets the properties of communities. Each row has a node id and the properties.
// :param {rows: [[7, {id: 1, name: null, size: 216, density: 0.5}]]}
UNWIND $rows AS row
MATCH (community) WHERE id(community) = row[0]
SET community += row[1]
