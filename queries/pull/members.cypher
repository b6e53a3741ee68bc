// The node ids of the population.
MATCH (n:Population)
RETURN collect(id(n)) AS nodes
