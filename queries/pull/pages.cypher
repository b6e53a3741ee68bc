// The node ids of all pages.
MATCH (n:Page)
RETURN collect(id(n)) AS nodes
