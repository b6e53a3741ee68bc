// The users in these communities, as two lists of node ids.
// :param {nodes: [0, 1, 2]}
MATCH (a) WHERE id(a) IN $nodes
MATCH (a)<-[:MEMBER_OF]-(b)
RETURN collect(id(a)) AS sources, collect(id(b)) AS targets
