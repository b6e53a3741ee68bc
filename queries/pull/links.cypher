// The pages that these accounts are the subject of, as two lists of node ids.
// :param {nodes: [0, 1, 2]}
MATCH (a) WHERE id(a) IN $nodes
MATCH (a)-[:REFERS_TO]->(b)
RETURN collect(id(a)) AS sources, collect(id(b)) AS targets
