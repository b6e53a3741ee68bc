// Makes users members of the population.
// :param {nodes: [0]}
MATCH (u) WHERE id(u) IN $nodes
SET u:Population
