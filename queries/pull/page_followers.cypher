// The members who follow these pages' accounts, as two lists of node ids.
// :param {nodes: [0, 1, 2]}
MATCH (a) WHERE id(a) IN $nodes
MATCH (a)<-[:REFERS_TO]-()<-[:FOLLOWS]-(b:Population)
RETURN collect(id(a)) AS sources, collect(id(b)) AS targets
