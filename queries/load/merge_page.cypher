// Makes the pages that are absent, and gives the node ids of all, in order.
// :param {names: ['Taylor Swift']}
UNWIND $names AS name
MERGE (n:Page {title: name})
RETURN collect(id(n)) AS nodes
