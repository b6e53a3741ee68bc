// The node ids of the accounts that have a page.
MATCH (n)-[:REFERS_TO]->()
RETURN collect(DISTINCT id(n)) AS nodes
