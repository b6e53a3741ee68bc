// The node ids of all categories.
MATCH (n:Category)
RETURN collect(id(n)) AS nodes
