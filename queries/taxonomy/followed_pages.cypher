// The node ids of the pages whose accounts a member follows.
MATCH (account)-[:REFERS_TO]->(page)
WHERE EXISTS { (account)<-[:FOLLOWS]-(:Population) }
RETURN collect(DISTINCT id(page)) AS nodes
