// The titles, descriptions and categories of these pages, as lists in their order.
// :param {nodes: [0, 1, 2]}
UNWIND $nodes AS node
MATCH (p) WHERE id(p) = node
RETURN [
  collect(p.title),
  collect(coalesce(p.description, '')),
  collect([(p)-[:IN_CATEGORY]->(c) WHERE NOT coalesce(c.hidden, false) | c.title])
] AS columns
