// The pages that these accounts are the subject of, each edge as source * 2^32 + target.
// :param {nodes: [0, 1, 2], limit: 1000}
MATCH (a) WHERE id(a) IN $nodes
WITH a, id(a) * 4294967296 AS source
MATCH (a)-[:REFERS_TO]->(b)
WITH source + id(b) AS edge LIMIT $limit
RETURN collect(edge) AS edges
