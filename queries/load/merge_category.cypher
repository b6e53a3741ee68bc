// Makes the categories that are absent, and gives the node ids of all, in order.
// :param {names: ['Music']}
UNWIND $names AS name
MERGE (n:Category {title: name})
RETURN collect(id(n)) AS nodes
