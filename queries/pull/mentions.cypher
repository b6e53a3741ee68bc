// Whom these users mention, each edge as source * 2^32 + target.
// :param {nodes: [0, 1, 2], limit: 1000}
// A study without mentions is spared the walk along every user's follows.
MATCH ()-[m:MENTIONS]->()
WITH count(m) AS mentions WHERE mentions > 0
MATCH (a) WHERE id(a) IN $nodes
WITH a, id(a) * 4294967296 AS source
MATCH (a)-[:MENTIONS]->(b)
WITH source + id(b) AS edge LIMIT $limit
RETURN collect(edge) AS edges
