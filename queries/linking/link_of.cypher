// An account's link, and what the user has said about it.
// :param {node: 0}
MATCH (u) WHERE id(u) = $node
OPTIONAL MATCH (u)-[r:REFERS_TO]->(p)
RETURN p.title AS title, r.method AS method, r.confidence AS confidence, r.reason AS reason,
       u.given_pages AS given_pages
