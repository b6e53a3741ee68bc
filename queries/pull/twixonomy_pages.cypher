// The node ids of the pages in the population's Twixonomy.
MATCH (n:Twixonomy:Page)
RETURN collect(id(n)) AS nodes
