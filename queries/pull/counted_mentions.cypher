// Whom these users mention and how often: source * 2^32 + target, and the counts.
// :param {nodes: [0, 1, 2], limit: 1000}
MATCH (a) WHERE id(a) IN $nodes
WITH a, id(a) * 4294967296 AS source
MATCH (a)-[mention:MENTIONS]->(b)
WITH source + id(b) AS edge, coalesce(mention.count, 1) AS count LIMIT $limit
RETURN collect(edge) AS edges, collect(count) AS counts
