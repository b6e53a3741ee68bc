// The node ids of all users.
MATCH (n:User)
RETURN collect(id(n)) AS nodes
