// Makes the users that are absent, and gives the node ids of all, in order.
// :param {names: ['783214']}
UNWIND $names AS name
MERGE (n:User {id: name})
RETURN collect(id(n)) AS nodes
