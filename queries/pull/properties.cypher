// All the properties of these nodes, in their order.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (n) WHERE id(n) = node
RETURN collect(properties(n)) AS properties
