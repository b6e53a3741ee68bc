// The node ids of the categories in the population's Twixonomy.
MATCH (n:Twixonomy:Category)
RETURN collect(id(n)) AS nodes
