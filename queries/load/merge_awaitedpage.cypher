// Makes the awaited pages that are absent, and gives the node ids of all, in order.
// :param {names: ['Taylor Swift']}
UNWIND $names AS name
MERGE (n:AwaitedPage {title: name})
RETURN collect(id(n)) AS nodes
