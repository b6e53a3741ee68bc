// Whom these users mention and how often, as two lists of node ids and one of counts.
// :param {nodes: [0, 1, 2]}
MATCH (a) WHERE id(a) IN $nodes
MATCH (a)-[mention:MENTIONS]->(b)
RETURN collect(id(a)) AS sources, collect(id(b)) AS targets,
       collect(coalesce(mention.count, 1)) AS counts
